"""The options that both basketball games have for real players."""

from typing import Annotated, Literal

from msgspec import Meta

from gm.league import Options

Switch = Literal["auto", "on", "off"]
"""A rule that `auto` turns on in a league of real players, unless release 1.0 founded it."""


def is_on(switch: Switch, real_season: bool) -> bool:
    return switch == "on" or (switch == "auto" and real_season)


class BasketballOptions(Options, kw_only=True, forbid_unknown_fields=True):
    year: Annotated[
        int,
        Meta(ge=0, le=9999, description="The season to found from, by the year in which it ended"),
    ] = 0
    league: Annotated[
        str, Meta(max_length=20, description='The one to found from, such as "ABA"; else the NBA')
    ] = ""
    real_use: Annotated[
        Switch, Meta(description="Playing time follows real use; auto is on for real players")
    ] = "auto"
