"""A week's bulletin: what the service, rather than the game, publishes about it.

It is stored with each turn, so a field may be added with a default but never removed or changed.
"""

from datetime import datetime

from msgspec import Struct

WORDING = 1
"""The version of the full reports' words. Release 1.0's is 0."""


class PressItem(Struct):
    club: str
    text: str


class Bulletin(Struct):
    """The service's own public record of a week, stored beside its views."""

    played_at: datetime
    digest: str
    commitment: str | None = None
    """The hash of a season's key, in that season's first report."""
    correction: bool = False
    """The week was played again, after an undo or a restore."""
    announcements: list[str] = []
    record: list[str] = []
    """What the game master did: adjustments, orders entered for a club, undos."""
    press: list[PressItem] = []
    wording: int = 0
    """`WORDING` when the week was played. Templates ask it, so an old report prints as it did."""
