"""Whether anything needs the game master, as far as the database can tell."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from sqlalchemy import func, select

from gm.league.text import plural
from gm.service.admin import show
from gm.service.admin.housekeeping import last_backup
from gm.service.home import Home, Transaction
from gm.service.jobs import heartbeats
from gm.service.open_week import CARETAKER_AFTER
from gm.service.outbound import queue
from gm.service.outbound.alerts import TROUBLE
from gm.service.outbound.daily_limit import to_a_stranger
from gm.service.week_status import (
    WeekStatus,
    running_deadline,
    week_status,
)
from gm.store import queries
from gm.store.tables import KeyValue, League, Manager, Outgoing, Received

_LATE = timedelta(minutes=10)
_STUCK = timedelta(hours=2)


def status(home: Home) -> dict[str, Any]:
    with home.read() as tx:
        problems, warnings = troubles(tx)
        alive = queries.daemon_is_running(tx.db, tx.now, _LATE)
        queued = tx.db.scalar(select(func.count()).where(Outgoing.status == "queued"))
    backed_up = last_backup(home)
    return {
        "ok": not problems,
        "daemon": alive,
        "queued": queued,
        "last_backup": backed_up and backed_up.isoformat(timespec="seconds"),
        "problems": problems,
        "warnings": warnings,
        "leagues": show.leagues(home),
    }


def troubles(tx: Transaction, only: League | None = None) -> tuple[list[str], list[str]]:
    """Problems, which need him now, and warnings, which can wait: the home's, or one league's."""
    leagues = [only] if only else queries.all_leagues(tx.db)
    problems = [] if only else list(home_problems(tx))
    problems += (text for league in leagues for text in _week_problems(tx, league))
    warnings = [] if only else list(queue.limit_too_low(tx))
    warnings += (text for league in leagues for text in _people_warnings(tx, league))
    if any(map(running_deadline, leagues)) and not queries.daemon_is_running(tx.db, tx.now, _LATE):
        heard = heartbeats.latest(tx)
        (problems if heard and tx.now - heard >= _LATE else warnings).append(
            "No daemon is running, so deadlines will pass unplayed. Start gm serve."
        )
    return problems, warnings


def home_problems(tx: Transaction) -> Iterator[str]:
    for trouble in tx.db.scalars(select(KeyValue).where(KeyValue.name.startswith(TROUBLE))):
        yield f"{trouble.name.removeprefix(TROUBLE)}: {trouble.value}"
    for number in tx.db.scalars(select(Received.id).filter_by(status="broken")):
        yield f"Message {number} was set aside. Use gm mail show, then retry or dismiss."
    yield from queue.held_mail(tx)
    stuck = (Outgoing.status == "queued") & (Outgoing.created < tx.now - _STUCK)
    if count := tx.db.scalar(select(func.count()).where(stuck, ~to_a_stranger(tx))):
        some = plural(count, "message has", "messages have")
        yield f"{some} been unsent for hours. gm mail log says why."


def _week_problems(tx: Transaction, league: League) -> Iterator[str]:
    state, week = week_status(league, tx.now - _LATE), f"{league.slug}: week {league.week}"
    if league.failure:
        yield f"{week} could not be played: {league.failure}"
    elif state is WeekStatus.DUE:
        yield f"{week} is overdue. Start gm serve, or use gm turn run {league.slug}."
    elif state is WeekStatus.CLOSED:
        yield f"{week} is closed. Play it with gm turn run {league.slug}."


def _people_warnings(tx: Transaction, league: League) -> Iterator[str]:
    slug, serving = league.slug, queries.managers_of(tx.db, league.id).values()
    for manager in serving:
        for address in (row.address for row in manager.addresses if row.bounced):
            yield (
                f"Mail to {address} is bouncing. Give {manager.club} another address with "
                f"gm club assign --move {slug}."
            )
    if league.ended or any(manager.silent < CARETAKER_AFTER for manager in serving):
        return
    # A league that has been all computers from the start is not deserted.
    if tx.db.scalar(select(Manager.id).filter_by(league_id=league.id).limit(1)):
        state = "all its managers have gone silent" if serving else "it has no managers left"
        yield (
            f"{slug}: {state}. Find more with gm league invite {slug}, or finish it with "
            f"gm league end {slug}."
        )
