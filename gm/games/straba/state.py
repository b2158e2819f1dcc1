"""What a STRABA league keeps from week to week. The open week's games are kept in the order log."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from gm.games.straba.ai import Strength
from gm.games.straba.engine.formations import Formations
from gm.league import Options, State

MAX_TARGET = 200
Auto = Literal["off", "defence", "all"]


class StrabaOptions(Options, kw_only=True):
    preseason_weeks: Annotated[int, Meta(ge=0, le=12, description="Weeks with no matches")] = 0
    target: Annotated[
        int,
        Meta(ge=1, le=MAX_TARGET, description="Points that win; the published game has 30, 45, 60"),
    ] = 7
    move_hours: Annotated[
        float, Meta(gt=0, le=720, description="Hours for a move, before the stand-in makes it")
    ] = 24
    computer: Annotated[
        Strength, Meta(description="How well a computer club answers a manager's moves")
    ] = "advanced"
    stand_in: Annotated[
        Strength,
        Meta(description="How well the stand-in plays, and every club at the deadline"),
    ] = "advanced"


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
    """Games are numbered on from the founding, so that late mail never fits a later game."""
    season: dict[str, Totals] = field(default_factory=dict)
    all_time: dict[str, Totals] = field(default_factory=dict)
