"""The `[options]` of a STRABA league."""

from typing import Annotated

from msgspec import Meta

from gm.games.straba.ai import Strength
from gm.league import Options

MAX_TARGET = 200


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
