"""Reading and adding rows with no objects made of them, which costs about half as much."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Executable, Insert, Select, insert, select
from sqlalchemy.orm import Session

from gm.store.changes import note_row_of
from gm.store.tables import Base


def read(db: Session, query: Executable, values: Mapping[str, Any]) -> Sequence[Any]:
    """Run a query for columns. Like any other, it sees what the session has still to write."""
    if db.autoflush:
        db.flush()
    return db.connection().execute(query, values).all()


def columns_for(fields: Sequence[str], table: type[Base]) -> Select[Any]:
    """A query for the table's columns that have the names of a tuple's fields."""
    query: Select[Any] = select(*(getattr(table, name) for name in fields))
    return query


def add(db: Session, table: type[Base], values: Mapping[str, Any]) -> None:
    """Write a row at once. Any rows that it refers to must have been written."""
    db.connection().execute(_insert_into(table), values)
    note_row_of(db, table, values)


@cache
def _insert_into(table: type[Base]) -> Insert:
    return insert(table).inline()
