"""Addresses and Message-IDs, read strictly: who sent a mail decides whose club it may steer."""

import re

from gm.errors import Refusal

_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})*")
_QUOTED_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|\([^()]*\)')
_NAMED = re.compile(r"([^<>]*)<([^<>]*)>")
_LONGEST_ADDRESS = 254
_LONGEST_WITH_NAME = 1000

GMAIL_DOMAINS = ("gmail.com", "googlemail.com")
MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")


def _bare(text: str) -> str | None:
    local, _, domain = text.strip().rpartition("@")
    if not local.isascii():
        return None
    try:
        address = f"{local}@{domain.encode('idna').decode()}".lower()
    except UnicodeError:
        return None
    return address if len(address) <= _LONGEST_ADDRESS and _ADDRESS.fullmatch(address) else None


def only_address(text: str) -> str | None:
    """The one address in `text`. None if it has none, or could be read as two."""
    if len(text) > _LONGEST_WITH_NAME:
        return None
    text = _QUOTED_OR_COMMENT.sub(" ", text).strip()
    named = _NAMED.fullmatch(text)
    if not named:
        return _bare(text)
    address = _bare(named[2])
    return address if "@" not in named[1] or _bare(named[1]) == address else None


def normal_address(text: str) -> str:
    """The bare address in lower case, from `pat@example.org` or `Pat <pat@example.org>`."""
    address = only_address(text.strip().removeprefix("mailto:"))
    if address is None:
        raise Refusal(f"{text[:100]!r} is not one email address. Write it like pat@example.org.")
    return address


def mailbox_of(address: str) -> str:
    """One spelling for every address of a mailbox. Only Gmail is known to ignore dots and tags."""
    local, _, domain = address.rpartition("@")
    if domain not in GMAIL_DOMAINS:
        return address
    return f"{local.partition('+')[0].replace('.', '')}@gmail.com"
