"""What a STRABA league keeps from week to week. The open week's games are kept in the order log."""

from typing import Literal

from msgspec import Struct, field

from gm.games.straba.engine.formations import Formations
from gm.games.straba.options import StrabaOptions
from gm.league import State

Auto = Literal["off", "defence", "all"]


class StandingOrders(Struct, frozen=True):
    formations: Formations = field(default_factory=Formations)
    auto: Auto = "off"


class Totals(Struct):
    """A side's figures: for one game, a season or all time."""

    games: int = 0
    wins: int = 0
    score: int = 0
    threes: int = 0
    twos: int = 0
    penalty_shots: int = 0
    penalties_scored: int = 0
    fouls: int = 0
    steals: int = 0
    stalls: int = 0
    passes: int = 0
    dribbles: int = 0
    moves: int = 0
    stand_in_moves: int = 0

    def add(self, other: "Totals") -> None:
        for name in self.__struct_fields__:
            setattr(self, name, getattr(self, name) + getattr(other, name))


class StrabaState(State, kw_only=True):
    options: StrabaOptions
    orders: dict[str, StandingOrders] = field(default_factory=dict)
    """By club; one that has given none has the defaults."""
    games_played: int = 0
    """Games are numbered on from the league's first, so that late mail never fits a later game."""
    season: dict[str, Totals] = field(default_factory=dict)
    all_time: dict[str, Totals] = field(default_factory=dict)
