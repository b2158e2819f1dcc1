"""The options that both basketball games have."""

from typing import Annotated

from msgspec import Meta

from gm.league import FinalsSystem, Options, Switch


class BasketballOptions(Options, kw_only=True, forbid_unknown_fields=True):
    finals: Annotated[
        FinalsSystem, Meta(description="The play-offs; smaller if clubs are too few")
    ] = "knockout4"
    series_wins: Annotated[
        int, Meta(ge=1, le=4, description="Wins that take a play-off series, played in one week")
    ] = 2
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
