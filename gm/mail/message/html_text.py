"""Turns an HTML body into the rows that a browser would show, each with its depth of quoting."""

import re
from collections.abc import Mapping

from lxml import etree
from msgspec import Struct

from gm.mail.message.body import Body, Row
from gm.mail.message.limits import MAX_HTML_DEPTH, OverLimit
from gm.mail.message.plain_text import is_blank, split_lines, strip_quote_marks

_PIECE = 64 * 1024
_UNSEEN = frozenset(("style", "script", "title", "xml"))
_BLOCK_NAMES = """address article aside blockquote body caption center dd div dl dt fieldset figure
    footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section table tr ul"""
_BLOCKS = frozenset(_BLOCK_NAMES.split())
_QUOTE_OPENER = re.compile("divRplyFwdMsg|yahoo_quoted|OLK_SRC_BODY_SECTION")
_KEEPS_LINES = re.compile(r"white-space:\s*+(?:pre|break-spaces)")
_ONLY_INDENTS = re.compile(r"border:\s*(?:medium )?none\s*;\s*padding:\s*0(?:px)?\s*(?:;|$)")
_SPACES = re.compile(r"[ \t\r\n]+")


def html_body(source: str) -> Body:
    """The rows of an HTML page. Raises OverLimit if it is nested too deep."""
    layout = _Layout()
    parser = etree.HTMLParser(target=layout, encoding="utf-8", huge_tree=True)  # type: ignore[arg-type]
    # Fed in pieces, since the parser runs on to the end of a piece after the layout has raised.
    for start in range(0, len(source) + 1, _PIECE):
        parser.feed(source[start : start + _PIECE].encode(errors="replace"))
    parser.close()
    return Body(layout.rows)


class _Element(Struct):
    """What holds inside an open element."""

    depth: int = 0
    keeps_lines: bool = False
    unseen: bool = False


class _Layout:
    """Lays text out in rows. The parser calls `start`, `data`, `end` and `close`."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._open = [_Element()]
        self._pieces: list[str] = []
        self._number = 0
        self._block_ended = False
        self._opens_quote = False
        self._table_row_began = -1
        self._same_row = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_HTML_DEPTH:
            raise OverLimit(f"has HTML nested more than {MAX_HTML_DEPTH} deep")
        outer = self._open[-1]
        element = _Element(outer.depth, outer.keeps_lines, outer.unseen or tag in _UNSEEN)
        values = ";".join(attributes.values()) if attributes else ""
        if tag == "pre":
            element.keeps_lines = True
        elif "white-space" in values:
            element.keeps_lines = _KEEPS_LINES.search(values) is not None
        if tag == "br":
            if self._block_ended:
                self._finish_row()
            self._end_row()
        elif tag in ("td", "th"):
            # Cells of one line each make one row, even where Outlook wraps each in a paragraph.
            self._same_row = self._number == self._table_row_began
            self._add(" ")
        elif tag == "tr":
            self._finish_row()
            self._table_row_began = self._number
        elif tag == "blockquote":
            self._finish_row()
            if "cite" in attributes or "cite" in values or not _ONLY_INDENTS.search(values):
                element.depth += 1
        elif tag == "div" and _QUOTE_OPENER.search(values):
            self._finish_row()
            self._opens_quote = True
        self._block_ended |= tag in _BLOCKS
        self._open.append(element)

    def data(self, text: str) -> None:
        if self._open[-1].unseen:
            return
        if self._open[-1].keeps_lines:
            *whole, text = split_lines(text)
            for line in whole:
                self._add(line)
                self._end_row()
        self._add(text)

    def end(self, tag: str) -> None:
        if tag in ("tr", "blockquote"):
            self._finish_row()
        self._block_ended |= tag in _BLOCKS
        if len(self._open) > 1:
            self._open.pop()

    def close(self) -> None:
        self._finish_row()

    def _add(self, text: str) -> None:
        if text.strip(" \t\r\n"):
            if self._block_ended and not self._same_row:
                self._finish_row()
            self._block_ended = self._same_row = False
            self._pieces.append(text)
        elif text and self._pieces:
            self._pieces.append(" ")

    def _finish_row(self) -> None:
        """End the row if it has any text."""
        if self._pieces:
            self._end_row()

    def _end_row(self) -> None:
        self._number += 1
        text, marks = strip_quote_marks(_SPACES.sub(" ", "".join(self._pieces)).lstrip(" "))
        if not is_blank(text):
            depth = self._open[-1].depth + marks
            self.rows.append(Row(self._number, text, depth, self._opens_quote))
            self._opens_quote = False
        self._pieces.clear()
