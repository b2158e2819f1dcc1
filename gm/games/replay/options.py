"""The `[options]` of a Replay league."""

from typing import Annotated, Literal

from msgspec import Meta

from gm.games._basketball.options import BasketballOptions
from gm.league import ReviewOption, Switch, TradesOption


class ReplayOptions(BasketballOptions, kw_only=True, forbid_unknown_fields=True):
    preseason_weeks: Annotated[int, Meta(ge=0, le=12, description="Weeks with no games")] = 0
    home_court: Annotated[
        int, Meta(ge=0, le=2, description="Steps added to the home side's shooting ratings")
    ] = 1
    injuries: Annotated[bool, Meta(description="Whether an injury can cost later games")] = True
    rules: Annotated[
        Literal["basic", "advanced"],
        Meta(description="Basic has no fastbreaks, streaks, fatigue or tactics"),
    ] = "advanced"
    team_home_court: Annotated[
        bool, Meta(description="Each club's home court is a step better, worse or neither")
    ] = False
    turnover_breaks: Annotated[
        bool, Meta(description="A turnover other than a steal may start a fastbreak")
    ] = False
    block_rebounds: Annotated[
        bool, Meta(description="Blocked shots have their own rebound chart")
    ] = False
    rare_play_book: Annotated[
        bool, Meta(description="Each kind of play has its own chart of rare plays")
    ] = False
    column_2_defence: Annotated[
        bool, Meta(description="Defenders contest Column 2 shots with their Column 2 grade")
    ] = False
    coasting: Annotated[
        Switch, Meta(description="A team well ahead eases off; auto is on for real players")
    ] = "auto"
    trades: TradesOption = False
    trade_review: ReviewOption = False
