"""The parts of a message and their text, from any bytes.

The email package reads a body line by line, once for each level of nesting, and has no limits. So
parts are cut out here, where a limit stops the work at once, and it is asked only about headers.
"""

import binascii
import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import MessageError
from email.header import decode_header
from email.message import Message

from msgspec import Struct

from gm.league.charsets import decoded, storable

MAX_BYTES = 10 * 1024 * 1024
MAX_PARTS = 200
MAX_DEPTH = 20
MAX_HEADER_BYTES = 256 * 1024

_LONGEST_HEADER = 2000
_BLANK_LINE = re.compile(rb"\n\r?\n")
_FIELD = re.compile(rb"^([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_AFTER_BOUNDARY = re.compile(rb"(--)?[ \t]*+\r?(?=\n|\Z)")
_NOT_BASE64 = re.compile(rb"[^A-Za-z0-9+/]")
_HTML_CHARSET = re.compile(rb"<meta[^<>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)


class OverLimit(Exception):
    """A message is past a limit. The text completes "Your message ..."."""


def header_text(value: str) -> str:
    """A header as a person would read it: encoded words decoded, on one line."""
    value = value[:_LONGEST_HEADER]
    if "=?" in value:
        with suppress(MessageError, ValueError):
            pieces = decode_header(value.encode().decode("latin-1"))
            value = "".join(
                decoded(piece, charset) if isinstance(piece, bytes) else value
                for piece, charset in pieces
            )
    return " ".join(value.split())


def split_head(raw: bytes) -> tuple[bytes, bytes]:
    """The header block, with its last line break, and the body."""
    if raw.startswith((b"\n", b"\r\n")):
        return b"", raw.partition(b"\n")[2]
    blank = _BLANK_LINE.search(raw)
    return (raw[: blank.start() + 1], raw[blank.end() :]) if blank else (raw, b"")


class Part(Struct):
    """A message, or one part of it. Header names are in lower case."""

    headers: dict[str, list[str]]
    body: bytes
    children: list["Part"] = []

    @classmethod
    def of(cls, raw: bytes) -> "Part":
        head, body = split_head(raw.removeprefix(codecs.BOM_UTF8))
        headers: dict[str, list[str]] = {}
        for name, value in _FIELD.findall(head[:MAX_HEADER_BYTES]):
            text = value.decode() if value.isascii() else decoded(value)
            headers.setdefault(name.decode().lower(), []).append(" ".join(storable(text).split()))
        return cls(headers, body)

    def header(self, name: str) -> str:
        return self.headers.get(name, [""])[0]

    @property
    def subject(self) -> str:
        return header_text(self.header("subject"))

    @property
    def media_type(self) -> str:
        declared = self.header("content-type").partition(";")[0].partition(" ")[0].lower()
        return declared if "/" in declared else "text/plain"

    def parameter(self, name: str, header: str = "content-type") -> str:
        value = self.header(header)[:_LONGEST_HEADER]
        if name not in value.lower():
            return ""
        holder = Message()
        holder[header] = value
        try:
            found = holder.get_param(name, "", header)
        except (TypeError, ValueError):
            return ""
        if isinstance(found, tuple):
            return decoded(found[2].encode("latin-1", "replace"), found[0])
        return found

    @property
    def filename(self) -> str:
        name = self.parameter("filename", "content-disposition") or self.parameter("name")
        return header_text(name)[-100:]

    @property
    def is_attached(self) -> bool:
        return self.header("content-disposition").lower().startswith("attachment")

    def content(self) -> bytes:
        encoding = self.header("content-transfer-encoding").lower()
        if encoding.startswith("quoted-printable"):
            return binascii.a2b_qp(self.body)
        if not encoding.startswith("base64"):
            return self.body
        try:
            return binascii.a2b_base64(self.body)
        except binascii.Error:
            letters = _NOT_BASE64.sub(b"", self.body)
            return binascii.a2b_base64((letters[:-1] if len(letters) % 4 == 1 else letters) + b"==")

    def text(self) -> str:
        content, charset = self.content(), self.parameter("charset")
        if not charset and (meta := _HTML_CHARSET.search(content[:2000])):
            charset = meta[1].decode()
        return decoded(content, charset)

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()


def _sections(body: bytes, boundary: str) -> Iterator[bytes]:
    """The raw parts of a multipart. A missing last boundary loses nothing."""
    rule = b"\n--" + boundary.encode()
    body = b"\n" + body
    start, searched = None, 0
    while (at := body.find(rule, searched)) >= 0:
        searched = at + len(rule)
        if rest := _AFTER_BOUNDARY.match(body, searched):
            if start is not None:
                yield body[start:at].removesuffix(b"\r")
            if rest[1]:
                return
            start = rest.end() + 1
    if start is not None:
        yield body[start:]


def unfold(message: Part) -> Part:
    """Fills in the children of `message` at every level, or raises OverLimit."""
    waiting, count = [(message, 1)], 0
    while waiting:
        part, depth = waiting.pop()
        boundary = part.parameter("boundary")
        if not (boundary and part.media_type.startswith("multipart/")):
            continue
        if depth > MAX_DEPTH:
            raise OverLimit(f"has parts nested more than {MAX_DEPTH} deep")
        for section in _sections(part.body, boundary):
            count += 1
            if count > MAX_PARTS:
                raise OverLimit(f"has more than {MAX_PARTS} parts")
            part.children.append(Part.of(section))
        if part.children:
            part.body = b""
        waiting += [(child, depth + 1) for child in part.children]
    return message
