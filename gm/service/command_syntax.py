"""Sorting a message's lines: the service's own commands, and the game's orders."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gm.league.game import SERVICE_WORDS, Usage
from gm.league.orders.lines import Keywords, Line, strip_bullet, tidy_order

SERVICE_USAGE = (
    Usage("HELP", "List every order line", "at once"),
    Usage("STATUS", "Show your orders and the deadline", "at once"),
    Usage("RESEND", "The latest report again; or add week 5, or round 2", "at once"),
    Usage("PREVIEW", "Try the coming match 300 times with your orders", "five a week"),
    Usage("READY", "You are done; some leagues then play early", "this week"),
    Usage("AWAY 2", "A caretaker for two weeks; AWAY 0 ends it", "as asked"),
    Usage("PRESS: text", "Print this in the league report", "this week"),
    Usage("TELL KOA: text", "Pass this to that club's manager", "at once"),
    Usage("NAME: Wombats", "Rename your club, in the pre-season", "until changed"),
    Usage("ADDRESS new@example.org", "Move to that address; ADDRESS ADD keeps both", "confirmed"),
    Usage("STAY", "Keep your club, when asked between seasons", "at once"),
    Usage("QUIT", "Give up your club", "confirmed"),
)
STRANGER_USAGE = (
    Usage("JOIN league code", "Ask for a club; an open league needs no code", "confirmed"),
    Usage("SUBSCRIBE league code", "Get the weekly league report", "confirmed"),
    Usage("UNSUBSCRIBE league", "Stop the report, and leave the waiting list", "at once"),
    Usage("CONFIRM code", "Go ahead with what a mail from the league asked about", "at once"),
)

SERVICE_KEYWORDS = Keywords({word: word for word in SERVICE_WORDS})
_FREE_TEXT = ("PRESS", "TELL", "NAME")
_CANCELLABLE = re.compile(r"cancel:? (press|away|ready)", re.IGNORECASE)


class Command(NamedTuple):
    """A line for the service. `CANCEL PRESS` has the keyword CANCEL."""

    line: Line
    keyword: str
    rest: str

    @property
    def may_be_chat(self) -> bool:
        """Like "Press on, lads": a word in small letters, then more words and no figure."""
        first_word = self.line.text.split()[0]
        deliberate = first_word.isupper() or ":" in first_word or any(map(str.isdigit, self.rest))
        return bool(self.rest) and not deliberate


def order_test(keywords: Iterable[Keywords]) -> Callable[[str], bool]:
    """Says whether a line starts like an order of the service or of these games."""
    every = (SERVICE_KEYWORDS, *keywords)

    def is_order(text: str) -> bool:
        text = tidy_order(text)
        return any(words.split(text) for words in every)

    return is_order


def sort_lines(lines: Sequence[Line]) -> tuple[list[Command], list[Line]]:
    """The service's commands, and the lines that are left for the game."""
    commands: list[Command] = []
    others: list[Line] = []
    for line in lines:
        command = _command(line)
        if command is None:
            others.append(line)
        elif command.keyword == "ORDERS" and " " in command.rest:
            others.append(line.saying(command.rest))
        elif not line.echo and command.keyword not in ("ORDERS", "END"):
            commands.append(command)
    return commands, others


def _command(line: Line) -> Command | None:
    text = tidy_order(line.text).rstrip("!")
    if cancel := _CANCELLABLE.fullmatch(text):
        return Command(line.saying(text), "CANCEL", cancel[1].upper())
    parts = SERVICE_KEYWORDS.split(text)
    if parts and parts[0] in _FREE_TEXT:
        text = strip_bullet(line.text)
        parts = SERVICE_KEYWORDS.split(text) or parts
    return parts and Command(line.saying(text), *parts)
