"""The clocks of games that are played move by move."""

from datetime import datetime, timedelta

from sqlalchemy import or_, select

from gm.league.move_by_move import MoveByMoveGame
from gm.service.home import Home, Transaction
from gm.service.open_week import OpenWeek
from gm.service.outbound.notices import send_notices
from gm.service.outbound.outbox import Outbox
from gm.store.tables import League, MoveClock


def sync_move_clocks(tx: Transaction, week: OpenWeek, *, afresh: bool = False) -> None:
    """Start a clock for each new move, and stop those of moves that have been made."""
    if not isinstance(week.game, MoveByMoveGame):
        return
    prefix = f"{week.league.season}/{week.league.week}/"
    wanted = {clock.club: clock for clock in week.move_book.clocks()}
    for row in tx.db.scalars(select(MoveClock).filter_by(league_id=week.league.id)).all():
        clock = wanted.get(row.club)
        if clock and row.move == prefix + clock.move and not afresh:
            row.due = row.started + timedelta(hours=wanted.pop(row.club).hours)
        else:
            tx.db.delete(row)
    tx.db.flush()
    for clock in wanted.values():
        tx.db.add(
            MoveClock(
                league_id=week.league.id,
                club=clock.club,
                move=prefix + clock.move,
                started=tx.now,
                due=tx.now + timedelta(hours=clock.hours),
            )
        )


def expired_clocks(tx: Transaction, read_up_to: datetime | None) -> list[MoveClock]:
    """Those of no length, and those that ran out before the mailbox was last read to its end."""
    expired = MoveClock.due == MoveClock.started
    if read_up_to:
        in_play = (League.clock == "running") & (MoveClock.due < League.closes_at)
        expired = or_(expired, in_play & (MoveClock.due <= read_up_to))
    return list(
        tx.db.scalars(select(MoveClock).join(League).where(expired).order_by(MoveClock.due))
    )


def time_out(home: Home, clock: MoveClock) -> None:
    """Let the game move for a club, unless the move has been made since `clock` was read.

    The game thinks with no lock held. If the league changes meanwhile, the clock stays expired.
    """
    with home.read() as tx:
        if _unchanged(tx, clock) is None:
            return
        week = OpenWeek.of(tx, tx.db.get_one(League, clock.league_id))
    on_the_move = any(clock.club == running.club for running in week.move_book.clocks())
    moved = week.move_book.time_out(clock.club) if on_the_move else None
    with home.write() as tx:
        current = _unchanged(tx, clock)
        revision = tx.db.scalar(select(League.revision).filter_by(id=clock.league_id))
        if current is None or revision != week.league.revision:
            return
        tx.db.delete(current)
        if moved:
            week.log(tx, clock.club, moved, tx.now, "service")
            send_notices(Outbox.within(tx), week, moved.notices)
        sync_move_clocks(tx, week)


def _unchanged(tx: Transaction, clock: MoveClock) -> MoveClock | None:
    current = tx.db.get(MoveClock, clock.id)
    return current if current and (current.move, current.due) == (clock.move, clock.due) else None
