"""Turns an HTML body into the rows that a browser would show, each with its depth of quoting."""

import re
from collections.abc import Mapping

from lxml import etree
from msgspec import Struct
from msgspec.structs import replace

from gm.mail.message.body.html_style import Look, StyleSheet
from gm.mail.message.body.plain_text import (
    is_blank,
    split_lines,
    strip_quote_marks,
    without_struck_text,
)
from gm.mail.message.body.rows import Body, Row
from gm.mail.message.limits import MAX_HTML_DEPTH, OverLimit

_PIECE = 64 * 1024
_UNSEEN = frozenset(("style", "script", "title", "xml"))
_BLOCK_NAMES = """address article aside blockquote body caption center dd div dl dt fieldset figure
    footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section table tr ul end-of-p"""
_BLOCKS = frozenset(_BLOCK_NAMES.split())
_QUOTE_OPENER = re.compile("divRplyFwdMsg|yahoo_quoted|OLK_SRC_BODY_SECTION")
_KEEPS_LINES = re.compile(r"white-space:\s*+(?:pre|break-spaces)")
_ONLY_INDENTS = re.compile(r"border:\s*(?:medium )?none\s*;\s*padding:\s*0(?:px)?\s*(?:;|$)")
# Not AppleMailSignature, which often holds all that was typed.
_SIGNATURE = re.compile(r"(?<![a-z])signature(?![a-z])", re.IGNORECASE)
# A browser acts on these end tags wherever they stand, but libxml2 drops those that it cannot pair.
# Most ends of paragraphs stand before the next block or at the end of a cell, and need no mark.
_END_TAG_MARKS = {
    re.compile(r"</(?i:br)\s*+/?>"): "<br>",
    re.compile(r"</(?i:p)\s*+/?>(?![ \r\n]*+<(?:p|div|/td|/th)[ >])"): "</p><end-of-p></end-of-p>",
    re.compile(r"</(?i:blockquote)\s*+/?>"): "<end-of-quote></end-of-quote></blockquote>",
}
_NOT_SPACE = re.compile(r"\S+")
_SPACES = re.compile(r"[ \t\r\n]+")


def html_body(source: str) -> Body:
    """The page's rows, without struck-out or hidden text. Raises OverLimit if too deep."""
    for end_tag, mark in _END_TAG_MARKS.items():
        source = end_tag.sub(mark, source)
    layout = _Layout()
    parser = etree.HTMLParser(target=layout, encoding="utf-8", huge_tree=True)  # type: ignore[arg-type]
    # Fed in pieces, since the parser runs on to the end of a piece after the layout has raised.
    for start in range(0, len(source) + 1, _PIECE):
        parser.feed(source[start : start + _PIECE].encode(errors="replace"))
    parser.close()
    return Body(layout.rows, hides_text=layout.hides_text)


class _Element(Struct, eq=False, gc=False):
    """What holds inside an open element. Like elements in a like place share one."""

    depth: int = 0
    keeps_lines: bool = False
    unseen: bool = False
    look: Look = Look()
    in_signature: bool = False
    in_link: bool = False
    opens_quote: bool = False
    """It is the element with which a mail program starts a quote that has no marks."""
    quote: int = 0
    """Where the innermost blockquote stands among the open elements, if there is one."""


def _element(outer: _Element, tag: str, attributes: Mapping[str, str], look: Look) -> _Element:
    values = ";".join(attributes.values())
    element = replace(outer, look=look, opens_quote=False)
    element.unseen |= tag in _UNSEEN
    if tag == "pre":
        element.keeps_lines = True
    elif "white-space" in values:
        element.keeps_lines = _KEEPS_LINES.search(values) is not None
    if "ignature" in values:
        names = (attributes.get(name, "") for name in ("class", "id", "data-smartmail"))
        element.in_signature |= any(map(_SIGNATURE.search, names))
    if tag == "a":
        target = attributes.get("href", "")
        element.in_link = target.startswith("mailto:") and "body=" in target
    elif tag == "blockquote":
        element.in_signature = False
        if "cite" in attributes or "cite" in values or not _ONLY_INDENTS.search(values):
            element.depth += 1
    elif tag == "div" and _QUOTE_OPENER.search(values):
        element.opens_quote, element.in_signature = True, False
    return element


class _Layout:
    """Lays text out in rows. The parser calls `start`, `data`, `end` and `close`."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.hides_text = False
        self._styles = StyleSheet()
        self._style_text: list[str] = []
        self._in_signature = self._in_link = False
        self._open = [_Element()]
        self._known: dict[tuple[object, ...], _Element] = {}
        """By outer element, tag and attributes. A table repeats the same few many times."""
        self._pieces: list[str] = []
        self._number = 0
        self._block_ended = False
        self._opens_quote = False
        self._table_row_began = -1
        self._same_row = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_HTML_DEPTH:
            raise OverLimit(f"has HTML nested more than {MAX_HTML_DEPTH} deep")
        if tag == "end-of-quote":
            self._end_quote()
        outer = self._open[-1]
        key = (outer, tag, *attributes.items()) if attributes else (outer, tag)
        element = self._known.get(key)
        if element is None:
            look = self._styles.look(outer.look, tag, attributes)
            element = self._known[key] = _element(outer, tag, attributes, look)
        if tag == "td" or tag == "th":
            # Cells of one line each make one row, even where Outlook wraps each in a paragraph.
            self._same_row = self._number == self._table_row_began
            if self._pieces:
                self._pieces.append(" ")
        elif tag in _BLOCKS:
            element = self._start_block(tag, element)
        elif tag == "br":
            if self._block_ended:
                self._finish_row()
            self._end_row()
        self._open.append(element)

    def _start_block(self, tag: str, element: _Element) -> _Element:
        self._block_ended = True
        if tag == "tr":
            self._finish_row()
            self._table_row_began = self._number
        elif tag == "blockquote":
            self._finish_row()
            return replace(element, quote=len(self._open))
        elif element.opens_quote:
            self._finish_row()
            self._opens_quote = True
        return element

    def _end_quote(self) -> None:
        """Close the innermost blockquote, with whatever was left open in it."""
        if start := self._open[-1].quote:
            self._finish_row()
            self._open[start:] = [self._open[start - 1]] * (len(self._open) - start)

    def data(self, text: str) -> None:
        element = self._open[-1]
        if element.unseen:
            self._style_text.append(text)
            return
        if not element.look.seen:
            self.hides_text = self.hides_text or not is_blank(text.strip())
            text = _NOT_SPACE.sub("", text)
        if element.keeps_lines:
            *whole, text = split_lines(text)
            for line in whole:
                self.data(line)
                self._end_row()
        if text.strip(" \t\r\n"):
            if self._block_ended and not self._same_row:
                self._finish_row()
            self._block_ended = self._same_row = False
            if not self._pieces:
                self._in_signature = element.in_signature
            if element.in_link:
                self._in_link = True
            self._pieces.append(text)
        elif text and self._pieces:
            self._pieces.append(" ")

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            if tag == "tr" or tag == "blockquote":
                self._finish_row()
            self._block_ended = True
        elif tag in _UNSEEN:
            if tag == "style":
                self._styles.add("".join(self._style_text))
                self._known.clear()
            self._style_text.clear()
        if len(self._open) > 1:
            self._open.pop()

    def close(self) -> None:
        self._finish_row()

    def _finish_row(self) -> None:
        """End the row if it has any text."""
        if self._pieces:
            self._end_row()

    def _end_row(self) -> None:
        self._number += 1
        text = without_struck_text("".join(self._pieces))
        if "  " in text or not text.isprintable():
            text = _SPACES.sub(" ", text)
        text, marks = strip_quote_marks(text.lstrip(" "))
        if not is_blank(text):
            depth = self._open[-1].depth + marks
            self.rows.append(
                Row(self._number, text, depth, self._opens_quote, self._in_signature, self._in_link)
            )
            self._opens_quote = False
        self._in_link = False
        self._pieces.clear()
