"""A game master's use of a home that is in flight, the same under any release."""

import json
import os
import shlex
from datetime import datetime, timedelta

from tests.formats.in_flight.release import this_release
from tests.support import ADMIN, Mail

SLUGS = ("south", "north", "east", "west")
"""In mid-week; closed after an undo; reopened after an undo; and paused between two seasons."""


class GameMaster:
    """He has only the command line, the two Maildirs and a clock."""

    def __init__(self, folder, moment, release=this_release):
        self.folder, self.now, self._release = folder, datetime.fromisoformat(moment), release
        self._seen = set(self._sent_files())

    def gm(self, line, code=0):
        self.wait(seconds=1)
        status, out, err = self._release(str(self.folder), self.now.isoformat(), shlex.split(line))
        assert status == code, f"gm {line}: {out}{err}"
        return out + err if code else out

    def json(self, line):
        return json.loads(self.gm(f"{line} --json"))

    def wait(self, **span):
        self.now += timedelta(**span)

    def arrive(self, raw):
        self.wait(seconds=1)
        file = self.folder / "mail" / "in" / "new" / f"{self.now:%Y%m%d-%H%M%S}"
        file.write_bytes(raw)
        os.utime(file, (self.now.timestamp(), self.now.timestamp()))

    def receive(self, raw):
        """Gives the last mail that each address then got."""
        self.arrive(raw)
        self.gm("mail poll")
        return {mail.to: mail for mail in self.sent()}

    def sent(self):
        """Send the outbox. Gives the messages that are new."""
        self.gm("mail send")
        files = sorted(set(self._sent_files()) - self._seen)
        self._seen.update(files)
        return [Mail(file.read_bytes()) for file in files]

    def _sent_files(self):
        return (self.folder / "mail" / "out" / "new").glob("*")

    def standing(self, slug):
        """How a league stands: its week, people, options, ladder and orders in force."""
        league = self.json(f"league show {slug}")
        kept = ("season", "week", "clock", "deadline", "clubs", "waiting_list", "spectators")
        managed = [club["code"] for club in league["clubs"] if club["addresses"]]
        return {key: league[key] for key in (*kept, "settings", "options", "ladder")} | {
            "orders": {code: self.json(f"orders show {slug} {code}")["orders"] for code in managed}
        }


def carry_on(master, replies):
    """Answer the old letters and play on. Gives who got mail and how things stood, at each step."""
    steps = {}

    def note(step, *slugs):
        told = sorted(mail.to for mail in master.sent() if mail.to != ADMIN)
        steps[step] = {"told": told} | {slug: master.standing(slug) for slug in slugs}

    note("the outbox is sent", *SLUGS)
    master.gm("tick")
    note("the stored mail is answered", "south")
    for name, (slug, raw) in replies.items():
        master.arrive(raw.encode())
        master.gm("tick")
        note(name, slug)
    master.wait(hours=13)
    master.gm("tick")
    note("a move's time runs out", "south")
    master.wait(hours=12)
    master.gm("tick")
    note("the deadline passes", "south")
    for slug in ("north", "east"):
        master.gm(f"turn run {slug}")
        note(f"the week that was taken back in {slug} is played", slug)
    master.gm("turn undo west --yes")
    master.gm("turn run west")
    note("the last week of a season is taken back and played again", "west")
    south = master.json("league show south")
    master.gm(f"turn run south --weeks {south['weeks'] - south['week'] + 3}")
    note("the next season is under way", "south")
    return steps
