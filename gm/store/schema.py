"""Bringing a database up to this version's tables, and refusing one from a later version."""

from pathlib import Path

from sqlalchemy import inspect, text

from gm.errors import Refusal
from gm.store.database import Database

MIGRATIONS = Path(__file__).parent / "migrations"


def known_revisions() -> list[str]:
    """Oldest first. They are read from the file names, so that most commands never load Alembic."""
    return sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def revision_of(database: Database) -> str | None:
    """The database's revision, or None if it is empty. Refuses one from a later version."""
    with database.connect(write=False) as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in known_revisions():
        raise Refusal(
            f"This data was written by a newer sparf-gm (format {revision}), and has not been "
            "touched. Upgrade sparf-gm to open it."
        )
    return revision


def migrate(database: Database, revision: str = "head") -> None:
    """Upgrade in one transaction, so that a failure leaves the database as it was."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    if database.file:
        # Rebuilding a table with foreign keys on would delete the rows that refer to it.
        _pragmas(database, "journal_mode = WAL", "foreign_keys = OFF")
    try:
        with database.connect(write=True) as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, revision)
            if database.file and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Refusal("The upgrade would have broken the database, and was not made.")
    finally:
        database.close()


def _pragmas(database: Database, *pragmas: str) -> None:
    """Set these on the pool's only connection, outside any transaction."""
    database.close()
    connection = database.engine.raw_connection()
    try:
        for pragma in pragmas:
            connection.cursor().execute(f"PRAGMA {pragma}")
    finally:
        connection.close()
