"""Weighs the lines that match no original: were they typed, or are they a quote that was damaged?

The evidence is the gap: whatever the original holds between the quoted lines above and below.
Where it holds nothing, the lines were typed in. Where it does, they may be what became of it.
"""

import re

from msgspec import Struct

from gm.mail.reply.align import Place
from gm.mail.reply.normalise import ReplyLine, letters
from gm.mail.reply.originals import HOLE, QuoteIndex
from gm.mail.reply.thresholds import OVERFLOW_TAIL, RESEMBLANCE, TRIMMED_SLACK

_WIDEST_GAP = 20_000
_PROBE = 20
_WORD = re.compile(r"[A-Za-z0-9]+")
_IN_A_RECEIPT = re.compile(r'\W{0,4}(?:OK: |Line \d+, "|"[^"]{1,200}": )')


class Edge(Struct, frozen=True):
    """The quoted line next to a span."""

    place: Place
    depth: int


class UnmatchedSpan(Struct, frozen=True):
    """Lines in a row that match nothing. `trusted` if the quote around them is of an original."""

    lines: list[ReplyLine]
    above: Edge | None
    below: Edge | None
    trusted: bool
    overflow: set[int]

    @property
    def gap(self) -> str:
        above, below = self.above and self.above.place, self.below and self.below.place
        if above and below and (stop := _carried_over(below, above)) >= above.end:
            return above.source.letters[above.end : min(stop, above.end + _WIDEST_GAP)]
        tail = above.source.letters[above.end : above.end + _WIDEST_GAP] if above else ""
        head = (
            below.source.letters[max(below.start - _WIDEST_GAP, 0) : below.start] if below else ""
        )
        return tail + head

    @property
    def depths(self) -> list[int]:
        return [edge.depth for edge in (self.above, self.below) if edge]

    def is_outside(self, line: ReplyLine) -> bool:
        """Whether a line stands clear of any quote."""
        if line.depth or (line.cited and not any(self.depths)):
            return False
        return line.cited or self.above is None or self.above.depth > 0


class Gap(Struct, frozen=True):
    """The lines of a span that the originals account for, and what is `left` of its gap."""

    span: UnmatchedSpan
    originals: QuoteIndex
    form_remains: set[int]
    at_ends: set[int]
    scattered: set[int]
    left: str
    below_quote: bool
    """The span follows a quote whose end was trimmed off, so an unmarked line echoes nothing."""

    def is_unknown_quote(self, line: ReplyLine) -> bool:
        return line.quoted and not (self.span.trusted and self.span.depths)

    def is_changed_quote(self, line: ReplyLine) -> bool:
        return line.depth > 0 and (bool(self.left) or line.depth > min(self.span.depths))

    def resembles(self, line: ReplyLine) -> bool:
        """Whether most of a line's words are in the gap, as when a table's cells were shuffled."""
        words = [letters(word) for word in _WORD.findall(line.text[:300])]
        if line.depth or self.below_quote or not words or words[0] not in self.left:
            return False
        found = sum(len(word) for word in words if word in self.left)
        return found >= RESEMBLANCE * sum(map(len, words))

    def may_be_retyped(self, line: ReplyLine) -> bool:
        """Whether an order that the gap holds could as well have been typed there."""
        return line.starts_order and not line.depth and bool(self.left)

    def may_be_meant(self, line: ReplyLine) -> bool:
        """Whether a line in a quote is an order, or a line of a receipt, that was changed there."""
        from_receipt = self.span.trusted and _IN_A_RECEIPT.match(line.text)
        if line.starts_order and not line.depth:
            return True
        if not (line.starts_order or from_receipt):
            return False
        return self.is_new(line)

    def is_new(self, line: ReplyLine) -> bool:
        """Whether no original has these words, so that the manager may have typed some of them."""
        return not (self.originals.holds(line.letters) or self.originals.form_holds(line.letters))


def match_gap(span: UnmatchedSpan, originals: QuoteIndex) -> Gap:
    remains = form_remains(span.lines, originals)
    others = [
        x for x in span.lines if x.position not in remains and x.position not in span.overflow
    ]
    inside = [line for line in others if not span.is_outside(line)]
    gap = span.gap if inside else ""
    trimmed = len(gap) > 2 * sum(len(line.letters) for line in inside) + TRIMMED_SLACK
    below_quote = trimmed and span.above is not None and span.below is None
    candidates = [line for line in inside if line.depth or not below_quote]
    at_ends, middle = _at_ends(candidates, gap)
    scattered, left = _scattered([x for x in candidates if x.position not in at_ends], middle)
    return Gap(span, originals, remains, at_ends, scattered, left, below_quote)


def form_remains(lines: list[ReplyLine], originals: QuoteIndex) -> set[int]:
    """The positions of a quoted form that was run together, with no heading to cut it by."""
    quoted = [line for line in lines if line.quoted]
    if not any(originals.spans_orders(line.letters) for line in quoted):
        return set()
    return {line.position for line in quoted if originals.form_holds(line.letters)}


def is_overflow(above: ReplyLine, line: ReplyLine, originals: QuoteIndex) -> bool:
    """Whether a line is the rest of an original's line or subject, whose start ends `above`."""
    if len(above.letters) < OVERFLOW_TAIL or line.number != above.number + 1:
        return False
    text = above.letters[-OVERFLOW_TAIL:] + line.letters
    return any(text in subject for subject in originals.subjects) or any(
        (at := source.find(text)) >= 0 and not source.starts_line(at + OVERFLOW_TAIL)
        for source in originals.sources
        if source.ours
    )


def _carried_over(place: Place, other: Place) -> int:
    """Where a place starts in the source of another: one may be the text, and one the HTML."""
    if place.source is other.source:
        return place.start
    if place.source not in other.source.alternatives:
        return -1
    return other.source.find(place.source.letters[place.start : place.start + _PROBE], other.end)


def _at_ends(lines: list[ReplyLine], gap: str) -> tuple[set[int], str]:
    """The lines that spell the start of the gap and its end, and the gap between them."""
    start, stop = 0, len(gap)
    found = set()
    for line in reversed(lines):
        if not line.letters or not gap.endswith(line.letters, start, stop):
            break
        found.add(line.position)
        stop -= len(line.letters)
    for line in lines:
        if line.position in found or not (
            line.letters and gap.startswith(line.letters, start, stop)
        ):
            break
        found.add(line.position)
        start += len(line.letters)
    return found, gap[start:stop]


def _scattered(lines: list[ReplyLine], gap: str) -> tuple[set[int], str]:
    """The lines found anywhere in the gap, each letter of it used once, and what is left of it."""
    found = set()
    for line in sorted(lines, key=lambda line: -len(line.letters)):
        size = len(line.letters)
        at = gap.find(line.letters) if size else -1
        if at == 0 or (at > 0 and (size > 3 or line.starts_order)):
            found.add(line.position)
            gap = gap[:at] + gap[at + size :]
    return found, gap.replace(HOLE, "")
