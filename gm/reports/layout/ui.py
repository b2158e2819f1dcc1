"""The `ui` that templates call. `docs/templates.md` is its manual.

Every function checks what it is given, so that a mistake is reported at the template's own line,
and prints nothing when it is given nothing.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, get_args

from gm.league.game import Usage
from gm.league.views import Table
from gm.reports.context import Form
from gm.reports.layout import blocks
from gm.reports.layout.blocks import MARK, Cell, Item, Tone, pack_block, text_of
from gm.reports.layout.wrap import clean

_COLOUR = re.compile(r"(#[0-9a-fA-F]{6})?")
_FIGURE = re.compile(r"[-+<>$]{0,2}[\d.,]*\d[%km]?(?:[-/.:]\d+)*(?: ?\(?[-+]?\d+\)?)?|-?")
_TONES = get_args(Tone)


def _text(value: object) -> str:
    if type(value) is str:
        return _cleaned(value)
    return _cleaned(
        "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
    )


@lru_cache(maxsize=4096)
def _cleaned(text: str) -> str:
    if MARK in text:
        raise ValueError("one ui block cannot go inside another")
    return clean(text)


def _item(value: object) -> Item:
    return value if isinstance(value, Cell) else _text(value)


def _tone(tone: Tone) -> Tone:
    if tone not in _TONES:
        raise ValueError(f"the tone {tone!r} is not one of {', '.join(_TONES[1:])}")
    return tone


def _lines(value: object) -> list[Any]:
    if isinstance(value, str):
        return list(value.splitlines())
    return list(value) if isinstance(value, Iterable) else [value]


def cell(
    text: object,
    tone: Tone = "",
    strong: bool = False,
    colour: str = "",
    ink: str = "",
    plain: str = "",
    order: str = "",
) -> Cell:
    """A value with a look of its own, for a table, a list of facts or a board."""
    if (colour or ink) and not (_COLOUR.fullmatch(colour) and _COLOUR.fullmatch(ink)):
        raise ValueError(f"the colour {colour or ink!r} is not written like '#2e7d32'")
    return Cell(_text(text), _tone(tone), bool(strong), colour, ink, _text(plain), _text(order))


def subject(text: object) -> str:
    return pack_block(blocks.Subject(_text(text)))


def banner(headline: object, byline: object = "", minor: bool = False) -> str:
    """The title at the top of a letter; a `minor` one opens a later part of the letter."""
    return pack_block(blocks.Banner(_text(headline), _text(byline), bool(minor)))


def heading(text: object) -> str:
    return pack_block(blocks.Heading(_text(text), minor=False))


def subheading(text: object) -> str:
    return pack_block(blocks.Heading(_text(text), minor=True))


def para(text: object, tone: Tone = "", strong: bool = False) -> str:
    words = _text(text)
    return pack_block(blocks.Para(words, _tone(tone), bool(strong))) if words else ""


def small(text: object) -> str:
    return para(text, "muted")


def link(text: object, url: str | None, button: bool = False) -> str:
    """In plain text, the address of a `button` has a line to itself and is never broken."""
    if not url:
        return ""
    if not url.startswith(("https://", "http://")):
        return para(f"{text}: {url}")
    return pack_block(blocks.Link(_text(text), _text(url), bool(button)))


def bullets(items: Iterable[object], title: object = "", tone: Tone = "") -> str:
    """A list. With a tone, it is set in a box that catches the eye."""
    lines = [line for line in map(_text, _lines(items)) if line]
    return pack_block(blocks.Bullets(lines, _text(title), _tone(tone))) if lines else ""


def facts(pairs: Mapping[Any, Any] | Iterable[Sequence[Any]]) -> str:
    listed = pairs.items() if isinstance(pairs, Mapping) else pairs
    rows = [(_text(name), _item(value)) for name, value in listed if value not in (None, "")]
    return pack_block(blocks.Facts(rows)) if rows else ""


def examples(usage: Iterable[Usage | Sequence[str]], ready: bool = False) -> str:
    """Order lines with their meanings, quoted so that none can be taken for an order."""
    pairs = [
        (_text(line), _text(meaning) + "".join(f" ({_text(span)})" for span in lasts if span))
        for line, meaning, *lasts in usage
    ]
    return pack_block(blocks.Examples(pairs, bool(ready))) if pairs else ""


def suggest(
    lines: str | Iterable[object],
    otherwise: Iterable[object] = (),
    title: object = "",
    why: object = "",
    buttons_only: bool = False,
) -> str:
    """Order lines that one tap sends together, and other answers of one line each."""
    advised = [line for line in map(_text, _lines(lines)) if line]
    choices = [advised, *([_text(line)] for line in _lines(otherwise))]
    block = blocks.Suggestion(_text(title), _text(why), choices, buttons_only)
    return pack_block(block) if advised else ""


def _alignment(rows: list[list[Item]]) -> str:
    return "".join(
        "r" if all(map(_FIGURE.fullmatch, map(text_of, set(column)))) else "l"
        for column in zip(*rows, strict=True)
    )


def table(
    columns: Table | Mapping[str, Any] | Sequence[object],
    rows: Iterable[Iterable[object]] = (),
    title: object = "",
    note: object = "",
    align: str = "",
    clubs: Iterable[str] = (),
    line_after: int = 0,
) -> str:
    """Columns and rows, or a view's `Table` alone, whether typed or plain JSON."""
    if isinstance(columns, Table):
        title, rows, columns = title or columns.title, columns.rows, columns.columns
    elif isinstance(columns, Mapping):
        title, rows, columns = title or columns["title"], columns["rows"], columns["columns"]
    names = [_text(name) for name in columns]
    body = [
        [str(one) if type(one) is int else one if type(one) is Cell else _text(one) for one in row]
        for row in rows
    ]
    if not (body and names):
        return ""
    for row in body:
        if len(row) != len(names):
            raise ValueError(f"a table has {len(names)} columns, but a row has {len(row)} cells")
    if align and (len(align) != len(names) or align.strip("lr")):
        raise ValueError(f"align needs an l or an r for each of {len(names)} columns")
    about = [_text(codes) for codes in clubs]
    align = align or _alignment(body)
    return pack_block(
        blocks.Grid(names, body, align, _text(title), _text(note), about, int(line_after))
    )


def field(rows: Iterable[Iterable[object]]) -> str:
    """Players where they stand. A place is a line of text, or a list of a few."""
    places = [[[_text(line) for line in _lines(place)] for place in row] for row in rows]
    return pack_block(blocks.Field([row for row in places if row])) if any(places) else ""


def board(
    rows: Iterable[Iterable[object]], files: Iterable[object] = (), ranks: Iterable[object] = ()
) -> str:
    """Coloured squares, with `files` above the columns and `ranks` beside the rows."""
    squares = [[one if isinstance(one, Cell) else cell(one) for one in row] for row in rows]
    above, beside = list(map(_text, files)), list(map(_text, ranks))
    if not any(squares):
        return ""
    if {len(row) for row in squares} != {len(above) or len(squares[0])}:
        raise ValueError("every row of a board needs as many squares as it has files")
    if beside and len(beside) != len(squares):
        raise ValueError("a board needs one rank for each row")
    return pack_block(blocks.Squares(squares, above, beside))


def pre(lines: str | Iterable[object]) -> str:
    """Lines that keep their spacing."""
    kept = [
        " ".join(map(_text, str(line).expandtabs().split(" "))).rstrip() for line in _lines(lines)
    ]
    return pack_block(blocks.Pre(kept)) if any(kept) else ""


def form(orders: Form) -> str:
    return pack_block(blocks.OrderForm([f"ORDERS {orders.token}", *orders.lines, "END"]))
