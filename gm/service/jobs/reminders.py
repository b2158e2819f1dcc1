"""Reminders before a deadline, and word to those whose mail is waiting for the next week."""

from datetime import datetime, timedelta

from sqlalchemy import select

from gm.mail.message.parse import parse
from gm.service.home import Home
from gm.service.master.roll import send_roll_if_anyone_is_missing
from gm.service.members.inactivity import standing_notes
from gm.service.open_week import OpenWeek
from gm.service.outbound import stored_reports
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.rate_limits import STRANGER_ANSWERS, account_of, answers_left
from gm.service.outbound.report_context import advice_for, club_orders
from gm.store import queries
from gm.store.tables import League, Received


def due_reminders(home: Home, read_up_to: datetime) -> list[str]:
    with home.read() as tx:
        due = select(League.slug).where(League.clock == "running", League.remind_at <= read_up_to)
        return list(tx.db.scalars(due))


def send_reminders(home: Home, slug: str) -> None:
    """Remind those who have sent nothing, if they have a match or were asked whether they stay."""
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        league = week.league
        if league.remind_at is None or league.remind_at > tx.now:
            return
        league.remind_at = None
        quiet = [
            manager
            for club, manager in week.managers.items()
            if manager.addresses and not manager.heard
            if manager.asked_to_stay or (week.competition.fixture_of(club) and not manager.away)
        ]
        if league.deadline is None or league.deadline <= tx.now:
            return
        turn = queries.last_turn(tx.db, league)
        renderer = stored_reports.week_renderer(week, turn)
        for manager in quiet:
            orders = club_orders(week, manager.club, standing_notes(manager, week.settings))
            view = stored_reports.club_view(turn, manager.club)
            letter = renderer.reminder(view, orders, advice_for(week, manager.club))
            Outbox.within(tx).to_club(week, manager, "reminder", letter, orders)
        send_roll_if_anyone_is_missing(tx, week)


def acknowledge_waiting_mail(home: Home, older_than: timedelta = timedelta()) -> None:
    """Tell those whose mail missed the deadline that it is safe, while its week is not yet open."""
    waiting = select(Received).where(
        Received.status.in_(("waiting", "deferred")),
        Received.told_to_wait.is_(False),
        Received.arrived <= home.clock() - older_than,
    )
    with home.read() as tx:
        if tx.db.scalar(waiting.limit(1)) is None:
            return
    with home.write() as tx:
        for row in tx.db.scalars(waiting).all():
            row.told_to_wait = True
            week = OpenWeek.of(tx, tx.db.get_one(League, row.league_id))
            account = account_of(row.sender or "", proven=False)
            if row.sender and answers_left(tx, account, STRANGER_ANSWERS) > 0:
                outbox = Outbox.within(tx, parse(row.raw, oversize=row.oversize), account)
                letter = outbox.note("waiting", "Your mail is safe", week=week.league.week)
                outbox.send(row.sender, "answer", letter, week, answer=True)
