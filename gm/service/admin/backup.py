"""Backups, each a zip of a whole home, and the file handling that exports share with them."""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.exc import DatabaseError

from gm.errors import Refusal
from gm.service.config import home_file
from gm.service.home import DATABASE_FILE, Home
from gm.store import copying, queries, schema
from gm.store.database import Database


@contextmanager
def write_atomically(file: Path, *, replace: bool) -> Iterator[Path]:
    """A scratch path that becomes `file`, readable by its owner alone, if the block ends well."""
    if file.exists() and not replace:
        raise Refusal(f"{file} already exists. Name another file, or add --force.")
    if not file.parent.is_dir():
        raise Refusal(f"There is no folder {file.parent}. Make it, or name another file.")
    with TemporaryDirectory(dir=file.parent, prefix=".gm-") as folder:
        scratch = Path(folder) / "new"
        yield scratch
        scratch.chmod(0o600)
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(file)


def backup(home: Home, file: Path, *, replace: bool = False) -> None:
    """The database as of one moment, `gm.toml` and the templates. The daemon may be running."""
    with write_atomically(file, replace=replace) as scratch:
        copy = scratch.with_name(DATABASE_FILE)
        copying.snapshot(home.database, copy, schema.known_revisions()[-1])
        with zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
            bundle.write(copy, DATABASE_FILE)
            for path in (home.folder / home_file.FILE, *sorted(home.overrides.rglob("*"))):
                bundle.write(path, path.relative_to(home.folder))


@contextmanager
def open_copy(file: Path) -> Iterator[Database]:
    """A scratch copy of a backup's or an export's database, brought up to this version."""
    if not file.is_file():
        raise Refusal(f"There is no file {file}. Check the path.")
    unusable = Refusal(f"{file} is not a whole sparf-gm backup or export. Nothing was changed.")
    with TemporaryDirectory(prefix="gm-") as folder:
        database = Database.sqlite(Path(folder) / DATABASE_FILE)
        try:
            _unpack(file, Path(folder))
            revision = schema.revision_of(database)
            with database.connect(write=False) as connection:
                sound = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
        except (DatabaseError, zipfile.BadZipFile, KeyError):
            revision, sound = None, False
        try:
            if revision is None or not sound:
                raise unusable
            if revision != schema.known_revisions()[-1]:
                schema.migrate(database)
            yield database
        finally:
            database.close()


def _unpack(file: Path, folder: Path) -> None:
    if is_bundle(file):
        with zipfile.ZipFile(file) as bundle:
            bundle.extract(DATABASE_FILE, folder)
    else:
        shutil.copyfile(file, folder / DATABASE_FILE)


def is_bundle(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(2) == b"PK"


def refuse_referee_export(source: Database, file: Path) -> None:
    with source.session(write=False) as db:
        if not all(league.secret for league in queries.all_leagues(db)):
            raise Refusal(
                f"{file} is a referee's export, which cannot be played on. Use gm verify."
            )
