"""Mail that a server pipes in, and notes of what could not be stored, for which turns are held.

A note is a file, since it is the database that failed. It is named for the message's fingerprint
and dated by the first attempt, from which the message counts once the server pipes it again.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from gm.mail.message.fingerprint import fingerprint
from gm.mail.transport.errors import MailError
from gm.service.home import Home
from gm.service.inbound import fetch

PIPE = "The pipe"
_UNKNOWN = "unknown"
"""The note that deploy/postfix/ingest leaves when sparf-gm does not even start."""
_SERVERS_GIVE_UP = timedelta(days=7)


def _notes(folder: Path) -> Path:
    return folder / "mail" / "unstored"


def _first_attempt(note: Path) -> datetime:
    return datetime.fromtimestamp(note.stat().st_mtime, UTC)


def note_failure(folder: Path, raw: bytes, cause: str) -> None:
    """Tell the home's daemon that this message is waiting, if the disk allows even that."""
    with suppress(OSError):
        _notes(folder).mkdir(exist_ok=True)
        with (_notes(folder) / fingerprint(raw)).open("x", encoding="utf-8") as note:
            note.write(cause.partition("\n")[0])


def store_piped(home: Home, raw: bytes) -> None:
    note = _notes(home.folder) / fingerprint(raw)
    fetch.ingest(home, raw, "-", _first_attempt(note) if note.exists() else None)
    note.unlink(missing_ok=True)
    note.with_name(_UNKNOWN).unlink(missing_ok=True)


def pipe_trouble(home: Home) -> str | None:
    """In words, the mail that the pipe has yet to store. None if there is none."""
    causes = []
    for note in _notes(home.folder).glob("*"):
        with suppress(FileNotFoundError):
            if home.clock() - _first_attempt(note) < _SERVERS_GIVE_UP:
                causes.append(note.read_text(encoding="utf-8", errors="replace").strip())
    if not causes:
        return None
    return (
        f"{len(causes)} piped message(s) could not be stored ({max(causes)}). The pipe has none of "
        'the daemon\'s environment, such as PGPASSWORD. Mend it, and run "postqueue -f".'
    )


def store_all_mail(home: Home) -> None:
    """Read the mailbox to its end, as before any turn. Raises MailError if mail is out of reach."""
    fetch.fetch(home)
    if unstored := pipe_trouble(home):
        raise MailError(unstored)
