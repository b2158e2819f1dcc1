"""What an inbox hands over."""

import re
from datetime import datetime

from msgspec import Struct

from gm.mail.message.limits import MAX_HEADER_BYTES


class Arrival(Struct, frozen=True):
    """A message as the server got it. If it is `oversize`, `raw` holds only its headers."""

    key: str
    raw: bytes
    arrived: datetime
    oversize: bool = False


def headers_only(raw: bytes) -> bytes:
    """All that is kept of a message that is too large."""
    return re.split(rb"(?<=\n)\r?\n", raw[:MAX_HEADER_BYTES], maxsplit=1)[0] + b"\n"
