"""Mail that is written between turns: previews, reminders, and word that orders are waiting."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import select, update

from gm.errors import Refusal
from gm.league.dice import Dice
from gm.league.views import Preview
from gm.mail.message.parse import parse
from gm.service.home import Home
from gm.service.members.inactivity import standing_notes
from gm.service.open_week import OpenWeek
from gm.service.orders.submit import look_at
from gm.service.outbound import stored_reports
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.rate_limits import STRANGER_ANSWERS, account_of, answers_left
from gm.service.outbound.report_context import club_orders, league_info
from gm.service.outbound.tokens import new_token
from gm.store import queries
from gm.store.tables import League, Manager, PreviewJob, Received

log = logging.getLogger(__name__)


def _try_match(week: OpenWeek, club: str) -> Preview:
    """With dice that owe nothing to the league's secret, so they say nothing of the real match."""
    if week.competition.fixture_of(club) is None:
        raise Refusal(
            f"{club} has no match in week {week.league.week}, so there is nothing to preview."
        )
    return week.game.preview(week.book, club, Dice(new_token(52).encode()))


def preview(home: Home, slug: str, club: str) -> tuple[Preview, str]:
    """The figures, and the text that a manager would be sent, less its form."""
    with home.read() as tx:
        week, code = look_at(tx, slug, club)
    found = _try_match(week, code)
    return found, home.renderer.preview(
        league_info(week), club_orders(week, code), found, week.book.state.club_names()
    ).text


def pending_previews(home: Home) -> list[int]:
    with home.read() as tx:
        return list(
            tx.db.scalars(select(PreviewJob.id).filter_by(done=False).order_by(PreviewJob.id))
        )


def send_preview(home: Home, number: int) -> None:
    """The matches are played with no lock held. One that is outdated by then is dropped."""
    with home.read() as tx:
        job = tx.db.get_one(PreviewJob, number)
        manager = tx.db.get_one(Manager, job.manager_id)
        week = OpenWeek.of(tx, tx.db.get_one(League, job.league_id))
    rows: list[object] = []
    outbox = Outbox(home, home.clock(), rows.append)
    try:
        if manager.ended is None and (job.season, job.week) == (
            week.league.season,
            week.league.week,
        ):
            _write_preview(outbox, week, manager)
    finally:
        with home.write() as tx:
            finish = update(PreviewJob).filter_by(id=number, done=False).values(done=True)
            if tx.db.scalar(finish.returning(PreviewJob.id)):
                tx.db.add_all(rows)


def _write_preview(outbox: Outbox, week: OpenWeek, manager: Manager) -> None:
    try:
        found = _try_match(week, manager.club)
    except Refusal as refusal:
        outbox.to_club(week, manager, "preview", outbox.plain_message("No preview", str(refusal)))
    else:
        book = club_orders(week, manager.club)
        letter = week.home.renderer.preview(
            league_info(week), book, found, week.book.state.club_names()
        )
        outbox.to_club(week, manager, "preview", letter, book)


def due_reminders(home: Home, read_up_to: datetime) -> list[str]:
    with home.read() as tx:
        due = select(League.slug).where(League.clock == "running", League.remind_at <= read_up_to)
        return list(tx.db.scalars(due))


def send_reminders(home: Home, slug: str) -> None:
    """To those who have a match, or have been asked whether they stay, and have sent nothing."""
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
        if not quiet or league.deadline is None or league.deadline <= tx.now:
            return
        turn = queries.last_turn(tx.db, league)
        paper = stored_reports.week_renderer(week, turn)
        for manager in quiet:
            book = club_orders(week, manager.club, standing_notes(manager, week.settings))
            letter = paper.reminder(stored_reports.club_view(turn, manager.club), book)
            Outbox.within(tx).to_club(week, manager, "reminder", letter, book)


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
