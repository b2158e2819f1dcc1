"""Finds which rows of a reply quote a known mail, and where in that mail each one stood.

Prose that runs on as it does in a known mail anchors a quote, which then spreads up and down for
as long as the letters agree. A line that could be an order never anchors a quote of our mail: it is
an echo only by its place, so the same line typed elsewhere still counts.
"""

import re

from msgspec import Struct

from gm.league.orders.lines import tidy_order
from gm.mail.message.body import Row
from gm.mail.reply.originals import (
    IsOrder,
    QuoteIndex,
    Source,
    goes_on,
    heading_token,
    is_end,
    letters,
)
from gm.mail.reply.signature import SIGNATURE_MARK

_ANCHOR = 12
_ANCHOR_WITHOUT_MARKS = 24
_ANCHOR_BELOW_AN_ORDER = 100
_WORDS_IN_AN_ITEM = 4
_PLACES_TRIED = 4
_FARTHEST_TWIN = 2000
_LONGEST_LEAD_IN = 400
_FULL_LINE = 70
_TIME = re.compile(r"\d[:h]\d\d")
_TIME_WITH_A_DOT = re.compile(r" \d\d?\.\d\d(?![.\d])")
_DATE = re.compile(r"(?<!\d)\d{4}(?!\d)|\d[/.-]\d\d?[/.-]\d\d")
_LABEL = re.compile(r"\s*+\*?[^\W\d][^:：\d]{0,24}[:：]")


class Place(Struct, gc=False):
    source: Source
    start: int
    end: int


class ReplyLine(Struct, gc=False):
    """A row of a reply, and what has been found out about it.

    `orderly` rows start an order or go on with one. A `lead_in` is a mail program's "On Monday, X
    wrote:" or its From/Sent/To block. `cited` rows follow one that brings no quote marks.
    """

    number: int
    text: str
    depth: int
    letters: str
    starts_order: bool
    orderly: bool
    token: str | None
    lead_in: bool = False
    cited: bool = False
    place: Place | None = None

    @property
    def quoted(self) -> bool:
        return self.depth > 0 or self.cited


def clues_of(rows: list[Row], is_order: IsOrder) -> list[ReplyLine]:
    clues: list[ReplyLine] = []
    for row in rows:
        token = heading_token(row.text)
        starts = token is None and is_order(tidy_order(row.text))
        orderly = starts or bool(clues and clues[-1].orderly and goes_on(clues[-1].text, row.text))
        lead_in = row.opens_quote and not starts
        clues.append(
            ReplyLine(
                row.number, row.text, row.depth, letters(row.text), starts, orderly, token, lead_in
            )
        )
    _mark_cited(clues, _mark_lead_ins(clues))
    return clues


def _is_dated(text: str) -> bool:
    return bool((_TIME.search(text) or _TIME_WITH_A_DOT.search(text)) and _DATE.search(text))


def _mark_lead_ins(clues: list[ReplyLine]) -> set[int]:
    """Knows lead-ins by their shape, in any language. Returns those that bring no marks."""
    unmarked = {index for index, clue in enumerate(clues) if clue.lead_in}
    labelled: list[ReplyLine] = []
    dated = False
    for index, clue in enumerate(clues):
        text = clue.text[:_LONGEST_LEAD_IN].rstrip()
        if not clue.starts_order and _LABEL.match(text):
            labelled.append(clue)
            dated = dated or _is_dated(text)
            if dated and len(labelled) >= (3 if any("@" in c.text for c in labelled[:3]) else 4):
                for member in labelled[-5:]:
                    member.lead_in = True
                unmarked.add(index)
        else:
            if labelled and _is_wrapped_from(labelled[-1], clue):
                clue.lead_in = True
                unmarked.add(index)
            labelled, dated = [], False
        if text.endswith((":", "：")) and not clue.starts_order:
            _mark_attribution(clues[max(index - 1, 0) : index + 1])
    return unmarked


def _is_wrapped_from(header: ReplyLine, clue: ReplyLine) -> bool:
    """A long Subject line in a header block spills onto the row below."""
    full = len(header.text) + len(clue.text.partition(" ")[0]) >= _FULL_LINE
    return header.lead_in and full and clue.number == header.number + 1 and not clue.starts_order


def _mark_attribution(rows: list[ReplyLine]) -> None:
    """An attribution holds a date and an address. It may be wrapped, and ends with a colon."""
    for candidate in (rows[-1:], rows):
        text = " ".join(clue.text[:_LONGEST_LEAD_IN] for clue in candidate)
        if "@" in text and _is_dated(text) and not candidate[0].starts_order:
            for clue in candidate:
                clue.lead_in = True
            return


def sections(clues: list[ReplyLine]) -> list[range]:
    """The rows between lead-ins. What only looks like one, inside our own text, does not count."""
    edges = [index for index, clue in enumerate(clues) if clue.lead_in and clue.place is None]
    spans = zip([-1, *edges], [*edges, len(clues)], strict=True)
    return [range(top + 1, bottom) for top, bottom in spans if bottom > top + 1]


def _mark_cited(clues: list[ReplyLine], unmarked: set[int]) -> None:
    for section in sections(clues):
        top = section.start - 1
        if top < 0 or clues[top].depth:
            continue
        marked = sum(clues[index].depth > 0 for index in section)
        if top in unmarked or not (clues[section.start].depth or marked * 2 > len(section)):
            for index in section:
                clues[index].cited = True


class _Run(Struct):
    """Rows `first` up to `last`, whose letters stand in `source` from `start` on."""

    source: Source
    first: int
    last: int
    start: int


class _Aligner:
    def __init__(self, clues: list[ReplyLine], library: QuoteIndex) -> None:
        self._clues = clues
        self._library = library
        self._reached = dict.fromkeys(library.sources, 0)
        self._has_quote = any(clue.quoted for clue in clues)
        self._floor = 0
        self._fresh = True
        """Nothing has been placed since the last lead-in, so any mail may begin here."""

    def align(self) -> None:
        token, typing = None, False
        for index, clue in enumerate(self._clues):
            if index < self._floor or not clue.letters:
                typing = False
                continue
            # The short rows below a typed order may be the rest of it, as in a five down the page.
            item = typing and not clue.orderly and len(clue.text.split()) <= _WORDS_IN_AN_ITEM
            typing = not clue.depth and (clue.orderly or item)
            self._fresh = self._fresh or clue.lead_in
            if clue.token in self._library.forms:
                token = clue.token
                continue
            if token and is_end(clue.text):
                runs, token = self._runs_after_form(index + 1, token) if clue.quoted else [], None
            elif token and (clue.orderly or self._library.form_holds(clue.letters)):
                continue
            else:
                runs = self._runs_at(index, in_form=token is not None)
                if item and typing:
                    runs = [run for run in runs if self._prose(run) >= _ANCHOR_BELOW_AN_ORDER]
            if runs:
                self._settle(max(runs, key=lambda run: (run.last - run.first, not run.source.ours)))
                token = None

    def _runs_after_form(self, index: int, token: str) -> list[_Run]:
        """A quoted END is an anchor too."""
        following = self._clues[index].letters if index < len(self._clues) else ""
        return [
            self._spread(index, source, at)
            for source in self._library.sources
            if following and (at := source.holes.get(token, -1) + 1)
            if source.letters.startswith(following, at) and not self._steps_out(index, source, at)
        ]

    def _settle(self, run: _Run) -> None:
        position = run.start
        for clue in self._clues[run.first : run.last]:
            clue.place = Place(run.source, position, position + len(clue.letters))
            position = clue.place.end
        self._reached[run.source] = position
        self._floor, self._fresh = run.last, False
        for twin in run.source.twins:
            if twin is not run.source and not twin.ours:
                self._keep_up(twin, run)

    def _keep_up(self, twin: Source, run: _Run) -> None:
        """What was quoted from the HTML of a manager's mail is used up in its text too."""
        for clue in self._clues[run.first : run.last]:
            start = self._reached[twin]
            if (at := twin.letters.find(clue.letters, start, start + _FARTHEST_TWIN)) >= 0:
                self._reached[twin] = at + len(clue.letters)

    def _runs_at(self, index: int, in_form: bool) -> list[_Run]:
        clue = self._clues[index]
        probe = ""
        for following in self._clues[index : index + _ANCHOR]:
            probe += following.letters
            if len(probe) >= _ANCHOR:
                break
        needed = _ANCHOR if clue.quoted and not in_form else _ANCHOR_WITHOUT_MARKS
        runs = []
        for source in self._library.sources:
            if clue.cited and not clue.depth and not self._may_be_cited(source):
                continue
            if clue.lead_in and not source.ours:  # Every mail of a thread holds much the same one.
                continue
            if not source.ours and clue.quoted and clue.orderly:
                runs += self._own_orders(index, source)
            elif not clue.orderly:
                places = self._places(source, probe)
                if not (source.ours or clue.quoted):
                    places = [at for at in places if self._quotes_silently(index, source, at)]
                found = (self._spread(index, source, at) for at in places)
                runs += [run for run in found if self._prose(run) >= needed]
        return runs

    def _may_be_cited(self, source: Source) -> bool:
        """Below a quote with no marks, a line typed afresh may well stand in an unquoted mail."""
        return source.ours or self._fresh or any(self._reached[twin] for twin in source.twins)

    def _quotes_silently(self, index: int, source: Source, at: int) -> bool:
        """With no sign of a quote, an earlier mail is quoted only if new words stand above it."""
        return not self._has_quote and (self._reached[source] > 0 or (at == 0 and index > 0))

    def _own_orders(self, index: int, source: Source) -> list[_Run]:
        """A manager's earlier mail may be nothing but orders. Each line of it is matched once."""
        clue = self._clues[index]
        at = source.find(clue.letters, self._reached[source])
        if at < 0 or not source.starts_line(at):
            return []
        if at > self._reached[source] and not (clue.depth or self._fresh):
            ours = (one for one in self._library.sources if one.ours)
            if any(one.find(clue.letters) >= 0 for one in ours):
                return []  # Further on, his mail may only be quoting an example of ours.
        run = self._spread(index, source, at)
        end = run.start + sum(len(clue.letters) for clue in self._clues[run.first : run.last])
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
        rows = self._clues[run.first : run.last]
        return sum(len(clue.letters) for clue in rows if clue.quoted or not clue.orderly)

    def _spread(self, index: int, source: Source, at: int) -> _Run:
        clues, text = self._clues, source.letters
        last, end = index + 1, at + len(clues[index].letters)
        while (
            last < len(clues)
            and text.startswith(clues[last].letters, end)
            and not self._steps_out(last, source, end)
        ):
            end += len(clues[last].letters)
            last += 1
        first, start = index, at
        while first > self._floor and text.endswith(clues[first - 1].letters, 0, start):
            above, below = clues[first - 1], clues[first]
            if above.depth < below.depth and not source.changes_depth(start):
                break
            first, start = first - 1, start - len(above.letters)
        return _Run(source, first, last, start)

    def _steps_out(self, index: int, source: Source, at: int) -> bool:
        """Whether a row with fewer marks was typed, and is not the overflow of a long line."""
        clue, above = self._clues[index], self._clues[index - 1]
        if source.ours and SIGNATURE_MARK.fullmatch(clue.text):
            return True
        if clue.depth >= above.depth or not source.starts_line(at) or source.changes_depth(at):
            return False
        if source.line_end(at) < at + len(clue.letters):
            return False
        return not any(
            below.depth == above.depth
            and below.letters
            and source.letters.startswith(below.letters, at + len(clue.letters))
            for below in self._clues[index + 1 : index + 2]
        )


def align(clues: list[ReplyLine], library: QuoteIndex) -> None:
    """Gives a place to each row that quotes a known mail outside its form."""
    _Aligner(clues, library).align()
