"""A message's body as the rows that its sender saw, whether it came as plain text or as HTML."""

from msgspec import Struct


class Row(Struct, gc=False):
    """One line of a body.

    `depth` counts quote marks. A row that `opens_quote` is where HTML says that a quote begins.
    """

    number: int
    text: str
    depth: int = 0
    opens_quote: bool = False
    in_signature: bool = False
    """The mail program marked it as part of a signature."""
    in_link: bool = False
    """It holds the text of a link that opens a ready mail."""
    had_target: bool = False
    """Such a link's target was spelt out beside it, and has been taken away."""


class Body(Struct):
    """Rows that are not blank. If `hard_wrapped`, a long line may have been broken in two."""

    rows: list[Row]
    hard_wrapped: bool = False
    hides_text: bool = False
    """Some text was left out, since it is struck out or hidden."""
