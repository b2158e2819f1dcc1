"""What a game suggests to a manager: this week's decisions, and the players whom he could get.

They are worked out from the open order book whenever a letter is written, and are never stored, so
they cannot change a result. They may draw only on what that club may know.
"""

from collections.abc import Iterable
from enum import IntEnum

from msgspec import Struct

from gm.league.views import Cell

DECISIONS_SHOWN = 3


class Importance(IntEnum):
    """How much hangs on a decision. Between equals, the one that the game gives first leads."""

    TIP = 1
    """A small edge."""
    USEFUL = 2
    """The club would be clearly better for it."""
    PRESSING = 3
    """The club is losing something every week that it waits."""
    URGENT = 4
    """It cannot be put right after this deadline."""


class Decision(Struct):
    """Something for a manager to settle this week, with the order that would settle it."""

    what: str
    """A few words: "Tom Hale is worth a bid". Start with no order's keyword."""
    why: str
    """A sentence or two."""
    lines: list[str]
    """The order lines, which must be accepted as they stand."""
    importance: Importance
    otherwise: list[str] = []
    """Other answers, of one line each: "REJECT 3"."""
    replaces: str = ""
    """Words from the notice or warning that says the same, which the letter then leaves out."""


class Prospect(Struct):
    """A player on the market, as one club sees him."""

    player: int
    figures: list[Cell]
    """One for each of the market's columns."""
    order: str = ""
    """The line that would try for him, if this club may."""
    label: str = ""
    """That order in a word, for its link: "$90k"."""
    improves: bool = False
    """He would make this side better, and the club can afford him."""


class Market(Struct):
    """Whoever a club could get this week, the best for that club first."""

    columns: list[str]
    action: str
    """The heading over the links: "Bid"."""
    prospects: list[Prospect]
    explanation: str = ""
    """How to read the list and use it, for a manager's first weeks."""
    remarks: dict[int, str] = {}
    """By player: a sentence that a buyer should read first."""


def most_important(decisions: Iterable[Decision]) -> list[Decision]:
    """The few that a letter shows."""
    return sorted(decisions, key=lambda decision: -decision.importance)[:DECISIONS_SHOWN]
