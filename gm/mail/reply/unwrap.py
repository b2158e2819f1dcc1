"""Decides whether a line continues the one above it."""

import re
from itertools import pairwise

from gm.league.orders.lines import plain_text, tidy_order
from gm.mail.reply.normalise import ReplyLine
from gm.mail.reply.signature import SIGN_OFF
from gm.mail.reply.thresholds import NARROWEST_WRAP, WIDEST_WRAP

_CONDITION = re.compile(r"IF\b|(?i:if)\b.*[<>=]")
_FREE_TEXT = re.compile(r"\w+(?: \w+)?:")
_LOOSE_END = re.compile(r"(?:\b(?:not|never|to|will|would|should|might|may|I|we)|n['’]t) *$")


def continues_order(above: str, text: str) -> bool:
    """Whether `text`, which starts no order itself, is by its wording the rest of one `above`."""
    return tidy_order(above).endswith(",") or _CONDITION.match(tidy_order(text)) is not None


def follows_full_line(above: ReplyLine, line: ReplyLine) -> bool:
    """Whether the first word of a line would not have fitted on the line directly above."""
    width = len(above.text.rstrip()) + 1 + len(_first_word(line))
    return line.number == above.number + 1 and width > NARROWEST_WRAP


def find_wrapped(lines: list[ReplyLine]) -> set[int]:
    """The positions of the typed lines that a plain-text program broke off the line above."""
    found: set[int] = set()
    for above, line in pairwise(lines):
        if above.position not in found:
            first = above
        if _may_be_wrapped(above, line) and _reads_on(first, above, line):
            found.add(line.position)
    return found


def _first_word(line: ReplyLine) -> str:
    return line.text.strip().partition(" ")[0]


def _may_be_wrapped(above: ReplyLine, line: ReplyLine) -> bool:
    """A line past the widest wrap was left alone, and a very long word shows nothing."""
    if len(above.text.rstrip()) > WIDEST_WRAP or len(_first_word(line)) * 2 >= NARROWEST_WRAP:
        return False
    return line.position == above.position + 1 and follows_full_line(above, line)


def _reads_on(first: ReplyLine, above: ReplyLine, line: ReplyLine) -> bool:
    """An order takes the rest of itself. A sentence takes an "order" that could be its end."""
    opening, text = tidy_order(first.text), plain_text(line.text)
    prose = not first.starts_order or _FREE_TEXT.match(opening) is not None
    if line.starts_order:
        unfinished = not above.text.rstrip().endswith((".", "!", "?", ":"))
        ends_it = text[:1].islower() or _LOOSE_END.search(above.text) is not None
        return prose and unfinished and opening[:1].isupper() and ends_it
    return prose or not SIGN_OFF.fullmatch(text)
