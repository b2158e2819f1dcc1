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


class Body(Struct):
    """Rows that are not blank. If `hard_wrapped`, a long line may have been broken in two."""

    rows: list[Row]
    hard_wrapped: bool = False
