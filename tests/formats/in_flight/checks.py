"""What must hold of a home that 1.0 left in flight, on either database."""

import shutil
import signal
import subprocess
import sys

from tests.formats.in_flight.game_master import SLUGS, GameMaster, carry_on
from tests.formats.in_flight.rows import assert_whole, format_of, renumbered, rows_of
from tests.formats.pin import holds
from tests.servers.daemon import GM

# The real command, killed as it is about to run a statement, or some pages into a copy of SQLite's.
_KILLED_AT = """
import functools, os, signal, sqlite3, sys
from sqlalchemy import Engine, event
from gm.cli import main

def reach(step):
    if step.lstrip().startswith(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGKILL)

class Watched(sqlite3.Connection):
    def backup(self, target):
        super().backup(target, pages=20, progress=lambda *_: reach("copying pages"))

sqlite3.connect = functools.partial(sqlite3.connect, factory=Watched)
event.listen(Engine, "before_cursor_execute", lambda *call: reach(call[2]))
main(sys.argv[2:])
"""
_IN_THE_MIGRATION = ("ALTER TABLE forms", "CREATE INDEX ix_outbox_token", "UPDATE alembic_version")


def opens_whole(old):
    then = rows_of(old.database)
    assert [league["slug"] for league in old.master.json("league list")] == sorted(SLUGS)
    now = rows_of(old.database)
    assert format_of(then) == "0001" < format_of(now)
    assert_whole(now, then)
    (backup,) = (old.folder / "backups").iterdir()
    kept = rows_of(backup)
    assert (format_of(kept), kept["marks"]) == ("0001", then["marks"])
    assert renumbered(kept) == renumbered(then)


def carries_on_as_1_0_did(old, folder):
    master = GameMaster(folder, old.record["moment"])
    for step, now in carry_on(master, old.record["replies"]).items():
        for part, then in old.record["steps"][step].items():
            assert holds(now[part], then), f"{step}: {part} is {now[part]}, and was {then}"
    for slug in SLUGS:
        assert master.json(f"verify {slug}")["ok"]


def new_home(old, folder, database=None):
    master = GameMaster(folder, old.record["moment"])
    master.gm(f"init {folder}")
    if database:
        with (folder / "gm.toml").open("a") as settings:
            settings.write(f'database = "{database}"\n')
    return master


def its_backup_restores_whole(old, folder, database=None):
    then = renumbered(rows_of(old.files / "backup" / "gm.sqlite"))
    new_home(old, folder, database).gm(f"restore {old.backup()}")
    assert_whole(rows_of(database or folder / "gm.sqlite"), then, but=["revision"])
    shutil.copytree(old.folder / "mail" / "in", folder / "mail" / "in", dirs_exist_ok=True)


def its_exports_import_whole(old, folder, database=None):
    """The mail that the old home had yet to read belongs to no league, so it comes by mailbox."""
    master, then = new_home(old, folder, database), rows_of(old.database)
    for slug in SLUGS:
        master.gm(f"import {old.files / slug}.gm")
        exported, now = rows_of(old.files / f"{slug}.gm"), rows_of(database or folder / "gm.sqlite")
        latest = {table: rows[len(rows) - len(exported[table]) :] for table, rows in now.items()}
        assert_whole(renumbered(latest), renumbered(exported), but=["revision"])
    for row in then["inbox"]:
        if row["status"] == "new":
            master.arrive(row["raw"])
    shutil.copytree(old.folder / "mail" / "in", folder / "mail" / "in", dirs_exist_ok=True)


def unsent_mail_goes_once_as_it_was_written(old):
    unsent = [row for row in rows_of(old.database)["outbox"] if row["status"] != "sent"]
    queued = sorted(row["raw"] for row in unsent if row["status"] == "queued")
    assert {(row["status"], row["attempts"]) for row in unsent} == {
        *(("queued", 0), ("queued", 1), ("failed", 1))
    }
    assert sorted(mail.raw for mail in old.master.sent()) == queued
    old.master.gm("mail requeue")
    (failed,) = old.master.sent()
    assert failed.raw in {row["raw"] for row in unsent} - set(queued)
    assert old.master.sent() == []


def a_kill_loses_nothing(old, in_the_backup):
    then = rows_of(old.database)
    for step in (in_the_backup, *_IN_THE_MIGRATION):
        command = [sys.executable, "-c", _KILLED_AT, step, "status", "--home", old.folder]
        assert subprocess.run(command).returncode == -signal.SIGKILL, step
        assert rows_of(old.database) == then, step
        backups = list((old.folder / "backups").glob("*.sqlite"))
        assert bool(backups) == (step != in_the_backup)
        assert all(renumbered(rows_of(backup)) == renumbered(then) for backup in backups)
    assert subprocess.run([*GM, "league", "list", "--home", old.folder]).returncode == 0
    assert_whole(rows_of(old.database), then)


def processes_that_open_it_at_once_upgrade_it_once(old):
    then = rows_of(old.database)
    command = [*GM, "league", "list", "--home", old.folder]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    processes = [subprocess.Popen(command, **pipes) for _ in range(3)]
    outputs = [process.communicate()[0] for process in processes]
    assert [process.returncode for process in processes] == [0, 0, 0], outputs
    assert sum("has been upgraded" in output for output in outputs) == 1
    assert_whole(rows_of(old.database), then)
