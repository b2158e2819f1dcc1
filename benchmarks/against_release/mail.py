"""Weeks of play by mail, through each release's own daemon, between Dovecot and an SMTP sink."""

import sqlite3
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks.load import client_reply
from benchmarks.managers import CLUBS
from benchmarks.measure import cpu_so_far
from tests.servers.daemon import serving
from tests.servers.dovecot import dovecot_server
from tests.servers.smtp import smtp_server
from tests.support import ADMIN, LEAGUE

PATIENCE = 1200
TURN = "An 18-manager turn with its mail, CPU ms"
REPLY = "Answering a reply, CPU ms"
STORED = "Stored for a manager's week, KB"


class Service:
    """One release's home and running daemon, with a manager at every club."""

    def __init__(self, release, stack, options):
        self.release, self.options = release, options
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.box = stack.enter_context(dovecot_server())
        self.sink = stack.enter_context(smtp_server())
        (self.folder / "gm.toml").write_text(
            f'address = "{LEAGUE}"\nadmin = "{ADMIN}"\npoll_seconds = 2\n'
            f'answers_per_hour = 1000\narchive_url = "https://example.org/leagues"\n'
            f"{self.box.toml()}\n{self.sink.toml()}"
        )
        self.slugs = [f"league{number}" for number in range(options.leagues)]
        self.clubs = {}
        for seed, slug in enumerate(self.slugs):
            release.do("found", self.folder, slug, seed, CLUBS)
            for club in self._codes(slug):
                address = f"{club.lower()}.{slug}@example.org"
                self.clubs[address] = (slug, club)
                self._gm("club", "assign", slug, club, address)
        self._gm("mail", "send")
        self.pid = stack.enter_context(
            serving(self.folder, [*release.python, "-m", "gm"])
        ).process.pid

    def _gm(self, *words):
        return self.release.do("gm", "--home", self.folder, *words)

    def _codes(self, slug):
        return [club["code"] for club in self.release.shown(self.folder, slug)["clubs"]]

    def _cost_of(self, start, recipients):
        """The daemon's CPU ms from calling `start` until each recipient has had a message."""
        self.sink.messages.clear()
        before = cpu_so_far(self.pid)
        start()
        self.sink.wait_for(len(recipients), PATIENCE)
        spent = (cpu_so_far(self.pid) - before) * 1000
        assert Counter(one.recipient for one in self.sink.messages) == Counter(recipients)
        return spent

    def _fall_due(self):
        for slug in self.slugs:
            self._gm("league", "deadline", slug, "now")

    def play(self):
        """Every league falls due. The CPU ms of one turn."""
        recipients = [*self.clubs, *[ADMIN] * len(self.slugs)]
        return self._cost_of(self._fall_due, recipients) / len(self.slugs)

    def answer(self, also):
        """Every manager answers his letter, from each mail program in turn. The CPU ms of one."""
        letters = {one.recipient: one.raw for one in self.sink.messages}
        advice = {slug: self.release.do("advice", self.folder, slug) for slug in self.slugs}
        replies = []
        # In order of address, so that one mail is for another league than the last.
        for number, (address, (slug, club)) in enumerate(sorted(self.clubs.items())):
            typed = "\n".join([*advice[slug][club][: self.options.lines], *also])
            replies.append(client_reply(number, address, typed, letters[address]))
        return self._cost_of(lambda: self.box.append(*replies), list(self.clubs)) / len(replies)

    def query(self, statement):
        with closing(sqlite3.connect(self.folder / "gm.sqlite")) as database:
            return database.execute(statement).fetchone()[0]

    def kilobytes(self):
        """Of the whole database, indexes and all, for each manager."""
        pages = self.query("PRAGMA page_count") - self.query("PRAGMA freelist_count")
        return pages * self.query("PRAGMA page_size") / 1000 / len(self.clubs)


def mail(releases, options):
    """The first week warms each daemon up, and is not counted."""
    measured = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        services = [Service(release, stack, options) for release in releases]
        for service in services:
            service.play()
            wants_full = options.full_letters and service is services[-1]
            service.answer(["REPORT FULL"] if wants_full else [])
        for _ in range(options.rounds):
            for service in services:
                before = service.kilobytes()
                week = {TURN: service.play(), REPLY: service.answer([])}
                for name, value in {**week, STORED: service.kilobytes() - before}.items():
                    measured[name][service.release.name].append(value)
            services.reverse()
        for service in services:
            taken = service.query("SELECT count(*) FROM orders WHERE source = 'mail'")
            assert taken == len(service.clubs) * (options.rounds + 1), f"{taken} replies counted"
    return measured
