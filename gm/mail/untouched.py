"""The commonest reply: one mail of ours, quoted whole and untouched. It needs no aligning."""

from collections.abc import Sequence

from gm.mail.incoming import Incoming, tokens_in
from gm.mail.known import Known
from gm.mail.rows import Body, Row, html_body, text_body


def outside_the_quote(mail: Incoming, known: Sequence[Known]) -> Body | None:
    """The sender's rows, if every marked row is our mail word for word and he copied no form."""
    rows = mail.body.rows
    marked = [index for index, row in enumerate(rows) if row.depth]
    if mail.files or len(known) != 1 or not known[0].ours or not marked:
        return None
    start, stop = marked[0], marked[-1] + 1
    own = rows[:start] + rows[stop:]
    if stop - start != len(marked) or tokens_in("\n".join(row.text for row in own)):
        return None
    quote, (ours,) = rows[start:stop], known
    if _same(quote, text_body(ours.text).rows) or _same(quote, html_body(ours.html or "").rows):
        return Body(own, mail.body.hard_wrapped)
    return None


def _same(quote: list[Row], sent: list[Row]) -> bool:
    return len(quote) == len(sent) and all(
        one.text == other.text or one.text.split() == other.text.split()
        for one, other in zip(quote, sent, strict=True)
    )
