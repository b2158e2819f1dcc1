"""Turns the bytes of a file that a person saved into text: CSV, TOML, orders and templates."""

import math

import charset_normalizer
from charset_normalizer.utils import iana_name
from msgspec import Struct

from gm.errors import Refusal

USUAL_ENCODING = "windows-1252"
_UNICODE = ("utf_8", "utf_16", "utf_32")


class FileText(Struct, frozen=True):
    text: str
    is_unicode: bool


def decode_file(content: bytes, encoding: str | None = None) -> FileText | None:
    """The text of a file in Unicode, or else in `encoding` or Windows-1252. None if it is neither.

    The choice is kept that narrow, because a few names are too little to guess from. For the same
    reason no reading is rejected for looking odd, and one in Unicode wins.
    """
    readings = charset_normalizer.from_bytes(
        content,
        cp_isolation=[*_UNICODE, encoding or USUAL_ENCODING],
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    best = min(readings, key=lambda reading: reading.encoding not in _UNICODE, default=None)
    if best is None:
        return None
    # Databases refuse NULs, and DOS ends a file with Control-Z.
    return FileText(str(best).replace("\0", "").rstrip("\x1a"), best.encoding in _UNICODE)


def file_text(content: bytes, name: str) -> str:
    """The text of a file that has no setting for its encoding. `name` is for the refusal."""
    decoded = decode_file(content)
    if decoded is None:
        raise Refusal(f"{name} is not saved as UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return decoded.text


def check_encoding(encoding: str) -> None:
    try:
        "".encode(iana_name(encoding))
    except (ValueError, LookupError):
        raise Refusal(
            f'encoding = "{encoding}" is not a known encoding. Try one like "windows-1250" '
            '(Central Europe), "windows-1254" (Turkey) or "macintosh", or save the CSV as UTF-8.'
        ) from None
