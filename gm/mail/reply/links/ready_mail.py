"""Takes out the targets of our ready-mail links, which a mail program spells out in a text quote.

A target holds an order and a secret, and may be wrapped so that the order starts a line.
"""

import re

from msgspec.structs import replace

from gm.mail.message.body.rows import Row

_MOST_ROWS = 40
_CLOSERS = {"<": ">", "[": "]", "(": ")"}
_START = re.compile(r"(?P<bracket>[<\[(]?) ?mailto:", re.IGNORECASE)
_READY_MAIL = re.compile(r"[^?\s]{0,300}\?")
_FOOTNOTE = re.compile(r"\s*+\[?(\d{1,3})[\].]:?\s*+")
_REFERENCE = re.compile(r"\[(\d{1,3})\]")
_ENCODED = re.compile(r"%[0-9A-Fa-f]{2}|[?&](?:subject|body)=")
_ANY_PART = re.compile(r"mailto(?::|%3a)|%0d|%0a|[?&]body=", re.IGNORECASE)


def holds_ready_mail(text: str) -> bool:
    """Whether the text has such a target, or a telling part of one."""
    return _ANY_PART.search(text) is not None


def without_link_targets(rows: list[Row]) -> list[Row]:
    """The rows without the targets. A row whose text had one is marked `had_target`."""
    if "mailto:" not in "\n".join(row.text for row in rows).lower():
        return rows
    kept: list[Row] = []
    footnotes: set[str] = set()
    waiting = rows[::-1]
    while waiting:
        row = waiting.pop()
        if "mailto:" not in row.text.lower():
            kept.append(row)
            continue
        pieces = _outside_targets(row, waiting)
        text = " ".join(pieces)
        if len(pieces) == 1:
            kept.append(row)
        elif footnote := _FOOTNOTE.fullmatch(text):
            footnotes.add(footnote[1])
        elif text.strip():
            kept.append(replace(row, text=text, had_target=True))
        elif kept and (kept[-1].number == row.number - 1):
            kept[-1] = replace(kept[-1], had_target=True)
    return [_without_references(row, footnotes) for row in kept] if footnotes else kept


def _outside_targets(row: Row, waiting: list[Row]) -> list[str]:
    """The pieces of a row around its targets. Rows that a target runs on to leave `waiting`."""
    pieces, done = [], 0
    starts = list(_START.finditer(row.text))
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        target = row.text[start.end() : following.start() if following else None]
        closer = _CLOSERS.get(start["bracket"], "")
        below = [] if following or (closer and closer in target) else _rest(row, waiting, closer)
        if not _READY_MAIL.match("".join([target, *(one.text.strip() for one in below)])):
            continue
        pieces.append(row.text[done : start.start()])
        done = start.end() + (
            target.index(closer) + 1 if closer and closer in target else len(target)
        )
        del waiting[len(waiting) - len(below) :]
        if below and closer and (after := below[-1].text.partition(closer)[2]).strip():
            waiting.append(replace(below[-1], text=after, depth=row.depth))
    return [*pieces, row.text[done:]]


def _rest(row: Row, waiting: list[Row], closer: str) -> list[Row]:
    """The rows over which a target goes on: to its closing bracket, or while they are encoded."""
    below: list[Row] = []
    for one in waiting[: -_MOST_ROWS - 1 : -1]:
        if one.number != row.number + len(below) + 1:
            break
        if closer and closer in one.text:
            return [*below, one]
        if _START.search(one.text):
            break
        below.append(one)
    for count, one in enumerate(below):
        if not _ENCODED.search(one.text) and (" " in one.text.strip() or one.depth < row.depth):
            return below[:count]
    return below


def _without_references(row: Row, footnotes: set[str]) -> Row:
    if footnotes.isdisjoint(_REFERENCE.findall(row.text)):
        return row
    return replace(row, text=_REFERENCE.sub("", row.text), had_target=True)
