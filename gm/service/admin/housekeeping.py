"""What the daemon does for a home's data: checked backups on a schedule, and pruning old mail."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.exc import DBAPIError

from gm.errors import Refusal
from gm.service.admin.backup import backup
from gm.service.home import Home
from gm.service.jobs import clock_jumps
from gm.service.outbound.alerts import alert, note_trouble
from gm.store.tables import NO_CLUB, League, Outgoing, Received

_BACKUPS = "Backups"
_STAMP = "%Y%m%d-%H%M%S-%f"
_SCHEDULED = "-scheduled.zip"
_KEEP_JUNK = timedelta(days=7)
_ROWS_AT_A_TIME = 200
_NO_BODY = b"Subject: Pruned\n\nThis message was older than keep_mail_days, and is gone.\n"


def keep_house(home: Home) -> None:
    """Nothing is thrown away on the word of a clock that has jumped."""
    with home.read() as tx:
        if clock_jumps.is_held(tx):
            return
    with home.database.claim("housekeeping") as ours:
        if ours:
            back_up_if_due(home)
            prune_mail(home)


def _scheduled_backups(home: Home) -> list[Path]:
    """Oldest first. Any that a fast clock dated in the future count as the oldest."""
    now = f"{home.clock():{_STAMP}}{_SCHEDULED}"
    files = (home.folder / "backups").glob(f"[0-9]*{_SCHEDULED}")
    return sorted(files, key=lambda file: (file.name <= now, file.name))


def last_backup(home: Home) -> datetime | None:
    """When the daemon last made a backup that it could read back."""
    files = _scheduled_backups(home)
    stamp = files[-1].name.removesuffix(_SCHEDULED) if files else ""
    try:
        return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
    except ValueError:
        return None


def back_up_if_due(home: Home) -> None:
    """An old backup goes only once a new one has been read back."""
    hours, now = home.config.backup_hours, home.clock()
    if hours is None:
        note_trouble(home, _BACKUPS, None)
        return
    stamps = (f"{moment:{_STAMP}}" for moment in (now - timedelta(hours=hours), now))
    since, until = (stamp + _SCHEDULED for stamp in stamps)
    if any(since < file.name <= until for file in _scheduled_backups(home)):
        return
    try:
        backup(home, home.backup_file("scheduled").with_suffix(".zip"))
    except (Refusal, OSError, DBAPIError) as error:
        note_trouble(home, _BACKUPS, str(error))
        with home.write() as tx:
            alert(tx, _BACKUPS, "A backup failed", str(error), "The earlier backups are kept.")
        return
    note_trouble(home, _BACKUPS, None)
    for old in _scheduled_backups(home)[: -home.config.keep_backups]:
        old.unlink()


def prune_mail(home: Home) -> None:
    """Drop the bodies of old mail. The rows stay, so a repeat or a reply is still recognised."""
    if home.config.keep_mail_days is None:
        return
    keep, now = timedelta(days=home.config.keep_mail_days), home.clock()
    _prune(home, Received, _old_incoming(now - keep, now - min(keep / 2, _KEEP_JUNK)))
    _prune(home, Outgoing, _old_outgoing(now - keep))


def _old_incoming(before: datetime, junk_before: datetime) -> ColumnElement[bool]:
    junk = (Received.status == "ignored") | Received.outcome.contains(NO_CLUB)
    old = (Received.arrived < before) | (junk & (Received.arrived < junk_before))
    return Received.status.in_(("done", "ignored")) & old


def _old_outgoing(before: datetime) -> ColumnElement[bool]:
    """However long a league rests, it keeps the letters that its managers will answer next."""
    of_an_open_week = select(League.id).where(
        League.id == Outgoing.league_id,
        League.season == Outgoing.season,
        League.week == Outgoing.week,
    )
    awaits_replies = Outgoing.manager_id.is_not(None) & of_an_open_week.exists()
    return (Outgoing.status != "queued") & (Outgoing.due < before) & ~awaits_replies


def _prune(home: Home, table: type[Received | Outgoing], old: ColumnElement[bool]) -> None:
    """A few rows to a transaction, so that no receipt waits for the lock."""
    with home.read() as tx:
        ids = list(tx.db.scalars(select(table.id).where(old, ~table.pruned)))
    for start in range(0, len(ids), _ROWS_AT_A_TIME):
        some = update(table).where(table.id.in_(ids[start : start + _ROWS_AT_A_TIME]), old)
        with home.write(durable=False) as tx:
            tx.db.execute(some.values(raw=_NO_BODY, pruned=True))
