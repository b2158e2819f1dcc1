"""Blocks as HTML that mail clients agree on: tables, inline styles and nothing remote.

The page sets no colour for background or text, and its greys are translucent, so it follows a
dark theme even where the client drops the style sheet. Cells are left bare, to keep mail small.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from html import escape

from gm.reports.layout import blocks
from gm.reports.layout.blocks import Block, Cell, Item, text_of
from gm.reports.layout.mailto import Reader
from gm.reports.layout.order_guard import OrderGuard

_INKS = {"good": "#17753a", "bad": "#c0271d", "warn": "#9a5b00", "muted": "#6b7280"}
_DARK_INKS = {"good": "#6fd694", "bad": "#ff8f85", "warn": "#f2bb5c", "muted": "#a3abb8"}
_TINTS = {"good": "34,160,84", "bad": "220,60,50", "warn": "235,160,20", "muted": "128,128,128"}
_NAVY, _GOLD, _GRASS = "#14304f", "#d9a521", "#23683a"
_RULE = "1px solid rgba(128,128,128,.4)"
_STRIPE = "background:rgba(128,128,128,.1)"
_OURS = "background:rgba(235,175,30,.25);font-weight:bold"
_MONO = "font-family:Menlo,Consolas,monospace"
_SPACED = "margin:0 0 14px"
_LAYOUT = '<table role="presentation" width="100%" cellspacing="0"'
_LINK_BUTTON = (
    f"display:inline-block;padding:12px 16px;border-radius:6px;background:{_GRASS};color:#ffffff;"
    "font-weight:bold;line-height:20px;text-decoration:none"
)
_GUTTER = "&rsaquo; "
_PHONE = 350
"""Pixels across a phone, inside the page's margins."""
_TYPE_SIZES = ((13, 3), (12, 2), (11, 2))
"""A table's type and padding in pixels, from roomy to tight."""

_SHORT, _MANY = 4, 8
_LINES_ON_A_BUTTON = 3

_STYLE = (
    ":root{color-scheme:light dark}@media(prefers-color-scheme:dark){"
    + "".join(f".{tone}{{color:{ink}!important}}" for tone, ink in _DARK_INKS.items())
    + "}@media(min-width:560px){.data{font-size:14px!important}"
    + ".data td,.data th{padding-left:6px;padding-right:6px}}"
)


def page(title: str, body: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
        '<meta name="color-scheme" content="light dark">\n'
        '<meta name="format-detection" content="telephone=no,date=no,address=no">\n'
        f"<title>{_safe(title)}</title>\n<style>{_STYLE}</style></head>\n"
        '<body style="margin:0;padding:10px;-webkit-text-size-adjust:100%">\n'
        '<div style="max-width:640px;margin:0 auto;overflow-wrap:break-word;font-size:15px;'
        "line-height:1.45;font-family:-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif\">"
        f"\n{body}\n</div></body></html>\n"
    )


@lru_cache(maxsize=4096)
def _safe(text: str) -> str:
    return escape(text, quote=False)


def _gutter(lines: Iterable[str], guard: OrderGuard) -> str:
    """What goes before each of these lines, if any of them starts like an order."""
    return _GUTTER if any(map(guard.looks_like_order, lines)) else ""


def _line(text: str, guard: OrderGuard) -> str:
    return _GUTTER + _safe(text) if guard.looks_like_order(text) else _safe(text)


def _emphasise(html: str, tone: str, strong: bool) -> str:
    if html and (tone or strong):
        tag = "b" if strong else "span"
        look = f' class="{tone}" style="color:{_INKS[tone]}"' if tone else ""
        return f"<{tag}{look}>{html}</{tag}>"
    return html


def _item(item: Item) -> str:
    if isinstance(item, str):
        return _safe(item)
    return _emphasise(_safe(item.text), item.tone, item.strong)


def _banner(banner: blocks.Banner, guard: OrderGuard) -> str:
    above = 36 if banner.minor else 0
    return (
        f'{_LAYOUT} cellpadding="16" style="margin:{above}px 0 14px;table-layout:fixed"><tr>'
        f'<td bgcolor="{_NAVY}" style="border-bottom:4px solid {_GOLD}">\n'
        '<h1 style="margin:0;font-size:23px;line-height:1.2;color:#ffffff">'
        f"{_line(banner.headline, guard)}</h1>\n"
        '<div style="margin-top:6px;font-size:13px;color:#c9d6e6">'
        f"{_line(banner.byline, guard)}</div></td></tr></table>"
    )


def _heading(text: str, minor: bool, guard: OrderGuard) -> str:
    if not text:
        return ""
    if minor:
        return f'<h3 style="margin:18px 0 5px;font-size:15px">{_line(text, guard)}</h3>'
    look = f"margin:24px 0 8px;padding-bottom:3px;font-size:19px;border-bottom:2px solid {_GOLD}"
    return f'<h2 style="{look}">{_line(text, guard)}</h2>'


def _para(para: blocks.Para, guard: OrderGuard) -> str:
    words = _emphasise(_line(para.text, guard), para.tone, para.strong)
    size = ";font-size:12px" if para.tone == "muted" else ""
    return f'<p style="margin:0 0 10px{size}">{words}</p>'


def _bullets(bullets: blocks.Bullets, guard: OrderGuard) -> str:
    items = "\n".join(f"<li>{_line(item, guard)}</li>" for item in bullets.items)
    if not bullets.tone:
        listed = f'<ul style="{_SPACED};padding-left:20px">{items}</ul>'
        return _heading(bullets.title, True, guard) + listed
    tint = _TINTS[bullets.tone]
    look = f"padding:9px 12px;border-left:4px solid rgb({tint});background:rgba({tint},.13)"
    return (
        f'<div style="{_SPACED};{look}">{_emphasise(_line(bullets.title, guard), "", True)}'
        f'<ul style="margin:0;padding-left:18px">{items}</ul></div>'
    )


def _facts(facts: blocks.Facts, guard: OrderGuard) -> str:
    rows = "\n".join(
        f'<tr valign="top"><td width="28%">{_emphasise(_line(name, guard), "muted", False)}</td>'
        f"<td>{_item(value)}</td></tr>"
        for name, value in facts.pairs
    )
    look = f"{_SPACED};font-size:14px;table-layout:fixed"
    return f'{_LAYOUT} cellpadding="3" style="{look}">{rows}</table>'


def _link(link: blocks.Link, guard: OrderGuard) -> str:
    look = f' style="{_LINK_BUTTON}"' if link.button else ""
    return f'<p><a href="{escape(link.url)}"{look}>{_line(link.text, guard)}</a></p>'


def _choices(choices: list[list[str]], reader: Reader) -> str:
    """A button for each. A long list is cut short there, since the mail that opens shows it all."""
    look = "margin:5px 6px 2px 0;padding:9px 12px;font-size:14px;font-weight:bold;line-height:1.3"
    buttons = []
    for lines, words in zip(choices, blocks.worded(choices, "Mail"), strict=True):
        if len(lines) > _LINES_ON_A_BUTTON and reader.link(lines):
            words[1:] = [f"and {len(lines) - 1} more lines"]
        buttons.append(reader.button("<br>".join(map(_safe, words)), lines, look))
    return "\n".join(buttons)


def _suggestion(suggestion: blocks.Suggestion, guard: OrderGuard, reader: Reader) -> str:
    """No table: some mail programs quote each cell on a line of its own."""
    html = f"<div>{_choices(suggestion.choices, reader)}</div>"
    if suggestion.why:
        html = f'<div style="font-size:14px">{_line(suggestion.why, guard)}</div>\n{html}'
    if not suggestion.title:
        return f'<div style="margin:0 0 10px">{html}</div>'
    look = f"margin:0 0 8px;padding:8px 12px;border-left:4px solid {_GOLD};{_STRIPE}"
    return f'<div style="{look}"><div><b>{_line(suggestion.title, guard)}</b></div>\n{html}</div>'


def _examples(examples: blocks.Examples, guard: OrderGuard, reader: Reader) -> str:
    paragraphs = []
    for order, meaning in examples.pairs:
        shown = f'"<b style="{_MONO};font-size:13px">{_safe(order)}</b>"'
        if examples.ready:
            shown = reader.button(shown, [order], "margin-bottom:3px;padding:7px 10px")
        paragraphs.append(f'<p style="margin:0 0 8px">{shown}<br>{_line(meaning, guard)}</p>')
    return "\n".join(paragraphs)


def _letters(texts: list[list[str]]) -> list[int]:
    """The longest word of each column, which is as narrow as wrapping can make it."""
    return [
        max(map(len, " ".join(column).split()), default=0) for column in zip(*texts, strict=True)
    ]


def _type_size(letters: list[int]) -> tuple[int, int]:
    """The largest at which the table fits a phone."""
    for size, padding in _TYPE_SIZES:
        if sum(letters) * size * 0.62 + len(letters) * (2 * padding + 1) <= _PHONE:
            return size, padding
    return _TYPE_SIZES[-1]


def _cell(item: Item, side: str, reader: Reader, before: str = "") -> str:
    """Tables are most of a letter, so an attribute is written only where it has an effect."""
    words = before + _safe(text_of(item))
    if not words:
        return "<td></td>"
    look = " align=left" if side == "l" else ""
    if isinstance(item, Cell):
        look += f' class={item.tone} style="color:{_INKS[item.tone]}"' if item.tone else ""
        words = f"<b>{words}</b>" if item.strong else words
        if item.order:
            words = reader.button(words, [item.order], "padding:7px 6px")
    return f"<td{look}>{words}</td>"


@lru_cache(maxsize=4096)
def _unlinked_cell(item: Item, side: str) -> str:
    return _cell(item, side, Reader())


def _header(table: blocks.Grid, gutter: str, letters: list[int]) -> list[str]:
    """Where there are many short figures, they share two thirds of the width evenly."""
    if not any(table.columns):
        return []
    short = [count <= _SHORT for count in letters]
    share = f' width="{66 // sum(short)}%"' if sum(short) >= _MANY else ""
    names = [gutter + _safe(table.columns[0]), *map(_safe, table.columns[1:])]
    cells = "".join(
        f"<th align={'left' if side == 'l' else 'right'}{share if figures else ''}>{name}</th>"
        for side, name, figures in zip(table.align, names, short, strict=True)
    )
    return [f'<tr style="font-size:11px;border-bottom:{_RULE}">{cells}</tr>']


def _row_look(table: blocks.Grid, place: int, club: str | None) -> str:
    ours = place < len(table.clubs) and table.clubs[place] == club
    styles = [_OURS] if ours else [_STRIPE] if place % 2 else []
    if place + 1 == table.line_after < len(table.rows):
        styles.append(f"border-bottom:2px dashed {_GOLD}")
    return f' style="{";".join(styles)}"' if styles else ""


def _table(table: blocks.Grid, guard: OrderGuard, reader: Reader) -> Callable[[str | None], str]:
    """Lays a table out, but for the choice of a club whose rows are picked out."""
    texts = [[one if isinstance(one, str) else one.text for one in row] for row in table.rows]
    gutter = _gutter([*(" ".join(row[:3]) for row in texts), " ".join(table.columns)], guard)
    letters = _letters([table.columns, *texts])
    cell = partial(_cell, reader=reader) if reader.mailto else _unlinked_cell
    rows = [list(map(cell, row, table.align)) for row in table.rows]
    if gutter:
        for cells, row in zip(rows, table.rows, strict=True):
            cells[0] = _cell(row[0], table.align[0], reader, gutter)
    size, padding = _type_size(letters)
    # With no header, columns are made equal, so that a run of short tables lines up.
    layout = "" if any(table.columns) or len(table.columns) != 3 else ";table-layout:fixed"
    top = (
        f'{_heading(table.title, True, guard)}<div style="overflow-x:auto;{_SPACED}">'
        f'<table class="data" width="100%" cellspacing="0" cellpadding="{padding}" style="'
        f'border-collapse:collapse;text-align:right;font-size:{size}px;line-height:1.3{layout}">\n'
    )
    header = _header(table, gutter, letters)
    note = _para(blocks.Para(table.note, "muted"), guard) if table.note else ""

    def picking_out(club: str | None) -> str:
        body = [
            f"<tr{_row_look(table, place, club)}>{''.join(cells)}</tr>"
            for place, cells in enumerate(rows)
        ]
        return top + "\n".join(header + body) + "</table></div>" + note

    return picking_out


def _field(field: blocks.Field, guard: OrderGuard) -> str:
    lines = []
    for number, row in enumerate(field.rows):
        places = "".join(
            "<td>"
            + "<br>".join(_emphasise(_line(text, guard), "", not n) for n, text in enumerate(place))
            + "</td>"
            for place in row
        )
        lines.append(
            f'{_LAYOUT} cellpadding="7" bgcolor="{"#2a7443" if number % 2 else _GRASS}" '
            'class="data" style="table-layout:fixed;text-align:center;color:#ffffff;'
            f'font-size:12px;line-height:1.3"><tr valign="top">{places}</tr></table>'
        )
    return (
        f'<div style="{_SPACED};border-radius:22px;overflow:hidden">' + "\n".join(lines) + "</div>"
    )


def _square(square: Cell) -> str:
    words = _item(square) or "&nbsp;"
    if not square.colour:
        return f"<td>{words}</td>"
    red, green, blue = bytes.fromhex(square.colour[1:])
    ink = square.ink or ("#111111" if 3 * red + 6 * green + blue > 1400 else "#ffffff")
    look = f' style="color:{ink}"' if square.text else ""
    return f'<td bgcolor="{square.colour}"{look}>{words}</td>'


def _board(board: blocks.Squares) -> str:
    corner = "<td></td>" if board.ranks else ""
    files = "".join(f"<td>{_safe(name)}</td>" for name in board.files)
    edge = [f'<tr style="font-size:11px">{corner}{files}</tr>'] if files else []
    ranks = [f'<td style="font-size:11px">{_safe(rank)}</td>' for rank in board.ranks]
    rows = [
        f"<tr>{rank}{''.join(map(_square, row))}</tr>"
        for rank, row in zip(ranks or [""] * len(board.rows), board.rows, strict=True)
    ]
    across = len(board.rows[0]) + (1 if ranks else 0)
    side = min(30, _PHONE // across + 2)
    look = (
        f"{_SPACED};width:100%;max-width:{across * (side + 4)}px;table-layout:fixed;"
        f"text-align:center;font-size:{min(14, side // 2 + 1)}px;line-height:{side}px"
    )
    body = "\n".join((*edge, *rows, *edge))
    return f'<table cellspacing="1" cellpadding="0" style="{look}">{body}</table>'


def _pre(pre: blocks.Pre, guard: OrderGuard) -> str:
    gutter = _gutter(pre.lines, guard)
    lines = "\n".join(gutter + _safe(line) for line in pre.lines)
    return f'<pre style="{_SPACED};{_MONO};font-size:12px;overflow-x:auto">{lines}</pre>'


def _form(form: blocks.OrderForm) -> str:
    """No table, list or preserved space: editors keep a plain block of broken lines intact."""
    look = f"{_SPACED};padding:10px 6px;border:{_RULE};{_STRIPE};{_MONO}"
    lines = "<br>\n".join(map(_safe, form.lines))
    return f'<div class="data" style="{look};font-size:12px">\n{lines}\n</div>'


def _aligned_html(block: Block, guard: OrderGuard, reader: Reader) -> str:
    match block:
        case blocks.Grid():
            return _table(block, guard, reader)(reader.club)
        case blocks.Facts():
            return _facts(block, guard)
        case blocks.Field():
            return _field(block, guard)
        case blocks.Squares():
            return _board(block)
        case blocks.Pre():
            return _pre(block, guard)
    return ""


def html_by_reader(block: Block, guard: OrderGuard) -> Callable[[Reader], str]:
    """Gives a block's HTML for any reader. What is the same for all is laid out only once."""
    if blocks.links_to_orders(block):
        return partial(as_html, block, guard)
    if isinstance(block, blocks.Grid) and block.clubs:
        picking_out = _table(block, guard, Reader())
        return lambda reader: picking_out(reader.club)
    html = as_html(block, guard, Reader())
    return lambda _: html


def as_html(block: Block, guard: OrderGuard, reader: Reader) -> str:
    match block:
        case blocks.Banner():
            return _banner(block, guard)
        case blocks.Heading():
            return _heading(block.text, block.minor, guard)
        case blocks.Para():
            return _para(block, guard)
        case blocks.Link():
            return _link(block, guard)
        case blocks.Bullets():
            return _bullets(block, guard)
        case blocks.Examples():
            return _examples(block, guard, reader)
        case blocks.Suggestion():
            return _suggestion(block, guard, reader)
        case blocks.OrderForm():
            return _form(block)
    return _aligned_html(block, guard, reader)
