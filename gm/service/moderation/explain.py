"""Shows the game master how the reply reader reads a stored message."""

from typing import Any

from gm.mail.message.parse import parse
from gm.mail.reply.reader import explain_reply
from gm.service.home import Home
from gm.service.inbound.reader_inputs import reader_inputs
from gm.service.moderation.causes import explain_incoming
from gm.service.moderation.mail_log import stored_message
from gm.store.tables import Received


def explain_message(home: Home, number: int) -> dict[str, Any]:
    """Read a message again, changing nothing, and give each line's label and rule."""
    with home.read() as tx:
        row = stored_message(tx, Received, number)
        mail = parse(row.raw, oversize=row.oversize)
        reading, bodies = explain_reply(mail, *reader_inputs(tx, mail, row.arrived))
        repeated = tuple(reading.warnings)
        explanation = [one for one in explain_incoming(tx, row) if not one.endswith(repeated)]
    lines = [
        {
            "file": body.file,
            "line": one.line.number,
            "label": one.label.value,
            "rule": one.rule,
            "depth": one.line.depth,
            "text": one.line.text,
        }
        for body in bodies
        for _, labelled in body.segments
        for one in labelled
    ]
    return {
        "sender": mail.sender,
        "subject": mail.subject,
        "outcome": row.outcome,
        "explanation": explanation,
        "lines": lines,
        "warnings": [*mail.unread, *reading.warnings],
        "refusal": mail.refusal or reading.refusal,
    }
