"""Bringing a backup back, into its own home or a new one."""

import shutil
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import delete
from sqlalchemy.exc import OperationalError

from gm.errors import Refusal
from gm.service.admin.backup import is_bundle, open_copy, refuse_referee_export
from gm.service.admin.restore_merge import carry_over
from gm.service.config import home_file
from gm.service.config.starter_file import starter
from gm.service.home import Home, create_home, database_of, wall_clock
from gm.service.jobs import heartbeats
from gm.store import copying, integrity, queries, schema
from gm.store.database import Database
from gm.store.tables import KeyValue
from gm.text_files import file_text


@dataclass
class Restored:
    kept: Path | None
    """A copy of the data that was replaced."""
    warnings: list[str] = field(default_factory=list)


def restore(folder: Path, file: Path, *, overwrite: bool) -> Restored:
    """Replace a home's data, or make a new home."""
    with open_copy(file) as source:
        refuse_referee_export(source, file)
        fresh = not (folder / home_file.FILE).exists()
        damaged = None if fresh else _set_aside_if_damaged(folder, overwrite=overwrite)
        home = _home_for(folder, file)
        try:
            restored = Restored(_make_way(home, fresh=fresh, overwrite=overwrite) or damaged)
            with (
                source.connect(write=False) as reading,
                home.database.session(write=False) as before,
                home.write() as tx,
            ):
                copying.empty(tx.db.connection())
                copying.copy_rows(reading, tx.db.connection())
                tx.db.execute(delete(KeyValue).where(heartbeats.ALL))
                restored.warnings = carry_over(before, tx)
            return restored
        finally:
            home.close()


def _set_aside_if_damaged(folder: Path, *, overwrite: bool) -> Path | None:
    """Move a SQLite file that cannot be read into `backups`, and give its new place."""
    database = database_of(folder, home_file.read_config(folder))
    file = database.file
    if file is None or not file.exists() or _is_sound(database):
        return None
    if not overwrite:
        raise Refusal(f"{file} is damaged. Stop the daemon, and add --yes to set it aside.")
    (folder / "backups").mkdir(mode=0o700, exist_ok=True)
    kept = folder / "backups" / f"{wall_clock():%Y%m%d-%H%M%S-%f}-damaged.sqlite"
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            shutil.move(f"{file}{ending}", f"{kept}{ending}")
    return kept


def _is_sound(database: Database) -> bool:
    try:
        if database.is_emptied():
            return False
        return schema.revision_of(database) is None or integrity.damage_in(database) is None
    except OperationalError:
        raise
    except integrity.DAMAGE:
        return False
    finally:
        database.close()


def _home_for(folder: Path, file: Path) -> Home:
    """The home's own `gm.toml` and templates stand. The backup's fill in for any that it lacks."""
    settings = starter()
    if is_bundle(file):
        with zipfile.ZipFile(file) as bundle:
            settings = file_text(bundle.read(home_file.FILE), home_file.FILE)
            for name in bundle.namelist():
                if name.startswith("templates/") and not (folder / name).exists():
                    bundle.extract(name, folder)
    return Home(folder) if (folder / home_file.FILE).exists() else create_home(folder, settings)


def _make_way(home: Home, *, fresh: bool, overwrite: bool) -> Path | None:
    """Refuse if the home's data may not be replaced. Gives the copy that was kept of it."""
    with home.read() as tx:
        occupied = bool(queries.all_leagues(tx.db))
        served = queries.daemon_is_running(tx.db, tx.now)
    if fresh and occupied and home.config.database:
        (home.folder / home_file.FILE).unlink()
        raise Refusal(
            "The backup's gm.toml names a database that another home is using, so nothing was "
            "changed.\nRestore in that home, or run gm init here first, for a separate database."
        )
    if served:
        raise Refusal("A daemon is running here. Stop it, and then restore.")
    if not occupied:
        return None
    if not overwrite:
        raise Refusal("This home has leagues, which the backup would replace. Add --yes.")
    kept = home.backup_file("before-restore")
    copying.snapshot(home.database, kept, schema.known_revisions()[-1])
    return kept
