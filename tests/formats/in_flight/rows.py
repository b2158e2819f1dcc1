"""Every row and column that a database has, whatever its format, and comparing two such."""

import json

from sqlalchemy import MetaData, create_engine, select

from gm.store.columns import Compressed, JsonStruct
from gm.store.tables import Base
from tests.formats.pin import holds


def rows_of(database):
    """By table, in order. `database` is an SQLite file or a PostgreSQL URL."""
    url = str(database).replace("postgresql:", "postgresql+psycopg:")
    engine = create_engine(url if "://" in url else f"sqlite:///{url}")
    tables = MetaData()
    tables.reflect(engine)
    with engine.connect() as connection:
        rows = {
            name: [
                {column: _opened(name, column, value) for column, value in row._asdict().items()}
                for row in connection.execute(select(table).order_by(*table.primary_key))
            ]
            for name, table in tables.tables.items()
        }
    engine.dispose()
    return rows


def _opened(table, column, value):
    if not isinstance(value, bytes):
        return value
    kind = Base.metadata.tables[table].c[column].type
    if isinstance(kind, Compressed):
        return kind.process_result_value(value, None)
    return json.loads(value) if isinstance(kind, JsonStruct) else value


def format_of(rows):
    return rows["alembic_version"][0]["version_num"]


def assert_whole(now, then, but=()):
    """The same rows, with the same values in every column that there was, `but` for these."""
    for table in then.keys() - {"alembic_version"}:
        assert len(now[table]) == len(then[table]), table
        for row, was in zip(now[table], then[table], strict=True):
            changed = {column for column in was if not holds(row[column], was[column])}
            assert changed <= set(but), f"{table}: {changed}"


def renumbered(rows):
    """As a copy has them: it counts each table from 1, and keeps no marks of its old home."""
    numbers = {
        name: {row["id"]: number for number, row in enumerate(rows[table], 1)}
        for name, table in (("league_id", "leagues"), ("manager_id", "managers"))
    }
    return {
        table: [
            row | {"id": number} | {key: numbers[key][row[key]] for key in numbers if row.get(key)}
            for number, row in enumerate(listed, 1)
        ]
        for table, listed in rows.items()
        if table not in ("marks", "alembic_version")
    }
