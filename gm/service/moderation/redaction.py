"""Finding one person's address in text and in mail, in any spelling, and writing over it."""

import html
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.header import decode_header
from email.message import Message
from urllib.parse import unquote

from gm.mail.message.addresses import GMAIL_DOMAINS, mailbox_of

FORGOTTEN = "[forgotten]"

# Not the tail of a longer address, though it may follow an escape of JSON's or of a link's.
_START = r"(?:(?<!\w)(?<!\w[.+'-])|(?<=\\[nrt])|(?<=%[0-9a-f]{2}))"
_AT = r"(?:@|%40|=|&#64;|&#x40;|&commat;)"
_END = r"(?!\w|[.-]\w)"
_WORD = re.compile(r"\S+")


class Redactor:
    """Knows an address in any case, with Gmail's dots and tags, and as links escape it."""

    def __init__(self, address: str) -> None:
        local, _, domain = mailbox_of(address).rpartition("@")
        if domain in GMAIL_DOMAINS:
            self._domains = set(GMAIL_DOMAINS)
            name = r"\.*".join(map(re.escape, local)) + r"\.*(?:\+[\w.+=%-]{0,64})?"
        else:
            self._domains = {domain, domain.encode().decode("idna")}
            name = re.escape(local)
        domains = "|".join(map(re.escape, self._domains))
        self._pattern = re.compile(f'{_START}{name}"?{_AT}(?:{domains}){_END}', re.IGNORECASE)

    def text(self, text: str) -> str:
        lowered = text.lower()
        if not any(domain in lowered for domain in self._domains):
            return text
        return self._pattern.sub(_written_over, text)

    def finds(self, text: str | None) -> bool:
        return text is not None and self.text(text) != text

    def _escaped_too(self, text: str) -> str:
        """Also drop each word that gives the address once its link or HTML escapes are undone."""
        text = self.text(text)
        if not self.finds(unquote(html.unescape(text))):
            return text
        return _WORD.sub(
            lambda word: FORGOTTEN if self.finds(unquote(html.unescape(word[0]))) else word[0], text
        )

    def finds_in_mail(self, raw: bytes) -> bool:
        return any(self._escaped_too(text) != text for text in _readings(raw))

    def mail(self, raw: bytes) -> bytes | None:
        """The message without the address in its headers and text. None if that is not enough."""
        message = message_from_bytes(raw, policy=policy.default)
        try:
            for part in message.walk():
                self._headers(part)
                self._body(part)
            rewritten = message.as_bytes(policy=policy.SMTP)
        except Exception:  # Anyone's mail is stored, and the library fails on it in many ways.
            return None
        return None if self.finds_in_mail(rewritten) else rewritten

    def _headers(self, part: Message) -> None:
        for name in {name for name, value in part.items() if self.finds(str(value))}:
            values = [str(value) for value in part.get_all(name, [])]
            del part[name]
            for value in values:
                part[name] = self.text(value)

    def _body(self, part: Message) -> None:
        """An attachment that is not text cannot be edited, so one that has it is emptied."""
        text = _decoded(part)
        if (redacted := self._escaped_too(text)) != text:
            del part["Content-Transfer-Encoding"]
            part.set_payload(redacted if part.get_content_maintype() == "text" else "", "utf-8")


def _written_over(found: re.Match[str]) -> str:
    return f'{FORGOTTEN}"' if '"' in found[0] else FORGOTTEN


def _as_text(content: bytes | str, charset: str | None) -> str:
    if isinstance(content, str):
        return content
    try:
        return content.decode(charset or "utf-8", "replace")
    except (LookupError, ValueError):
        return content.decode("utf-8", "replace")


def _decoded(part: Message) -> str:
    content = part.get_payload(decode=True)
    return _as_text(content, part.get_content_charset()) if isinstance(content, bytes) else ""


def _readings(raw: bytes) -> Iterator[str]:
    """A message as it is stored, and each header and part of it with its encoding undone."""
    yield raw.decode("utf-8", "replace")
    try:
        for part in message_from_bytes(raw).walk():
            yield _decoded(part)
            for value in part.values():
                yield "".join(_as_text(*piece) for piece in decode_header(value))
    except Exception:  # Too malformed to decode, so its stored bytes are all that it shows.
        return
