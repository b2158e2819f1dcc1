"""Finds links to a team sheet, which hold a club's secret and are long enough to be wrapped."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from msgspec.structs import replace

from gm.mail.message.body.rows import Row

_PAGE = "sheet.html#"
_LINK = re.compile(
    r"[<\[(]?https?://(?:(?!https?://)[^\s#]){0,300}?sheet\.html#"
    r"(?P<rest>[A-Za-z0-9]{0,20000}+\.gm\d[>\])]?)?"
)
_LONGEST_START = 310
"""Of a link before "sheet.html", with its bracket and its scheme."""
_PIECE = re.compile(r"[A-Za-z0-9]*")
_SHORTEST_PIECE = 16
"""Below a link that has lost its end, a shorter word may be the manager's own."""
_ANY_PART = re.compile(r"sheet\.html(?:#|%23)\w|[A-Za-z0-9]{100}|[A-Za-z0-9]{16}\.gm\d")


def holds_sheet_link(text: str) -> bool:
    """Whether the text has such a link, or a telling part of one."""
    return _ANY_PART.search(text) is not None


def without_sheet_links(rows: list[Row]) -> list[Row]:
    """The rows without these links, wherever a mail program has broken them."""
    texts = [row.text.strip() for row in rows]
    joined = "".join(texts)
    if _PAGE not in joined:
        return rows
    starts = [0, *accumulate(map(len, texts))]
    changed: set[int] = set()
    for link in reversed(list(_links_in(joined))):
        end = link.end() if link["rest"] else _end_of_cut_link(joined, starts, link.end())
        first, last = (bisect_right(starts, place) - 1 for place in (link.start(), end - 1))
        for index in range(first, last + 1):
            text, start = texts[index], starts[index]
            texts[index] = text[: max(link.start() - start, 0)] + text[end - start :]
            changed.add(index)
    return [
        replace(row, text=texts[index].strip()) if index in changed else row
        for index, row in enumerate(rows)
        if index not in changed or texts[index].strip()
    ]


def _links_in(text: str) -> Iterator[re.Match[str]]:
    """The pattern is slow to search with, so it is tried only near the name of the page."""
    done = 0
    while (page := text.find(_PAGE, done)) >= 0:
        link = _LINK.search(text, max(page - _LONGEST_START, done))
        if link is None:
            return
        yield link
        done = link.end()


def _end_of_cut_link(joined: str, starts: list[int], place: int) -> int:
    """It takes the rest of its word, and each row below that is one long word."""
    for index in range(bisect_right(starts, place - 1), len(starts)):
        piece = _PIECE.match(joined, place, starts[index])
        assert piece is not None
        if place == starts[index - 1] and len(piece[0]) < _SHORTEST_PIECE:
            break
        place = piece.end()
        if place < starts[index]:
            break
    return place
