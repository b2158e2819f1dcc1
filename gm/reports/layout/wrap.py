"""Lines of plain text: cleaned, measured, padded and wrapped."""

import re
import unicodedata
from itertools import repeat

from gm.league.orders.lines import plain_text

WIDTH = 72

_UNPRINTABLE = re.compile("[\x80-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PADDERS = {"l": str.ljust, "c": str.center, "r": str.rjust}
_ASCII = str.maketrans({"•": "*", "·": "-", "×": "x", "→": "->", "←": "<-", "«": '"', "»": '"'})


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


def pad(text: str, room: int, align: str = "l") -> str:
    if not text.isascii():
        room -= width(text) - len(text)
    return _PADDERS[align](text, room)


def widest(texts: list[str]) -> int:
    return max(map(len if "".join(texts).isascii() else width, texts))


def pad_all(texts: list[str], room: int, align: str) -> list[str]:
    if "".join(texts).isascii():
        return list(map(_PADDERS[align], texts, repeat(room)))
    return [pad(text, room, align) for text in texts]


def split_long_words(words: list[str], room: int) -> list[str]:
    """The words, with any that is longer than a line cut into lengths that fit."""
    if max(map(len, words), default=0) <= room // 2:
        return words
    fitting = []
    for word in words:
        if width(word) <= room:
            fitting.append(word)
        else:
            step = room if width(word) == len(word) else max(room // 2, 1)
            fitting += [word[start : start + step] for start in range(0, len(word), step)]
    return fitting


def line_end(words: list[str], start: int, room: int) -> int:
    """The index after the last word that fits on a line beginning at `start`."""
    used = width(words[start])
    for end in range(start + 1, len(words)):
        word = words[end]
        used += 1 + (len(word) if word.isascii() else width(word))
        if used > room:
            return end
    return len(words)


def wrap_text(text: str, room: int) -> list[str]:
    """The lines of one cell of a table."""
    if width(text) <= room:
        return [text]
    words, lines, start = split_long_words(text.split(), room), [], 0
    while start < len(words):
        end = line_end(words, start, room)
        lines.append(" ".join(words[start:end]))
        start = end
    return lines
