"""How long a manager waits: from a reply's arrival in Dovecot to its receipt at the SMTP server.

python -m benchmarks.receipts [--replies 25] [--others 0 1 20]

The real daemon runs with its default settings, so without IDLE it would look every 30 seconds.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from queue import Queue
from threading import Event

from benchmarks.managers import found, found_with_managers
from benchmarks.measure import Figures
from gm.service.home import create_home
from gm.service.turns import deadlines
from gm.store import queries
from tests.servers.daemon import serving
from tests.servers.dovecot import dovecot_server
from tests.servers.smtp import smtp_server
from tests.support import LEAGUE, PAT, Mail, message


def keep_due(home, slugs, done):
    """Bring each league's deadline forward again as soon as its week has been played."""
    while not done.wait(0.2):
        with home.read() as tx:
            leagues = [queries.league_named(tx.db, slug) for slug in slugs]
        for league in leagues:
            if league.deadline is None or league.deadline > home.clock():
                deadlines.move_deadline(home, league.slug, "now")


@contextmanager
def turns_without_pause(home, leagues):
    """Other leagues of 18 managers, in which the daemon always has a week to play."""
    slugs, done = [f"league{number}" for number in range(leagues)], Event()
    for slug in slugs:
        found_with_managers(home, slug, silent_weeks=0)
    with ThreadPoolExecutor(1) as thread:
        keeping = thread.submit(keep_due, home, slugs, done)
        try:
            yield
        finally:
            done.set()
        keeping.result()


def waits(replies, others):
    """The seconds that each reply waited, and the weeks that were played meanwhile."""
    sent, dice, seconds = Queue(), random.Random(1), []

    def keep_pats(mail):
        if mail.recipient == PAT:
            sent.put(mail)

    with (
        tempfile.TemporaryDirectory() as name,
        dovecot_server() as box,
        smtp_server("starttls", login=True, on_message=keep_pats) as sink,
    ):
        settings = f'address = "{LEAGUE}"\nanswers_per_hour = 1000\n{box.toml()}{sink.toml()}'
        home = create_home(Path(name), settings)
        found(home, "south", 1, 12, {"WOM": [PAT]})
        with (
            closing(home),
            turns_without_pause(home, others),
            serving(home.folder) as daemon,
        ):
            welcome = Mail(sent.get(timeout=90).raw)
            for number in range(replies):
                time.sleep(dice.uniform(0.5, 2.5))
                raw = message(PAT, f"TRAIN 8 +{number % 4 + 1}", welcome)
                began = time.monotonic()
                box.deliver(PAT, raw)
                receipt = sent.get(timeout=90)
                seconds.append(time.monotonic() - began)
                assert Mail(receipt.raw).message["In-Reply-To"] == Mail(raw).message["Message-ID"]
        return seconds, len(daemon.played)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--replies", type=int, default=25)
    parser.add_argument("--others", type=int, nargs="+", default=[0, 1, 20], help="busy leagues")
    options, figures = parser.parse_args(), Figures()
    for others in options.others:
        seconds, played = waits(options.replies, others)
        name = f"With {others} other league(s) playing: median seconds"
        figures.add(name, round(statistics.median(seconds), 2), high=3)
        print(f"  longest {max(seconds):.2f}, {played} turns, load {os.getloadavg()[0]:.1f}")
    figures.finish()


if __name__ == "__main__":
    main()
