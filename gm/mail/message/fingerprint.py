"""The fingerprint by which a message that arrives twice is answered once.

Fingerprints are stored, so this is a stored format: change it, and old mail is answered again.
That is why it works on the raw bytes, and owes nothing to how a library parses or decodes them.
"""

import codecs
import hashlib
import re

from gm.mail.message.limits import MAX_HEADER_BYTES

_IDENTITY = (b"message-id", b"date", b"from", b"in-reply-to", b"subject")
_BLANK_LINE = re.compile(rb"(?:\A|(?<=\n))\r?\n")
_FIELD = re.compile(rb"^([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
# A byte that is not UTF-8 counts as its letter in Windows-1252, and a NUL as nothing.
_STRAY_BYTES = {0: ""} | {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)
}


def fingerprint(raw: bytes) -> str:
    """The same for one message however it travelled: servers add headers, and change line ends."""
    head, *body = _BLANK_LINE.split(raw.removeprefix(codecs.BOM_UTF8), maxsplit=1)
    fields = [(name.lower(), value) for name, value in _FIELD.findall(head[:MAX_HEADER_BYTES])]
    first, last = dict(reversed(fields)), dict(fields)
    identity = [_as_text(first.get(name, b"")) for name in _IDENTITY]
    if not any(identity[:2]) and b"received" in last:
        # With neither ID nor Date, only the first server's stamp tells one sending from the next.
        identity.append(_as_text(last[b"received"]))
    digest = hashlib.sha256("\n".join([*identity, ""]).encode())
    digest.update(b"".join(body).replace(b"\r", b"").rstrip())
    return digest.hexdigest()


def _as_text(value: bytes) -> str:
    return " ".join(value.decode("utf-8-sig", "surrogateescape").translate(_STRAY_BYTES).split())
