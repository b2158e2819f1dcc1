"""The `[options]` of a baseball league."""

from typing import Annotated

from msgspec import Meta

from gm.league import FinalsSystem, Options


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
