"""Blocks as plain text, never wider than 72 columns but for the address of a button."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, zip_longest

from gm.reports.layout import blocks
from gm.reports.layout.blocks import Block, Item
from gm.reports.layout.order_guard import GUTTER, OrderGuard
from gm.reports.layout.wrap import WIDTH, pad, pad_all, widest, width, wrap_text

_NARROWEST = 14
"""A column of words is wrapped to this before its table is split in two."""
_WIDEST_LABEL = 28


def _plain_text(item: Item) -> str:
    return item if isinstance(item, str) else item.plain or item.text


def _side_by_side(cells: Sequence[list[str]], widths: list[int], align: str, gap: str) -> list[str]:
    return [
        gap.join(map(pad, line, widths, align)).rstrip()
        for line in zip_longest(*cells, fillvalue="")
    ]


def _narrow_columns(widths: list[int], align: str, room: int) -> list[int]:
    """Narrow the widest columns of words until the table fits, or they can give no more."""
    widths = [min(size, room - _NARROWEST) for size in widths]
    for _ in range(sum(widths) + len(widths) - 1 - room):
        column = max(range(len(widths)), key=lambda n: widths[n] if align[n] == "l" else 0)
        if align[column] != "l" or widths[column] <= _NARROWEST:
            break
        widths[column] -= 1
    return widths


def _parts(widths: list[int], align: str, room: int) -> Iterator[list[int]]:
    """The columns of each part of a table. Every part repeats the first column of words."""
    key = align.find("l", 0, 2)
    repeated = [key] if key >= 0 else []
    part: list[int] = []
    for column, size in enumerate(widths):
        if part and sum(widths[n] + 1 for n in part) + size > room:
            yield part
            part = [n for n in repeated if n < column and widths[n] + 1 + size <= room]
        part.append(column)
    yield part


def _table(table: blocks.Grid, room: int) -> list[str]:
    columns = [
        [item if isinstance(item, str) else item.plain or item.text for item in column]
        for column in zip(table.columns, *table.rows, strict=True)
    ]
    natural = list(map(widest, columns))
    widths = _narrow_columns(natural, table.align, room)
    lines: list[str] = []
    for part in _parts(widths, table.align, room):
        sizes, align = [widths[n] for n in part], "".join(table.align[n] for n in part)
        gap = "  " if sum(sizes) + 2 * (len(part) - 1) <= room else " "
        if all(widths[n] == natural[n] for n in part):
            padded = [pad_all(columns[n], widths[n], table.align[n]) for n in part]
            rows = [[gap.join(row).rstrip()] for row in zip(*padded, strict=True)]
        else:
            wrapped = [[wrap_text(text, widths[n]) for text in columns[n]] for n in part]
            rows = [_side_by_side(row, sizes, align, gap) for row in zip(*wrapped, strict=True)]
        if 0 < table.line_after < len(table.rows):
            rows[table.line_after].append("." * (sum(sizes) + len(gap) * (len(part) - 1)))
        if lines:
            lines.append("")
        lines += chain.from_iterable(rows if any(table.columns) else rows[1:])
    return lines


def _field(field: blocks.Field, room: int) -> list[str]:
    lines: list[str] = []
    for row in field.rows:
        size = max((room + 1) // len(row) - 1, 2)
        cells = [[part for line in place for part in wrap_text(line, size)] for place in row]
        lines += [*_side_by_side(cells, [size] * len(row), "c" * len(row), " "), ""]
    return lines[:-1]


def _board(board: blocks.Squares, room: int) -> list[str]:
    rows = [[_plain_text(square) or "." for square in row] for row in board.rows]
    ranks = board.ranks or [""] * len(rows)
    if board.files:
        rows, ranks = [board.files, *rows, board.files], ["", *ranks, ""]
    size = max(width(square) for row in rows for square in row)
    margin = max(map(width, ranks))
    gap = " " if margin + (size + 1) * len(rows[0]) <= room else ""
    lines = [
        pad(rank, margin, "r") + " " + gap.join(pad(square, size, "r") for square in row)
        for rank, row in zip(ranks, rows, strict=True)
    ]
    return _pre(lines, room)


def _pre(lines: list[str], room: int) -> list[str]:
    return [part for line in lines for part in wrap_text(line, room)]


def _facts(facts: blocks.Facts, room: int) -> list[str]:
    size = min(max(width(name) for name, _ in facts.pairs) + 1, _WIDEST_LABEL)
    sizes = [size, room - size - 1]
    lines: list[str] = []
    for name, value in facts.pairs:
        label = f"{name}:"
        if width(label) > size:  # Wrapped beside its value, it would read as part of it.
            lines, label = lines + wrap_text(label, room), ""
        cells = [[label], wrap_text(_plain_text(value), sizes[1])]
        lines += _side_by_side(cells, sizes, "ll", " ")
    return lines


def _with_gutter(layout: Callable[[int], list[str]], guard: OrderGuard) -> list[str]:
    """Lines that are aligned with each other get the gutter all together, or not at all."""
    lines = layout(WIDTH)
    if any(map(guard.looks_like_order, lines)):
        return [(GUTTER + line).rstrip() for line in layout(WIDTH - len(GUTTER))]
    return lines


def _heading(text: str, minor: bool, guard: OrderGuard) -> list[str]:
    if not text:
        return []
    if minor:
        return guard.wrap(text, "--- ", "--- ")
    *lines, last = guard.wrap(text.upper(), "=== ", "=== ")
    return ["", *lines, f"{last} {'=' * WIDTH}"[: len(last) + WIDTH - width(last)].rstrip()]


def _bullets(bullets: blocks.Bullets, guard: OrderGuard) -> list[str]:
    # A dash would not do before an order: managers type lists of orders with dashes.
    mark = "+ " if any(map(guard.looks_like_order, bullets.items)) else "- "
    mark = "! " if bullets.tone in ("warn", "bad") else mark
    lines = _heading(bullets.title, True, guard)
    return lines + [line for item in bullets.items for line in guard.wrap(item, mark, "  ")]


def _examples(examples: blocks.Examples, guard: OrderGuard) -> list[str]:
    return [
        line
        for order, meaning in examples.pairs
        for line in (*guard.wrap(f'"{order}"', "", " "), *guard.wrap(meaning, "    = ", "      "))
    ]


def _suggestion(suggestion: blocks.Suggestion, guard: OrderGuard) -> list[str]:
    indent = "    " if suggestion.title else ""
    lines = [*_heading(suggestion.title, True, guard), *guard.wrap(suggestion.why, indent, indent)]
    for choice in blocks.worded(suggestion.choices, "Reply with"):
        for order in choice:
            lines += guard.wrap(order, indent, indent + "  ")
    return lines


def _aligned_lines(block: Block, guard: OrderGuard) -> list[str]:
    match block:
        case blocks.Grid():
            lines = _with_gutter(partial(_table, block), guard)
            return [*_heading(block.title, True, guard), *lines, *guard.wrap(block.note)]
        case blocks.Facts():
            return _with_gutter(partial(_facts, block), guard)
        case blocks.Field():
            return _with_gutter(partial(_field, block), guard)
        case blocks.Squares():
            return _with_gutter(partial(_board, block), guard)
        case blocks.Pre():
            return _with_gutter(partial(_pre, block.lines), guard)
    return []


def as_text(block: Block, guard: OrderGuard) -> str:
    match block:
        case blocks.Banner():
            lines = ["", "=" * WIDTH] if block.minor else []
            lines += [*guard.wrap(block.headline), *guard.wrap(block.byline), "=" * WIDTH]
        case blocks.Heading():
            lines = _heading(block.text, block.minor, guard)
        case blocks.Para():
            lines = guard.wrap(block.text)
        case blocks.Link(button=True):
            lines = [*guard.wrap(block.text), block.url]
        case blocks.Link():
            lines = guard.wrap(f"{block.text}: {block.url}")
        case blocks.Bullets():
            lines = _bullets(block, guard)
        case blocks.Examples():
            lines = _examples(block, guard)
        case blocks.Suggestion():
            lines = [] if block.buttons_only else _suggestion(block, guard)
        case blocks.OrderForm():
            lines = block.lines
        case _:
            lines = _aligned_lines(block, guard)
    return "\n".join(lines)
