"""Keeps a letter's own lines from starting like orders, since a reply will quote them.

The reply reader compares a reply with what was sent, which is the first defence; this is a second.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from gm.league.orders.lines import Keywords, tidy_order
from gm.reports.layout.wrap import WIDTH, line_end, split_long_words, width

GUTTER = "~ "
"""Goes before a line that would otherwise read as an order when a reply quotes it."""

_LONGEST_KEYWORD = 40
_FIRST_WORD = re.compile(r"(?:[-+!] )?([A-Za-z]++)(?:[ :,']|$)")


class OrderGuard:
    """Recognises the start of an order, and wraps prose so that no line has one."""

    def __init__(self, words: Iterable[str] = (), keywords: Keywords | None = None) -> None:
        spellings = [*words, *(keywords.spellings if keywords else ())]
        self._keywords = Keywords({word: word for word in spellings})
        self._first_words = {word for one in spellings for word in accumulate(one.upper().split())}
        self._starts_an_order = lru_cache(maxsize=4096)(self._test)

    def _test(self, start: str) -> bool:
        first = _FIRST_WORD.match(start)
        if first and first[1].upper() not in self._first_words:
            return False
        return self._keywords.split(tidy_order(start)) is not None

    def looks_like_order(self, line: str) -> bool:
        return self._starts_an_order(line.lstrip(" >|:")[:_LONGEST_KEYWORD])

    def wrap(self, text: str, first: str = "", rest: str = "") -> list[str]:
        """Fill lines, breaking a word sooner where the next line would start like an order."""
        words, room = text.split(), WIDTH - max(len(first), len(rest)) - len(GUTTER)
        if words and width(text) <= room:
            gutter = GUTTER if self.looks_like_order(first + " ".join(words[:4])) else ""
            return [first + gutter + " ".join(words)]
        words = split_long_words(words, room)
        lines: list[str] = []
        start = 0
        while start < len(words):
            indent = rest if lines else first
            if self.looks_like_order(indent + " ".join(words[start : start + 4])):
                indent += GUTTER
            end = line_end(words, start, WIDTH - len(indent))
            while start + 1 < end < len(words) and self.looks_like_order(
                " ".join(words[end : end + 4])
            ):
                end -= 1
            lines.append(indent + " ".join(words[start:end]))
            start = end
        return lines
