"""Finds which lines of a reply quote an original, and where in it each one stood.

Prose that runs on as it does in an original anchors a quote, which then spreads up and down for
as long as the letters agree. A line that could be an order never anchors a quote of our mail: it is
an echo only by its place, so the same line typed elsewhere still counts.
"""

from msgspec import Struct

from gm.mail.reply.normalise import ReplyLine, is_end
from gm.mail.reply.originals import QuoteIndex, Source
from gm.mail.reply.signature import SIGNATURE_MARK
from gm.mail.reply.thresholds import (
    ANCHOR,
    ANCHOR_BELOW_AN_ORDER,
    ANCHOR_WITHOUT_MARKS,
    WORDS_IN_A_SHORT_LINE,
)

_PLACES_TRIED = 4
_FARTHEST_AHEAD = 2000


class Place(Struct, frozen=True, gc=False):
    """Where a quoted line stands among the letters of a source."""

    source: Source
    start: int
    end: int


def align(lines: list[ReplyLine], originals: QuoteIndex) -> dict[int, Place]:
    """By position, the place of each line that quotes an original outside its form."""
    return _Aligner(lines, originals).align()


class _Run(Struct):
    """Lines `first` up to `last`, whose letters stand in `source` from `start` on."""

    source: Source
    first: int
    last: int
    start: int


class _Aligner:
    def __init__(self, lines: list[ReplyLine], originals: QuoteIndex) -> None:
        self._lines = lines
        self._originals = originals
        self._reached = dict.fromkeys(originals.sources, 0)
        self._has_quote = any(line.quoted for line in lines)
        self._found: dict[int, Place] = {}
        self._floor = 0
        self._fresh = True
        """Nothing has been placed since the last attribution, so any mail may begin here."""

    def align(self) -> dict[int, Place]:
        token, typing = None, False
        for index, line in enumerate(self._lines):
            if index < self._floor or not line.letters:
                typing = False
                continue
            # The short lines below a typed order may be the rest of it, as in a five down the page.
            short = typing and not line.in_order and len(line.text.split()) <= WORDS_IN_A_SHORT_LINE
            typing = not line.depth and (line.in_order or short)
            self._fresh = self._fresh or line.attribution
            if line.token in self._originals.forms:
                token = line.token
                continue
            if token and is_end(line.text):
                runs, token = self._runs_after_form(index + 1, token) if line.quoted else [], None
            elif token and (line.in_order or self._originals.form_holds(line.letters)):
                continue
            else:
                runs = self._runs_at(index, in_form=token is not None)
                if short and typing:
                    runs = [run for run in runs if self._prose(run) >= ANCHOR_BELOW_AN_ORDER]
            if runs:
                self._settle(max(runs, key=lambda run: (run.last - run.first, not run.source.ours)))
                token = None
        return self._found

    def _runs_after_form(self, index: int, token: str) -> list[_Run]:
        """A quoted END is an anchor too."""
        following = self._lines[index].letters if index < len(self._lines) else ""
        return [
            self._spread(index, source, at)
            for source in self._originals.sources
            if following and (at := source.holes.get(token, -1) + 1)
            if source.letters.startswith(following, at) and not self._steps_out(index, source, at)
        ]

    def _settle(self, run: _Run) -> None:
        position = run.start
        for line in self._lines[run.first : run.last]:
            self._found[line.position] = Place(run.source, position, position + len(line.letters))
            position += len(line.letters)
        self._reached[run.source] = position
        self._floor, self._fresh = run.last, False
        for other in run.source.alternatives:
            if other is not run.source and not other.ours:
                self._keep_up(other, run)

    def _keep_up(self, other: Source, run: _Run) -> None:
        """What was quoted from the HTML of a manager's mail is used up in its text too."""
        for line in self._lines[run.first : run.last]:
            start = self._reached[other]
            if (at := other.letters.find(line.letters, start, start + _FARTHEST_AHEAD)) >= 0:
                self._reached[other] = at + len(line.letters)

    def _runs_at(self, index: int, in_form: bool) -> list[_Run]:
        line = self._lines[index]
        probe = ""
        for following in self._lines[index : index + ANCHOR]:
            probe += following.letters
            if len(probe) >= ANCHOR:
                break
        needed = ANCHOR if line.quoted and not in_form else ANCHOR_WITHOUT_MARKS
        runs = []
        for source in self._originals.sources:
            if line.cited and not line.depth and not self._may_be_cited(source):
                continue
            if (
                line.attribution and not source.ours
            ):  # Every mail of a thread holds much the same one.
                continue
            if not source.ours and line.quoted and line.in_order:
                runs += self._own_orders(index, source)
            elif not line.in_order:
                places = self._places(source, probe)
                if not (source.ours or line.quoted):
                    places = [at for at in places if self._quotes_silently(index, source, at)]
                found = (self._spread(index, source, at) for at in places)
                runs += [run for run in found if self._prose(run) >= needed]
        return runs

    def _may_be_cited(self, source: Source) -> bool:
        """Below a quote with no marks, a line typed afresh may well stand in an unquoted mail."""
        return (
            source.ours or self._fresh or any(self._reached[other] for other in source.alternatives)
        )

    def _quotes_silently(self, index: int, source: Source, at: int) -> bool:
        """With no sign of a quote, an earlier mail is quoted only if new words stand above it."""
        return not self._has_quote and (self._reached[source] > 0 or (at == 0 and index > 0))

    def _own_orders(self, index: int, source: Source) -> list[_Run]:
        """A manager's earlier mail may be nothing but orders. Each line of it is matched once."""
        line = self._lines[index]
        at = source.find(line.letters, self._reached[source])
        if at < 0 or not source.starts_line(at):
            return []
        if at > self._reached[source] and not (line.depth or self._fresh):
            ours = (one for one in self._originals.sources if one.ours)
            if any(one.find(line.letters) >= 0 for one in ours):
                return []  # Further on, his mail may only be quoting an example of ours.
        run = self._spread(index, source, at)
        end = run.start + sum(len(line.letters) for line in self._lines[run.first : run.last])
        return [run] if source.starts_line(end) or end == len(source.letters) else []

    def _places(self, source: Source, probe: str) -> list[int]:
        """The next few places of the probe; and its first, as our mail may be quoted twice."""
        places: list[int] = []
        at = reached = self._reached[source]
        while len(places) < _PLACES_TRIED and (at := source.find(probe, at)) >= 0:
            places.append(at)
            at += 1
        if reached and source.ours and 0 <= (at := source.find(probe)) < reached:
            places.append(at)
        return places

    def _prose(self, run: _Run) -> int:
        """How much of a run is evidence of quoting. Unquoted orders may have been typed."""
        lines = self._lines[run.first : run.last]
        return sum(len(line.letters) for line in lines if line.quoted or not line.in_order)

    def _spread(self, index: int, source: Source, at: int) -> _Run:
        lines, text = self._lines, source.letters
        last, end = index + 1, at + len(lines[index].letters)
        while (
            last < len(lines)
            and text.startswith(lines[last].letters, end)
            and not self._steps_out(last, source, end)
        ):
            end += len(lines[last].letters)
            last += 1
        first, start = index, at
        while first > self._floor and text.endswith(lines[first - 1].letters, 0, start):
            above, below = lines[first - 1], lines[first]
            if above.depth < below.depth and not source.changes_depth(start):
                break
            first, start = first - 1, start - len(above.letters)
        return _Run(source, first, last, start)

    def _steps_out(self, index: int, source: Source, at: int) -> bool:
        """Whether a line with fewer marks was typed, and is not the overflow of a long line."""
        line, above = self._lines[index], self._lines[index - 1]
        if source.ours and SIGNATURE_MARK.fullmatch(line.text):
            return True
        if line.depth >= above.depth or not source.starts_line(at) or source.changes_depth(at):
            return False
        if source.line_end(at) < at + len(line.letters):
            return False
        refilled = source.line_end(at - len(above.letters)) < at
        if (
            refilled
            and line.number == above.number + 1
            and source.line_end(at) > at + len(line.letters)
        ):
            return False  # A refilled quote goes on with part of a line, and is cut off there.
        return not any(
            below.depth == above.depth
            and below.letters
            and source.letters.startswith(below.letters, at + len(line.letters))
            for below in self._lines[index + 1 : index + 2]
        )
