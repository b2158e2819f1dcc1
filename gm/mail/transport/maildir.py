"""Folders that stand in for mail servers: one to read mail from, and one to write it to."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from gm.mail.message.limits import MAX_BYTES, MAX_HEADER_BYTES
from gm.mail.transport.arrival import Arrival, headers_only
from gm.mail.transport.errors import MailError


@contextmanager
def _using(path: Path) -> Iterator[None]:
    """Makes the Maildir if need be, and turns the disk's errors inside the block into MailError."""
    try:
        for folder in ("tmp", "new", "cur"):
            (path / folder).mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise MailError(
            f"The Maildir {path} cannot be used ({error}). "
            "Check its permissions and the space left on the disk."
        ) from None


class MaildirInbox:
    """Stands in for IMAP. What is in new/ is still to be taken, so the cursor is not needed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.name = f"maildir:{path.name}"

    @contextmanager
    def staying_connected(self) -> Iterator[None]:
        """There is no connection to keep."""
        yield

    def has_news(self) -> bool:
        return False

    def check(self) -> None:
        with _using(self._path):
            self._waiting()

    def fetch(self, cursor: str | None) -> Iterator[tuple[Arrival, str]]:
        """Each waiting message, oldest first. It moves to cur/ once the caller wants the next."""
        with _using(self._path):
            for nanoseconds, name in self._waiting():
                file = self._path / "new" / name
                with suppress(FileNotFoundError):  # Another reader took it.
                    arrival = _read(file, nanoseconds)
                    yield arrival, arrival.key
                    file.rename(self._path / "cur" / f"{name.partition(':')[0]}:2,S")

    def _waiting(self) -> list[tuple[int, str]]:
        found = []
        with os.scandir(self._path / "new") as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    if entry.is_file() and not entry.name.startswith("."):
                        found.append((entry.stat().st_mtime_ns, entry.name))
        return sorted(found)


def _read(file: Path, nanoseconds: int) -> Arrival:
    with file.open("rb") as stream:
        oversize = os.fstat(stream.fileno()).st_size > MAX_BYTES
        raw = headers_only(stream.read(MAX_HEADER_BYTES)) if oversize else stream.read()
    # The time is part of the key because a person may drop in orders.eml week after week.
    key = f"{os.fsencode(file.name).decode(errors='replace')}/{nanoseconds}"
    return Arrival(key, raw, datetime.fromtimestamp(nanoseconds / 1e9, UTC), oversize)


class MaildirSender:
    """Stands in for SMTP: each message becomes a file in new/, whole or not at all."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """Nothing is held open."""

    def connect(self) -> None:
        """There is no server to reach."""

    def check(self) -> None:
        with _using(self._path):
            probe = self._path / "tmp" / secrets.token_hex(8)
            probe.write_bytes(b"\n")
            probe.unlink()

    def send(self, sender: str, recipient: str, raw: bytes) -> None:
        now = time.time_ns()
        name = f"{now // 10**9}.N{now % 10**9:09}R{secrets.token_hex(4)}.gm"
        draft = self._path / "tmp" / name
        with _using(self._path):
            try:
                with draft.open("wb") as file:
                    file.write(raw)
                    file.flush()
                    os.fsync(file.fileno())
                # The disk's own clock is too coarse to keep quick messages in order.
                os.utime(draft, ns=(now, now))
                draft.rename(self._path / "new" / name)
            finally:
                draft.unlink(missing_ok=True)
