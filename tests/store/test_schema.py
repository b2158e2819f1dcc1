import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from gm.errors import Refusal
from gm.service.home import Home
from gm.store import queries, schema
from gm.store.tables import Address, Base, KeyValue
from tests.support import PAT

LATER_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9998", "{head}"

def upgrade():
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("managers", recreate=recreate) as table:
        table.add_column(sa.Column("nickname", sa.Text()))
    {then}
"""


def test_the_migrations_make_the_tables_that_the_code_uses(office):
    with office.home.database.connect(write=False) as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_database_from_a_newer_version_is_refused_untouched(office):
    office.home.close()
    file = office.folder / "gm.sqlite"
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    with pytest.raises(Refusal, match="newer sparf-gm"):
        Home(office.folder)
    assert file.read_bytes() == before


@pytest.fixture
def upgrade(office, tmp_path, monkeypatch):
    """Opens the home with a later version, which rebuilds a table that others refer to."""
    office.found(clubs=2)
    office.home.close()

    def open_with(then):
        migration = LATER_MIGRATION.format(head=schema.known_revisions()[-1], then=then)
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "9998_later.py").write_text(migration)
        with monkeypatch.context() as patch:
            patch.setattr(schema, "MIGRATIONS", folder)
            Home(office.folder).close()

    return open_with


def test_a_migration_is_backed_up_first_and_loses_no_row(office, upgrade):
    upgrade("pass")
    assert office.club()["addresses"] == [PAT]
    (backup,) = (office.folder / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT * FROM alembic_version").fetchone() == (
            schema.known_revisions()[-1],
        )


def test_a_migration_that_fails_changes_nothing(office, upgrade):
    with pytest.raises(ZeroDivisionError):
        upgrade("1 / 0")
    test_the_migrations_make_the_tables_that_the_code_uses(office)


def test_two_writers_lose_no_update(office):
    def count_to_twenty(_):
        home = Home(office.folder)
        for _ in range(20):
            with home.write() as tx:
                mark = tx.db.get(KeyValue, "count")
                queries.set_value(tx.db, "count", str(int(mark.value if mark else 0) + 1), tx.now)
        home.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(count_to_twenty, range(2)))
    with office.home.read() as tx:
        assert tx.db.get(KeyValue, "count").value == "40"


def test_a_time_keeps_its_instant(office):
    moment = datetime(2027, 3, 5, 18, tzinfo=ZoneInfo("Australia/Melbourne"))
    with office.home.write() as tx:
        queries.set_value(tx.db, "then", "", moment)
    with office.home.read() as tx:
        assert tx.db.get(KeyValue, "then").at == moment


def test_a_write_that_need_not_wait_for_the_disk_is_kept_and_leaves_the_next_durable(office):
    sqlite = office.home.database.file is not None
    question = text("PRAGMA synchronous" if sqlite else "SHOW synchronous_commit")
    settings = []
    for durable in (False, True):
        with office.home.write(durable=durable) as tx:
            settings.append(tx.db.scalar(question))
            queries.set_value(tx.db, str(durable), "", tx.now)
    assert settings == ([1, 2] if sqlite else ["off", "on"])
    with office.home.read() as tx:
        assert tx.db.get(KeyValue, "False")


def test_foreign_keys_are_on(office):
    with pytest.raises(IntegrityError), office.home.write() as tx:
        tx.db.add(Address(manager_id=99, address=PAT))


def test_a_claim_has_one_holder_at_a_time(office):
    claim = office.home.database.claim
    with claim("job") as first, claim("job") as second, claim("other") as other:
        assert (first, second, other) == (True, False, True)
    with claim("job") as afterwards:
        assert afterwards
