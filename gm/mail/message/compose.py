"""Outgoing mail as bytes.

The parts are laid out here because the email package encodes bodies in pure Python, many times
slower, and refolds long Message-IDs into something that no client can thread.
"""

import base64
import binascii
import re
import secrets
from collections.abc import Sequence
from datetime import datetime
from email.header import Header
from email.utils import format_datetime
from urllib.parse import quote

from gm.errors import Refusal
from gm.mail.message.addresses import MESSAGE_ID, normal_address

_LONGEST_SUBJECT = 250
_MOST_REFERENCES = 20
_SHORT_PLAIN_LINES = re.compile(rb"(?:[\t -~]{0,900}+\n)*+")
_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+", re.ASCII)
_PLAIN_NAME = re.compile(r"[\w .+-]+", re.ASCII)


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
) -> bytes:
    """A 7-bit message, marked as a robot's so that other robots leave it unanswered (RFC 3834).

    `attachments` are (file name, media type, content). `references` run from oldest to newest, and
    `in_reply_to` is put last among them. IDs that are not well formed are left out.
    """
    if not MESSAGE_ID.fullmatch(message_id):
        raise Refusal(f"{message_id!r} is not a Message-ID. Make one with new_message_id.")
    headers = [
        f"From: {_display_name(sender_name)}<{normal_address(sender)}>",
        f"To: {normal_address(recipient)}",
        f"Subject: {_header_text(_one_line(subject, _LONGEST_SUBJECT))}",
        f"Date: {format_datetime(date)}",
        f"Message-ID: {message_id}",
        *_thread(in_reply_to, references),
        f"Auto-Submitted: {'auto-replied' if is_reply else 'auto-generated'}",
        "X-Auto-Response-Suppress: OOF, AutoReply",
    ]
    if unsubscribe:
        headers.append(f"List-Unsubscribe: <{quote(unsubscribe, safe=':/?@&=%+,')}>")
    body = _text_part("plain", text)
    if html is not None:
        body = _multipart("alternative", [body, _text_part("html", html)])
    if attachments:
        body = _multipart("mixed", [body, *(_attachment(*file) for file in attachments)])
    return "\n".join([*headers, "MIME-Version: 1.0", ""]).encode("ascii") + body


def _one_line(text: str, longest: int) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text[:longest]).split())


def _is_literal(text: str) -> bool:
    """Text that looks encoded is encoded again, or a reader would decode it to something else."""
    return text.isascii() and "=?" not in text


def _header_text(text: str) -> str:
    return text if _is_literal(text) else Header(text, "utf-8", header_name="Subject").encode()


def _display_name(name: str) -> str:
    name = _one_line(name, 80)
    if not _is_literal(name):
        return f"{_header_text(name)}\n "
    escaped = name.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}" ' if name else ""


def _thread(in_reply_to: str | None, references: Sequence[str]) -> list[str]:
    headers = []
    chain = [id_ for id_ in references if id_ != in_reply_to and MESSAGE_ID.fullmatch(id_)]
    if in_reply_to and MESSAGE_ID.fullmatch(in_reply_to):
        headers.append(f"In-Reply-To: {in_reply_to}")
        chain.append(in_reply_to)
    del chain[1 : 1 - _MOST_REFERENCES]
    if chain:
        headers.append("References: " + "\n ".join(chain))
    return headers


def _text_part(subtype: str, text: str) -> bytes:
    content = text.encode(errors="replace").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not content.endswith(b"\n"):
        content += b"\n"
    encoding = "7bit"
    if not _SHORT_PLAIN_LINES.fullmatch(content):
        encoding, content = "quoted-printable", binascii.b2a_qp(content)
    head = f'Content-Type: text/{subtype}; charset="utf-8"\nContent-Transfer-Encoding: {encoding}'
    return f"{head}\n\n".encode() + content


def _attachment(filename: str, media_type: str, content: bytes) -> bytes:
    media_type = media_type.partition(";")[0].strip()
    if not _MEDIA_TYPE.fullmatch(media_type):
        media_type = "application/octet-stream"
    charset = '; charset="utf-8"' if media_type.startswith("text/") else ""
    name = _one_line(filename, 70)
    label = f'="{name}"' if _PLAIN_NAME.fullmatch(name) else f"*=utf-8''{quote(name, safe='')}"
    head = (
        f"Content-Type: {media_type}{charset}\nContent-Transfer-Encoding: base64\n"
        f"Content-Disposition: attachment; filename{label}\n\n"
    )
    return head.encode() + base64.encodebytes(content)


def _multipart(subtype: str, parts: list[bytes]) -> bytes:
    boundary = f"=_{secrets.token_hex(12)}"
    head = f'Content-Type: multipart/{subtype};\n boundary="{boundary}"\n'.encode()
    rule = f"\n--{boundary}".encode()
    return head + b"".join(rule + b"\n" + part for part in parts) + rule + b"--\n"
