"""Backups, each a zip of a whole home, and the file handling that exports share with them."""

import errno
import os
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.exc import OperationalError

from gm.errors import Refusal
from gm.service.config import home_file
from gm.service.home import DATABASE_FILE, Home
from gm.store import copying, integrity, queries, schema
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
    """The database as of one moment, `gm.toml` and the templates. The daemon may be running.

    It is read back, as a restore would read it, before it takes the place of any file.
    """
    with write_atomically(file, replace=replace) as scratch:
        copy = scratch.with_name(DATABASE_FILE)
        with refusing_damage(file):
            copying.snapshot(home.database, copy, schema.known_revisions()[-1])
        with zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
            bundle.write(copy, DATABASE_FILE)
            for path in (home.folder / home_file.FILE, *sorted(home.overrides.rglob("*"))):
                bundle.write(path, path.relative_to(home.folder))
        copy.unlink()
        read_back(scratch, file)


class DamagedCopy(Refusal):
    """A backup or an export that cannot be read whole."""


@contextmanager
def refusing_damage(file: Path) -> Iterator[None]:
    """Put into words any damage that is met while the home's data is copied to `file`."""
    try:
        yield
    except (OperationalError, sqlite3.OperationalError):
        raise
    except (DamagedCopy, *integrity.DAMAGE):
        raise Refusal(
            f"The data could not be read back whole, so {file} was not written or replaced. The "
            "database or the disk is damaged: run gm doctor, and keep your earlier backups."
        ) from None


def read_back(scratch: Path, file: Path) -> None:
    """Refuse unless the copy at `scratch`, which is to become `file`, is whole."""
    with refusing_damage(file), open_copy(scratch, scratch.parent):
        pass


@contextmanager
def open_copy(file: Path, within: Path | None = None) -> Iterator[Database]:
    """A checked scratch copy of a backup's or an export's database, brought up to this version."""
    if not file.is_file():
        raise Refusal(f"There is no file {file}. Check the path.")
    with TemporaryDirectory(prefix="gm-", dir=within) as folder:
        database = Database.sqlite(Path(folder) / DATABASE_FILE)
        try:
            if not (_unpack(file, Path(folder)) and _upgrades_whole(database)):
                raise DamagedCopy(
                    f"{file} is damaged, or is not a whole sparf-gm backup or export. Nothing was "
                    "changed. Copy it again from where it came, or use an earlier one."
                )
            yield database
        finally:
            database.close()


def _upgrades_whole(database: Database) -> bool:
    try:
        revision = schema.revision_of(database)
        if revision not in (None, schema.known_revisions()[-1]):
            schema.migrate(database)
    except integrity.DAMAGE:
        return False
    return revision is not None and integrity.damage_in(database) is None


def _unpack(file: Path, folder: Path) -> bool:
    """Put the file's database in the folder. False if any part of a zip is damaged or missing."""
    if not is_bundle(file):
        shutil.copyfile(file, folder / DATABASE_FILE)
        return True
    try:
        with zipfile.ZipFile(file) as bundle:
            if bundle.testzip() or home_file.FILE not in bundle.namelist():
                return False
            bundle.extract(DATABASE_FILE, folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError):
        return False
    except OSError as error:
        if error.errno not in (None, errno.EINVAL):  # These two come of a zip's bad headers.
            raise
        return False
    return True


def is_bundle(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(2) == b"PK"


def refuse_referee_export(source: Database, file: Path) -> None:
    with source.session(write=False) as db:
        if not all(league.secret for league in queries.all_leagues(db)):
            raise Refusal(
                f"{file} is a referee's export, which cannot be played on. Use gm verify."
            )
