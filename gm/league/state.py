"""What a league keeps from one week to the next. It is stored as the week's snapshot."""

from typing import Self, TypeVar

import msgspec

from gm.league.competition.season import Competition, Options


class State(msgspec.Struct, kw_only=True):
    """The base of a game's state. A game adds its players and its standing orders."""

    competition: Competition
    options: Options
    """Those that this season is played under. A game narrows them to its own type."""

    def club_names(self) -> dict[str, str]:
        return {club.code: club.name for club in self.competition.clubs}

    def copy(self) -> Self:
        """A copy that shares nothing with this one, to try something out on."""
        return msgspec.json.decode(msgspec.json.encode(self), type=type(self))


S = TypeVar("S", bound=State)
