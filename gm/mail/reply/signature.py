"""Finds the signature among the lines that a manager wrote."""

import re

from gm.mail.reply.normalise import ReplyLine

SIGNATURE_MARK = re.compile("--[ \xa0]")
_FAREWELL = r"(?i:cheers|(?:many )?thanks|(?:\w+ )?regards|best(?: wishes)?)"
_FAREWELL_LINE = re.compile(rf"\s*{_FAREWELL},\s*")
SIGN_OFF = re.compile(rf"(?=[A-Z][a-z])(?:[^\d,]*,?|{_FAREWELL}\b.*)")
"""A name or a farewell, which is never the rest of an order."""
_KEYWORD_IN_CAPITALS = re.compile(r"[A-Z0-9]{2,}\b")


def find_signature(lines: list[ReplyLine]) -> set[int]:
    """The positions from "-- " or "Cheers," up to a blank line, or to a keyword in capitals."""
    found = set()
    next_number, marked = None, False
    for line in lines:
        if SIGNATURE_MARK.fullmatch(line.text):
            found.add(line.position)
            next_number, marked = line.number + 1, True
        elif line.number == next_number and not _KEYWORD_IN_CAPITALS.match(line.text):
            next_number = line.number + 1
            # Other text after a farewell may be a postscript, which the receipt should remark on.
            if marked or line.starts_order:
                found.add(line.position)
        elif _FAREWELL_LINE.fullmatch(line.text):
            next_number, marked = line.number + 1, False
    return found
