"""Judges the rows that match nothing: were they typed, or are they a quote that was damaged?

The evidence is the gap: whatever the known mail holds between the quoted rows above and below.
Where it holds nothing, the rows were typed in. Where it does, they may be what became of that text.
"""

import re

from msgspec import Struct

from gm.mail.reply.align import Place, ReplyLine
from gm.mail.reply.form_diff import quote_of
from gm.mail.reply.originals import HOLE, QuoteIndex, letters

_WIDEST_GAP = 20_000
_SLACK = 150
_TAIL = 10
_WORD = re.compile(r"[A-Za-z0-9]+")
_IN_A_RECEIPT = re.compile(r'\W{0,4}(?:OK: |Line \d+, ")')
_REMEDY = "so it was not read. If you meant it as an order, type it at the top of a reply."


class Edge(Struct):
    """The quoted row next to a stretch."""

    place: Place
    depth: int


class UnmatchedSpan(Struct):
    """Rows in a row that match nothing. `trusted` if the quote around them is of a known mail."""

    rows: list[ReplyLine]
    above: Edge | None
    below: Edge | None
    trusted: bool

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

    def is_outside(self, clue: ReplyLine) -> bool:
        """Whether a row stands clear of any quote."""
        if clue.depth or (clue.cited and not any(self.depths)):
            return False
        return clue.cited or self.above is None or self.above.depth > 0


def _carried_over(place: Place, other: Place) -> int:
    """Where a place starts in the source of another: one may be the text, and one the HTML."""
    if place.source is other.source:
        return place.start
    if place.source not in other.source.twins:
        return -1
    return other.source.find(place.source.letters[place.start : place.start + 2 * _TAIL], other.end)


def is_overflow(clue: ReplyLine, above: ReplyLine, library: QuoteIndex) -> bool:
    """Whether a row is the rest of a known line or subject, whose start ends the row above."""
    may_be_typed = above.orderly and not (above.depth or above.place)
    if may_be_typed or len(above.letters) < _TAIL or clue.number != above.number + 1:
        return False
    text = above.letters[-_TAIL:] + clue.letters
    return any(text in subject for subject in library.subjects) or any(
        (at := source.find(text)) >= 0 and not source.starts_line(at + _TAIL)
        for source in library.sources
        if source.ours
    )


def typed_in(stretch: UnmatchedSpan, library: QuoteIndex, warnings: list[str]) -> list[ReplyLine]:
    """The rows of a stretch that the manager typed. An order that is in doubt gets a warning."""
    inside = [clue for clue in stretch.rows if not stretch.is_outside(clue)]
    if not inside:
        return stretch.rows
    gap = stretch.gap
    trimmed = len(gap) > 2 * sum(len(clue.letters) for clue in inside) + _SLACK
    # Below a quote without marks whose end was trimmed off, nothing is left to be an echo of.
    below_quote = trimmed and stretch.above is not None and stretch.below is None
    candidates = [clue for clue in inside if clue.depth or not below_quote]
    at_ends, middle = _at_ends(candidates, gap)
    scattered, rest = _scattered([clue for clue in candidates if id(clue) not in at_ends], middle)
    typed: list[ReplyLine] = []
    for clue in stretch.rows:
        if id(clue) in at_ends:
            continue
        if stretch.is_outside(clue):
            typed.append(clue)
        elif id(clue) in scattered:
            if clue.starts_order and not clue.depth and rest:
                warnings.append(f"{quote_of(clue)}: this stands in the mail you quoted, {_REMEDY}")
        elif doubt := _doubt(clue, stretch, "" if below_quote and not clue.depth else rest):
            changed = (
                stretch.trusted and _IN_A_RECEIPT.match(clue.text) and not _is_known(clue, library)
            )
            if changed or (clue.starts_order and not (clue.depth and _is_known(clue, library))):
                warnings.append(f"{quote_of(clue)}: this {doubt}, {_REMEDY}")
        else:
            typed.append(clue)
    return typed


def _is_known(clue: ReplyLine, library: QuoteIndex) -> bool:
    return library.holds(clue.letters) or library.form_holds(clue.letters)


def _at_ends(rows: list[ReplyLine], gap: str) -> tuple[set[int], str]:
    """The rows that spell the start of the gap and its end, and the gap between them."""
    start, stop = 0, len(gap)
    echoes = set()
    for clue in reversed(rows):
        if not clue.letters or not gap.endswith(clue.letters, start, stop):
            break
        echoes.add(id(clue))
        stop -= len(clue.letters)
    for clue in rows:
        if id(clue) in echoes or not clue.letters or not gap.startswith(clue.letters, start, stop):
            break
        echoes.add(id(clue))
        start += len(clue.letters)
    return echoes, gap[start:stop]


def _scattered(rows: list[ReplyLine], gap: str) -> tuple[set[int], str]:
    """The rows found anywhere in the gap, each letter of it used once, and what is left of it."""
    echoes = set()
    for clue in sorted(rows, key=lambda clue: -len(clue.letters)):
        size = len(clue.letters)
        at = gap.find(clue.letters) if size else -1
        if at == 0 or (at > 0 and (size > 3 or clue.starts_order)):
            echoes.add(id(clue))
            gap = gap[:at] + gap[at + size :]
    return echoes, gap.replace(HOLE, "")


def _doubt(clue: ReplyLine, stretch: UnmatchedSpan, gap: str) -> str | None:
    """Why a row inside a quote cannot be taken as typed, if it cannot."""
    if clue.quoted and not (stretch.trusted and stretch.depths):
        return "is quoted from a mail that we do not know"
    if clue.depth:
        if gap or clue.depth > min(stretch.depths):
            return "is in the quoted text but outside the form"
    elif gap and _resembles(clue, gap):
        return "looks like part of the mail you quoted"
    return None


def _resembles(clue: ReplyLine, gap: str) -> bool:
    """Whether most of a row's words are in the gap, as when the cells of a table were shuffled."""
    words = [letters(word) for word in _WORD.findall(clue.text[:300])]
    found = sum(len(word) for word in words if word in gap)
    return bool(words) and words[0] in gap and found * 4 >= sum(map(len, words)) * 3
