"""Composes outgoing mail."""

import base64
import quopri
import re
import secrets
from collections.abc import Sequence
from datetime import datetime
from email.generator import BytesGenerator
from email.header import Header
from email.message import Message
from email.policy import Compat32
from email.utils import format_datetime, formataddr
from io import BytesIO
from urllib.parse import quote

from gm.errors import Refusal
from gm.mail.message.addresses import MESSAGE_ID, normal_address

_LONGEST_SUBJECT = 250
_MOST_REFERENCES = 20
_SHORT_PLAIN_LINES = re.compile(rb"(?:[\t -~]{0,900}+\n)*+")
_FILES_OF_LINES = ("text/plain", "application/json")
"""These mean the same whichever line ending they arrive with."""
_MEDIA_TYPE = re.compile(r"([\w.+-]+)/([\w.+-]+)\s*(?:;.*)?", re.ASCII)


class _HeadersAsGiven(Compat32):
    """Writes each header as it was set.

    The package would encode a long Message-ID, which no client could then thread, and would decode
    a subject that only looks encoded.
    """

    def fold_binary(self, name: str, value: str) -> bytes:
        return f"{name}: {value}\n".encode("ascii")


class _BodiesAsGiven(BytesGenerator):
    """Writes each body whole. The package would go through it to end its lines as they are."""

    def _write_lines(self, lines: str) -> None:
        self.write(lines)


_POLICY = _HeadersAsGiven()


def new_message_id(domain: str) -> str:
    """An ID that cannot be guessed, so a reply that names it shows that its sender got the mail."""
    return f"<{secrets.token_hex(16)}@{re.sub(r'[^A-Za-z0-9.-]', '', domain) or 'localhost'}>"


def compose(
    *,
    sender: str,
    sender_name: str,
    recipient: str,
    subject: str,
    message_id: str,
    date: datetime,
    text: str,
    html: str | None = None,
    attachments: Sequence[tuple[str, str, bytes]] = (),
    in_reply_to: str | None = None,
    references: Sequence[str] = (),
    is_reply: bool = False,
    unsubscribe: str | None = None,
    list_name: str | None = None,
) -> bytes:
    """A 7-bit message, marked as a robot's so that other robots leave it unanswered (RFC 3834).

    `attachments` are (file name, media type, content). `references` run from oldest to newest, and
    `in_reply_to` is put last among them. IDs that are not well formed are left out. The message's
    own ID goes there too, so that a reply names it even if a provider replaces the Message-ID.
    """
    if not MESSAGE_ID.fullmatch(message_id):
        raise Refusal(f"{message_id!r} is not a Message-ID. Make one with new_message_id.")
    headers = {
        "From": _named_address(_one_line(sender_name, 80), normal_address(sender)),
        "To": normal_address(recipient),
        "Subject": _header_text(_one_line(subject, _LONGEST_SUBJECT)),
        "Date": format_datetime(date),
        "Message-ID": message_id,
        **_thread(in_reply_to, [*references, message_id]),
        "Auto-Submitted": "auto-replied" if is_reply else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
    }
    if list_name:
        headers["List-Id"] = f"<{list_name}.{normal_address(sender).partition('@')[2]}>"
    if unsubscribe:
        headers["List-Unsubscribe"] = f"<{quote(unsubscribe, safe=':/?@&=%+,')}>"
    message = _text_part("plain", text)
    if html is not None:
        message = _multipart("alternative", [message, _text_part("html", html)])
    if attachments:
        message = _multipart("mixed", [message, *(_file_part(*file) for file in attachments)])
    for name, value in headers.items():
        message[name] = value
    message["MIME-Version"] = "1.0"
    raw = BytesIO()
    _BodiesAsGiven(raw, mangle_from_=False).flatten(message)
    return raw.getvalue()


def _one_line(text: str, longest: int) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text[:longest]).split())


def _is_literal(text: str) -> bool:
    """Whether text can stand in a header as it is. Text that only looks encoded cannot."""
    return text.isascii() and "=?" not in text


def _header_text(text: str) -> str:
    return text if _is_literal(text) else Header(text, "utf-8", header_name="Subject").encode()


def _named_address(name: str, address: str) -> str:
    if _is_literal(name):
        return formataddr((name, address))
    return f"{_header_text(name)}\n <{address}>"


def _thread(in_reply_to: str | None, references: Sequence[str]) -> dict[str, str]:
    """The headers that keep a reply in its thread. A long chain keeps its first and newest IDs."""
    headers = {}
    chain = [id_ for id_ in references if id_ != in_reply_to and MESSAGE_ID.fullmatch(id_)]
    if in_reply_to and MESSAGE_ID.fullmatch(in_reply_to):
        headers["In-Reply-To"] = in_reply_to
        chain.append(in_reply_to)
    del chain[1 : 1 - _MOST_REFERENCES]
    if chain:
        headers["References"] = "\n ".join(chain)
    return headers


def _text_part(subtype: str, text: str) -> Message:
    part = Message(_POLICY)
    part.add_header("Content-Type", f"text/{subtype}", charset="utf-8")
    _set_text(part, b"\n".join(text.encode(errors="replace").splitlines()) + b"\n")
    return part


def _file_part(filename: str, media_type: str, content: bytes) -> Message:
    given = _MEDIA_TYPE.fullmatch(media_type)
    maintype, subtype = given.groups() if given else ("application", "octet-stream")
    part = Message(_POLICY)
    part["Content-Type"] = f"{maintype}/{subtype}"
    if maintype == "text":
        part.set_param("charset", "utf-8")
    filename = _one_line(filename, 70).replace("=?", "=_")
    part.add_header("Content-Disposition", "attachment", filename=filename)
    if f"{maintype}/{subtype}" in _FILES_OF_LINES:
        _set_text(part, content)
    else:
        part["Content-Transfer-Encoding"] = "base64"
        part.set_payload(base64.encodebytes(content).decode("ascii"))
    return part


def _set_text(part: Message, content: bytes) -> None:
    """In an encoding that leaves the stored mail readable and compressible. Base64 is neither."""
    if _SHORT_PLAIN_LINES.fullmatch(content):
        part["Content-Transfer-Encoding"] = "7bit"
    else:
        part["Content-Transfer-Encoding"] = "quoted-printable"
        content = quopri.encodestring(content)
    part.set_payload(content.decode("ascii"))


def _multipart(subtype: str, parts: list[Message]) -> Message:
    """Its boundary cannot be guessed, so the parts need not be searched for it."""
    whole = Message(_POLICY)
    whole.add_header("Content-Type", f"multipart/{subtype}", boundary=f"=_{secrets.token_hex(12)}")
    for part in parts:
        whole.attach(part)
    return whole
