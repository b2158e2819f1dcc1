"""Lets the tests share what libraries work out once in a real run of `gm`.

A real process opens one home and runs one command. The tests open thousands in one process, and
would compile the same SQL and build the same command tree for each.
"""

import gc
from contextlib import contextmanager
from email.headerregistry import HeaderRegistry
from functools import cache, lru_cache

import pytest
import typer.main
from sqlalchemy import Engine, event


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
        patch.setattr(typer.main, "get_command", cache(typer.main.get_command))
        patch.setattr(HeaderRegistry, "__getitem__", cache(HeaderRegistry.__getitem__))
        patch.setattr(HeaderRegistry, "__call__", _remembering(HeaderRegistry.__call__))
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # For `gm` as a process.
        yield
    event.remove(Engine, "engine_connect", _share_statements)
    gc.set_threshold(*thresholds)
