"""Reduces a line to what survives quoting, so that it can be compared with what was sent."""

import re
import string

from msgspec import Struct

from gm.league.orders.lines import plain_text, remembering_lines, strip_bullet, tidy_order

_NOT_LETTERS = bytes(set(range(128)) - set((string.ascii_letters + string.digits).encode()))
_NOT_LETTERS_OR_BREAKS = _NOT_LETTERS.replace(b"\n", b"")
_LOWER_CASE = bytes(range(256)).lower()
# What a mail program adds when it turns HTML into text: link targets, pictures, list numbers.
_LINK = re.compile(r"[<\[(](?:(?:https?|mailto|cid|image|tel):[^<>\[\]()]*+[>\])]|(?<=\[)\d\d?\])")
_LIST_NUMBER = re.compile(r"\s*+\d\d?[.)]\s")
_WORDING = re.compile(r"[^\W_]+|[-+<>=!,]|(?<=\d)[ .](?=\d)")
_HEADING = re.compile(r"\W{0,9}orders[ :]{1,3}([a-z0-9]{13,64})\W{0,9}(?:#.*)?", re.IGNORECASE)


class ReplyLine(Struct, frozen=True, gc=False):
    """A line that is not blank, and what its own text and its neighbours say about it."""

    position: int
    """Its index among these lines. Its `number` is the one that its sender sees."""
    number: int
    text: str
    depth: int
    letters: str
    starts_order: bool
    in_order: bool
    """It starts an order or continues one."""
    token: str | None
    """The token, if it is the heading of a form."""
    attribution: bool
    """It is a mail program's "On Monday, X wrote:", or part of its From/Sent/To block."""
    cited: bool = False
    """It follows an attribution that brings no quote marks."""
    in_signature: bool = False
    in_link: bool = False
    had_target: bool = False
    """These three are as in its `Row`."""

    @property
    def quoted(self) -> bool:
        return self.depth > 0 or self.cited


def _without_additions(text: str) -> str:
    if number := _LIST_NUMBER.match(text):
        text = text[number.end() :]
    return _LINK.sub("", text) if ":" in text or "[" in text else text


def letters(text: str) -> str:
    """The ASCII letters and digits of a text: all that survives rewrapping and bad charsets."""
    plainest = _without_additions(text).encode("ascii", "ignore")
    return plainest.translate(_LOWER_CASE, _NOT_LETTERS).decode()


def letters_of_each(lines: list[str]) -> list[str]:
    """The `letters` of many lines at once. No line may hold a line break."""
    if not lines:
        return []
    plainest = "\n".join(map(_without_additions, lines)).encode("ascii", "ignore")
    return plainest.translate(_LOWER_CASE, _NOT_LETTERS_OR_BREAKS).decode().split("\n")


@remembering_lines
def wording(text: str) -> str:
    """All of an order that could change its meaning: signs and the breaks between numbers too."""
    return "".join(_WORDING.findall(strip_bullet(_without_additions(text)).casefold()))


def heading_token(text: str) -> str | None:
    """The token, if this line is the `ORDERS token` that heads a form."""
    heading = "orders" in text.lower() and _HEADING.fullmatch(plain_text(text))
    return heading[1].lower() if heading else None


def is_end(text: str) -> bool:
    return "end" in text[:200].lower() and tidy_order(text).strip("*_`| ").upper() == "END"


def is_frame(text: str) -> bool:
    """Whether a line only opens or closes a list of orders."""
    bare_heading = tidy_order(text).upper() in ("ORDERS", "ORDERS:")
    return bare_heading or is_end(text) or heading_token(text) is not None
