"""Connections, transactions and locks, on SQLite and on PostgreSQL."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from threading import RLock
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError

from gm.errors import Refusal
from gm.store.changes import TrackingSession

BUSY_SECONDS = 60
_OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""
_WRITE_LOCK = 0x676D
_CLAIMS = 0x676D
# A machine that loses power closes no connection. Left to the defaults, each end would wait two
# hours to find that out, and the server would keep the dead daemon's locks for as long.
_KEEPALIVES = {"keepalives_idle": "30", "keepalives_interval": "10", "keepalives_count": "3"}
_PATIENCE = {"connect_timeout": "30", "tcp_user_timeout": "60000", **_KEEPALIVES}


class Database:
    """Writers take turns under one lock, and readers see one moment, on either engine."""

    def __init__(self, engine: Engine, file: Path | None) -> None:
        self.engine = engine
        self.file = file
        """The SQLite file; None on PostgreSQL."""
        # SQLite waits for its lock by sleeping and trying again, which can starve a thread.
        self._own_writers = RLock() if file else nullcontext()

    @classmethod
    def sqlite(cls, file: Path) -> "Database":
        _refuse_old_sqlite()
        engine = create_engine(
            URL.create("sqlite", database=str(file)),
            connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
            # The connection that wrote last still has its pages in memory.
            pool_use_lifo=True,
            hide_parameters=True,
        )
        event.listen(engine, "connect", _prepare_sqlite)
        return cls(engine, file)

    @classmethod
    def at(cls, address: str, folder: Path) -> "Database":
        """The database that `gm.toml` names. A relative SQLite path is within `folder`."""
        _refuse_old_sqlite()  # A home on PostgreSQL has SQLite files for backups and exports.
        try:
            url = make_url(address)
        except (ArgumentError, ValueError):
            url = URL.create("unknown")
        if url.get_backend_name() == "sqlite" and url.database:
            return cls.sqlite(folder / url.database)
        if url.get_backend_name() not in ("postgresql", "postgres"):
            raise Refusal(
                'gm.toml: database must look like "postgresql://user@host/name". '
                "Leave it out to use SQLite."
            )
        try:
            url = url.set(drivername="postgresql+psycopg", query={**_PATIENCE, **url.query})
            # PgBouncer may give each transaction another server connection, so nothing is prepared.
            unprepared = {"prepare_threshold": None}
            engine = create_engine(
                url, connect_args=unprepared, pool_pre_ping=True, hide_parameters=True
            )
        except ImportError:
            raise Refusal(
                "PostgreSQL needs its driver. Install sparf-gm again with the extra [postgres]."
            ) from None
        event.listen(engine, "connect", _prepare_postgres)
        event.listen(engine, "begin", _begin_postgres)
        event.listen(engine, "handle_error", _refuse_statement_pooling)
        return cls(engine, None)

    def is_emptied(self) -> bool:
        """Whether its file has 0 bytes, which SQLite would take for a new database."""
        return self.file is not None and self.file.exists() and self.file.stat().st_size == 0

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def connect(self, *, write: bool, durable: bool = True) -> Iterator[Connection]:
        """A transaction, committed if the block ends well.

        Unless `durable`, the commit does not wait for the disk, and a power cut may undo it whole.
        """
        with self._own_writers if write else nullcontext(), self.engine.connect() as connection:
            connection.execution_options(gm_write=write, gm_durable=durable)
            if not (self.file or write):
                connection.execution_options(isolation_level="REPEATABLE READ")
            with connection.begin():
                if self.file:
                    # Not by a listener, since an engine that has any runs each statement slower.
                    _begin_sqlite(connection, write=write, durable=durable)
                yield connection

    @contextmanager
    def session(self, *, write: bool, durable: bool = True) -> Iterator[TrackingSession]:
        with (
            self.connect(write=write, durable=durable) as connection,
            TrackingSession(connection, expire_on_commit=False, autoflush=write) as session,
        ):
            yield session
            if write and connection.in_transaction():
                session.commit()

    @contextmanager
    def claim(self, name: str, *, wait: bool = False) -> Iterator[bool]:
        """Whether this process has a job to itself. The claim ends when its holder dies.

        A claim saves work from being done twice. It is never what makes a week happen once.
        """
        claim = (
            self._claim_file(self.file, name, wait) if self.file else self._claim_key(name, wait)
        )
        with claim as granted:
            yield granted

    @contextmanager
    def _claim_file(self, file: Path, name: str, wait: bool) -> Iterator[bool]:
        lock = FileLock(file.parent / ".locks" / name)
        try:
            lock.acquire(blocking=wait)
        except Timeout:
            yield False
            return
        try:
            yield True
        finally:
            lock.release()

    @contextmanager
    def _claim_key(self, name: str, wait: bool) -> Iterator[bool]:
        key = (_CLAIMS, zlib.crc32(name.encode()) >> 1)
        with self.engine.begin() as connection:
            if wait:
                connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.execute(select(func.pg_advisory_xact_lock(*key)))
            yield wait or bool(connection.scalar(select(func.pg_try_advisory_xact_lock(*key))))


def _refuse_old_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Refusal(
            f"This Python has SQLite {sqlite3.sqlite_version}, and sparf-gm needs SQLite 3.35 or "
            "later. Nothing was changed. Use a Python with a newer one, or the container."
        )


def _begin_postgres(connection: Connection) -> None:
    """Take the write lock at the start. The statements go together, in one trip to the server."""
    options = connection.get_execution_options()
    # A claim is a transaction that sits idle while its holder works, so it must not time out.
    statements = ["SET LOCAL idle_in_transaction_session_timeout = 0"]
    if (connection.dialect.server_version_info or ()) >= (17,):
        statements.append("SET LOCAL transaction_timeout = 0")
    if not options.get("gm_durable", True):
        statements.append("SET LOCAL synchronous_commit = off")
    if options.get("gm_write"):
        statements.append(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")
    connection.exec_driver_sql("; ".join(statements))


def _refuse_statement_pooling(context: ExceptionContext) -> None:
    if "statement pooling" in str(context.original_exception):
        raise Refusal(
            "PgBouncer is in statement mode, which allows no transactions. Set its pool_mode to "
            "transaction or session, or name PostgreSQL itself in gm.toml."
        )


def _prepare_postgres(connection: Any, _: Any) -> None:
    for name, value in _KEEPALIVES.items():
        connection.execute(f"SET tcp_{name} = {value}")
    connection.execute(f"SET tcp_user_timeout = {_PATIENCE['tcp_user_timeout']}")
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _begin_sqlite(connection: Connection, *, write: bool, durable: bool) -> None:
    """Take the write lock at the start: two writers that both read first would lose an update."""
    if write and durable != connection.info.get("durable", True):
        connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        connection.info["durable"] = durable
    connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
