"""A body as the rows that its sender saw, each with what its mail program says about quoting."""

import html
import re
from collections.abc import Iterable

from msgspec import Struct

_MARKS = re.compile(r"(?:[ \t\xa0\ufeff]*+(?:>(?!=)|\|))++ ?")
_STARTS_IN_CAPITALS = re.compile("[A-Z]{2}")
_SHORTEST_FULL_LINE = 50


class Row(Struct, gc=False):
    """`depth` counts quote marks. A row that `opens_quote` is where HTML says that one begins."""

    number: int
    text: str
    depth: int = 0
    opens_quote: bool = False


class Body(Struct):
    """Rows that are not blank. If `hard_wrapped`, a long line may have been broken in two."""

    rows: list[Row]
    hard_wrapped: bool = False


def _lines(text: str) -> list[str]:
    """A text that ends in a line break ends in an empty line."""
    *whole, last = (text.replace("\r\r\n", "\n") + ".").splitlines()
    return [*whole, last[:-1]]


def _unmarked(line: str) -> tuple[str, int]:
    marks = _MARKS.match(line)
    if not marks:
        return line, 0
    return line[marks.end() :], marks[0].count(">") + marks[0].count("|")


def _is_blank(text: str) -> bool:
    return not text.strip(" \t\xa0\ufeff\u200b")


def text_body(text: str, *, flowed: bool = False, delete_space: bool = False) -> Body:
    """The rows of plain text. With format=flowed, a line that ends in a space goes on."""
    lines: Iterable[tuple[str, int]] = map(_unmarked, _lines(text))
    if flowed:
        lines = _unflowed(lines, delete_space)
    rows = [
        Row(number, line, depth)
        for number, (line, depth) in enumerate(lines, 1)
        if not _is_blank(line)
    ]
    return Body(rows, hard_wrapped=not flowed)


def _unflowed(lines: Iterable[tuple[str, int]], delete_space: bool) -> list[tuple[str, int]]:
    paragraphs: list[tuple[list[str], int]] = []
    for line, depth in lines:
        line = line if depth else line.removeprefix(" ")
        pieces, open_depth = paragraphs[-1] if paragraphs else ([""], -1)
        last = pieces[-1]
        # A space left after a short typed order is a slip of the thumb, not a soft break.
        slip = len(last) < _SHORTEST_FULL_LINE and _STARTS_IN_CAPITALS.match(line)
        if depth == open_depth and last.endswith(" ") and "-- " not in (last, line) and not slip:
            pieces[-1:] = last[:-1] if delete_space else last, line
        else:
            paragraphs.append(([line], depth))
    return [("".join(pieces), depth) for pieces, depth in paragraphs]


# Every branch runs to the end of the text rather than fail, so no input is scanned twice. Tree
# builders take quadratic time on deep nesting, and Python's own parser on unclosed tags.
_MARKUP = re.compile(
    r"""<(?:
        !--.*?(?:-->|\Z)
      | (?P<unseen>style|script|title|xml)\b.*?(?:</(?P=unseen)\s*+>|\Z)
      | (/?[a-z][a-z0-9:]*+)((?:[^>=]++|=\s*+"[^"<]*+"|=\s*+'[^'<]*+'|=)*+)>?
      | [!?/][^>]*+>?
    )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE | re.ASCII,
)
# Reports are mostly tables. These take out, in bulk, the tags that make no difference to the rows.
_EMPHASIS = re.compile(r"</?(?:b|i|u|em|strong|o:p)>")
_SPAN = re.compile(r"</?(?:span|font)\b[^<>]*+>")
_WORD_CELL = re.compile(r"<td\b[^<>]*+>\s*+<p\b[^<>]*+>([^<]*+)</p>\s*+(?=</td>)")
_CELL_SEAM = re.compile(r"</t(?<!></t)[dh]>\s*+<t[dh]\b[^<>]*+>(?!\s*+<)")
_ROW_SEAM = re.compile(r"</t[dh]>\s*+</tr>\s*+<tr\b[^<>]*+>\s*+<t[dh]\b[^<>]*+>(?!\s*+<)")
_BLOCK_NAMES = """address article aside blockquote body caption center dd div dl dt fieldset figure
    footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section table tr ul"""
_BLOCKS = frozenset(_BLOCK_NAMES.split())
_QUOTE_OPENER = re.compile("divRplyFwdMsg|yahoo_quoted|OLK_SRC_BODY_SECTION")
_KEEPS_LINES = re.compile(r"white-space:\s*+(?:pre|break-spaces)")
_ONLY_INDENTS = re.compile(r"border:\s*(?:medium )?none\s*;\s*padding:\s*0(?:px)?\s*[;\"']")
_LONG_NUMBER = re.compile(r"&#\d{9,}")
_SPACES = re.compile(r"[ \t\r\n]+")


class _Page:
    """Lays HTML out in rows as a browser would, in one pass."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._pieces: list[str] = []
        self._number = 0
        self._blocks_ended = False
        self._opens_quote = False
        self._row_began = -1
        self._same_row = False
        self._quotes = [0]
        # For each kind of open element, whether line breaks in the source counted outside it.
        self._outside: dict[str, list[bool]] = {}
        self._keeps_lines = False

    def write(self, text: str) -> None:
        if "&" in text:
            text = html.unescape(_LONG_NUMBER.sub("", text))
        if self._keeps_lines:
            *whole, text = _lines(text)
            for line in whole:
                self._add(line)
                self.end_row()
        self._add(text)

    def _add(self, text: str) -> None:
        if text.strip(" \t\r\n"):
            if self._blocks_ended and self._pieces and not self._same_row:
                self.end_row()
            self._blocks_ended = self._same_row = False
            self._pieces.append(text)
        elif text and self._pieces:
            self._pieces.append(" ")

    def end_row(self) -> None:
        self._number += 1
        text = "".join(self._pieces)
        if "  " in text or not text.isprintable():
            text = _SPACES.sub(" ", text)
        text, marks = _unmarked(text.lstrip(" "))
        if not _is_blank(text):
            self.rows.append(Row(self._number, text, self._quotes[-1] + marks, self._opens_quote))
            self._opens_quote = False
        self._pieces.clear()

    def _finish_row(self) -> None:
        if self._pieces:
            self.end_row()

    def open(self, name: str, attributes: str) -> None:
        if name == "br":
            if self._blocks_ended:
                self._finish_row()
            self.end_row()
            return
        if name in ("td", "th"):
            # Cells of one line each make one row, even where Outlook wraps each in a paragraph.
            self._same_row = self._number == self._row_began
            self._add(" ")
        elif name in _BLOCKS:
            self._open_block(name, attributes)
        self._outside.setdefault(name, []).append(self._keeps_lines)
        if name == "pre":
            self._keeps_lines = True
        elif "white-space" in attributes:
            self._keeps_lines = _KEEPS_LINES.search(attributes) is not None

    def _open_block(self, name: str, attributes: str) -> None:
        self._blocks_ended = True
        if name == "tr":
            self._finish_row()
            self._row_began = self._number
        elif name == "blockquote":
            self._finish_row()
            indent = "cite" not in attributes and _ONLY_INDENTS.search(attributes)
            self._quotes.append(self._quotes[-1] + (not indent))
        elif name == "div" and _QUOTE_OPENER.search(attributes):
            self._finish_row()
            self._opens_quote = True

    def close(self, name: str) -> None:
        if outside := self._outside.get(name):
            self._keeps_lines = outside.pop()
        if name in _BLOCKS:
            self._blocks_ended = True
            if name in ("tr", "blockquote"):
                self._finish_row()
            if name == "blockquote" and len(self._quotes) > 1:
                self._quotes.pop()


def _simplified(source: str) -> str:
    source = _EMPHASIS.sub("", source)
    if not _KEEPS_LINES.search(source):
        source = _WORD_CELL.sub(lambda cell: f"<td>{cell[1]}", _SPAN.sub("", source))
    return _ROW_SEAM.sub("<tr>", _CELL_SEAM.sub(" ", source))


def html_body(source: str) -> Body:
    source = _simplified(source)
    page = _Page()
    position = 0
    for markup in _MARKUP.finditer(source):
        start, end = markup.span()
        if start > position:
            page.write(source[position:start])
        position = end
        if name := markup[2]:
            if name[0] == "/":
                page.close(name[1:].lower())
            else:
                page.open(name.lower(), markup[3])
    page.write(source[position:])
    page.end_row()
    return Body(page.rows)
