"""Rows from one database to another: backups, restores, exports and imports."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, MetaData, Table, false, select, true

from gm.store import schema
from gm.store.database import Database
from gm.store.tables import Address, Base, League, Manager, OrderLogEntry, Turn

Selection = Mapping[str, ColumnElement[bool]]
"""For each table, by name, which of its rows."""


def snapshot(source: Database, file: Path, revision: str) -> None:
    """Copy a live database, as of one moment and whatever its revision, to a private SQLite file.

    The file appears only once it is whole, so a kill leaves nothing that passes for a backup.
    """
    draft = file.with_suffix(".unfinished")
    for ending in ("", "-journal", "-wal", "-shm"):
        Path(f"{draft}{ending}").unlink(missing_ok=True)
    draft.touch(0o600)
    if source.file:
        with closing(sqlite3.connect(source.file)) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
    else:
        target = Database.sqlite(draft)
        schema.migrate(target, revision)
        with source.connect(write=False) as reading, target.connect(write=True) as writing:
            tables = MetaData()
            tables.reflect(writing, only=lambda name, _: name != "alembic_version")
            copy_rows(reading, writing, tables=tables)
        target.close()
    seal(draft)
    draft.replace(file)


def seal(file: Path) -> None:
    """Leave a SQLite file whole in itself, with no write-ahead log beside it."""
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


def whole_league(league_id: int) -> Selection:
    rows: dict[str, ColumnElement[bool]] = {
        name: table.c.league_id == league_id if "league_id" in table.c else false()
        for name, table in Base.metadata.tables.items()
    }
    rows[League.__tablename__] = League.id == league_id
    rows[Address.__tablename__] = Address.manager_id.in_(
        select(Manager.id).filter_by(league_id=league_id)
    )
    return rows


def seasons_before(league_id: int, season: int) -> Selection:
    """What replaying those seasons needs, and nothing about any person."""
    rows: dict[str, ColumnElement[bool]] = dict.fromkeys(Base.metadata.tables, false())
    rows[League.__tablename__] = League.id == league_id
    for table in (Turn, OrderLogEntry):
        rows[table.__tablename__] = (table.league_id == league_id) & (table.season < season)
    return rows


def copy_rows(
    source: Connection,
    target: Connection,
    rows: Selection | None = None,
    *,
    tables: MetaData = Base.metadata,
    replacing: Mapping[str, Mapping[str, Any]] | None = None,
) -> None:
    """Add rows to the target under ids of its own choosing, in their old order.

    `replacing` gives, by table, columns to store with other values.
    """
    new_ids: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for table in tables.sorted_tables:
        query = select(table).where(rows[table.name] if rows else true())
        for row in source.execute(query.order_by(*table.primary_key), execution_options=_STREAM):
            values = {**row._asdict(), **(replacing or {}).get(table.name, {})}
            _insert(target, table, values, new_ids)


_STREAM: dict[str, Any] = {"yield_per": 50}


def _insert(
    target: Connection, table: Table, values: dict[str, Any], new_ids: dict[str, dict[int, int]]
) -> None:
    for key in table.foreign_keys:
        if values[key.parent.name] is not None:
            values[key.parent.name] = new_ids[key.column.table.name][values[key.parent.name]]
    old_id = values.pop("id", None)
    if old_id is None:
        target.execute(table.insert(), values)
    else:
        inserted = target.execute(table.insert().returning(table.c.id), values)
        new_ids[table.name][old_id] = inserted.scalar_one()


def empty(target: Connection, rows: Selection | None = None) -> None:
    for table in reversed(Base.metadata.sorted_tables):
        target.execute(table.delete().where(rows[table.name] if rows else true()))
