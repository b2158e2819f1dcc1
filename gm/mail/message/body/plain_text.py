"""Turns a plain-text body into rows: counts quote marks, and rejoins format=flowed lines."""

import re
from collections.abc import Iterable

from gm.mail.message.body.rows import Body, Row

_MARKS = re.compile(r"(?:[ \t\xa0\ufeff]*+(?:>(?!=)|\|))++ ?")
_STARTS_IN_CAPITALS = re.compile("[A-Z]{2}")
_STRUCK = re.compile("(?<!~)~~[^~\\s][^~\\n]*+~~(?!~)|[^\\n][\u0335-\u0338]++")
_STROKE = re.compile("[\u0335-\u0338]")
_BLANK = " \t\xa0\ufeff\u200b"
_SHORTEST_FULL_LINE = 50


def split_lines(text: str) -> list[str]:
    """The lines of a text, with an empty last one if it ends in a line break."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n")
    *whole, last = f"{text}.".splitlines()
    return [*whole, last[:-1]]


def strip_quote_marks(line: str) -> tuple[str, int]:
    """The text after any quote marks, and how many there were."""
    marks = (">" in line or "|" in line) and _MARKS.match(line)
    if not marks:
        return line, 0
    return line[marks.end() :], marks[0].count(">") + marks[0].count("|")


def without_struck_text(text: str) -> str:
    """Text without what is crossed out by `~~` or by combining strokes."""
    if "~~" in text or (not text.isascii() and _STROKE.search(text)):
        return _STRUCK.sub("", text)
    return text


def is_blank(text: str) -> bool:
    return not text.strip(_BLANK)


def text_body(text: str, *, flowed: bool = False, delete_space: bool = False) -> Body:
    """The rows of plain text. With format=flowed, a line that ends in a space goes on."""
    lines: Iterable[tuple[str, int]] = map(
        strip_quote_marks, split_lines(without_struck_text(text))
    )
    if flowed:
        lines = _join_flowed(lines, delete_space)
    rows = [
        Row(number, line, depth)
        for number, (line, depth) in enumerate(lines, 1)
        if line.strip(_BLANK)
    ]
    return Body(rows, hard_wrapped=not flowed)


def _join_flowed(lines: Iterable[tuple[str, int]], delete_space: bool) -> list[tuple[str, int]]:
    paragraphs: list[tuple[list[str], int]] = []
    for line, depth in lines:
        line = line if depth else line.removeprefix(" ")
        pieces, open_depth = paragraphs[-1] if paragraphs else ([""], -1)
        last = pieces[-1]
        # A space left after a short typed order is an accident, not a soft break.
        stray = len(last) < _SHORTEST_FULL_LINE and _STARTS_IN_CAPITALS.match(line)
        if depth == open_depth and last.endswith(" ") and "-- " not in (last, line) and not stray:
            pieces[-1:] = last[:-1] if delete_space else last, line
        else:
            paragraphs.append(([line], depth))
    return [("".join(pieces), depth) for pieces, depth in paragraphs]
