"""The filters that every template may use."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from operator import add
from typing import Any

from msgspec.structs import replace

from gm.league.game import Usage
from gm.league.text import The, money, ordinal, plural, surname, the
from gm.league.text import listing as join_words
from gm.league.views import Box, SideView, StatLine, Table

_MARKUP = re.compile(r"([\\|*_`<\[])")


def when(moment: datetime | None) -> str:
    """A deadline as its own time zone has it: "Friday 5 March, 18:00 AEDT (UTC+11)"."""
    if moment is None:
        return "not set yet"
    offset = f"{moment:%z}"
    zone = moment.tzname() or ""
    if offset and zone != "UTC":
        utc = f"UTC{int(offset[:3]):+}" + f":{offset[3:5]}".removesuffix(":00")
        zone = f"{zone} ({utc})" if zone.isalpha() else utc
    return f"{moment:%A} {moment.day} {moment:%B, %H:%M} {zone}".rstrip()


def signed(change: int) -> str:
    """+3 or -2, and nothing for no change."""
    return f"{change:+}" if change else ""


def percent(chance: float) -> str:
    """A chance as a percentage, which never rounds a doubt into a certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def listing(items: Iterable[object], joint: str = "and") -> str:
    return join_words([str(item) for item in items], joint)


def prefixed(lines: Iterable[object], prefix: str) -> list[str]:
    return [f"{prefix}{line}" for line in lines]


def opening_words(lines: Iterable[str]) -> set[str]:
    """The first two words of each line, which say what kind of order it is."""
    return {word for line in lines for word in line.replace(":", " ").split(maxsplit=2)[:2]}


def initialled(name: str) -> str:
    """A name for a narrow column: "I. van Dyke"."""
    first, _, rest = name.partition(" ")
    return f"{first[0]}. {rest}" if first and rest else name


def box_totals(sides: Iterable[SideView]) -> list[Box]:
    """A club's box scores over the games of a series, with each player's counts added up."""
    boxes: dict[str, tuple[Box, dict[int, StatLine]]] = {}
    for box in (box for side in sides for box in side.boxes):
        lines = boxes.setdefault(box.title, (box, {}))[1]
        for line in box.lines:
            first = lines.setdefault(line.player, line)
            if first is not line:
                lines[line.player] = replace(
                    first, values=list(map(add, first.values, line.values))
                )
    return [replace(box, lines=list(lines.values())) for box, lines in boxes.values()]


def _escape_markdown(value: object) -> str:
    return _MARKUP.sub(r"\\\1", f"{value:g}" if isinstance(value, float) else str(value))


def markdown(source: Table | Sequence[Usage]) -> str:
    """A table, or a game's order lines, in Markdown."""
    if isinstance(source, Table):
        columns = source.columns
        rows = [[_escape_markdown(value) for value in row] for row in source.rows]
    else:
        columns = ["Line", "Meaning", "Lasts"]
        rows = [
            [text.replace("|", r"\|") for text in (f"`{example}`", meaning, lasts)]
            for example, meaning, lasts in source
        ]
    lines = [list(map(_escape_markdown, columns)), ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


FILTERS: dict[str, Callable[..., Any]] = {
    "box_totals": box_totals,
    "initialled": initialled,
    "listing": listing,
    "markdown": markdown,
    "money": money,
    "opening_words": opening_words,
    "ordinal": ordinal,
    "percent": percent,
    "plural": plural,
    "prefixed": prefixed,
    "signed": signed,
    "surname": surname,
    "the": the,
    "The": The,
    "when": when,
}
