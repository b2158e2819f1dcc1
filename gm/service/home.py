"""A home: one folder's configuration, database, templates and mail servers."""

import mailbox
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy.orm import Session

from gm.errors import Refusal
from gm.reports.emails import MailRenderer
from gm.service.command_registry import member_commands
from gm.service.config import home_file
from gm.service.revision import note_change
from gm.store import copying, queries, schema
from gm.store.database import Database

if TYPE_CHECKING:
    from gm.mail.transport.imap import ImapInbox
    from gm.mail.transport.maildir import MaildirInbox, MaildirSender
    from gm.mail.transport.smtp import SmtpSender

DATABASE_FILE = "gm.sqlite"

T = TypeVar("T")

Progress = Callable[[int, int], None]
"""Told how much of a long job is done, and out of how much."""


def wall_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Transaction:
    home: "Home"
    db: Session
    now: datetime


def database_of(folder: Path, config: home_file.Config) -> Database:
    return Database.at(config.database or f"sqlite:///{DATABASE_FILE}", folder)


class Home:
    def __init__(self, folder: Path, clock: Callable[[], datetime] = wall_clock) -> None:
        self.folder = folder.resolve()
        self.clock = clock
        self.config = home_file.read_config(self.folder)
        self.database = database_of(self.folder, self.config)
        self._memory: dict[type, Any] = {}
        self.backup_before_upgrade: Path | None = None
        """Set if this opening of the home upgraded its database."""
        self._upgrade()

    def _upgrade(self) -> None:
        """Make or migrate the tables. Any that exist are backed up first."""
        head = schema.known_revisions()[-1]
        file = self.database.file
        if file and not file.parent.is_dir():
            raise Refusal(
                f"There is no folder {file.parent} for the database. Mount it, or check gm.toml."
            )
        unwritten = file is not None and (not file.exists() or self.database.is_emptied())
        if not unwritten and schema.revision_of(self.database) == head:
            return
        with self.database.claim("migration", wait=True):
            if self.database.is_emptied():
                raise Refusal(
                    f"{file} has been emptied to 0 bytes. Bring back a backup with gm restore, or "
                    "delete the file to start afresh."
                )
            revision = schema.revision_of(self.database)
            if revision == head:
                return
            if revision is not None:
                self._prepare_upgrade(revision)
            elif self.database.file:
                self.database.file.chmod(0o600)
            schema.migrate(self.database)
            if revision is None:
                with self.write() as tx:
                    queries.set_value(tx.db, queries.MAIL_FROM, "", tx.now.replace(microsecond=0))

    def _prepare_upgrade(self, revision: str) -> None:
        with self.read() as tx:
            if queries.daemon_is_running(tx.db, tx.now):
                raise Refusal(
                    "A daemon of an earlier sparf-gm is running here, so the home was not "
                    "upgraded. Stop it, and try again. If it was killed, wait two minutes."
                )
        # One name a day: an upgrade that fails at each restart of a daemon must not fill the disk.
        file = self.backup_file(f"format-{revision}", stamp="%Y%m%d")
        copying.snapshot(self.database, file, revision)
        self.backup_before_upgrade = file

    def backup_file(self, reason: str, stamp: str = "%Y%m%d-%H%M%S-%f") -> Path:
        """A dated name in the home's private `backups` folder."""
        (self.folder / "backups").mkdir(mode=0o700, exist_ok=True)
        return self.folder / "backups" / f"{self.clock():{stamp}}-{reason}.sqlite"

    def memory(self, kind: type[T]) -> T:
        """This home's one instance of a class, in which a module keeps what outlasts a call."""
        instance: T = self._memory.setdefault(kind, kind())
        return instance

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        with self.database.session(write=False) as db:
            yield Transaction(self, db, self.clock())

    @contextmanager
    def write(self, *, durable: bool = True) -> Iterator[Transaction]:
        """A transaction under the write lock. Each league that it changes gets a new revision."""
        with self.database.session(write=True, durable=durable) as db:
            yield Transaction(self, db, self.clock())
            for league in db.changed_leagues():
                note_change(db, league)

    @property
    def overrides(self) -> Path:
        return self.folder / "templates"

    @cached_property
    def renderer(self) -> MailRenderer:
        return MailRenderer(self.overrides, member_commands().keywords.words)

    @cached_property
    def inbox(self) -> "ImapInbox | MaildirInbox":
        from gm.mail.transport.imap import ImapInbox
        from gm.mail.transport.maildir import MaildirInbox

        if self.config.imap:
            return ImapInbox(self.config.imap, self.folder)
        return MaildirInbox(self.folder / "mail" / "in")

    @cached_property
    def sender(self) -> "SmtpSender | MaildirSender":
        from gm.mail.transport.maildir import MaildirSender
        from gm.mail.transport.smtp import SmtpSender

        if self.config.smtp:
            return SmtpSender(self.config.smtp, self.folder, self.config.address)
        return MaildirSender(self.folder / "mail" / "out")


class JoinedHome(Home):
    """A home whose transactions are parts of one that is open. A part that fails is rolled back."""

    def __init__(self, tx: Transaction) -> None:
        vars(self).update(vars(tx.home))
        self._tx = tx

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        yield self._tx

    @contextmanager
    def write(self, *, durable: bool = True) -> Iterator[Transaction]:
        with self._tx.db.begin_nested():
            yield self._tx


def check_vacant(folder: Path) -> None:
    if (folder / home_file.FILE).exists():
        raise Refusal(
            f"{folder.resolve()} is already a home. Edit its {home_file.FILE}, or name "
            "another folder."
        )


def create_home(folder: Path, settings: str, clock: Callable[[], datetime] = wall_clock) -> Home:
    """Make a home with this text as its `gm.toml`."""
    check_vacant(folder)
    (folder / "mail").mkdir(parents=True, exist_ok=True)
    for name in ("in", "out"):
        mailbox.Maildir(folder / "mail" / name)
    (folder / home_file.FILE).write_text(settings, encoding="utf-8")
    try:
        return Home(folder, clock)
    except Refusal:
        (folder / home_file.FILE).unlink()
        raise
