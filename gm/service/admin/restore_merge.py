"""What outlives a restore: the mail since the backup, and the moments at which weeks closed.

So each order is read again for the week that it was meant for, and no week is quietly replayed.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from sqlalchemy import func, insert, select, update
from sqlalchemy.orm import Session

from gm.games import game_named
from gm.league.move_by_move import MoveByMoveGame
from gm.service.home import Transaction
from gm.service.inbound import fetch
from gm.service.master.authentication import RESTORED
from gm.service.turns.deadlines import keep_closed
from gm.service.week_status import (
    WeekStatus,
    closed_since,
    week_status,
)
from gm.store import queries
from gm.store.tables import (
    BulletinItem,
    IssuedForm,
    League,
    Manager,
    OrderLogEntry,
    Outgoing,
    Received,
    Turn,
)

Place = tuple[int, int]


def carry_over(before: Session, tx: Transaction) -> list[str]:
    """`before` reads what the backup has replaced. Gives warnings for the game master."""
    warnings = []
    queries.set_value(tx.db, RESTORED, "", tx.now)
    if count := _keep_incoming(before, tx):
        warnings.append(f"{count} message(s) from after the backup were kept, to be read again.")
    replaced = {(league.slug, league.secret): league for league in queries.all_leagues(before)}
    for league in queries.all_leagues(tx.db):
        now_open, closings = (league.season, league.week), {}
        old = replaced.get((league.slug, league.secret))
        if old and (old.season, old.week) >= now_open:
            _keep_secrets(before, old, tx, league)
            warnings += _not_kept(before, old, tx, league)
            closings = _closings(before, old, now_open)
            league.clock, league.deadline = old.clock, old.deadline
            league.closes_at, league.remind_at = old.closes_at, old.remind_at
        elif week_status(league, tx.now) is WeekStatus.DUE and league.closes_at:
            closings = {now_open: league.closes_at}  # It may well have been played elsewhere.
        if _close_played_weeks(tx, league, closings):
            warnings.append(
                f"{league.slug}: week {league.week} is closed, and waits for you. Run gm mail "
                "poll. If gm mail log then shows orders held for confirmation, reopen the week "
                f"with gm league deadline; if not, play it with gm turn run {league.slug}."
            )
    return warnings


def _keep_incoming(before: Session, tx: Transaction) -> int:
    """A pipe or a Maildir hands a message over only once."""
    known = set(tx.db.scalars(select(Received.fingerprint)))
    whole = select(Received.id, Received.fingerprint).where(~Received.pruned)
    listed = before.execute(whole.order_by(Received.id)).all()
    lacking = (
        before.get_one(Received, number)
        for number, fingerprint in listed
        if fingerprint not in known
    )
    return sum(fetch.store(tx, row.raw, row.origin, row.arrived, row.oversize) for row in lacking)


def _keep_secrets(before: Session, old: League, tx: Transaction, league: League) -> None:
    """The letters and forms that went to its managers since, which prove their replies."""
    serving = queries.managers_of(tx.db, league.id)
    for was in before.scalars(select(Manager).filter_by(league_id=old.id)).all():
        manager = serving.get(was.club)
        if manager is None or manager.started != was.started:
            continue
        for table, key in ((Outgoing, "message_id"), (IssuedForm, "token")):
            columns = table.__table__.c
            known = set(tx.db.scalars(select(columns[key]).filter_by(manager_id=manager.id)))
            lacking = set(before.scalars(select(columns[key]).filter_by(manager_id=was.id))) - known
            revoked = select(columns[key]).filter_by(manager_id=was.id, revoked=True)
            for secret in before.scalars(revoked):
                tx.db.execute(update(table).where(columns[key] == secret).values(revoked=True))
            for secret in lacking:
                row = before.execute(select(*columns).where(columns[key] == secret)).one()._asdict()
                del row["id"]
                if row.get("status") == "queued":
                    row["status"] = "cancelled"
                tx.db.execute(
                    insert(table), [row | {"league_id": league.id, "manager_id": manager.id}]
                )


def _not_kept(before: Session, old: League, tx: Transaction, league: League) -> Iterator[str]:
    """What reading the mail again will not bring back."""
    serving = {club: one.emails for club, one in queries.managers_of(tx.db, league.id).items()}
    for club, manager in queries.managers_of(before, old.id).items():
        if manager.emails and manager.emails != serving.get(club):
            yield (
                f"{league.slug}: {club} was managed by {', '.join(manager.emails)}, which the "
                "backup does not know. Put that right with gm club assign."
            )
    if isinstance(game_named(league.game), MoveByMoveGame) and _moves_made(
        before, old
    ) != _moves_made(tx.db, league):
        yield (
            f"{league.slug}: moves that were made for managers since the backup are gone, so the "
            "moves that followed them will be refused. Tell the managers."
        )


def _moves_made(db: Session, league: League) -> int | None:
    return db.scalar(
        select(func.count(OrderLogEntry.id)).filter_by(league_id=league.id, source="service")
    )


def _closings(before: Session, old: League, first: Place) -> dict[Place, datetime]:
    """Of each week from `first` on that was played, or was waiting to be played again."""
    marked = select(BulletinItem).where(
        BulletinItem.league_id == old.id, BulletinItem.closed_at.is_not(None)
    )
    items = before.scalars(marked.order_by(BulletinItem.season, BulletinItem.week, BulletinItem.id))
    weeks = groupby(items, lambda item: (item.season, item.week))
    closings = {place: closed_since(list(own)) for place, own in weeks}
    played = select(Turn.season, Turn.week, Turn.closed_at).filter_by(league_id=old.id)
    closings |= {(season, week): at for season, week, at in before.execute(played)}
    return {place: at for place, at in closings.items() if at and place >= first}


def _close_played_weeks(tx: Transaction, league: League, closings: dict[Place, datetime]) -> bool:
    """Whether the open week is one of them."""
    now_open = (league.season, league.week)
    for (season, week), closed_at in closings.items():
        text = (
            f"The game master restored the league from a backup on {tx.now:%d %B %Y}. Any earlier "
            f"report of week {week} no longer stands."
        )
        place = {"league_id": league.id, "season": season, "week": week}
        tx.db.add(BulletinItem(**place, kind="record", text=text, closed_at=closed_at))
    if now_open not in closings:
        return False
    keep_closed(league, closings[now_open])
    return True
