"""Compares a form in a reply with the copy that was sent, to find what the manager changed."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from rapidfuzz.distance import LCSseq

from gm.league.orders.lines import Line
from gm.mail.reply.align import ReplyLine
from gm.mail.reply.originals import Form, QuoteIndex, goes_on, is_end, wording

_MOST_ROWS_IN_AN_ORDER = 60


class Block(Struct):
    """Rows `start` up to `stop` of a reply. `rows` are those between its heading and its END."""

    start: int
    stop: int
    rows: list[ReplyLine]
    token: str
    depth: int
    quoted: bool
    whole: bool
    in_place: bool = True


class _Entry(Struct):
    """One order of a block, or one row that is no order of the form."""

    rows: list[ReplyLine]
    wording: str
    kept: bool = False

    @property
    def is_new_order(self) -> bool:
        return not self.kept and self.rows[0].starts_order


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
        typed = Counter(_keyword(entry.rows[0].text) for entry in self.new)
        return (typed & Counter(map(_keyword, self.missing))).total()


def _keyword(text: str) -> str:
    return wording(text.strip().partition(" ")[0])


def quote_of(clue: ReplyLine) -> str:
    text = " ".join(clue.text[:200].split())
    return f'Line {clue.number}, "{text if len(text) <= 70 else text[:67] + "..."}"'


def blocks(clues: list[ReplyLine], library: QuoteIndex) -> Iterator[Block]:
    """Each known form that stands in the reply under its heading."""
    seen_in_place = set()
    for start, heading in enumerate(clues):
        if heading.token is None or heading.token not in library.forms:
            continue
        stop, whole = _extent(clues, start, library)
        rows = clues[start + 1 : stop - whole]
        in_quote = heading.cited or (start > 0 and clues[start - 1].place is not None)
        in_place = heading.depth > 0 or (in_quote and heading.token not in seen_in_place)
        if in_place:
            seen_in_place.add(heading.token)
        yield Block(
            start, stop, rows, heading.token, heading.depth, heading.quoted, whole, in_place
        )


def _extent(clues: list[ReplyLine], start: int, library: QuoteIndex) -> tuple[int, bool]:
    """Where a form stops, and whether at an END. If not, it stops after its last order."""
    depth, stop = clues[start].depth, start + 1
    for index in range(start + 1, len(clues)):
        clue = clues[index]
        if clue.token or clue.lead_in or (clue.place and clue.letters) or clue.depth > depth:
            break
        if is_end(clue.text):
            return index + 1, True
        if clue.depth == depth and (clue.orderly or library.form_holds(clue.letters or "?")):
            stop = index + 1
    return stop, False


def _entries(block: Block, form: Form) -> list[_Entry]:
    """Rows grouped into orders, however the form's own orders were wrapped."""
    orders = sorted(form.wordings)
    entries: list[_Entry] = []
    index = 0
    while index < len(block.rows):
        clue = block.rows[index]
        typed = clue.depth < block.depth
        size, order = (0, "") if typed else _intact_rows(block.rows, index, orders)
        rows = block.rows[index : index + max(size, 1)]
        index += len(rows)
        last = entries[-1] if entries else None
        if last and not size and not clue.starts_order and goes_on(last.rows[-1].text, clue.text):
            last.rows.append(clue)
            last.wording = ""
        elif clue.letters or size:
            entries.append(_Entry(rows, order))
    return entries


def _intact_rows(rows: list[ReplyLine], index: int, orders: list[str]) -> tuple[int, str]:
    """How many rows from `index` on spell out one of the sorted `orders`, and which one."""
    intact, text = (0, ""), ""
    for count, clue in enumerate(rows[index : index + _MOST_ROWS_IN_AN_ORDER], 1):
        text = f"{text} {clue.text}"
        so_far = wording(text)
        after = bisect_right(orders, so_far)
        if after and orders[after - 1] == so_far and (clue.letters or not intact[0]):
            intact = count, so_far
        if not (so_far and after < len(orders) and orders[after].startswith(so_far)):
            break
    return intact


def _compare(block: Block, form: Form) -> _Comparison:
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


def _closest(block: Block, forms: list[Form]) -> _Comparison:
    """A quoted form may be the one that the manager edited in an earlier mail."""
    distinct = {tuple(form.wordings): form for form in forms if form.ours or block.quoted}
    comparisons = [_compare(block, form) for form in distinct.values() or forms]
    return min(comparisons, key=lambda found: (len(found.new), len(found.missing)))


def headless(
    rows: list[ReplyLine], start: int, library: QuoteIndex, in_its_place: bool
) -> Block | None:
    """What is left of a form in quoted `rows` after its heading was trimmed away."""
    ends = [index for index, clue in enumerate(rows) if is_end(clue.text)]
    stop = ends[0] if ends else len(rows)
    inside = [
        index
        for index, clue in enumerate(rows[:stop])
        if clue.quoted and (clue.orderly or library.form_holds(clue.letters or "?"))
    ]
    if not inside or any(clue.token for clue in rows):
        return None
    first, last = inside[0], stop if ends else inside[-1] + 1
    depth = rows[first].depth
    if not (depth or ends or in_its_place):
        return None
    for token, forms in library.forms.items():
        block = Block(start + first, start + last, rows[first:last], token, depth, True, False)
        found = _closest(block, forms)
        new = sum(entry.rows[0].depth == depth for entry in found.new)
        if found.kept and (found.kept > new if ends or in_its_place else found.replaced >= new):
            return block
    return None


def read_block(block: Block, library: QuoteIndex, warnings: list[str]) -> list[Line]:
    """The changed lines of a form among its untouched ones, or nothing if no order changed."""
    found = _closest(block, library.forms[block.token])
    if not block.in_place and _was_typed(block, found):
        return [Line(clue.number, clue.text) for clue in block.rows]
    if not block.whole:
        _drop_doubtful(block, found, library, warnings)
    warnings += _remarks(block, found)
    edited = bool(found.new or (block.whole and _strays(block, found) and not found.missing))
    return [
        Line(clue.number, clue.text, echo=entry.kept, in_form=True)
        for entry in found.entries
        if edited or entry.rows[0].depth < block.depth
        for clue in _whole_lines(entry, found.form)
    ]


def _whole_lines(entry: _Entry, form: Form) -> list[Line]:
    """An untouched order as it was sent, whatever wrapping did to it."""
    if entry.kept:
        return [Line(entry.rows[0].number, form.orders[form.wordings.index(entry.wording)])]
    return [Line(clue.number, clue.text) for clue in entry.rows]


def _was_typed(block: Block, found: _Comparison) -> bool:
    """A few lines under a heading were typed. Most of the form, or just its top, was copied."""
    typed = wording(" ".join(clue.text for clue in block.rows))
    if not block.whole and wording(" ".join(found.form.orders)).startswith(typed):
        return False
    return not found.kept or (found.kept + found.replaced) * 2 <= len(found.form.orders)


def _drop_doubtful(
    block: Block, found: _Comparison, library: QuoteIndex, warnings: list[str]
) -> None:
    """Without both its ends, a form may be cut short in mid-line or run on into our other text."""
    doubtful = set()
    for entry in found.new:
        text = "".join(clue.letters for clue in entry.rows)
        if entry.rows[0].depth < block.depth or entry.wording:
            continue
        so_far = wording(" ".join(clue.text for clue in entry.rows))
        cut_short = any(order.startswith(so_far) for order in found.form.wordings)
        if cut_short or (block.in_place and library.holds(text)):
            doubtful.add(id(entry))
            warnings.append(
                f"{quote_of(entry.rows[0])}: this is in a form that was cut short, so it was not "
                "read. If you meant it as an order, type it at the top of a reply."
            )
    found.entries = [entry for entry in found.entries if id(entry) not in doubtful]


def _strays(block: Block, found: _Comparison) -> list[ReplyLine]:
    """Rows in the form that were not sent, and start no order."""
    return [
        entry.rows[0]
        for entry in found.entries
        if not (entry.kept or entry.rows[0].orderly or entry.rows[0].depth < block.depth)
    ]


def _remarks(block: Block, found: _Comparison) -> list[str]:
    """What the manager may have meant by a form that gives fewer orders than he thinks."""
    strays = _strays(block, found)
    if block.whole and found.missing and strays:
        return [
            f"{quote_of(clue)}: this is in the form but starts no order. Check its first word."
            for clue in strays
            if not clue.text.lstrip().startswith("#")
        ]
    if not (found.new or strays or block.in_place or block.quoted) and found.kept:
        return [
            "Your copy of the form has no changed line, so it changed nothing. "
            "To give an order again, type it on its own, outside the form."
        ]
    typed = {_keyword(entry.rows[0].text) for entry in found.new}
    deleted = [order for order in found.missing if _keyword(order) not in typed]
    if block.whole and deleted and len(found.new) < len(found.missing) <= found.kept:
        return [
            f'You deleted "{deleted[0]}" from the form, which by itself cancels nothing. '
            "To withdraw an order, use CANCEL."
        ]
    return []
