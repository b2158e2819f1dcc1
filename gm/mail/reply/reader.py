"""Reads a manager's own lines out of a reply, by comparing it with the mail that it may quote."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from gm.league.orders.lines import MAX_LINES, Line, tidy_order
from gm.mail.message.body import Body, Row
from gm.mail.message.parse import Incoming, TextFile
from gm.mail.reply import form_diff
from gm.mail.reply.align import Place, ReplyLine, align, clues_of, sections
from gm.mail.reply.form_repair import unglued
from gm.mail.reply.originals import (
    HOLE,
    IsOrder,
    OriginalMessage,
    QuoteIndex,
    letters,
    original_from,
)
from gm.mail.reply.signature import as_typed
from gm.mail.reply.unmatched import Edge, UnmatchedSpan, is_overflow, typed_in
from gm.mail.reply.untouched import outside_the_quote

__all__ = ["OriginalMessage", "Reading", "original_from", "read_reply"]

_MOST_WARNINGS = 10
_LONGEST_HEADLESS = 700
_MOST_QUOTED = 20 * MAX_LINES
_READ_WHOLE = 5000
_NEAR = 5
_TOO_MANY = (
    f"Your message has more than {MAX_LINES} order lines, so none of it was read. "
    "Send only the lines that change."
)
_OUR_FILES = re.compile(r"scouting\W*\d*\W*\.txt", re.IGNORECASE)


class Reading(Struct):
    """`lines` are the manager's own, top first, chatter included."""

    lines: list[Line] = []
    warnings: list[str] = []
    refusal: str | None = None


def read_reply(mail: Incoming, known: Sequence[OriginalMessage], is_order: IsOrder) -> Reading:
    """`is_order` is given a tidy line, and says whether it starts with an order's keyword."""
    warnings: list[str] = []
    if own := outside_the_quote(mail, known, is_order):
        typed = [Line(row.number, row.text) for row in own.rows]
        return Reading(as_typed(typed, own.hard_wrapped, is_order, warnings), warnings)
    files = [file.body for file in mail.files if not _is_ours(file, known, warnings)]
    library = QuoteIndex(known, is_order)
    lines: list[Line] = []
    allowance = _MOST_QUOTED
    for body in (mail.body, *files):
        rows, order_rows = _thinned(body.rows, is_order, allowance)
        allowance -= order_rows
        if allowance < 0:
            return Reading(refusal=_TOO_MANY)
        above = lines[-1].number if lines else 0
        found = _Reader(Body(rows, body.hard_wrapped), library, is_order, warnings).lines()
        lines += [replace(line, number=above + line.number) for line in found]
    if sum(not line.echo and is_order(tidy_order(line.text)) for line in lines) > MAX_LINES:
        return Reading(refusal=_TOO_MANY)
    warnings = list(dict.fromkeys(warnings))
    if (more := len(warnings) - _MOST_WARNINGS) > 1:
        warnings[_MOST_WARNINGS:] = [f"{more} more lines were not read, for the same reasons."]
    return Reading(lines, warnings)


def _thinned(rows: list[Row], is_order: IsOrder, allowance: int) -> tuple[list[Row], int]:
    """A very long body without the chatter in its middle, and how many rows start like orders.

    Counting stops past `allowance`, which is more than any thread quotes, so refusal is quick.
    """
    if len(rows) <= 2 * _READ_WHOLE:
        return rows, 0
    found = (index for index, row in enumerate(rows) if is_order(tidy_order(row.text)))
    orders = list(islice(found, allowance + 1))
    kept = {*range(_READ_WHOLE), *range(len(rows) - _READ_WHOLE, len(rows))}
    kept.update(near for index in orders for near in range(index - _NEAR, index + _NEAR + 1))
    return [rows[index] for index in sorted(kept) if 0 <= index < len(rows)], len(orders)


def _is_ours(file: TextFile, known: Sequence[OriginalMessage], warnings: list[str]) -> bool:
    """Whether an attachment is one of ours come back, by its content or else by its name."""
    sent = [(name, text) for mail in known if mail.ours for name, text in mail.files]
    if any(_same_text(file.body.rows, text) for _, text in sent):
        return True
    if _OUR_FILES.fullmatch(file.name) or any(name == file.name for name, _ in sent):
        warnings.append(
            f'The attachment "{file.name}" has the name of a file that we send, so it was not '
            "read. To send orders in a file, call it orders.txt."
        )
        return True
    return False


def _same_text(rows: list[Row], text: str) -> bool:
    found = filter(None, (letters(row.text) for row in rows))
    sent = filter(None, map(letters, text.splitlines()))
    return all(one == other for one, other in zip_longest(found, sent))


class _Reader:
    """One body, or one attached file."""

    def __init__(
        self, body: Body, library: QuoteIndex, is_order: IsOrder, warnings: list[str]
    ) -> None:
        self._library = library
        self._is_order = is_order
        self._warnings = warnings
        self._hard_wrapped = body.hard_wrapped
        rows, self._recut = unglued(body.rows, library, is_order)
        self._clues = clues_of(rows, is_order)
        align(self._clues, library)
        self._blocks = {block.start: block for block in form_diff.blocks(self._clues, library)}
        self._in_block = {i for b in self._blocks.values() for i in range(b.start, b.stop)}
        self._edges = {
            index: Edge(clue.place, clue.depth)
            for index, clue in enumerate(self._clues)
            if clue.place
        }

    def lines(self) -> list[Line]:
        for block in self._blocks.values():
            self._place(block)
        lines: list[Line] = []
        for section in sections(self._clues):
            trusted = self._is_trusted(section)
            for unmatched, group in groupby(section, key=self._is_unmatched):
                span = list(group)
                if unmatched:
                    lines += self._read_stretch(span[0], span[-1] + 1, trusted)
                else:
                    for block in filter(None, map(self._blocks.get, span)):
                        lines += self._read_block(block)
        return lines

    def _is_unmatched(self, index: int) -> bool:
        return index not in self._in_block and index not in self._edges

    def _place(self, block: form_diff.Block) -> None:
        """A form in its place is an edge like any quoted row: it fills the hole in its source."""
        near = (*range(block.start - 1, block.start - 9, -1), *range(block.stop, block.stop + 8))
        sources = [self._edges[index].place.source for index in near if index in self._edges]
        for source in sources + self._library.sources if block.in_place else ():
            if (hole := source.holes.get(block.token)) is not None:
                edge = Edge(Place(source, hole, hole + 1), block.depth)
                self._edges[block.start] = self._edges[block.stop - 1] = edge
                return

    def _is_trusted(self, section: range) -> bool:
        """Whether a section quotes a known mail, and does not just share some wording with one."""
        known = unknown = 0
        for index in section:
            clue = self._clues[index]
            if not self._is_unmatched(index):
                known += len(clue.letters)
            elif clue.quoted and clue.token:
                return False
            elif clue.quoted and not clue.orderly:
                unknown += len(clue.letters)
        return known * 2 >= unknown

    def _read_stretch(self, start: int, stop: int, trusted: bool) -> Iterator[Line]:
        stretch = self._stretch(start, stop, trusted)
        block = None
        library = self._library
        if any(clue.quoted and library.spans_orders(clue.letters) for clue in stretch.rows):
            # The remains of a form, run together and with no heading to cut them by.
            stretch.rows = [
                clue
                for clue in stretch.rows
                if not (clue.quoted and library.form_holds(clue.letters))
            ]
        elif stop - start < _LONGEST_HEADLESS and (not stretch.depths or HOLE in stretch.gap):
            block = form_diff.headless(stretch.rows, start, library, stretch.below is not None)
        if block is None:
            yield from self._typed(stretch, start)
            return
        self._place(block)
        yield from self._typed(self._stretch(start, block.start, trusted), start)
        yield from self._read_block(block)
        yield from self._typed(self._stretch(block.stop, stop, trusted), block.stop)

    def _stretch(self, start: int, stop: int, trusted: bool) -> UnmatchedSpan:
        edges = self._edges
        return UnmatchedSpan(
            self._clues[start:stop], edges.get(start - 1), edges.get(stop), trusted
        )

    def _typed(self, stretch: UnmatchedSpan, start: int) -> list[Line]:
        pairs = pairwise([*self._clues[max(start - 1, 0) : start], *stretch.rows])
        overflow = {
            id(clue)
            for above, clue in pairs
            if clue.starts_order and is_overflow(clue, above, self._library)
        }
        stretch.rows = [clue for clue in stretch.rows if id(clue) not in overflow]
        return self._as_typed(typed_in(stretch, self._library, self._warnings))

    def _as_typed(self, clues: list[ReplyLine]) -> list[Line]:
        lines = [Line(clue.number, clue.text) for clue in clues]
        return as_typed(lines, self._hard_wrapped, self._is_order, self._warnings)

    def _read_block(self, block: form_diff.Block) -> list[Line]:
        lines = form_diff.read_block(block, self._library, self._warnings)
        if any(line.number in self._recut and not line.echo for line in lines):
            self._warnings.append(
                "Your mail program ran the lines of the form together. "
                "Check that your changes were understood."
            )
        return as_typed(lines, self._hard_wrapped, self._is_order, self._warnings)
