"""A template's output, set as a letter in plain text and HTML."""

from typing import NamedTuple

from gm.reports.context import Attachment, Letter
from gm.reports.layout import blocks
from gm.reports.layout.blocks import Block
from gm.reports.layout.html import as_html, page
from gm.reports.layout.text import as_text
from gm.reports.layout.wrap import Guard

HTML_BUDGET = 88_000
"""Bytes. Gmail clips a message near 102 KB, and the transfer encoding adds about a tenth."""
_CUT_SHORT = blocks.Para(
    "This is a long week. The rest of the report is in the attachment report.txt.", strong=True
)


class _Set(NamedTuple):
    block: Block
    text: str
    html: str


def text_file(filename: str, text: str) -> Attachment:
    return Attachment(filename, "text/plain", text.encode())


def _joined(texts: list[str]) -> str:
    return "\n\n".join(filter(None, texts)).lstrip("\n") + "\n"


class Typesetter:
    """Remembers each block, so that what a week's letters share is set only once."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._known: dict[str, _Set] = {}

    def _set(self, piece: str, club: str | None) -> _Set:
        known = self._known.get(piece)
        if known is None:
            block = blocks.unpacked(piece)
            known = _Set(block, as_text(block, self._guard), as_html(block, self._guard))
            self._known[piece] = known
        if club and isinstance(known.block, blocks.Grid) and known.block.clubs:
            return known._replace(html=as_html(known.block, self._guard, club))
        return known

    def text(self, output: str) -> str:
        return _joined([as_text(blocks.unpacked(p), self._guard) for p in blocks.pieces(output)])

    def letter(self, output: str, subject: str, club: str | None = None) -> Letter:
        """`subject` serves if the template gives none."""
        parts = [self._set(piece, club) for piece in blocks.pieces(output)]
        subjects = (part.block.text for part in parts if isinstance(part.block, blocks.Subject))
        letter = Letter(next(subjects, subject), _joined([part.text for part in parts]))
        kept = _within_budget(parts)
        body = [part.html for part in kept if part.html]
        if len(kept) < len(parts):
            body.append(as_html(_CUT_SHORT, self._guard))
            letter.attachments.append(text_file("report.txt", letter.text))
        letter.html = page(letter.subject, "\n".join(body))
        return letter


def _within_budget(parts: list[_Set]) -> list[_Set]:
    """As much as no mail client will clip, and the form wherever it stands."""
    forms = [part for part in parts if isinstance(part.block, blocks.OrderForm)]
    room = HTML_BUDGET - sum(len(form.html) for form in forms)
    for place, part in enumerate(parts):
        room -= 0 if part in forms else len(part.html.encode()) + 1
        if room < 0:
            return parts[:place] + [later for later in parts[place:] if later in forms]
    return parts
