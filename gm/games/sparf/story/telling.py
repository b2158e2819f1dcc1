"""A match as its storyteller sees it, and how he keeps from repeating himself."""

from typing import NamedTuple
from zlib import crc32

from gm.games.sparf.engine.record import Event, MatchResult
from gm.league import Fixture, opening, the


class Angle(NamedTuple):
    """A sentence that could be in the story. It makes sense wherever it stands."""

    weight: int
    """How remarkable it is. About 30 is worth a mention, and 100 must never be left out."""
    text: str
    player: int | None = None
    """Whose day it describes, so that he is not described again."""


class Telling:
    """Told from the winner's side; in a draw, from the home side's."""

    def __init__(self, fixture: Fixture, result: MatchResult, week: int) -> None:
        self.fixture, self.result, self.week = fixture, result, week
        self.us = int(result.winner == result.away.club)
        self.won, self.lost = result.sides[self.us], result.sides[1 - self.us]
        self.winner, self.loser = the(self.won.name), the(self.lost.name)
        self.margin = self.won.score - self.lost.score
        self.scores = [event for event in result.events if event.kind != "stretcher"]
        self.leads = [event.lead_of(self.us) for event in self.scores]
        self.names = {line.id: line.name for side in result.sides for line in side.players}

    def club_of(self, event: Event) -> str:
        return self.winner if event.side == self.us else self.loser

    def say(self, topic: str, *ways: str) -> str:
        """One way of saying a thing. They take turns by the week.

        So with four ways or more, no club reads the same one in over a third of its matches.
        """
        return opening(ways[(self.week + crc32(topic.encode())) % len(ways)])
