"""Lets the tests share what libraries work out once in a real run of `gm`.

A real process opens one home and runs one command. The tests open thousands in one process, and
would make the same tables, compile the same SQL and build the same command tree for each.
"""

import gc
import sqlite3
from contextlib import closing, contextmanager
from email.headerregistry import HeaderRegistry
from functools import cache, lru_cache

import pytest
import typer.main
from sqlalchemy import Engine, event

from gm.store import schema


class _SqliteStatements:
    """SQLAlchemy's cache of compiled statements, less the engine's dialect that starts each key."""

    def __init__(self):
        self._compiled = {}

    def get(self, key):
        return self._compiled.get(key[1:])

    def __setitem__(self, key, compiled):
        self._compiled[key[1:]] = compiled


_STATEMENTS = _SqliteStatements()


def _share_statements(connection):
    if connection.dialect.name == "sqlite":
        connection.execution_options(compiled_cache=_STATEMENTS)


def _copying_empty_databases(migrate):
    """The first empty SQLite file is migrated, and later ones get a copy of it."""
    migrated = {}

    def migrate_or_copy(database, revision="head"):
        if database.file is None or schema.revision_of(database) is not None:
            migrate(database, revision)
            return
        key = schema.MIGRATIONS, revision
        database.close()
        if key in migrated:
            with closing(sqlite3.connect(database.file)) as file:
                migrated[key].backup(file)
                file.execute("PRAGMA journal_mode = WAL")
        else:
            migrate(database, revision)
            migrated[key] = sqlite3.connect(":memory:", check_same_thread=False)
            with closing(sqlite3.connect(database.file)) as file:
                file.backup(migrated[key])

    return migrate_or_copy


def _remembering(parse_header):
    """The email package parses a header again each time that it is looked at."""
    remembered = lru_cache(maxsize=1024)(parse_header)

    def parse(registry, name, value):
        return (remembered if type(value) is str else parse_header)(registry, name, value)

    return parse


@contextmanager
def shared_work():
    thresholds = gc.get_threshold()
    gc.freeze()  # The modules and the collected tests, which every full collection would walk.
    gc.set_threshold(50_000)
    event.listen(Engine, "engine_connect", _share_statements)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(schema, "migrate", _copying_empty_databases(schema.migrate))
        patch.setattr(typer.main, "get_command", cache(typer.main.get_command))
        patch.setattr(HeaderRegistry, "__getitem__", cache(HeaderRegistry.__getitem__))
        patch.setattr(HeaderRegistry, "__call__", _remembering(HeaderRegistry.__call__))
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # For `gm` as a process.
        yield
    event.remove(Engine, "engine_connect", _share_statements)
    gc.set_threshold(*thresholds)
