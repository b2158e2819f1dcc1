"""The real daemon is killed, cut off, refused mail and disk, and must lose nothing. Linux only.

python -m benchmarks.faults [--kills 200] [--drops 40] [--refusals 40] [--full-disks 20]
    [--flaw NAME]

Scripted managers play by IMAP and SMTP for as long as the faults last. Their orders are then sent
again to a daemon that is left in peace, and the two sets of leagues must be the same.
"""

import argparse
import os
import random
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from sqlalchemy import func, select

from benchmarks.managers import advice, found
from benchmarks.measure import Figures
from benchmarks.victim import FLAWS, PHASES, Victim
from gm.league.week import Inputs
from gm.service.admin import health
from gm.service.home import create_home
from gm.service.turns import deadlines, verify
from gm.store import queries
from gm.store.tables import Address, Outgoing
from tests.servers.imap import imap_server
from tests.servers.loopback import toml_table
from tests.servers.proxy import Cut, proxy_to
from tests.servers.smtp import PROVIDER_REFUSALS, smtp_server
from tests.support import ADMIN, LEAGUE, Mail, message

LEAGUES = {"early": True, "north": False, "south": False}
"""Whether each is played when all are READY, or else at a deadline."""
CLUBS = ("WOM", "KOA")
COMMANDS = {
    "imap": (rb"LOGIN", rb"EXAMINE", rb"INTERNALDATE", rb" IDLE", rb"^DONE", *[rb"BODY\.PEEK"] * 2),
    "smtp": (rb"^EHLO", rb"^MAIL", rb"^RCPT", rb"^DATA", rb"\r\n\.\r\n$", rb"\r\n\.\r\n$"),
}


@dataclass
class Managers:
    """One league's. They answer each report twice, and the second mail overrules the first."""

    slug: str
    script: list = field(default_factory=list)
    """For each week, its mails as (club, lines)."""
    mails: list = field(default_factory=list)
    """The Message-ID of each one sent."""

    def address(self, club):
        return f"{club.lower()}.{self.slug}@example.org"

    def decide(self, home):
        advised, week = advice(home, self.slug), len(self.script)
        ready = ["READY"] * LEAGUES[self.slug]
        return [(club, ["TRAIN 8 -2", *advised[club]]) for club in CLUBS] + [
            (club, [f"TRAIN 8 +{week % 4 + 1}", *ready]) for club in CLUBS
        ]


class Run:
    """A home, its daemon and its mail servers."""

    def __init__(self, stack, flaw=None):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.copies = defaultdict(list)
        """The bytes of each delivery, by Message-ID."""
        self.letters = defaultdict(list)
        """Each address's welcome and reports, or digests."""
        self.receipts = Counter()
        self.box = stack.enter_context(imap_server())
        self.sink = sink = stack.enter_context(smtp_server(on_message=self._receive))
        self.proxies = {
            "imap": stack.enter_context(proxy_to(self.box.server)),
            "smtp": stack.enter_context(proxy_to(sink.server)),
        }
        settings = f'address = "{LEAGUE}"\nadmin = "{ADMIN}"\npoll_seconds = 0.1\n'
        settings += "answers_per_hour = 100000\n"
        settings += "".join(toml_table(name, one.server) for name, one in self.proxies.items())
        self.home = create_home(folder, settings)
        stack.callback(self.home.close)
        self.leagues = [Managers(slug) for slug in LEAGUES]
        for seed, league in enumerate(self.leagues):
            seats = {club: [league.address(club)] for club in CLUBS}
            found(self.home, league.slug, seed, 4, seats, early=LEAGUES[league.slug])
            deadlines.start(self.home, league.slug)
        self.daemon = Victim(folder, flaw)
        stack.callback(self.daemon.stop)

    def _receive(self, delivered):
        mail = Mail(delivered.raw)
        copies = self.copies[mail.message["Message-ID"]]
        copies.append(delivered.raw)
        if len(copies) > 1:
            return
        if answered := mail.message["In-Reply-To"]:
            self.receipts[answered] += 1
        elif "\nORDERS " in mail.text or mail.subject.endswith("was played"):
            self.letters[mail.to].append(mail)

    def _has_reports(self, league):
        return all(len(self.letters[league.address(c)]) > len(league.script) for c in CLUBS)

    def _play_a_week(self, league, mails):
        """The deadline falls as the last mail lands, so the daemon must read before it plays."""
        for club, lines in mails:
            report = self.letters[league.address(club)][-1]
            raw = message(report.to, "\n".join(lines), report)
            league.mails.append(Mail(raw).message["Message-ID"])
            self.box.append(raw)
        league.script.append(mails)
        if not LEAGUES[league.slug]:
            deadlines.move_deadline(self.home, league.slug, "now")

    def play(self, orders_for, patience):
        """Until no league has orders to give and all mail is out, or nothing moves for long."""
        playing, give_up = list(self.leagues), time.monotonic() + patience
        while (playing or health.status(self.home)["queued"]) and time.monotonic() < give_up:
            for league in [league for league in playing if self._has_reports(league)]:
                give_up = time.monotonic() + patience
                if mails := orders_for(league):
                    self._play_a_week(league, mails)
                else:
                    playing.remove(league)
            time.sleep(0.02)

    def turns(self, league):
        """Each played week's digest, and the orders that it took in."""
        with self.home.read() as tx:
            rows = tx.db.scalars(queries.turns_of(queries.league_named(tx.db, league.slug).id))
            return [
                (turn.digest, msgspec.json.decode(turn.inputs, type=Inputs).entries)
                for turn in list(rows)[1:]
            ]


class Havoc:
    """The faults, in a random order."""

    def __init__(self, run, options):
        self.run, self.dice = run, random.Random(options.seed)
        self.plan = [self.kill] * options.kills + [self.fill_the_disk] * options.full_disks
        self.plan += [self.cut_imap, self.cut_smtp] * options.drops
        self.plan += [self.refuse_our_mail] * options.refusals
        self.dice.shuffle(self.plan)
        self.landed, self.kills, self.full_disks = Counter(), 0, 0
        self.called_off = False

    def wreak(self):
        for fault in self.plan:
            if not self.called_off:
                fault()
        imap = self.run.proxies["imap"]
        while imap.cuts and not self.called_off:
            # The daemon keeps its connection, so a cut of the log-in needs another to come first.
            self._wait(lambda: not imap.cuts, 5)
            if imap.cuts:
                self.kill()
        self._wait(lambda: not (self.run.proxies["smtp"].cuts or self.run.sink.scripted), 600)

    def _wait(self, condition, seconds):
        give_up = time.monotonic() + seconds
        while not (condition() or self.called_off) and time.monotonic() < give_up:
            time.sleep(0.001)

    def _await_some_work(self):
        """Brief steps would seldom be hit by chance, so a step is drawn, and then a moment."""
        phase = self.dice.choice(list(PHASES))
        time.sleep(self.dice.uniform(0, 0.3))
        self._wait(lambda: phase in self.run.daemon.doing, 10)
        time.sleep(self.dice.expovariate(1 / 0.008))

    def kill(self):
        self._await_some_work()
        self.landed.update(self.run.daemon.kill() or ["between jobs"])
        self.kills += 1

    def fill_the_disk(self):
        """Wholly, or so that a write is cut short. The daemon must recover with no restart."""
        daemon, journal = self.run.daemon, Path(f"{self.run.home.database.file}-wal")
        self._await_some_work()
        told = len(daemon.log)

        def refused():
            return any("the database failed" in line for line in daemon.log[told:])

        for size in (self.dice.randrange(journal.stat().st_size + 1), 0):
            if not refused():
                daemon.limit_files(size)
                self._wait(refused, 1 if size else 70)
        time.sleep(self.dice.uniform(0, 2))
        daemon.limit_files()
        self.full_disks += refused()

    def refuse_our_mail(self):
        """The provider turns our account away for a few messages, in words that one really uses."""
        command, answer = self.dice.choice(PROVIDER_REFUSALS)
        self._wait(lambda: not self.run.sink.scripted, 30)
        self.run.sink.fail(command, *[answer] * self.dice.randint(1, 3))

    def _cut(self, protocol):
        dice = self.dice
        command, in_answer = dice.choice(COMMANDS[protocol]), dice.random() < 0.5
        self.run.proxies[protocol].cuts.append(
            Cut(command, in_answer, dice.random(), reset=dice.random() < 0.5)
        )

    def cut_imap(self):
        self._cut("imap")

    def cut_smtp(self):
        self._cut("smtp")


def faults_of(run, league, calm):
    """Counts what is wrong with one league, and with the mail that its managers got."""
    turns, verdict = run.turns(league), verify.verify(run.home.database, league.slug)
    played = [[(entry.club, entry.record) for entry in entries] for _, entries in turns]
    lost = 0
    for mails, entries in zip(league.script, played + [[]] * len(league.script), strict=False):
        for club, lines in mails:
            lost += not any(club == by and lines[0] in record for by, record in entries)
    wrong = Counter(
        {
            "order mails lost, or not played in their week": lost,
            "order mails taken twice": max(sum(map(len, played)) - len(league.mails), 0),
            "weeks missing, or played twice": abs(len(turns) - len(league.script)),
            "leagues that gm verify faults": verdict.difference is not None,
            "leagues that differ from the undisturbed one": turns != calm,
            "mails without exactly one receipt": sum(run.receipts[m] != 1 for m in league.mails),
        }
    )
    digests = [digest for digest, _ in turns] + ["none"] * (len(league.script) - len(turns))
    for club in CLUBS:
        reports = run.letters[league.address(club)][1:]
        once = sum(sum(digest in report for report in reports) == 1 for digest in digests)
        wrong["reports missing, or under two Message-IDs"] += max(len(digests), len(reports)) - once
    return wrong


def disturb(run, options):
    havoc = Havoc(run, options)
    with ThreadPoolExecutor(1) as pool:
        wreaking = pool.submit(havoc.wreak)
        try:
            run.play(lambda one: not wreaking.done() and one.decide(run.home), options.patience)
        finally:
            havoc.called_off = True
        wreaking.result()
    return havoc


def undisturbed(scripts, patience):
    with ExitStack() as stack:
        run = Run(stack)
        waiting = {slug: iter(script) for slug, script in scripts.items()}
        run.play(lambda league: next(waiting[league.slug], None), patience)
        return {league.slug: run.turns(league) for league in run.leagues}


def report(run, havoc, calm, options):
    figures, weeks = Figures(), sum(len(league.script) for league in run.leagues)
    figures.add("kills", havoc.kills, low=options.kills)
    for phase in (*PHASES, "between jobs"):
        figures.add(f"  {phase}", havoc.landed[phase])
    for name, proxy in run.proxies.items():
        figures.add(f"{name.upper()} connections cut", len(proxy.made), low=options.drops)
    figures.add("messages refused by the provider", run.sink.failures, low=options.refusals)
    figures.add("spells in which the disk refused writes", havoc.full_disks, low=options.full_disks)
    figures.add("weeks", weeks, low=1)
    figures.add("order mails", sum(len(league.mails) for league in run.leagues))
    figures.add("messages delivered", len(run.copies))
    figures.add("  of which more than once", sum(len(c) > 1 for c in run.copies.values()))
    figures.add("  most copies of one", max(map(len, run.copies.values())))
    wrong = Counter()
    for league in run.leagues:
        wrong.update(faults_of(run, league, calm[league.slug]))
    wrong["repeats that differ by a byte"] = sum(len(set(c)) > 1 for c in run.copies.values())
    wrong["digests missing, or under two Message-IDs"] = abs(len(run.letters[ADMIN]) - weeks)
    with run.home.read() as tx:
        unsent = select(func.count()).where(Outgoing.status != "sent")
        wrong["messages failed, or left in the queue"] = tx.db.scalar(unsent)
        flagged = select(func.count()).where(Address.bounced.is_not(None))
        wrong["addresses blamed"] = tx.db.scalar(flagged)
    wrong["tracebacks in the log"] = sum("Traceback" in line for line in run.daemon.log)
    for name, count in wrong.items():
        figures.add(name, count, high=0)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--drops", type=int, default=40, help="of IMAP, and again of SMTP")
    parser.add_argument("--refusals", type=int, default=40, help="spells, by the SMTP server")
    parser.add_argument("--full-disks", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1, help="for the faults")
    parser.add_argument("--patience", type=float, default=120, help="seconds with no progress")
    parser.add_argument("--flaw", choices=FLAWS, help="put in a bug, which the checks must find")
    parser.add_argument("--log", type=Path, help="keep the disturbed daemon's log here")
    options, started = parser.parse_args(), time.monotonic()
    with ExitStack() as stack:
        run = Run(stack, options.flaw)
        havoc = disturb(run, options)
        run.daemon.stop()
        if options.log:
            options.log.write_text("".join(run.daemon.log))
        print(f"{time.monotonic() - started:.0f} s, at a load average of {os.getloadavg()[0]:.1f}")
        calm = undisturbed({league.slug: league.script for league in run.leagues}, options.patience)
        figures = report(run, havoc, calm, options)
    figures.finish()


if __name__ == "__main__":
    main()
