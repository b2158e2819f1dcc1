"""The `[options]` of a Shoot-out league."""

from typing import Annotated

from msgspec import Meta

from gm.league import Options


class ShootoutOptions(Options, kw_only=True):
    kicks: Annotated[int, Meta(ge=1, le=20, description="Penalty kicks for each side")] = 5
