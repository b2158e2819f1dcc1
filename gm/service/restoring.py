"""Bringing a backup back, without losing the mail or quietly replaying the weeks that followed."""

import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from gm.league.errors import Refusal
from gm.service import config, heartbeats, intake
from gm.service.clock import keep_closed
from gm.service.home import Home, Transaction, create_home
from gm.service.openweek import OpenWeek
from gm.service.transfer import is_bundle, opened, refuse_a_referees
from gm.store import copying, queries, schema
from gm.store.tables import League, Mark, Received


@dataclass
class Restored:
    kept: Path | None
    """A copy of the data that was replaced."""
    warnings: list[str] = field(default_factory=list)


def restore(folder: Path, file: Path, *, overwrite: bool) -> Restored:
    """Replace a home's data, or make a new home."""
    with opened(file) as source:
        refuse_a_referees(source, file)
        fresh = not (folder / config.FILE).exists()
        home = _home_for(folder, file)
        try:
            restored = Restored(_make_way(home, fresh=fresh, overwrite=overwrite))
            with (
                source.connect(write=False) as reading,
                home.database.session(write=False) as before,
                home.write() as tx,
            ):
                reached = {
                    one.secret: (one.season, one.week) for one in queries.all_leagues(before)
                }
                copying.empty(tx.db.connection())
                copying.copy_rows(reading, tx.db.connection())
                tx.db.execute(delete(Mark).where(heartbeats.ALL))
                if count := _carry_mail_over(before, tx):
                    restored.warnings.append(
                        f"{count} message(s) from after the backup were kept, to be read again."
                    )
                for league in queries.all_leagues(tx.db):
                    restored.warnings += _mind_the_week(tx, league, reached.get(league.secret))
            return restored
        finally:
            home.close()


def _home_for(folder: Path, file: Path) -> Home:
    """The home's own `gm.toml` and templates stand. The backup's fill in for any that it lacks."""
    settings = config.starter("maildir", config.DEFAULT_ADDRESS, None)
    if is_bundle(file):
        with zipfile.ZipFile(file) as bundle:
            settings = bundle.read(config.FILE).decode("utf-8-sig", "replace")
            for name in bundle.namelist():
                if name.startswith("templates/") and not (folder / name).exists():
                    bundle.extract(name, folder)
    return Home(folder) if (folder / config.FILE).exists() else create_home(folder, settings)


def _make_way(home: Home, *, fresh: bool, overwrite: bool) -> Path | None:
    """Refuse if the home's data may not be replaced. Gives the copy that was kept of it."""
    with home.read() as tx:
        occupied = bool(queries.all_leagues(tx.db))
        served = heartbeats.any_running(tx, 2 * heartbeats.EVERY)
    if fresh and occupied and home.config.database:
        (home.folder / config.FILE).unlink()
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


def _carry_mail_over(before: Session, tx: Transaction) -> int:
    """A pipe or a Maildir hands a message over only once."""
    known = set(tx.db.scalars(select(Received.fingerprint)))
    listed = before.execute(select(Received.id, Received.fingerprint).order_by(Received.id)).all()
    lacking = (before.get_one(Received, number) for number, mark in listed if mark not in known)
    return sum(intake.store(tx, row.raw, row.origin, row.arrived, row.oversize) for row in lacking)


def _mind_the_week(tx: Transaction, league: League, reached: tuple[int, int] | None) -> list[str]:
    """One that may have been played since goes on the record. If overdue, it waits for a person."""
    closed_at = league.closes_at if league.clock == "running" else None
    overdue = closed_at is not None and closed_at <= tx.now
    if overdue or (reached and reached > (league.season, league.week)):
        OpenWeek.of(tx, league).publish(
            tx,
            "record",
            f"The game master restored the league from a backup on {tx.now:%d %B %Y}. Any earlier "
            f"report of week {league.week}, or of a later week, no longer stands.",
        )
    if not (overdue and closed_at):
        return []
    keep_closed(league, closed_at)
    return [
        f"{league.slug}: week {league.week} is past its deadline, and waits for you. Run gm mail "
        "poll. If gm mail log then shows orders held for confirmation, reopen the week with "
        f"gm league deadline; if not, play it with gm turn run {league.slug}."
    ]
