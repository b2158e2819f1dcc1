"""The `[options]` of a Showdown league."""

from typing import Annotated, Literal

from msgspec import Meta

from gm.games._basketball.options import BasketballOptions
from gm.league import ReviewOption, Switch, TradesOption


class ShowdownOptions(BasketballOptions, kw_only=True, forbid_unknown_fields=True):
    preseason_weeks: Annotated[
        int, Meta(ge=0, le=12, description="Weeks with no games; the first ends in the draft")
    ] = 2
    rules: Annotated[
        Literal["basic", "advanced"],
        Meta(description="Basic: five starters, one roll each. Advanced: the whole game"),
    ] = "advanced"
    markers: Annotated[bool, Meta(description="Hot and cold markers")] = True
    assist_bonus: Annotated[bool, Meta(description="Winning a turn's assists gives +1")] = True
    rebound_bonus: Annotated[
        bool, Meta(description="A quarter's rebound margin is added to the score")
    ] = True
    sixth_man: Annotated[bool, Meta(description="Sixth men, in the advanced game")] = True
    double_teams: Annotated[bool, Meta(description="Double teams, in the advanced game")] = True
    fatigue: Annotated[bool, Meta(description="Fatigue, in the advanced game")] = True
    positionless: Annotated[bool, Meta(description="Anyone may play any position")] = False
    cap: Annotated[int, Meta(ge=2000, le=20000, description="The most a roster may cost")] = 5000
    top_five_cap: Annotated[
        int, Meta(ge=0, le=20000, description="The most its costliest five may cost; 0 is no limit")
    ] = 0
    draft: Annotated[
        Switch,
        Meta(description="A draft each season; auto is on, unless the players come from files"),
    ] = "auto"
    keepers: Annotated[
        int, Meta(ge=0, le=12, description="Players that each club protects from the draft")
    ] = 3
    signings: Annotated[
        int, Meta(ge=0, le=6, description="Free agents that a club may sign in a week")
    ] = 2
    keep_teams: Annotated[
        Switch,
        Meta(description="Computer clubs keep their players; auto is on for real players"),
    ] = "auto"
    trades: TradesOption = False
    trade_review: ReviewOption = False

    def __post_init__(self) -> None:
        if 0 < self.top_five_cap < 1500:
            raise ValueError("top_five_cap is too low to build a team. Give 0, or 1500 or more")

    @property
    def advanced(self) -> bool:
        return self.rules == "advanced"

    @property
    def has_sixth_man(self) -> bool:
        return self.advanced and self.sixth_man

    @property
    def has_double_teams(self) -> bool:
        return self.advanced and self.double_teams

    @property
    def has_fatigue(self) -> bool:
        return self.advanced and self.fatigue
