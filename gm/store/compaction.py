"""Rewriting a database's files, so that they keep no trace of rows that were changed or deleted."""

import sqlite3
from contextlib import closing

from gm.store.database import BUSY_SECONDS, Database
from gm.store.tables import Base


def compact(database: Database) -> bool:
    """False if other readers kept old pages alive for too long."""
    if database.file is None:
        with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as server:
            for table in Base.metadata.tables:
                server.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {table}")
        return True
    with closing(
        sqlite3.connect(database.file, timeout=BUSY_SECONDS, isolation_level=None)
    ) as file:
        try:
            file.execute("VACUUM")
            busy, *_ = file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.OperationalError:
            return False
    return not busy
