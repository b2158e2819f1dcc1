"""Finding out whether a database is whole, by reading all of it."""

import sqlite3
from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import Connection, Select, inspect, select
from sqlalchemy.exc import DatabaseError, OperationalError

from gm.store import schema
from gm.store.database import Database
from gm.store.tables import Base

DAMAGE = (DatabaseError, sqlite3.DatabaseError, msgspec.MsgspecError, ValueError)
"""What reading damaged data raises."""


def damage_in(database: Database) -> str | None:
    """The first fault, or None. Each row is decoded: SQLite's own check sees inside no value."""
    try:
        outdated = schema.revision_of(database) not in (None, schema.known_revisions()[-1])
        with database.connect(write=False) as connection:
            if database.file and (fault := _sqlite_fault(connection)):
                return fault
            for query in _every_column(connection, outdated=outdated):
                for _ in connection.execute(query, execution_options={"yield_per": 20}):
                    pass
    except DAMAGE as error:
        if isinstance(error, OperationalError) and not database.file:
            raise
        return str(getattr(error, "orig", error)).partition("\n")[0]
    return None


def _every_column(connection: Connection, *, outdated: bool) -> Iterator[Select[Any]]:
    """A query for each table. An older format is asked only for what it has."""
    if not outdated:
        yield from map(select, Base.metadata.sorted_tables)
        return
    stored = inspect(connection).get_multi_columns()
    for table in Base.metadata.sorted_tables:
        names = {column["name"] for column in stored.get((None, table.name), [])}
        if columns := [column for column in table.c if column.name in names]:
            yield select(*columns)


def _sqlite_fault(connection: Connection) -> str | None:
    verdict = str(connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
    if verdict != "ok":
        return verdict.splitlines()[-1]
    if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        return f"a row of {orphan[0]} belongs to one that is missing"
    return None
