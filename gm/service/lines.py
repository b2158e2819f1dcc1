"""Sorting a message's lines: the service's own, the game's, and near misses of either."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA

from gm.league.desk import Check
from gm.league.game import SERVICE_WORDS, Usage
from gm.league.lines import Keywords, Line, joined, tidy, unbulleted

SERVICE_USAGE = (
    Usage("HELP", "List every order line", "at once"),
    Usage("STATUS", "Show your orders and the deadline", "at once"),
    Usage("RESEND 5", "Send a week's report again; with no number, the latest", "at once"),
    Usage("PREVIEW", "Try the coming match 300 times with your orders", "five a week"),
    Usage("READY", "You are done: the week may be played early", "this week"),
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
_FIRST_WORD = re.compile(r"([A-Za-z]{2,12}):? (.+)")
_WRAPPED_AT = 60


class Command(NamedTuple):
    """A line for the service. `CANCEL PRESS` has the keyword CANCEL."""

    line: Line
    keyword: str
    rest: str


def order_test(keywords: Iterable[Keywords]) -> Callable[[str], bool]:
    """Says whether a line starts like an order of the service or of these games."""
    every = (SERVICE_KEYWORDS, *keywords)
    return lambda text: any(words.split(tidy(text)) for words in every)


def sort_lines(lines: Sequence[Line]) -> tuple[list[Command], list[Line]]:
    """The service's commands, and the lines that are left for the game."""
    commands: list[Command] = []
    others: list[Line] = []
    previous: Line | None = None
    for line in lines:
        if previous and _goes_on(previous, line):
            last = commands[-1]
            commands[-1] = last._replace(rest=f"{last.rest} {unbulleted(line.text)}")
            previous = line
            continue
        command, previous = _command(line), None
        if command is None:
            others.append(line)
        elif not line.echo and command.keyword not in ("ORDERS", "END"):
            commands.append(command)
            previous = line if command.keyword in ("PRESS", "TELL") else None
    return commands, others


def _command(line: Line) -> Command | None:
    text = tidy(line.text).rstrip("!")
    if cancel := _CANCELLABLE.fullmatch(text):
        return Command(Line(line.number, text, line.echo), "CANCEL", cancel[1].upper())
    parts = SERVICE_KEYWORDS.split(text)
    if parts and parts[0] in _FREE_TEXT:
        text = unbulleted(line.text)
        parts = SERVICE_KEYWORDS.split(text) or parts
    return parts and Command(Line(line.number, text, line.echo), *parts)


def _goes_on(previous: Line, line: Line) -> bool:
    """Whether a line is the rest of a long PRESS or TELL that the sender's client wrapped."""
    first_word = line.text.split()[0].rstrip(":") if line.text.strip() else ""
    return (
        bool(first_word)
        and not line.echo
        and line.number == previous.number + 1
        and _WRAPPED_AT <= len(previous.text.rstrip()) <= 80
        and not (first_word.isupper() and first_word not in ("I", "A"))
    )


def report_near_misses(lines: Sequence[Line], keywords: Keywords, check: Check) -> None:
    """Speak up about lines that were passed over but look meant: `TRIAN 1 +4`, `XYZ 12`."""
    for line in joined(lines, keywords):
        match = _FIRST_WORD.fullmatch(line.text)
        if line.echo or not match or keywords.split(line.text):
            continue
        word, rest = match[1], match[2].split()
        shouted = word.isupper()
        if len(rest) > 12 or not (shouted or (len(word) > 2 and re.match(r"#?\d", rest[0]))):
            continue
        known = (*keywords.words, *(SERVICE_WORDS if shouted else ()))
        near = [k for k in known if len(k) > 1 and OSA.distance(word.upper(), k) == 1]
        if near:
            check.reject(
                line, f"no order starts with {word}. Did you mean {' or '.join(near[:3])}?"
            )
        elif shouted:
            check.reject(line, f"none starts with {word}. HELP lists them.", chat=True)
