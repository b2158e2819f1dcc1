"""Reads a manager's own lines out of a reply, by comparing it with the mail that it may quote.

`_label_body` runs the stages in turn, and docs/reply-reader.md works a reply through them.
"""

import re
from collections.abc import Sequence
from itertools import islice, zip_longest

from gm.league.orders.lines import MAX_LINES, tidy_order
from gm.mail.message.body.rows import Body, Row
from gm.mail.message.parse import Incoming, TextFile
from gm.mail.reply.align import align
from gm.mail.reply.attribution import mark_attributions, split_off_attributions
from gm.mail.reply.collect import TOO_MANY, LabelledBody, Reading, collect
from gm.mail.reply.forms.repair import repair_forms
from gm.mail.reply.labels import label_lines
from gm.mail.reply.links import without_our_links
from gm.mail.reply.normalise import ReplyLine, heading_token, letters, letters_of_each
from gm.mail.reply.originals import IsOrder, OriginalMessage, QuoteIndex, original_from
from gm.mail.reply.segments import to_segments
from gm.mail.reply.unwrap import continues_order

__all__ = ["OriginalMessage", "Reading", "explain_reply", "original_from", "read_reply"]

_MOST_QUOTED = 20 * MAX_LINES
_READ_WHOLE = 5000
_NEAR = 5
_OUR_FILES = re.compile(r"scouting\W*\d*\W*\.txt", re.IGNORECASE)


def read_reply(mail: Incoming, originals: Sequence[OriginalMessage], is_order: IsOrder) -> Reading:
    """The manager's lines. `is_order` says whether a tidy line starts with an order's keyword."""
    return explain_reply(mail, originals, is_order)[0]


def explain_reply(
    mail: Incoming, originals: Sequence[OriginalMessage], is_order: IsOrder
) -> tuple[Reading, list[LabelledBody]]:
    """The reading of a reply, and the labelled lines that it was made from."""
    files, misnamed = _own_files(mail.files, originals)
    index = QuoteIndex(originals, is_order)
    bodies = []
    allowance = _MOST_QUOTED
    for name, body in [(None, mail.body), *((file.name, file.body) for file in files)]:
        rows, order_rows = _thin_out(body.rows, is_order, allowance)
        allowance -= order_rows
        if allowance < 0:
            return Reading(refusal=TOO_MANY), []
        thinned = Body(rows, body.hard_wrapped)
        bodies.append(_label_body(name, thinned, mail.sender_name, index, is_order))
    return collect(bodies, misnamed, is_order), bodies


def _label_body(
    file: str | None, body: Body, sender_name: str, originals: QuoteIndex, is_order: IsOrder
) -> LabelledBody:
    rows = split_off_attributions(without_our_links(body.rows))
    rows, recut = repair_forms(rows, originals, is_order)
    lines = mark_attributions(_to_lines(rows, is_order))
    places = align(lines, originals)
    segments = to_segments(lines, places, originals)
    labelled = [
        (one, label_lines(one, originals, body.hard_wrapped, sender_name)) for one in segments
    ]
    return LabelledBody(file, labelled, recut)


def _to_lines(rows: list[Row], is_order: IsOrder) -> list[ReplyLine]:
    lines: list[ReplyLine] = []
    row_letters = letters_of_each([row.text for row in rows])
    for row, own_letters in zip(rows, row_letters, strict=True):
        text = row.text
        token = heading_token(text) if "orders" in own_letters else None
        starts = token is None and is_order(tidy_order(text))
        continues = bool(lines) and lines[-1].in_order and continues_order(lines[-1].text, text)
        line = ReplyLine(
            position=len(lines),
            number=row.number,
            text=text,
            depth=row.depth,
            letters=own_letters,
            starts_order=starts,
            in_order=starts or continues,
            token=token,
            attribution=row.opens_quote and not starts,
            in_signature=row.in_signature,
            in_link=row.in_link,
            had_target=row.had_target,
        )
        lines.append(line)
    return lines


def _thin_out(rows: list[Row], is_order: IsOrder, allowance: int) -> tuple[list[Row], int]:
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


def _own_files(
    files: Sequence[TextFile], originals: Sequence[OriginalMessage]
) -> tuple[list[TextFile], list[str]]:
    """The attachments that are not ours come back, and the names of any only named like ours."""
    if not files:
        return [], []
    sent = [(name, text) for mail in originals if mail.ours for name, text in mail.files]
    own, misnamed = [], []
    for file in files:
        if any(_same_text(file.body.rows, text) for _, text in sent):
            continue
        if _OUR_FILES.fullmatch(file.name) or any(name == file.name for name, _ in sent):
            misnamed.append(file.name)
        else:
            own.append(file)
    return own, misnamed


def _same_text(rows: list[Row], text: str) -> bool:
    found = filter(None, (letters(row.text) for row in rows))
    sent = filter(None, map(letters, text.splitlines()))
    return all(one == other for one, other in zip_longest(found, sent))
