"""The pieces that a letter is made of, before they are laid out as plain text or as HTML.

A template's output is a string. Each block travels in it as JSON between two marks, and whatever
lies between the blocks is prose. So a template is rendered once for both kinds of mail, and it
never handles markup that a name could break out of.
"""

import re
import secrets
from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec import Struct

from gm.reports.layout.wrap import clean

Tone = Literal["", "good", "bad", "warn", "muted"]

# Unguessable, so that nothing that a manager writes can pass for a block.
MARK = f"\x00{secrets.randbits(64)}\x00"
_BLANK_LINE = re.compile(r"\n\s*\n")


class Cell(Struct, array_like=True, frozen=True, gc=False):
    text: str
    tone: Tone = ""
    strong: bool = False
    colour: str = ""
    """The background of a square on a board."""
    ink: str = ""
    plain: str = ""
    """What plain text shows instead, having no colour to go by."""
    order: str = ""
    """The order line that a tap on it sends."""


Item = str | Cell


class Tagged(Struct, tag=True, array_like=True):
    pass


class Subject(Tagged):
    text: str


class Banner(Tagged):
    headline: str
    byline: str
    minor: bool


class Heading(Tagged):
    text: str
    minor: bool


class Para(Tagged):
    text: str
    tone: Tone = ""
    strong: bool = False


class Link(Tagged):
    text: str
    url: str
    button: bool = False


class Bullets(Tagged):
    items: list[str]
    title: str
    tone: Tone


class Facts(Tagged):
    pairs: list[tuple[str, Item]]


class Examples(Tagged):
    pairs: list[tuple[str, str]]
    """An order line, and what it does."""
    ready: bool = False
    """They suit this club as they stand, so a tap sends one."""


class Suggestion(Tagged):
    """Orders that a tap sends. With a title, it is a decision."""

    title: str
    why: str
    choices: list[list[str]]
    """The lines of each answer, the advised one first."""
    buttons_only: bool = False
    """The words beside it already say what to type, so plain text leaves it out."""


class Grid(Tagged):
    """A table."""

    columns: list[str]
    rows: list[list[Item]]
    align: str
    """An l or an r for each column."""
    title: str
    note: str
    clubs: list[str]
    """For each row, the code of the club that it is about."""
    line_after: int


class Field(Tagged):
    rows: list[list[list[str]]]
    """Each place on the field is a few short lines, of which the first stands out."""


class Squares(Tagged):
    """A game board."""

    rows: list[list[Cell]]
    files: list[str]
    ranks: list[str]


class Pre(Tagged):
    lines: list[str]


class OrderForm(Tagged):
    lines: list[str]
    """From ORDERS to END."""


Block = (
    Subject
    | Banner
    | Heading
    | Para
    | Link
    | Bullets
    | Facts
    | Examples
    | Suggestion
    | Grid
    | Field
    | Squares
    | Pre
    | OrderForm
)
_DECODER: msgspec.json.Decoder[Block] = msgspec.json.Decoder(Block)


def text_of(item: Item) -> str:
    return item if isinstance(item, str) else item.text


def worded(choices: list[list[str]], verb: str) -> list[list[str]]:
    """Each line in quotes after a word, so that none can be taken for an order."""
    return [
        [f'{"and" if n else "or" if place else verb} "{line}"' for n, line in enumerate(lines)]
        for place, lines in enumerate(choices)
    ]


def links_to_orders(block: Block) -> bool:
    """Whether its HTML has links that send the reader's orders."""
    if isinstance(block, Grid):
        return any(isinstance(item, Cell) and item.order for item in set().union(*block.rows))
    return isinstance(block, Suggestion) or (isinstance(block, Examples) and block.ready)


def pack_block(block: Block) -> str:
    """A block as text that can travel in a template's output."""
    return f"{MARK}{msgspec.json.encode(block).decode()}{MARK}"


def pieces(output: str) -> Iterator[str]:
    """A template's output, block by block and still packed. Blank lines divide its prose."""
    for place, piece in enumerate(output.split(MARK)):
        if place % 2:
            yield piece
        elif piece.strip():
            for prose in _BLANK_LINE.split(piece.strip()):
                yield msgspec.json.encode(Para(clean(prose))).decode()


def unpack_block(piece: str) -> Block:
    return _DECODER.decode(piece)
