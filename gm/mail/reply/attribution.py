"""Finds the lines with which a mail program introduces a quote, by their shape in any language."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from gm.mail.message.body.rows import Row
from gm.mail.reply.normalise import ReplyLine
from gm.mail.reply.unwrap import follows_full_line

_LONGEST = 400
_TIME = re.compile(r"\d[:h]\d\d| \d\d?\.\d\d(?![.\d])")
_DATE = re.compile(r"(?<!\d)\d{4}(?!\d)|\d[/.-]\d\d?[/.-]\d\d")
_HEADER = re.compile(r"\s*+\*?[^\W\d][^:：\d]{0,24}+[:：]")
_OPENING = re.compile(
    r"(?:On|Am|Le|El|Il(?: giorno)?|Op|Em|Den|Dne|W dniu) (?:[^\W\d]{2,10}\.?,? ){0,2}\d"
)
_OPENING_DATE = re.compile(r"(?:20\d\d[-/]\d\d[-/]\d\d|\d\d[./]\d\d[./]20\d\d),? \d\d?:\d\d")
_WROTE = re.compile(r"On .* wrote:\s*")
_COLONS = (":", "：")


def split_off_attributions(rows: list[Row]) -> list[Row]:
    """Parts an attribution from what was typed just before it, where the cursor first stood."""
    quoted = {index for index, row in enumerate(rows) if row.depth}
    split = []
    for index, row in enumerate(rows):
        above_quote = not row.depth and (index + 1 in quoted or index + 2 in quoted)
        start = _start_of_attribution(rows[index : index + 3]) if above_quote else 0
        if start:
            split += [replace(row, text=row.text[:start]), Row(row.number, row.text[start:])]
        else:
            split.append(row)
    return split


def _start_of_attribution(rows: list[Row]) -> int:
    """Where in the first row an attribution of one or two rows starts. A quote follows it."""
    size = next(count for count, row in enumerate(rows) if row.depth)
    text = " ".join(row.text.rstrip() for row in rows[:size])
    if not text.endswith(_COLONS):
        return 0
    tail = max(len(text) - _LONGEST, 0)
    found = [*_OPENING.finditer(text, tail)][-1:] or [*_OPENING_DATE.finditer(text, tail)]
    start = found[0].start() if found and _DATE.search(text[found[0].start() :]) else 0
    return start if start < len(rows[0].text.rstrip()) and text[:start].strip() else 0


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
    marked_lines = list(lines)
    for at in found | cited:
        marked_lines[at] = replace(lines[at], attribution=at in found, cited=at in cited)
    return marked_lines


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
        if not line.starts_order and _HEADER.match(line.text, 0, _LONGEST):
            headers.append(line)
            dated = dated or _is_dated(line.text[:_LONGEST])
            if dated and len(headers) >= (3 if any("@" in one.text for one in headers[:3]) else 4):
                found.update(header.position for header in headers[-5:])
            continue
        below_block = headers and (headers[-1].attribution or headers[-1].position in found)
        if below_block and not line.starts_order and follows_full_line(headers[-1], line):
            found.add(line.position)  # The rest of a long Subject.
        headers, dated = [], False
    return found


def _wrote_lines(lines: list[ReplyLine]) -> Iterator[ReplyLine]:
    """One or two lines that end with a colon, and hold a date and an address or open a quote."""
    for line in lines:
        if line.starts_order or not line.text[:_LONGEST].rstrip().endswith(_COLONS):
            continue
        opens = any(one.depth > line.depth for one in lines[line.position + 1 : line.position + 2])
        for candidate in ([line], lines[max(line.position - 1, 0) : line.position + 1]):
            text = " ".join(one.text[:_LONGEST] for one in candidate)
            dated = _is_dated(text) and ("@" in text or (opens and len(candidate) == 1))
            worded = opens and (_OPENING.match(text) or _WROTE.fullmatch(text))
            if (dated or worded) and not candidate[0].starts_order:
                yield from candidate
                break
