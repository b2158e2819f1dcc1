"""Compares a form in a reply with the copy that was sent, to find what the manager changed."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Iterable, Iterator

from msgspec import Struct
from rapidfuzz.distance import LCSseq

from gm.mail.reply.normalise import ReplyLine, is_end, wording
from gm.mail.reply.originals import Form, QuoteIndex
from gm.mail.reply.unwrap import continues_order

_MOST_LINES_IN_AN_ORDER = 60


class FormBlock(Struct, frozen=True, eq=False):
    """A form as it stands in a reply. Its `body` is its `lines` less the heading and END."""

    lines: list[ReplyLine]
    body: list[ReplyLine]
    token: str
    depth: int
    quoted: bool
    whole: bool
    in_place: bool = True
    """It is part of the quote, and not a copy."""


class FormDiff(Struct, frozen=True):
    """How a block differs from the form that was sent. The sets hold positions of lines."""

    block: FormBlock
    changed: set[int]
    unchanged: set[int] = set()
    cut_short: set[int] = set()
    echoes: dict[int, str] = {}
    """In a form that was edited, each untouched order as it was sent, by its first line."""
    typed: bool = False
    """It is no copy of the form, but a few orders typed under its heading."""
    misspelt: list[ReplyLine] = []
    bare_copy: bool = False
    deleted: str | None = None

    def is_frame(self, line: ReplyLine) -> bool:
        body = self.block.body
        return not (body and body[0].position <= line.position <= body[-1].position)

    def is_cut_short(self, line: ReplyLine) -> bool:
        return line.position in self.cut_short


class _Entry(Struct):
    """One order of a block, or one line that is no order of the form."""

    lines: list[ReplyLine]
    wording: str
    kept: bool = False

    @property
    def is_new_order(self) -> bool:
        return not self.kept and self.lines[0].starts_order


class _Comparison(Struct):
    form: Form
    entries: list[_Entry]
    missing: list[str]

    @property
    def kept(self) -> int:
        return sum(entry.kept for entry in self.entries)

    @property
    def new(self) -> list[_Entry]:
        return [entry for entry in self.entries if entry.is_new_order]

    @property
    def replaced(self) -> int:
        """How many new orders stand in for a missing one with the same keyword."""
        typed = Counter(_keyword(entry.lines[0].text) for entry in self.new)
        return (typed & Counter(map(_keyword, self.missing))).total()


def _keyword(text: str) -> str:
    return wording(text.strip().partition(" ")[0])


def find_forms(
    lines: list[ReplyLine], placed: Container[int], originals: QuoteIndex
) -> Iterator[FormBlock]:
    """Each known form that stands in the reply under its heading."""
    seen_in_place = set()
    for start, heading in enumerate(lines):
        if heading.token is None or heading.token not in originals.forms:
            continue
        stop, whole = _extent(lines, start, placed, originals)
        body = lines[start + 1 : stop - 1 if whole else stop]
        in_quote = heading.cited or start - 1 in placed
        in_place = heading.depth > 0 or (in_quote and heading.token not in seen_in_place)
        if in_place:
            seen_in_place.add(heading.token)
        yield FormBlock(
            lines[start:stop], body, heading.token, heading.depth, heading.quoted, whole, in_place
        )


def _extent(
    lines: list[ReplyLine], start: int, placed: Container[int], originals: QuoteIndex
) -> tuple[int, bool]:
    """Where a form stops, and whether at an END. If not, it stops after its last order."""
    depth, stop = lines[start].depth, start + 1
    for index in range(start + 1, len(lines)):
        line = lines[index]
        quotes_prose = index in placed and line.letters
        if line.token or line.attribution or quotes_prose or line.depth > depth:
            break
        if is_end(line.text):
            return index + 1, True
        if line.depth == depth and (line.in_order or originals.form_holds(line.letters or "?")):
            stop = index + 1
    return stop, False


def _entries(block: FormBlock, form: Form) -> list[_Entry]:
    """Lines grouped into orders, however the form's own orders were wrapped."""
    orders = sorted(form.wordings)
    entries: list[_Entry] = []
    index = 0
    while index < len(block.body):
        line = block.body[index]
        typed = line.depth < block.depth
        size, order = (0, "") if typed else _intact_lines(block.body, index, orders)
        lines = block.body[index : index + max(size, 1)]
        index += len(lines)
        last = entries[-1] if entries and not (size or line.starts_order) else None
        if last and continues_order(last.lines[-1].text, line.text):
            last.lines.append(line)
            last.wording = ""
        elif line.letters or size:
            entries.append(_Entry(lines, order))
    return entries


def _intact_lines(lines: list[ReplyLine], index: int, orders: list[str]) -> tuple[int, str]:
    """How many lines from `index` on spell out one of the sorted `orders`, and which one."""
    intact, text = (0, ""), ""
    for count, line in enumerate(lines[index : index + _MOST_LINES_IN_AN_ORDER], 1):
        text = f"{text} {line.text}"
        so_far = wording(text)
        after = bisect_right(orders, so_far)
        if after and orders[after - 1] == so_far and (line.letters or not intact[0]):
            intact = count, so_far
        if not (so_far and after < len(orders) and orders[after].startswith(so_far)):
            break
    return intact


def _compare(block: FormBlock, form: Form) -> _Comparison:
    """Matches by place and number, so a line that was moved or typed again is a change."""
    entries = _entries(block, form)
    numbers = {text: number for number, text in enumerate(form.wordings) if text}
    sent = [numbers.get(text, -1) for text in form.wordings]
    found = [numbers.get(entry.wording, -2) for entry in entries]
    kept: set[int] = set()
    for match in LCSseq.editops(sent, found).as_matching_blocks():
        kept.update(range(match.a, match.a + match.size))
        for entry in entries[match.b : match.b + match.size]:
            entry.kept = True
    return _Comparison(form, entries, [o for i, o in enumerate(form.orders) if i not in kept])


def _closest(block: FormBlock, forms: list[Form]) -> _Comparison:
    """A quoted form may be the one that the manager edited in an earlier mail."""
    distinct = {tuple(form.wordings): form for form in forms if form.ours or block.quoted}
    comparisons = [_compare(block, form) for form in distinct.values() or forms]
    return min(comparisons, key=lambda found: (len(found.new), len(found.missing)))


def find_headless_form(
    lines: list[ReplyLine], originals: QuoteIndex, in_its_place: bool
) -> FormBlock | None:
    """What is left of a form in quoted `lines` after its heading was trimmed away."""
    ends = [index for index, line in enumerate(lines) if is_end(line.text)]
    stop = ends[0] if ends else len(lines)
    inside = [
        index
        for index, line in enumerate(lines[:stop])
        if line.quoted and (line.in_order or originals.form_holds(line.letters or "?"))
    ]
    if not inside or any(line.token for line in lines):
        return None
    first, last = inside[0], stop if ends else inside[-1] + 1
    body, depth = lines[first:last], lines[first].depth
    if not (depth or ends or in_its_place):
        return None
    for token, forms in originals.forms.items():
        block = FormBlock(body, body, token, depth, quoted=True, whole=False)
        found = _closest(block, forms)
        new = sum(entry.lines[0].depth == depth for entry in found.new)
        if found.kept and (found.kept > new if ends or in_its_place else found.replaced >= new):
            return block
    return None


def diff_form(block: FormBlock, originals: QuoteIndex) -> FormDiff:
    found = _closest(block, originals.forms[block.token])
    if not block.in_place and _was_typed(block, found):
        return FormDiff(block, {line.position for line in block.body}, typed=True)
    cut_short = _positions(x for x in found.new if _is_cut_short(x, block, found.form, originals))
    entries = [entry for entry in found.entries if entry.lines[0].position not in cut_short]
    new = [entry for entry in entries if entry.is_new_order]
    kept = [entry for entry in entries if entry.kept]
    others = [entry for entry in entries if not entry.kept]
    firsts = [entry.lines[0] for entry in others]
    strays = [line for line in firsts if not line.in_order and line.depth >= block.depth]
    edited = bool(new or (block.whole and strays and not found.missing))
    misspelt = strays if block.whole and found.missing else []
    sent = dict(zip(found.form.wordings, found.form.orders, strict=True))
    return FormDiff(
        block,
        changed=_positions(x for x in others if edited or x.lines[0].depth < block.depth),
        unchanged=_positions(kept),
        cut_short=cut_short,
        echoes={entry.lines[0].position: sent[entry.wording] for entry in kept if edited},
        misspelt=[line for line in misspelt if not line.text.lstrip().startswith("#")],
        bare_copy=bool(kept) and not (new or strays or block.in_place or block.quoted),
        deleted=_deleted_order(found) if block.whole and not misspelt else None,
    )


def _positions(entries: Iterable[_Entry]) -> set[int]:
    return {line.position for entry in entries for line in entry.lines}


def _was_typed(block: FormBlock, found: _Comparison) -> bool:
    """A few lines under a heading were typed. Most of the form, or just its top, was copied."""
    typed = wording(" ".join(line.text for line in block.body))
    if not block.whole and wording(" ".join(found.form.orders)).startswith(typed):
        return False
    return not found.kept or (found.kept + found.replaced) * 2 <= len(found.form.orders)


def _is_cut_short(entry: _Entry, block: FormBlock, form: Form, originals: QuoteIndex) -> bool:
    """Without both its ends, a form may be cut short in mid-line or run on into our other text."""
    if block.whole or entry.lines[0].depth < block.depth or entry.wording:
        return False
    so_far = wording(" ".join(line.text for line in entry.lines))
    if any(order.startswith(so_far) for order in form.wordings):
        return True
    return block.in_place and originals.holds("".join(line.letters for line in entry.lines))


def _deleted_order(found: _Comparison) -> str | None:
    """The first order that was taken out and not replaced, if most of the form was kept."""
    if not len(found.new) < len(found.missing) <= found.kept:
        return None
    typed = {_keyword(entry.lines[0].text) for entry in found.new}
    return next((order for order in found.missing if _keyword(order) not in typed), None)
