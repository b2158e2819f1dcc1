"""The `[options]` of a baseball league."""

from typing import Annotated

from msgspec import Meta

from gm.league import FinalsSystem, Options, ReviewOption, Switch, TradesOption


class BaseballOptions(Options, kw_only=True, forbid_unknown_fields=True):
    preseason_weeks: Annotated[int, Meta(ge=0, le=12, description="Weeks with no series")] = 0
    finals: Annotated[
        FinalsSystem, Meta(description="The finals; smaller if clubs are too few")
    ] = "knockout4"
    year: Annotated[
        int,
        Meta(
            ge=0, le=9999, description="The year to found from, if the players files hold several"
        ),
    ] = 0
    real_use: Annotated[
        Switch, Meta(description="Playing time follows real use; auto is on for real players")
    ] = "auto"
    designated_hitter: Annotated[
        Switch, Meta(description="In every park, or none; auto follows real players' year")
    ] = "auto"
    rotation: Annotated[
        int, Meta(ge=0, le=5, description="Starters in a rotation; 0 follows real players' year")
    ] = 0
    trades: TradesOption = False
    trade_review: ReviewOption = False
