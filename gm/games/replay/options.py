"""The `[options]` of a Replay league."""

from typing import Annotated

from msgspec import Meta

from gm.league import FinalsSystem, Options


class ReplayOptions(Options, kw_only=True, forbid_unknown_fields=True):
    preseason_weeks: Annotated[int, Meta(ge=0, le=12, description="Weeks with no games")] = 0
    finals: Annotated[
        FinalsSystem, Meta(description="The play-offs; smaller if clubs are too few")
    ] = "knockout4"
    series_wins: Annotated[
        int, Meta(ge=1, le=4, description="Wins that take a play-off series, played in one week")
    ] = 2
    home_court: Annotated[
        int, Meta(ge=0, le=2, description="Steps added to the home side's shooting ratings")
    ] = 1
    injuries: Annotated[bool, Meta(description="Whether an injury can cost later games")] = True
