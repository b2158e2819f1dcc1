"""Reminders before a deadline."""

from datetime import datetime

from sqlalchemy import select

from gm.service.home import Home
from gm.service.master.roll import send_roll_if_anyone_is_missing
from gm.service.members.inactivity import standing_notes
from gm.service.open_week import OpenWeek
from gm.service.outbound import stored_reports
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import advice_for, club_orders
from gm.store import queries
from gm.store.tables import League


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
