"""Puts a form back on its own lines after a mail program has run them together or refilled them."""

import re
from itertools import groupby, pairwise

from msgspec.structs import replace

from gm.league.orders.lines import plain_text, tidy_order
from gm.mail.message.body.rows import Row
from gm.mail.reply.normalise import heading_token, is_end, letters
from gm.mail.reply.originals import Form, IsOrder, QuoteIndex
from gm.mail.reply.thresholds import NARROWEST_WRAP, WIDEST_WRAP

_MOST_ROWS = 700
_MOST_CHARACTERS = 30_000
_MOST_FORMS = 60
_SEAM = 6
_HEADING_WORD = re.compile(r"ORDERS\W{0,3}$", re.IGNORECASE)


def repair_forms(
    rows: list[Row], originals: QuoteIndex, is_order: IsOrder
) -> tuple[list[Row], set[int]]:
    """The rows with every known form one order to a row, and the numbers of those cut anew."""
    if not originals.forms:
        return rows, set()
    rows = _with_whole_headings(rows, originals, is_order)
    rows = _with_pasted_starts_marked(rows, originals)
    heads = [i for i, row in enumerate(rows) if heading_token(row.text) in originals.forms]
    mended: list[Row] = []
    recut: set[int] = set()
    done = 0
    for head, limit in pairwise([*heads[:_MOST_FORMS], len(rows)]):
        form = originals.forms[heading_token(rows[head].text) or ""][0]
        inside, after, end = _until_end(rows, head + 1, min(limit, head + _MOST_ROWS), form)
        inside = _with_overflow_marked(inside, rows[head], form)
        shares_row = rows[head].number in [row.number for row in inside[:1]]
        fits = sum(len(row.text) for row in inside) <= _MOST_CHARACTERS
        if fits and (
            shares_row or _is_run_together(inside, form) or _is_refilled(inside, form, is_order)
        ):
            inside = _cut_anew(inside, rows[head].depth, form, is_order)
            if not after:
                inside = _without_clipped_end(inside, form)
            recut.update(row.number for row in inside)
        elif after and rows[head].depth:
            inside = _with_long_edits_joined(inside, form, is_order)
        mended += [*rows[done : head + 1], *inside, *after]
        done = end
    return mended + rows[done:], recut


def _with_whole_headings(rows: list[Row], originals: QuoteIndex, is_order: IsOrder) -> list[Row]:
    """Gives `ORDERS token` a row of its own, unless a sentence only mentions it."""
    whole: list[Row] = []
    for row in rows:
        found = _token_in_mid_row(row.text, originals)
        if not found or originals.holds(letters(row.text)):
            whole.append(row)
            continue
        before = row.text[: found.start()]
        wrapped = not before.strip() and bool(whole)
        opening = _HEADING_WORD.search(whole[-1].text if wrapped else before)
        rest = tidy_order(row.text[found.end() :].lstrip(" *_:)"))
        form = originals.forms[found[0].lower()][0]
        starts_form = is_order(rest) or f"{form.letters}end".startswith(letters(rest)[:_SEAM])
        if not (opening and starts_form):
            whole.append(row)
            continue
        above = whole.pop() if wrapped else row
        pieces = [
            Row(above.number, opening.string[: opening.start()], above.depth, above.opens_quote),
            Row(row.number, f"ORDERS {found[0]}", above.depth),
            Row(row.number, row.text[found.end() :], row.depth),
        ]
        whole += [piece for piece in pieces if letters(piece.text)]
    return whole


def _token_in_mid_row(text: str, originals: QuoteIndex) -> re.Match[str] | None:
    lowered = text.lower()
    for token in originals.forms:
        if token in lowered and not heading_token(text):
            return re.search("|".join(originals.forms), text, re.IGNORECASE | re.ASCII)
    return None


def _with_pasted_starts_marked(rows: list[Row], originals: QuoteIndex) -> list[Row]:
    """A form that is copied out of a quote keeps its marks, except on the line where it starts."""
    marked = list(rows)
    for index, (row, below) in enumerate(pairwise(rows)):
        if row.depth or not below.depth or below.number != row.number + 1:
            continue
        if index and rows[index - 1].depth:
            continue
        own = letters(row.text)
        following = [letters(one.text) for one in rows[index + 1 : index + 4] if one.depth]
        if heading_token(row.text) in originals.forms:
            pasted = any(text and originals.form_holds(text) for text in following)
        else:
            pasted = originals.stands_above(own, following)
        if pasted:
            marked[index] = replace(row, depth=below.depth)
    return marked


def _spills(above: Row, row: Row, form: Form, is_order: IsOrder) -> bool:
    """Whether a row is what did not fit on a line of the form that the manager made longer."""
    text = plain_text(row.text)
    width = len(f"{'>' * above.depth} {above.text.rstrip()} {text.partition(' ')[0]}")
    return (
        row.number == above.number + 1
        and width > NARROWEST_WRAP
        and len(above.text.rstrip()) <= WIDEST_WRAP
        and plain_text(above.text) not in form.lines
        and text not in form.lines
        and not is_order(tidy_order(text))
    )


def _is_refilled(rows: list[Row], form: Form, is_order: IsOrder) -> bool:
    """Whether the end of a lengthened line was pushed down on to the order below it."""
    for index, (above, row) in enumerate(pairwise(rows), 1):
        if row.depth == above.depth and _spills(above, row, form, is_order):
            text = " ".join(plain_text(one.text) for one in rows[index : index + 3])
            if any(0 < text.find(f" {order}") < len(plain_text(row.text)) for order in form.orders):
                return True
    return False


def _with_long_edits_joined(rows: list[Row], form: Form, is_order: IsOrder) -> list[Row]:
    """A line that was made longer may wrap out of the quote, and is one order still."""
    joined = rows[:1]
    for above, row in pairwise(rows):
        if row.depth < joined[-1].depth and _spills(above, row, form, is_order):
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text.rstrip()} {row.text}")
        else:
            joined.append(row)
    return joined


def _until_end(
    rows: list[Row], start: int, limit: int, form: Form
) -> tuple[list[Row], list[Row], int]:
    """A form's rows; its END and anything joined to that; and the index of the next row."""
    for index in range(start, limit):
        if is_end(rows[index].text):
            return rows[start:index], [rows[index]], index + 1
    last_word = re.escape(form.lines[-1].rpartition(" ")[2]) if form.lines else "^"
    joined_end = re.compile(rf"(?:(?<![A-Z])|{last_word})(END)(?![a-z])")
    for index in range(start, limit):
        row = rows[index]
        if end := joined_end.search(row.text):
            last, *after = (
                Row(row.number, text, max(row.depth, rows[start - 1].depth))
                for text in (row.text[: end.start(1)], "END", row.text[end.end() :])
            )
            inside = [*rows[start:index], last] if letters(last.text) else rows[start:index]
            return inside, [piece for piece in after if letters(piece.text)], index + 1
    return rows[start:limit], [], limit


def _with_overflow_marked(rows: list[Row], heading: Row, form: Form) -> list[Row]:
    """A line wrapped after it was quoted spills onto a row with no marks, which was not typed."""
    unbroken = f"{form.token}{form.letters}end"
    marked = []
    for above, row in pairwise([heading, *rows]):
        spilled = (
            row.depth < heading.depth
            and row.number == above.number + 1
            and letters(above.text)[-_SEAM:] + letters(row.text)[: 2 * _SEAM] in unbroken
            and _runs_on(above, row, form)
        )
        marked.append(Row(row.number, row.text, heading.depth) if spilled else row)
    return marked


def _runs_on(above: Row, row: Row, form: Form) -> bool:
    """A whole line of the form with its marks taken off was meant, unless all are run together."""
    whole = plain_text(row.text) in form.lines or plain_text(above.text) in form.lines
    return not whole or _is_run_together([above, row], form)


def _without_clipped_end(rows: list[Row], form: Form) -> list[Row]:
    """A run-together form that was clipped may end in an order and the start of the next."""
    last = letters(rows[-1].text) if rows else ""
    for order, following in pairwise([*form.orders, "END"]):
        if last.startswith(letters(order)) and letters(order + following).startswith(last):
            stub = len(last) - len(letters(order))
            if 0 < stub < len(letters(following)):
                return [*rows[:-1], Row(rows[-1].number, order, rows[-1].depth)]
    return rows


def _is_run_together(rows: list[Row], form: Form) -> bool:
    """Whether some row holds the end of one order and the first word of the next."""
    lines = set(form.lines)
    strange = [text.replace(" ", "") for row in rows if (text := plain_text(row.text)) not in lines]
    if not strange:
        return False
    seams = [a.rpartition(" ")[2] + b.partition(" ")[0] for a, b in pairwise(form.orders)]
    together = "\n".join(strange)
    unbroken = "\n".join(form.orders).replace(" ", "")
    return any(seam in together and seam not in unbroken for seam in seams)


def _cut_anew(rows: list[Row], depth: int, form: Form, is_order: IsOrder) -> list[Row]:
    """Rows typed between the quoted ones were never run together, and stay as they are."""
    cut: list[Row] = []
    for typed, group in groupby(rows, key=lambda row: row.depth < depth):
        run = list(group)
        if typed:
            cut += run
        else:
            text = " ".join(plain_text(row.text) for row in run)
            cut += [Row(run[0].number, line, depth) for line in _orders_in(text, form, is_order)]
    return cut


def _orders_in(text: str, form: Form, is_order: IsOrder) -> list[str]:
    """Cuts at the form's own orders. What is left was edited: it starts an order or ends one."""
    if not form.orders:
        return [text]
    longest_first = sorted(form.orders, key=len, reverse=True)
    intact = "|".join(" ?".join(map(re.escape, order.split())) for order in longest_first)
    first_words = "|".join({re.escape(order.partition(" ")[0]) for order in form.orders})
    lines: list[list[str]] = []
    for index, piece in enumerate(re.split(f"({intact})", text)):
        if index % 2:
            lines.append([piece])
            continue
        for edit in re.split(rf"(?<![A-Z])(?<![A-Z]{{3}} )(?=(?:{first_words}) )", piece):
            if lines and not is_order(tidy_order(edit)):
                lines[-1].append(edit)
            elif edit.strip():
                lines.append([edit])
    return ["".join(pieces).strip() for pieces in lines]
