"""A template's output, laid out as a letter in plain text and HTML."""

from collections.abc import Callable
from typing import NamedTuple

from gm.reports.context import Attachment, Letter
from gm.reports.layout import blocks
from gm.reports.layout.blocks import Block
from gm.reports.layout.html import as_html, html_by_reader, page
from gm.reports.layout.mailto import Mailto, Reader
from gm.reports.layout.order_guard import OrderGuard
from gm.reports.layout.text import as_text

HTML_BUDGET = 88_000
"""Bytes. Gmail clips a message near 102 KB, and the transfer encoding adds about a tenth."""
_CUT_SHORT = blocks.Para(
    "This is a long week. The rest of the report is in the attachment report.txt.", strong=True
)


class _LaidOut(NamedTuple):
    block: Block
    text: str
    html: str


def text_file(filename: str, text: str) -> Attachment:
    return Attachment(filename, "text/plain", text.encode())


def _join_blocks(texts: list[str]) -> str:
    return "\n\n".join(filter(None, texts)).lstrip("\n") + "\n"


class BlockRenderer:
    """Turns blocks into letters. A block that a week's letters share is laid out only once."""

    def __init__(self, guard: OrderGuard) -> None:
        self._guard = guard
        self._known: dict[str, tuple[Block, str, Callable[[Reader], str]]] = {}

    def _lay_out(self, piece: str, reader: Reader) -> _LaidOut:
        if piece not in self._known:
            block = blocks.unpack_block(piece)
            text, html = as_text(block, self._guard), html_by_reader(block, self._guard)
            self._known[piece] = block, text, html
        block, text, html = self._known[piece]
        return _LaidOut(block, text, html(reader))

    def _without_table_links(self, part: _LaidOut, club: str | None) -> _LaidOut:
        """In a letter that would be clipped, a long table's links go before any of its words."""
        if isinstance(part.block, blocks.Grid) and blocks.links_to_orders(part.block):
            return part._replace(html=as_html(part.block, self._guard, Reader(club)))
        return part

    def text(self, output: str) -> str:
        return _join_blocks(
            [as_text(blocks.unpack_block(p), self._guard) for p in blocks.pieces(output)]
        )

    def letter(
        self, output: str, subject: str, club: str | None = None, mailto: Mailto | None = None
    ) -> Letter:
        """Lay out a letter as text and HTML. `subject` serves if the template gives none."""
        reader = Reader(club, mailto)
        parts = [self._lay_out(piece, reader) for piece in blocks.pieces(output)]
        subjects = (part.block.text for part in parts if isinstance(part.block, blocks.Subject))
        letter = Letter(next(subjects, subject), _join_blocks([part.text for part in parts]))
        kept = _within_budget(parts)
        if len(kept) < len(parts):
            parts = [self._without_table_links(part, club) for part in parts]
            kept = _within_budget(parts)
        body = [part.html for part in kept if part.html]
        if len(kept) < len(parts):
            body.append(as_html(_CUT_SHORT, self._guard, Reader()))
            letter.attachments.append(text_file("report.txt", letter.text))
        letter.html = page(letter.subject, "\n".join(body))
        return letter


def _within_budget(parts: list[_LaidOut]) -> list[_LaidOut]:
    """As much as no mail client will clip, and the form wherever it stands."""
    forms = [part for part in parts if isinstance(part.block, blocks.OrderForm)]
    room = HTML_BUDGET - sum(len(form.html) for form in forms)
    for place, part in enumerate(parts):
        room -= 0 if part in forms else len(part.html.encode()) + 1
        if room < 0:
            return parts[:place] + [later for later in parts[place:] if later in forms]
    return parts
