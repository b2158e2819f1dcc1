"""A raw message taken apart: who sent it, what it answers, and the text that can be read."""

import re
from collections.abc import Iterator

from msgspec import DecodeError, Struct, field, json

from gm.errors import Refusal
from gm.mail.message import attachments, auto_replies, verdicts
from gm.mail.message.addresses import MESSAGE_ID, only_address
from gm.mail.message.body.html_text import html_body
from gm.mail.message.body.plain_text import text_body
from gm.mail.message.body.rows import Body, Row
from gm.mail.message.bounce_reports import Failure, failures_in
from gm.mail.message.limits import OverLimit
from gm.mail.message.parts import Part, header_text, read_headers, read_message
from gm.text_files import file_text

_MOST_SECRETS = 50
# Tokens go out in lower case, so a capital after one starts a line that was run into it.
_TOKEN = re.compile(
    r"(?i:ORDERS)[\s:*\ufeff\u200b]{0,9}+([a-z0-9]{13,64}|[A-Za-z0-9]{13,64})", re.UNICODE
)
_GMAIL_REACTION = "text/vnd.google.email-reaction+json"
_OUTLOOK_REACTION = re.compile(r"(?:\[(?P<name>\w+)\])?[^:]{1,80} reacted to your message:")


class _Reaction(Struct):
    emoji: str


class TextFile(Struct):
    name: str
    body: Body


class Incoming(Struct):
    """A message that has come in.

    `references` start with In-Reply-To and run back in time. `tokens` run from the top down.
    """

    sender: str | None = None
    sender_name: str = ""
    subject: str = ""
    message_id: str | None = None
    references: list[str] = []
    kind: auto_replies.Kind = "person"
    dmarc: list[verdicts.DmarcResult] = []
    spam: bool = False
    failures: list[Failure] = []
    mentioned_ids: list[str] = []
    tokens: list[str] = []
    refusal: str | None = None
    unread: list[str] = []
    body: Body = field(default_factory=lambda: Body([]))
    files: list[TextFile] = []
    reaction: str | None = None
    """The emoji, or its name, if the message is only a tap on a reaction button."""


def parse(raw: bytes, *, oversize: bool = False) -> Incoming:
    """Take any bytes apart as mail. What cannot be read is described in `refusal` and `unread`."""
    try:
        message = read_message(raw, oversize=oversize)
        mail = _envelope(message)
        if mail.kind != "bounce":
            _read_parts(message, mail)
    except OverLimit as limit:
        message = read_headers(raw)
        mail = _envelope(message)
        mail.refusal = (
            f"Your message {limit}, so none of it was read. "
            "Send your orders again in a short message with no attachments."
        )
    if mail.kind == "bounce" or auto_replies.is_postmaster(mail.sender):
        mail.failures = failures_in(message, raw)
        mail.mentioned_ids = auto_replies.mentioned_ids(message)
    return mail


def _envelope(message: Part) -> Incoming:
    senders = {only_address(text) for text in message.get_all("from", [])}
    sender = senders.pop() if len(senders) == 1 else None
    references = _ids(message.header("in-reply-to")) + _ids(message.header("references"))[::-1]
    return Incoming(
        sender=sender,
        sender_name=header_text(message.header("from")).rpartition("<")[0].strip(' "'),
        subject=message.subject,
        message_id=next(iter(_ids(message.header("message-id"))), None),
        references=list(dict.fromkeys(references))[:_MOST_SECRETS],
        kind=auto_replies.classify(message, sender),
        dmarc=verdicts.dmarc_results(message),
        spam=verdicts.is_flagged_as_spam(message),
    )


def _ids(header: str) -> list[str]:
    """The Message-IDs in a header, even if folded in the middle, encoded or without brackets."""
    text = header_text(header) if header.startswith("=?") else header
    if "<" not in text:
        text = "".join(f"<{word}>" for word in text.split() if "@" in word)
    return MESSAGE_ID.findall(text.replace(" ", ""))


def _in_body(part: Part) -> bool:
    return part.is_text and not part.is_file


def _body_of(part: Part) -> Body:
    """A part's rows. An attachment with no charset is the sender's file, as an editor saved it."""
    if part.filename and not part.parameter("charset"):
        text = file_text(part.content(), f'The attachment "{part.filename}"')
    else:
        text = part.text()
    if part.media_type == "text/html":
        return html_body(text)
    return text_body(
        text,
        flowed=part.parameter("format").lower() == "flowed",
        delete_space=part.parameter("delsp").lower() == "yes",
    )


def _visible_bodies(part: Part) -> Iterator[Body]:
    """The text that a reader would be shown. Of alternatives, HTML keeps lines best."""
    if part.media_type == "multipart/alternative" and part.children:
        for child in sorted(part.children, key=lambda child: not _has_html(child)):
            if bodies := list(_visible_bodies(child)):
                yield from bodies
                return
    elif part.children:
        for child in part.children:
            yield from _visible_bodies(child)
    elif _in_body(part) and ((body := _body_of(part)).rows or body.hides_text):
        yield body


def _has_html(part: Part) -> bool:
    return any(inner.media_type == "text/html" for inner in part.walk())


def _join_bodies(bodies: list[Body]) -> Body:
    rows: list[Row] = []
    for body in bodies:
        if rows:
            for row in body.rows:
                row.number += rows[-1].number + 1
        rows += body.rows
    return Body(rows, all(body.hard_wrapped for body in bodies))


def _read_parts(message: Part, mail: Incoming) -> None:
    mail.body = _join_bodies(list(_visible_bodies(message)))
    mail.reaction = _reaction(message, mail.body)
    forwarded = []
    for part in message.walk():
        if part.children or _in_body(part) or attachments.is_our_data(part):
            continue
        if attachments.is_text_file(part):
            _read_file(part, mail)
        elif not attachments.is_decoration(part, has_text=bool(mail.body.rows)):
            mail.unread.append(attachments.why_unread(part))
            if part.media_type == "message/rfc822":
                forwarded.append(part.text())
    texts = [
        "\n".join(row.text for row in body.rows)
        for body in (mail.body, *(file.body for file in mail.files))
    ]
    mail.tokens = tokens_in("\n".join([*texts, *forwarded, mail.subject]))
    mail.unread = list(dict.fromkeys(mail.unread))
    if mail.unread and not any(texts):
        mail.refusal = f"Your message has no text that can be read. {mail.unread[0]}"


def _reaction(message: Part, body: Body) -> str | None:
    """Gmail sends a reaction as a part of its own. Outlook's is known only by its first line."""
    for part in message.walk():
        if part.media_type == _GMAIL_REACTION:
            try:
                return json.decode(part.content(), type=_Reaction).emoji
            except (DecodeError, UnicodeError):
                return None
    first = " ".join(row.text for row in body.rows[:2])[:200]
    found = _OUTLOOK_REACTION.match(first.strip())
    return (found["name"] or "") if found else None


def _read_file(part: Part, mail: Incoming) -> None:
    try:
        rows = _body_of(part).rows
    except Refusal as refusal:
        mail.unread.append(f"{refusal} It was not read.")
        return
    if rows:
        mail.files.append(TextFile(part.filename, Body(rows)))
    elif complaint := attachments.why_empty(part):
        mail.unread.append(complaint)


def tokens_in(text: str) -> list[str]:
    """The form tokens in a text, from the top down.

    Without a digit or the capitals of ORDERS, a long word is prose: "orders automatically".
    """
    found = (
        match[1].lower()
        for match in _TOKEN.finditer(text)
        if match[0].startswith("ORDERS") or not match[1].isalpha()
    )
    return list(dict.fromkeys(found))[:_MOST_SECRETS]
