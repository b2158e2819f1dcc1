"""Keeping and moving data. A backup is a zip of a whole home; an export is one league in SQLite."""

import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete, select, update
from sqlalchemy.exc import DatabaseError, IntegrityError

from gm.errors import Refusal
from gm.service.admin.create_league import checked_slug
from gm.service.config import home_file
from gm.service.home import DATABASE_FILE, Home, Transaction
from gm.store import copying, queries, schema
from gm.store.database import Database
from gm.store.tables import NO_CLUB, League, Received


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
            for path in (home.folder / home_file.FILE, *sorted(home.overrides.rglob("*"))):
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
    if is_bundle(file):
        with zipfile.ZipFile(file) as bundle:
            bundle.extract(DATABASE_FILE, folder)
    else:
        shutil.copyfile(file, folder / DATABASE_FILE)


def is_bundle(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(2) == b"PK"


def refuse_a_referees(source: Database, file: Path) -> None:
    with source.session(write=False) as db:
        if not all(league.secret for league in queries.all_leagues(db)):
            raise Refusal(
                f"{file} is a referee's export, which cannot be played on. Use gm verify."
            )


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
        refuse_a_referees(source, file)
        with source.session(write=False) as reading, home.write() as tx:
            found = queries.all_leagues(reading)
            if len(found) != 1:
                raise Refusal(f"{file} holds {len(found)} leagues. For a backup, use gm restore.")
            slug = checked_slug(slug or found[0].slug)
            if tx.db.scalar(select(League.id).filter_by(slug=slug)):
                raise Refusal(f'There is already a league "{slug}" here. Give another with --as.')
            rows = copying.whole_league(found[0].id)
            # This home may have fetched the same mail from a mailbox that the two share.
            for mark in reading.scalars(select(Received.fingerprint).where(rows["inbox"])):
                tx.db.execute(delete(Received).filter_by(fingerprint=mark, league_id=None))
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
            _read_its_mail_again(tx, queries.league_named(tx.db, slug))
    return slug


def _read_its_mail_again(tx: Transaction, league: League) -> None:
    """What its managers sent here this week, before it came, was taken for strangers' mail."""
    managers = queries.managers_of(tx.db, league.id).values()
    theirs = update(Received).where(
        Received.sender.in_([address for manager in managers for address in manager.emails]),
        Received.arrived > queries.last_turn(tx.db, league).closed_at,
        Received.status.in_(("done", "ignored")),
        Received.outcome.contains(NO_CLUB),
    )
    tx.db.execute(theirs.values(status="new"))


def delete_league(home: Home, slug: str) -> Path:
    """Remove a league with all its mail. Gives the export that was kept of it."""
    kept = home.backup_file("deleted-league")
    export(home, slug, kept, referee=False)
    with home.write() as tx:
        rows = copying.whole_league(queries.league_named(tx.db, slug).id)
        copying.empty(tx.db.connection(), rows)
    return kept
