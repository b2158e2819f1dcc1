"""Finds the lines with which a mail program introduces a quote, by their shape in any language."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from gm.mail.reply.normalise import ReplyLine
from gm.mail.reply.unwrap import follows_full_line

_LONGEST = 400
_TIME = re.compile(r"\d[:h]\d\d| \d\d?\.\d\d(?![.\d])")
_DATE = re.compile(r"(?<!\d)\d{4}(?!\d)|\d[/.-]\d\d?[/.-]\d\d")
_HEADER = re.compile(r"\s*+\*?[^\W\d][^:：\d]{0,24}[:：]")


def mark_attributions(lines: list[ReplyLine]) -> list[ReplyLine]:
    """The same lines, with `attribution` and `cited` filled in."""
    bring_no_marks = {line.position for line in lines if line.attribution} | _header_blocks(lines)
    found = bring_no_marks | {line.position for line in _wrote_lines(lines)}
    cited: set[int] = set()
    for section in sections(found, len(lines)):
        top = section.start - 1
        if top < 0 or lines[top].depth:
            continue
        marked = sum(lines[position].depth > 0 for position in section)
        if top in bring_no_marks or not (lines[section.start].depth or marked * 2 > len(section)):
            cited.update(section)
    return [
        replace(line, attribution=line.position in found, cited=line.position in cited)
        for line in lines
    ]


def sections(attributions: Iterable[int], length: int) -> list[range]:
    """The runs of positions between attributions."""
    bounds = pairwise([-1, *sorted(attributions), length])
    return [range(top + 1, bottom) for top, bottom in bounds if bottom > top + 1]


def _is_dated(text: str) -> bool:
    return bool(_TIME.search(text) and _DATE.search(text))


def _header_blocks(lines: list[ReplyLine]) -> set[int]:
    """Runs of `Name: value` lines with a date: three if one holds an address, or else four."""
    found: set[int] = set()
    headers: list[ReplyLine] = []
    dated = False
    for line in lines:
        text = line.text[:_LONGEST].rstrip()
        if not line.starts_order and _HEADER.match(text):
            headers.append(line)
            dated = dated or _is_dated(text)
            if dated and len(headers) >= (3 if any("@" in one.text for one in headers[:3]) else 4):
                found.update(header.position for header in headers[-5:])
            continue
        below_block = headers and (headers[-1].attribution or headers[-1].position in found)
        if below_block and not line.starts_order and follows_full_line(headers[-1], line):
            found.add(line.position)  # The rest of a long Subject.
        headers, dated = [], False
    return found


def _wrote_lines(lines: list[ReplyLine]) -> Iterator[ReplyLine]:
    """One or two lines that hold a date and an address, and end with a colon."""
    for line in lines:
        if line.starts_order or not line.text[:_LONGEST].rstrip().endswith((":", "：")):
            continue
        for candidate in ([line], lines[max(line.position - 1, 0) : line.position + 1]):
            text = " ".join(one.text[:_LONGEST] for one in candidate)
            if "@" in text and _is_dated(text) and not candidate[0].starts_order:
                yield from candidate
                break
