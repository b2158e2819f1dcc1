"""Tells people from programs (RFC 3834). A bounce quotes our form, so this comes before reading."""

import re
from typing import Literal

from gm.mail.message.addresses import MESSAGE_ID
from gm.mail.message.parts import Part

Kind = Literal["person", "bounce", "automatic", "list"]

_ENOUGH_OF_A_BOUNCE = 64 * 1024
_DAEMON = re.compile(r"\bmail(?:er)?-?daemon\b")
_POSTMASTER = re.compile(r"(?:^|<)post[-_.]?master(?:[@>+]|$)")
_NOBODY_READS = re.compile(r"(?:no[-_.]?reply|do[-_.]?not[-_.]?reply)\b")
_LIST_ROBOT = re.compile(r"owner-|(?:listserv|majordomo)@|[^@]*-(?:request|bounces)@")
_LIST_HEADERS = ("list-id", "list-post", "list-unsubscribe", "mailing-list", "x-mailing-list")
_AUTOMATIC_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-auto-reply")
_AUTOMATIC_SUBJECT = re.compile(
    r"(?:auto(?:matic)?[ -]?(?:reply|response)|out of (?:the )?office(?: auto ?reply)?"
    r"|automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática"
    r"|risposta automatica|resposta automática|automatisch antwoord|autosvar|自動応答) ?:"
)


def _word(message: Part, header: str) -> str:
    return re.split(r"[ ;(]", message.header(header).lower(), maxsplit=1)[0]


def _is_bounce(message: Part) -> bool:
    if message.media_type == "multipart/report":
        return "notification" not in message.parameter("report-type").lower()
    sender = message.header("from").lower()
    # A postmaster whose mail has a return address wrote it himself.
    by_postmaster = _POSTMASTER.search(sender) and "@" not in message.header("return-path")
    by_daemon = _DAEMON.search(f"{sender} {message.header('return-path').lower()}")
    return "x-failed-recipients" in message or bool(by_daemon or by_postmaster)


def _is_automatic(message: Part, sender: str) -> bool:
    return bool(
        _word(message, "auto-submitted") not in ("", "no")
        or message.media_type == "multipart/report"
        or _word(message, "precedence") in ("auto_reply", "junk")
        or _word(message, "x-apple-action") == "vacation"
        or any(name in message for name in _AUTOMATIC_HEADERS)
        or _AUTOMATIC_SUBJECT.match(message.subject.lower())
        or _NOBODY_READS.match(sender)
    )


def classify(message: Part, sender: str | None) -> Kind:
    if _is_bounce(message):
        return "bounce"
    if _is_automatic(message, sender or ""):
        return "automatic"
    if message.header("return-path").replace(" ", "") == "<>":
        return "bounce"
    if (
        any(name in message for name in _LIST_HEADERS)
        or _word(message, "precedence") in ("list", "bulk")
        or _LIST_ROBOT.match(sender or "")
    ):
        return "list"
    return "person"


def is_postmaster(address: str | None) -> bool:
    return bool(_POSTMASTER.match(address or ""))


def mentioned_ids(message: Part) -> list[str]:
    """The Message-IDs that a bounce quotes, or names as the mail that it answers."""
    found = MESSAGE_ID.findall(f"{message.header('in-reply-to')} {message.header('references')}")
    for part in message.walk():
        text = part.content()[:_ENOUGH_OF_A_BOUNCE].decode("latin-1")
        found += re.findall(rf"(?i)message-id:\s*+({MESSAGE_ID.pattern})", text)
    return list(dict.fromkeys(found))[:50]
