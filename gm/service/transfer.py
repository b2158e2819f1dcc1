"""Keeping and moving data. A backup is a zip of a whole home; an export is one league in SQLite."""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete, select
from sqlalchemy.exc import DatabaseError, IntegrityError

from gm.league.errors import Refusal
from gm.service import config
from gm.service.founding import checked_slug
from gm.service.health import HEARTBEAT, HEARTBEAT_EVERY, daemon_heard
from gm.service.home import DATABASE_FILE, Home, create_home
from gm.store import copying, queries, schema
from gm.store.database import Database
from gm.store.tables import League, Mark


@contextmanager
def _written_whole(file: Path, *, replace: bool) -> Iterator[Path]:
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
    with _written_whole(file, replace=replace) as scratch:
        copy = scratch.with_name(DATABASE_FILE)
        copying.snapshot(home.database, copy, schema.known_revisions()[-1])
        with zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
            bundle.write(copy, DATABASE_FILE)
            for path in (home.folder / config.FILE, *sorted(home.overrides.rglob("*"))):
                bundle.write(path, path.relative_to(home.folder))


@contextmanager
def opened(file: Path) -> Iterator[Database]:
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
    if _is_bundle(file):
        with zipfile.ZipFile(file) as bundle:
            bundle.extract(DATABASE_FILE, folder)
    else:
        shutil.copyfile(file, folder / DATABASE_FILE)


def _is_bundle(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(2) == b"PK"


def _refuse_a_referees(source: Database, file: Path) -> None:
    with source.session(write=False) as db:
        if not all(league.secret for league in queries.all_leagues(db)):
            raise Refusal(
                f"{file} is a referee's export, which cannot be played on. Use gm verify."
            )


def restore(folder: Path, file: Path, *, overwrite: bool) -> Path | None:
    """Replace a home's data, or make a new home. Gives the copy that was kept of the old data."""
    with opened(file) as source:
        _refuse_a_referees(source, file)
        home = _home_for(folder, file)
        try:
            with home.read() as tx:
                occupied = bool(queries.all_leagues(tx.db))
                if daemon_heard(tx, 2 * HEARTBEAT_EVERY):
                    raise Refusal("A daemon is running here. Stop it, and then restore.")
            if occupied and not overwrite:
                raise Refusal("This home has leagues, which the backup would replace. Add --yes.")
            kept = home.backup_file("before-restore") if occupied else None
            if kept:
                copying.snapshot(home.database, kept, schema.known_revisions()[-1])
            with (
                source.connect(write=False) as reading,
                home.database.connect(write=True) as writing,
            ):
                copying.empty(writing)
                copying.copy_rows(reading, writing)
                writing.execute(delete(Mark).filter_by(name=HEARTBEAT))
            return kept
        finally:
            home.close()


def _home_for(folder: Path, file: Path) -> Home:
    """The home's own `gm.toml` and templates stand. The backup's fill in for any that it lacks."""
    settings = config.starter("maildir", config.DEFAULT_ADDRESS, None)
    if _is_bundle(file):
        with zipfile.ZipFile(file) as bundle:
            settings = bundle.read(config.FILE).decode("utf-8-sig", "replace")
            for name in bundle.namelist():
                if name.startswith("templates/") and not (folder / name).exists():
                    bundle.extract(name, folder)
    return Home(folder) if (folder / config.FILE).exists() else create_home(folder, settings)


def export(home: Home, slug: str, file: Path, *, referee: bool, replace: bool = False) -> None:
    """A referee's export holds finished seasons only: no secret, no address and no mail."""
    with _written_whole(file, replace=replace) as scratch, home.read() as tx:
        league = queries.league_named(tx.db, slug)
        if referee and league.season == 1:
            raise Refusal(
                f"{slug} has not finished a season. A referee's export must wait for that."
            )
        rows = copying.whole_league(league.id)
        blanked = {}
        if referee:
            rows = copying.seasons_before(league.id, league.season)
            blanked = {"secret": b"", "invitation": ""}
        target = Database.sqlite(scratch)
        schema.migrate(target)
        with target.connect(write=True) as writing:
            copying.copy_rows(tx.db.connection(), writing, rows, replacing={"leagues": blanked})
        target.close()
        copying.seal(scratch)


def import_league(home: Home, file: Path, slug: str | None = None) -> str:
    """Add an exported league, with its managers, secrets and history. Gives its slug."""
    with opened(file) as source:
        _refuse_a_referees(source, file)
        with source.session(write=False) as reading, home.write() as tx:
            found = queries.all_leagues(reading)
            if len(found) != 1:
                raise Refusal(f"{file} holds {len(found)} leagues. For a backup, use gm restore.")
            slug = checked_slug(slug or found[0].slug)
            if tx.db.scalar(select(League.id).filter_by(slug=slug)):
                raise Refusal(f'There is already a league "{slug}" here. Give another with --as.')
            rows = copying.whole_league(found[0].id)
            try:
                copying.copy_rows(
                    reading.connection(),
                    tx.db.connection(),
                    rows,
                    replacing={"leagues": {"slug": slug}},
                )
            except IntegrityError:
                raise Refusal(
                    "This league's mail is already in this home, and a reply could be for either "
                    "copy. Import it into another home."
                ) from None
    return slug


def delete_league(home: Home, slug: str) -> Path:
    """Remove a league with all its mail. Gives the export that was kept of it."""
    kept = home.backup_file("deleted-league")
    export(home, slug, kept, referee=False)
    with home.write() as tx:
        rows = copying.whole_league(queries.league_named(tx.db, slug).id)
        copying.empty(tx.db.connection(), rows)
    return kept
