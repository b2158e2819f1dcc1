"""The commonest reply: one mail of ours, quoted whole and untouched. It needs no aligning."""

from collections.abc import Sequence

from gm.league.orders.lines import MAX_LINES
from gm.mail.message.body import Body, Row
from gm.mail.message.parse import Incoming, tokens_in
from gm.mail.reply.align import clues_of
from gm.mail.reply.originals import IsOrder, OriginalMessage


def outside_the_quote(
    mail: Incoming, known: Sequence[OriginalMessage], is_order: IsOrder
) -> Body | None:
    """The sender's rows, if every marked row is our mail word for word and he copied no form."""
    rows = mail.body.rows
    marked = [index for index, row in enumerate(rows) if row.depth]
    if mail.files or len(known) != 1 or not known[0].ours or not marked:
        return None
    start, stop = marked[0], marked[-1] + 1
    own = rows[:start] + rows[stop:]
    if stop - start != len(marked) or len(own) > MAX_LINES:
        return None
    if tokens_in("\n".join(row.text for row in own)):
        return None
    quote, (ours,) = rows[start:stop], known
    if not (_same(quote, ours.text_rows) or _same(quote, ours.html_rows)):
        return None
    around = [*rows[: start + 1], *rows[stop:]]
    clues = clues_of(around, is_order)
    if any(clue.cited for clue in clues):
        return None
    typed = [
        row for row, clue in zip(around, clues, strict=True) if not (row.depth or clue.lead_in)
    ]
    return Body(typed, mail.body.hard_wrapped)


def _same(quote: list[Row], sent: list[Row]) -> bool:
    return len(quote) == len(sent) and all(
        one.text == other.text or one.text.split() == other.text.split()
        for one, other in zip(quote, sent, strict=True)
    )
