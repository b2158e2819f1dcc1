"""The real daemon under load, between Dovecot and an SMTP sink on loopback. Linux only.

python -m benchmarks.load [--leagues 100] [--mails 2000] [--compare 10] [--clients]

Every league falls due at once; the managers answer the reports that they get; and every league
falls due again, now with orders in force. The same is done with fewer leagues, for comparison,
both before and afterwards, since a short run is at the mercy of the machine's changing speed.
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

from sqlalchemy import func, select, update

from benchmarks.managers import advice, found
from benchmarks.measure import Figures, cpu_so_far, peak_megabytes, yardstick
from gm.mail.message.parts import read_headers
from gm.mail.reply.originals import original_from
from gm.service.home import create_home
from gm.service.jobs import run_once
from gm.service.members import managers
from gm.service.open_week import OpenWeek
from gm.service.turns import deadlines
from gm.store.tables import OrderLogEntry, Outgoing
from tests.mail import clients
from tests.servers.daemon import serving, until
from tests.servers.dovecot import dovecot_server
from tests.servers.smtp import smtp_server
from tests.support import ADMIN, LEAGUE, message

PATIENCE = 1200


@dataclass
class Cost:
    wall: float
    """From starting the process until the SMTP server has the last message."""
    cpu: float
    """The daemon's, after its imports."""
    megabytes: float
    load: float
    yardstick: float
    """Taken just afterwards: a shared machine's speed comes and goes."""


def delivered(raw):
    """As much of a `Mail` as a reply needs, without the slow parse."""
    head, known = read_headers(raw), original_from(raw, ours=True)
    headers = {"Message-ID": head.header("message-id"), "References": None}
    return SimpleNamespace(message=headers, subject=known.subject, text=known.text)


def plain_reply(_, sender, text, report):
    return message(sender, text, delivered(report))


def client_reply(number, sender, text, report):
    """Each mail program in turn. Most quote the report's HTML as well as its text."""
    names = list(clients.CLIENTS)
    return clients.reply(
        report, names[number % len(names)], "above", text.splitlines(), sender=sender
    )


class Federation:
    """One home with many leagues, in which every club has a manager."""

    def __init__(self, folder, box, sink, leagues, options):
        settings = f'address = "{LEAGUE}"\nadmin = "{ADMIN}"\n{box.toml()}\n{sink.toml()}'
        self.home, self.box, self.sink = create_home(folder, settings), box, sink
        self.slugs = [f"league{number}" for number in range(leagues)]
        self.clubs = {}
        for seed, slug in enumerate(self.slugs):
            found(self.home, slug, seed, options.clubs)
            list(run_once.play_weeks(self.home, slug, options.played, poll_first=False))
            with self.home.write() as tx:
                week = OpenWeek.named(tx, slug)
                for club in week.competition.codes:
                    address = f"{club.lower()}.{slug}@example.org"
                    self.clubs[address] = (slug, club)
                    managers.add_manager(tx, week, club, [address])
        with self.home.write() as tx:  # The digests of those first weeks are no part of the load.
            tx.db.execute(update(Outgoing).values(status="cancelled"))

    def serve(self, expected):
        """Start a daemon on the work that waits, and stop it once it has sent this much mail."""
        self.sink.messages.clear()
        started = time.monotonic()
        with serving(self.home.folder) as daemon:
            pid = daemon.process.pid
            until(lambda: "serving" in daemon.log)
            imports = cpu_so_far(pid)
            self.sink.wait_for(expected, PATIENCE)
            wall = time.monotonic() - started
            cpu, megabytes = cpu_so_far(pid) - imports, peak_megabytes(pid)
        assert "ERROR" not in daemon.log, daemon.log
        return Cost(wall, cpu, megabytes, os.getloadavg()[0], yardstick())

    def play(self):
        """Every league is due. Each manager must get one report, and the game master digests."""
        for slug in self.slugs:
            deadlines.move_deadline(self.home, slug, "now")
        cost = self.serve(len(self.clubs) + len(self.slugs))
        got = Counter(one.recipient for one in self.sink.messages)
        assert got == Counter([*self.clubs, *[ADMIN] * len(self.slugs)])
        return cost

    def take_orders(self, count, reply):
        """Each manager types a full set of orders above his report; some write a second time."""
        reports = {one.recipient: one.raw for one in self.sink.messages}
        typed = {}
        for slug in self.slugs:
            typed |= {(slug, club): lines for club, lines in advice(self.home, slug).items()}
        # In order of address, so that one mail is for another league than the last.
        writers = list(islice(cycle(sorted(self.clubs)), count))
        texts = ["\n".join(typed[self.clubs[address]]) for address in writers[: len(self.clubs)]]
        texts += ["TRAIN 1 +2"] * (count - len(texts))
        pairs = enumerate(zip(writers, texts, strict=True))
        self.box.append(*(reply(n, who, text, reports[who]) for n, (who, text) in pairs))
        cost = self.serve(count)
        assert Counter(one.recipient for one in self.sink.messages) == Counter(writers)
        with self.home.read() as tx:
            assert tx.db.scalar(select(func.count(OrderLogEntry.id))) == count
        return cost


def run(leagues, mails, options):
    with (
        tempfile.TemporaryDirectory() as folder,
        dovecot_server() as box,
        smtp_server() as sink,
    ):
        federation = Federation(Path(folder), box, sink, leagues, options)
        costs = {
            "turns, no orders": federation.play(),
            "order mails": federation.take_orders(mails, options.reply),
            "turns, with orders": federation.play(),
        }
        federation.home.close()
    for name, cost in costs.items():
        print(
            f"{leagues} leagues, {name}: {cost.wall:.1f} s, {cost.cpu:.1f} s of CPU, "
            f"{cost.megabytes:.0f} MB, load {cost.load:.1f}, yardstick {cost.yardstick:.3f} s",
            flush=True,
        )
    return costs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--leagues", type=int, default=100)
    parser.add_argument("--clubs", type=int, default=18, help="in each league")
    parser.add_argument("--mails", type=int, default=2000)
    parser.add_argument("--compare", type=int, default=10, help="leagues in the smaller run")
    parser.add_argument("--played", type=int, default=1, help="rounds that each has played")
    parser.add_argument(
        "--clients",
        dest="reply",
        action="store_const",
        const=client_reply,
        default=plain_reply,
        help="reply in the shapes of eleven mail programs, not in plain text",
    )
    options = parser.parse_args()
    share = options.compare / options.leagues
    few = [run(options.compare, round(options.mails * share), options)]
    many = run(options.leagues, options.mails, options)
    few.append(run(options.compare, round(options.mails * share), options))
    figures = Figures()
    for name, cost in many.items():
        if name == "order mails":
            figures.add(f"{name}: answered a second", options.mails / cost.wall, low=20)
        else:
            figures.add(f"{name}: seconds", cost.wall, high=180)
        figures.add(f"{name}: MB", cost.megabytes, high=300)
        ratio = cost.cpu * share / fmean(costs[name].cpu for costs in few)
        figures.add(f"{name}: CPU a league, over the smaller run's", ratio, 0.8, 1.2)
    figures.finish()


if __name__ == "__main__":
    main()
