"""What a bounce says: which addresses were given up on, and in what words."""

import email
import re

from flufl.bounce import all_failures
from msgspec import Struct

from gm.mail.message.addresses import only_address
from gm.mail.message.parts import Part
from gm.mail.message.refusals import STATUS, cause_of

_ENOUGH_OF_A_BOUNCE = 64 * 1024
_MOST_FAILURES = 50
_LONGEST_WORDS = 300
_FIELD = re.compile(r"^([\w-]+):(.*(?:\n[ \t].*)*)", re.MULTILINE)
_QUOTED_MESSAGE = re.compile(r"(?im)^(?:received|return-path|from|message-id|dkim-signature):")


class Failure(Struct, frozen=True):
    """`address` is None where our own provider says only that it did not send the message."""

    address: str | None
    words: str


def failures_in(message: Part, raw: bytes) -> list[Failure]:
    """The deliveries that a bounce gives up on. A warning of delay names none."""
    reports = [
        {name.lower(): value.strip() for name, value in _FIELD.findall(block)}
        for part in message.walk()
        if part.media_type.endswith("delivery-status")
        for block in re.split(r"\n\s*\n", part.text()[:_ENOUGH_OF_A_BOUNCE])
    ]
    reports = [fields for fields in reports if "action" in fields]
    if not reports:
        return _from_prose(message, raw)
    failed = [fields for fields in reports if fields["action"].lower().startswith("fail")]
    return [_from_fields(fields) for fields in failed[:_MOST_FAILURES]]


def _from_fields(fields: dict[str, str]) -> Failure:
    """One recipient's part of a delivery status notification (RFC 3464)."""
    recipient = fields.get("original-recipient") or fields.get("final-recipient", "")
    status, said = fields.get("status", ""), fields.get("diagnostic-code", "")
    said = said.partition(";")[2] or said
    if status.startswith("5.0.0") and STATUS.search(said):
        status = ""
    return Failure(only_address(recipient.rpartition(";")[2]), _one_line(f"{status} {said}"))


def _from_prose(message: Part, raw: bytes) -> list[Failure]:
    try:
        delayed, failed = all_failures(email.message_from_bytes(raw[:_ENOUGH_OF_A_BOUNCE]))
    except Exception:  # The detectors expect well-formed mail, and raise all sorts on the rest.
        delayed, failed = frozenset(), frozenset()
    names = [name.decode(errors="replace") if isinstance(name, bytes) else name for name in failed]
    if not names and not delayed:
        names = message.header("x-failed-recipients").split(",")
    addresses = sorted({address for name in names if (address := only_address(name or ""))})
    words = _explanation(message)
    if not addresses and not delayed and cause_of(words) == "our account":
        return [Failure(None, words)]
    return [Failure(address, words) for address in addresses[:_MOST_FAILURES]]


def _explanation(message: Part) -> str:
    """The lines that give a reason, or else all of them, from above the quoted message."""
    text = next((part.text() for part in message.walk() if part.media_type == "text/plain"), "")
    text = _QUOTED_MESSAGE.split(text[:_ENOUGH_OF_A_BOUNCE], maxsplit=1)[0]
    lines = text.splitlines()[:100]
    for number, line in enumerate(lines):
        if STATUS.search(line) or cause_of(line) != "unclear":
            return _one_line(" ".join(lines[number : number + 3]))
    return _one_line(text)


def _one_line(text: str) -> str:
    printable = "".join(c if c.isprintable() else " " for c in text[: 4 * _LONGEST_WORDS])
    return " ".join(printable.split())[:_LONGEST_WORDS]
