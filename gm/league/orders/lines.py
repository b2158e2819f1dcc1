"""Lines as people type them: tidied, joined, and split into a keyword and the rest."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, wraps
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")

FORM_WIDTH = 59
MAX_LINES = 500
THANKS = r"(?:many )?(?:thanks|cheers|(?:\w+ )?regards)"
"""An expression for the words with which people sign off."""

_LINES_REMEMBERED = 512
"""A mail's worth: every step up to the receipt tidies and splits the same lines."""
_LONGEST_REMEMBERED = 300
"""A longer line may be megabytes, which must not stay in the daemon's memory."""
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼ`´", "'")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad", "")
    | dict.fromkeys((chr(code) for code in (*range(32), 127)), " ")
    | {"≥": ">=", "≤": "<="}
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_BULLET = re.compile(r"(?:[-*•·◦▪]|\d{1,2}[.)]) ")
_COMMENT = re.compile(r"(?:^| )#(?!\d).*")
_TIDY = re.compile(r'(?:[A-Za-z]|\d{3})[!"$-~]*+(?: [!"$-~]++)*+(?<![.;])', re.ASCII)
"""Most lines: no bullet, single spaces, and plain characters other than #."""
_COMPARISON = re.compile(r"[<>=]")
_BRACKETED = re.compile(r"<[^<>\s]*[@:][^<>\s]*>")
_FAREWELL = re.compile(rf"{THANKS}\b.*", re.IGNORECASE)
_IF = re.compile(r"if\b", re.IGNORECASE)


class Line(Struct, frozen=True):
    """One line of a message, numbered from 1 as its sender sees it.

    An `echo` is a line left untouched in a form that was edited elsewhere. It gives no order by
    itself, but keeps its place in an ordered list of which another line was changed. That
    holds only if the changed line is `in_form` too: one typed elsewhere starts the list afresh.
    """

    number: int
    text: str
    echo: bool = False
    in_form: bool = False

    def saying(self, text: str) -> "Line":
        return Line(self.number, text, self.echo, self.in_form)

    def continued_by(self, rest: "Line") -> "Line":
        """One order over two lines. It is an echo only if both are."""
        return Line(self.number, f"{self.text} {rest.text}", self.echo and rest.echo, self.in_form)


def number_lines(text: str | Iterable[str]) -> list[Line]:
    rows = text.splitlines() if isinstance(text, str) else text
    return [Line(number, row) for number, row in enumerate(rows, 1)]


def plain_text(text: str) -> str:
    """Undo what phones and word processors do: curly quotes, dashes, odd and doubled spaces."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", text).translate(_TYPOGRAPHY))
    return " ".join(text.split())


def strip_bullet(text: str) -> str:
    """A plain line without the list marker that an editor put before it."""
    text = plain_text(text)
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def remembering_lines(read: Callable[[str], T]) -> Callable[[str], T]:
    """Keep the answers of a function of one line, for the latest short lines."""
    remembered = lru_cache(maxsize=_LINES_REMEMBERED)(read)

    @wraps(read)
    def answer(text: str) -> T:
        return remembered(text) if len(text) <= _LONGEST_REMEMBERED else read(text)

    return answer


@remembering_lines
def tidy_order(text: str) -> str:
    """A line ready to parse: no bullet, `# comment`, or closing full stop."""
    if _TIDY.fullmatch(text):
        return text
    text = strip_bullet(text)
    if "#" in text:
        text = _COMMENT.sub("", text)
    return text.rstrip(" .;")


class Keywords:
    """Finds the keyword that starts a tidy line. `spellings` maps what is typed to the keyword."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self.spellings = spellings
        self._keywords = {self._fold(typed): keyword for typed, keyword in spellings.items()}
        self.words = tuple(dict.fromkeys(spellings.values()))
        # By first letter, since every line of a quoted report is tried, and few are orders.
        choices: dict[str, list[str]] = {}
        for typed in sorted(spellings, key=len, reverse=True):
            choice = "[ -]?".join(map(re.escape, typed.split()))
            choices.setdefault(typed[0].upper(), []).append(choice)
        # A dash is a separator unless it is a number's sign. A full stop is none: "C. Bell".
        separator = r"(?:$| ?[:=] ?| - | ?-(?=[^\W\d])| )"
        self._sources = {
            first: f"({'|'.join(words)}){separator}" for first, words in choices.items()
        }
        self._patterns: dict[str, re.Pattern[str]] = {}
        self.split = remembering_lines(self._split)
        """The keyword and the rest of a line, or None for a line that is no order."""

    @staticmethod
    def _fold(typed: str) -> str:
        return typed.upper().replace(" ", "").replace("-", "")

    def _split(self, text: str) -> tuple[str, str] | None:
        first = text[:1].upper()
        pattern = self._patterns.get(first)
        if pattern is None:
            if first not in self._sources:
                return None
            pattern = re.compile(self._sources[first], re.IGNORECASE | re.ASCII)
            self._patterns[first] = pattern
        match = pattern.match(text)
        if match is None:
            return None
        keyword = self._keywords.get(match[1]) or self._keywords[self._fold(match[1])]
        return keyword, text[match.end() :]


def join_wrapped(lines: Iterable[Line], keywords: Keywords, *, join_if: bool = True) -> list[Line]:
    """Tidy lines, with each continuation joined to the order that it belongs to.

    An order that ends in a comma goes on in the next line, unless that starts an order of its own.
    A line that starts with IF joins the order before it, unless it is a sentence in a paragraph of
    its own. "Hi Sam," swallows nothing.
    """
    whole: list[Line] = []
    open_order, previous = False, 0
    for line in lines:
        text = tidy_order(line.text)
        if not text:
            continue
        starts = keywords.split(text) is not None
        apart, previous = line.number > previous + 1, line.number
        condition = join_if and _IF.match(text) and not (apart and _is_a_sentence(text))
        listed = open_order and whole[-1].text.endswith(",") and not starts
        if (open_order and condition) or (listed and _may_be_items(text, apart)):
            whole[-1] = whole[-1].continued_by(line.saying(text))
        else:
            whole.append(line.saying(text))
            open_order = starts
    return whole


def _is_a_sentence(text: str) -> bool:
    compares = _COMPARISON.search(_BRACKETED.sub("", text))
    return not compares and (text.count(" ") > 2 or "," in text)


def _may_be_items(text: str, apart: bool) -> bool:
    """Not so a farewell, "On Friday, you wrote:", or "Sent from my phone" after a gap."""
    wordy = apart and any(sum(map(str.isalpha, item.split())) > 3 for item in text.split(","))
    return not (wordy or text.endswith(":") or _FAREWELL.fullmatch(text))


def wrap_order(order: str) -> list[str]:
    """An order as lines short enough for a form: broken after commas, and before IF."""
    lines: list[str] = []
    while len(order) > FORM_WIDTH:
        cut = max(order.rfind(", ", 0, FORM_WIDTH + 1) + 1, order.rfind(" IF ", 0, FORM_WIDTH + 4))
        if cut <= 0:
            break
        lines.append(order[:cut])
        order = order[cut + 1 :]
    return [*lines, order]
