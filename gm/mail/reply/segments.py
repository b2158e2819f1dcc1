"""Cuts a reply into forms, known text, and the unmatched spans between them."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct

from gm.mail.reply.align import Place
from gm.mail.reply.attribution import sections
from gm.mail.reply.forms.diff import FormBlock, FormDiff, diff_form, find_forms, find_headless_form
from gm.mail.reply.normalise import ReplyLine
from gm.mail.reply.originals import HOLE, QuoteIndex
from gm.mail.reply.unmatched import Edge, UnmatchedSpan, form_remains, is_overflow

_LONGEST_HEADLESS = 700
_NEAR = 8


class KnownText(Struct, frozen=True):
    """Lines that have a place in an original, or are attributions."""

    lines: list[ReplyLine]
    places: dict[int, Place]


Segment = KnownText | FormDiff | UnmatchedSpan


def to_segments(
    lines: list[ReplyLine], places: dict[int, Place], originals: QuoteIndex
) -> list[Segment]:
    """Every line, top first, in one segment. Each form comes compared with the one sent."""
    return list(_Cutter(lines, places, originals).segments())


class _Cutter:
    def __init__(
        self, lines: list[ReplyLine], places: dict[int, Place], originals: QuoteIndex
    ) -> None:
        self._lines, self._places, self._originals = lines, places, originals
        self._edges = {at: Edge(place, lines[at].depth) for at, place in places.items()}
        self._form_at: dict[int, FormBlock] = {}
        for block in find_forms(lines, places, originals):
            self._form_at |= {line.position: block for line in block.lines}
            self._add_edges(block)
        # What only looks like an attribution, inside our own text, starts no section.
        attributions = [x.position for x in lines if x.attribution and x.position not in places]
        self._trusted: set[int] = set()
        for section in filter(self._is_trusted, sections(attributions, len(lines))):
            self._trusted.update(section)

    def segments(self) -> Iterator[Segment]:
        for kind, group in groupby(self._lines, key=self._kind):
            lines = list(group)
            if isinstance(kind, FormBlock):
                yield diff_form(kind, self._originals)
            elif kind == "known":
                yield KnownText(lines, self._places)
            else:
                yield from self._cut_unmatched(lines[0].position, lines[-1].position + 1)

    def _kind(self, line: ReplyLine) -> FormBlock | str:
        known = line.attribution or line.position in self._places
        return self._form_at.get(line.position, "known" if known else "unmatched")

    def _add_edges(self, block: FormBlock) -> None:
        """A form in its place is an edge like any quoted line: it fills the hole in its source."""
        first, last = block.lines[0].position, block.lines[-1].position
        near = (*reversed(range(first - _NEAR, first)), *range(last + 1, last + 1 + _NEAR))
        sources = [self._edges[at].place.source for at in near if at in self._edges]
        for source in sources + self._originals.sources:
            if block.in_place and (hole := source.holes.get(block.token)) is not None:
                edge = Edge(Place(source, hole, hole + 1), block.depth)
                self._edges[first] = self._edges[last] = edge
                return

    def _is_trusted(self, section: range) -> bool:
        """Whether a section quotes an original, and does not just share some wording with one."""
        known = unknown = 0
        for line in self._lines[section.start : section.stop]:
            if self._kind(line) != "unmatched":
                known += len(line.letters)
            elif line.quoted and line.token:
                return False
            elif line.quoted and not line.in_order:
                unknown += len(line.letters)
        return known * 2 >= unknown

    def _cut_unmatched(self, start: int, stop: int) -> list[Segment]:
        """One span, or two around a form whose heading was trimmed away."""
        span = self._span(start, stop)
        if stop - start >= _LONGEST_HEADLESS or (span.depths and HOLE not in span.gap):
            return [span]
        if form_remains(span.lines, self._originals):
            return [span]
        block = find_headless_form(span.lines, self._originals, span.below is not None)
        if block is None:
            return [span]
        self._add_edges(block)
        return [
            self._span(start, block.lines[0].position),
            diff_form(block, self._originals),
            self._span(block.lines[-1].position + 1, stop),
        ]

    def _span(self, start: int, stop: int) -> UnmatchedSpan:
        overflow = set()
        for above, line in pairwise(self._lines[max(start - 1, 0) : stop]):
            typed = above.in_order and not above.depth and above.position not in self._places
            if line.starts_order and not typed and is_overflow(above, line, self._originals):
                overflow.add(line.position)
        edges = self._edges.get(start - 1), self._edges.get(stop)
        return UnmatchedSpan(self._lines[start:stop], *edges, start in self._trusted, overflow)
