"""Lines of plain text: measured, wrapped, and kept from looking like orders."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from gm.league.game import SERVICE_WORDS
from gm.league.orders.lines import Keywords, plain_text, tidy_order

WIDTH = 72
GUTTER = "~ "
"""Goes before a line that would otherwise read as an order when a reply quotes it."""

_LONGEST_KEYWORD = 40
_UNPRINTABLE = re.compile("[\x80-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PADDERS = {"l": str.ljust, "c": str.center, "r": str.rjust}
_ASCII = str.maketrans({"•": "*", "·": "-", "×": "x", "→": "->", "←": "<-", "«": '"', "»": '"'})


@lru_cache(maxsize=4096)
def clean(text: str) -> str:
    """One line with ASCII punctuation, and nothing that could steer a terminal or a mail client."""
    if not text.isascii():
        text = _UNPRINTABLE.sub(" ", text).translate(_ASCII)
    return plain_text(text)


def width(text: str) -> int:
    """The columns that it takes up; never fewer than its characters."""
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def padded(text: str, room: int, align: str = "l") -> str:
    if not text.isascii():
        room -= width(text) - len(text)
    return _PADDERS[align](text, room)


def _chopped(words: Iterable[str], room: int) -> list[str]:
    """The words, with any that is longer than a line cut into lengths that fit."""
    fitting = []
    for word in words:
        if width(word) <= room:
            fitting.append(word)
        else:
            step = room if width(word) == len(word) else max(room // 2, 1)
            fitting += [word[start : start + step] for start in range(0, len(word), step)]
    return fitting


def _line_end(words: list[str], start: int, room: int) -> int:
    end, used = start + 1, width(words[start])
    while end < len(words) and (used := used + 1 + width(words[end])) <= room:
        end += 1
    return end


def wrap_text(text: str, room: int) -> list[str]:
    """The lines of one cell of a table."""
    if width(text) <= room:
        return [text]
    words, lines, start = _chopped(text.split(), room), [], 0
    while start < len(words):
        end = _line_end(words, start, room)
        lines.append(" ".join(words[start:end]))
        start = end
    return lines


class Guard:
    """Knows what an order looks like, so that no other line of ours starts like one.

    Replies are compared with what was sent, which is the first defence. This is the second.
    """

    def __init__(self, words: Iterable[str] = (), keywords: Keywords | None = None) -> None:
        self._own = Keywords({word: word for word in (*SERVICE_WORDS, *words)})
        self._game = keywords
        self._starts_an_order = lru_cache(maxsize=4096)(self._test)

    def _test(self, start: str) -> bool:
        start = tidy_order(start)
        return bool(self._own.split(start) or (self._game and self._game.split(start)))

    def alarms(self, line: str) -> bool:
        return self._starts_an_order(line.lstrip(" >|:")[:_LONGEST_KEYWORD])

    def wrap(self, text: str, first: str = "", rest: str = "") -> list[str]:
        """Fill lines, breaking a word sooner where the next line would start like an order."""
        words, room = text.split(), WIDTH - max(len(first), len(rest)) - len(GUTTER)
        if words and width(text) <= room:
            gutter = GUTTER * self.alarms(first + " ".join(words[:4]))
            return [first + gutter + " ".join(words)]
        words = _chopped(words, room)
        lines: list[str] = []
        start = 0
        while start < len(words):
            indent = rest if lines else first
            if self.alarms(indent + " ".join(words[start : start + 4])):
                indent += GUTTER
            end = _line_end(words, start, WIDTH - len(indent))
            while start + 1 < end < len(words) and self.alarms(" ".join(words[end : end + 4])):
                end -= 1
            lines.append(indent + " ".join(words[start:end]))
            start = end
        return lines
