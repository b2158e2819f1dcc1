"""A message and its parts as the `email` package parses them, held to our limits."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.parser import BytesFeedParser, BytesHeaderParser
from email.policy import Compat32
from functools import cached_property
from itertools import count
from typing import Any, cast

import webencodings

from gm.mail.message.limits import MAX_BYTES, MAX_DEPTH, MAX_HEADER_BYTES, MAX_PARTS, OverLimit

_LONGEST_HEADER = 2000
_PIECE = 16 * 1024


def decode_mail(content: bytes, label: str | None = None) -> str:
    """Text from mail, without the NULs that databases refuse.

    With no label, or an unknown one, it is UTF-8. A byte-order mark outranks the label, and is all
    that can give the byte order which a bare "utf-16" leaves open.
    """
    known = label and label.isascii() and label.lower() != "utf-16" and webencodings.lookup(label)
    text: str = webencodings.decode(content, known or webencodings.UTF8)[0]
    return text.replace("\0", "")


def header_text(value: str) -> str:
    """A header as a person would read it: encoded words decoded, on one line."""
    value = value[:_LONGEST_HEADER]
    if "=?" in value:
        with suppress(MessageError, ValueError):
            value = "".join(
                decode_mail(piece, charset) if isinstance(piece, bytes) else value
                for piece, charset in decode_header(value.encode().decode("latin-1"))
            )
    return " ".join(value.split())


class _PlainHeaders(Compat32):
    """Gives each header as one line of text. The default policy raises on many that are sent."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        # The package takes quadratic time over the parameters of a content header.
        longest = _LONGEST_HEADER if name.lower().startswith("content-") else MAX_HEADER_BYTES
        value = value[:longest]
        if not value.isascii() or "\0" in value:
            value = decode_mail(value.encode("ascii", "surrogateescape"))
        return " ".join(value.split())


class Part(Message):
    """A message, or one part of it."""

    def __init__(self, policy: Any) -> None:
        super().__init__(policy)
        self.children: list[Part] = []
        self._depth = 0
        self._part_numbers: Iterator[int] = count(1)

    def attach(self, payload: Any) -> None:
        """Take a new part from the parser, and stop the parser if that passes a limit."""
        if self._depth >= MAX_DEPTH:
            raise OverLimit(f"has parts nested more than {MAX_DEPTH} deep")
        if next(self._part_numbers) > MAX_PARTS:
            raise OverLimit(f"has more than {MAX_PARTS} parts")
        payload._depth, payload._part_numbers = self._depth + 1, self._part_numbers
        self.children.append(payload)
        super().attach(payload)

    def get_content_type(self) -> str:
        """The type as the parser is told it: an enclosed mail stays one unread file."""
        declared = self.media_type
        return "application/octet-stream" if declared.startswith("message/") else declared

    def get_boundary(self, failobj: Any = None) -> Any:
        return self.parameter("boundary").rstrip() or failobj

    def header(self, name: str) -> str:
        return self.get(name, "")

    def parameter(self, name: str, header: str = "content-type") -> str:
        if name not in self.header(header).lower():
            return ""
        try:
            found = self.get_param(name, "", header)
        except (TypeError, ValueError):  # Raised for pieces of a parameter that are misnumbered.
            return ""
        if isinstance(found, tuple):
            return decode_mail(found[2].encode("latin-1", "replace"), found[0])
        return found

    @cached_property
    def subject(self) -> str:
        return header_text(self.header("subject"))

    @property
    def media_type(self) -> str:
        return super().get_content_type().partition(" ")[0]

    @cached_property
    def filename(self) -> str:
        name = self.parameter("filename", "content-disposition") or self.parameter("name")
        return header_text(name)[-100:]

    @property
    def is_attached(self) -> bool:
        return self.header("content-disposition").lower().startswith("attachment")

    @property
    def is_text(self) -> bool:
        """A multipart that has lost its boundary is read as it stands."""
        kind = self.media_type
        return kind in ("text/plain", "text/html") or kind.startswith("multipart/")

    @property
    def is_file(self) -> bool:
        return self.is_attached or bool(self.filename)

    def content(self) -> bytes:
        return cast(bytes, self.get_payload(decode=True) or b"")

    def text(self) -> str:
        return decode_mail(self.content(), self.parameter("charset"))


_POLICY = _PlainHeaders(message_factory=Part)


def read_message(raw: bytes, *, oversize: bool = False) -> Part:
    """The whole message. Raises OverLimit, as it does if `raw` was cut short for its size."""
    if oversize or len(raw) > MAX_BYTES:
        raise OverLimit(f"is larger than {MAX_BYTES // 2**20} MB")
    raw = raw.removeprefix(codecs.BOM_UTF8)
    parser = BytesFeedParser(policy=_POLICY)
    # Fed in pieces, so that what follows a passed limit is not even copied.
    for start in range(0, len(raw), _PIECE):
        parser.feed(raw[start : start + _PIECE])
    return cast(Part, parser.close())


def read_headers(raw: bytes) -> Part:
    """A message's headers, whatever its size, with the start of its body left unparsed."""
    start = raw[:MAX_HEADER_BYTES].removeprefix(codecs.BOM_UTF8)
    return cast(Part, BytesHeaderParser(policy=_POLICY).parsebytes(start))
