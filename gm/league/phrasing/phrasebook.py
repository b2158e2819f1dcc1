"""What a game, or the service, tells the grammar: its phrases, its names, and how to try a line."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gm.errors import OrderError
from gm.league.orders.lines import Keywords
from gm.league.orders.slots import SlotOrderBook
from gm.league.phrasing.patterns import LIKELY, Blank, Phrase

WITHDRAW = "(cancel | withdraw | scrap | scratch | remove | clear | undo | forget | pull | delete)"
"""The verbs that take an order back."""
CANCEL_ALL = Phrase(
    f"{WITHDRAW} (everything | all [of] [that | orders | changes] | orders) | start (over | again)",
    "CANCEL ALL",
    LIKELY,
)


class Trial(NamedTuple):
    """What an order line would do."""

    standard: str
    shown: str
    """As a form writes it."""
    slots: tuple[str, ...]
    listed: bool = False


@dataclass(frozen=True)
class Phrasebook:
    """One club's way into a game's orders, for one message."""

    keywords: Keywords
    try_order: Callable[[str], Trial]
    """Checks a line in the game's own syntax and changes nothing, or raises OrderError."""
    phrases: Sequence[Phrase] = ()
    """Of two that fit the same words, the first counts that gives a sound order."""
    blanks: Callable[[], Mapping[str, Blank]] = dict
    """Called only if some line needs the grammar. `<own>` is a player of the club."""
    as_typed: str = ""
    """A pattern for lines that the order book reads by itself, though `try_order` does not."""
    items: Mapping[str, str] = field(default_factory=dict)
    """For a keyword whose list may go on down the page, the pattern of each further line."""
    gather: Callable[[list[str]], list[str]] = list
    """Makes whole orders out of the parts that sentences give. It leaves "" for a part used up."""
    judges_chat: bool = False
    """The order book tells chat from a garbled order by itself, so it is given every line."""


def exact_lines_only(keywords: Keywords) -> Phrasebook:
    """For a game with no phrases: a line that starts with a keyword goes to its parser."""

    def try_order(text: str) -> Trial:
        if parts := keywords.split(text):
            return Trial(text, text, (parts[0],))
        raise OrderError("no order starts like that.")

    return Phrasebook(keywords, try_order)


def slot_trial(book: SlotOrderBook[Any], club: str) -> Callable[[str], Trial]:
    """The `try_order` of a game whose orders fill slots."""

    def split(text: str) -> tuple[str, str]:
        if parts := book.keywords.split(text):
            return parts[0], parts[1].rstrip(", ")
        raise OrderError("no order starts like that.")

    def try_order(text: str) -> Trial:
        keyword, rest = split(text)
        if keyword != "CANCEL":
            order = book.parse(club, keyword, rest)
            slots = (order.slot, *order.claims)
            return Trial(order.text, book.format_order(club, order), slots, order.listed)
        slots = ("ALL",) if rest.upper() == "ALL" else (*book.slots_to_cancel(club, *split(rest)),)
        return Trial(f"CANCEL {slots[0]}" if len(slots) == 1 else text.upper(), text, slots)

    return try_order


def gather_lists(orders: list[str], head: str) -> list[str]:
    """Join the orders that start alike, by the expression `head`, into the first of them."""
    gathered = list(orders)
    lists: dict[str, tuple[int, list[str]]] = {}
    for place, order in enumerate(orders):
        if start := re.match(f"(?:{head}) (?!AUTO|BEST|OTHERS)", order):
            first, items = lists.setdefault(start[0], (place, []))
            items += order[start.end() :].split(", ")
            gathered[place] = ""
            gathered[first] = start[0] + ", ".join(dict.fromkeys(items))
    return gathered
