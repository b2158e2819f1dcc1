"""Previews: the coming match played many times with a club's orders, and mailed to it."""

import secrets

from sqlalchemy import select, update

from gm.errors import Refusal
from gm.league.dice import Dice
from gm.league.views import Preview
from gm.reports.context import ClubOrders, Letter
from gm.service.home import Home
from gm.service.open_week import OpenWeek
from gm.service.orders.by_hand import open_week_as
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import club_orders, league_info
from gm.store.tables import League, Manager, PreviewJob


def _try_match(week: OpenWeek, club: str) -> Preview:
    """Play the club's match with throwaway dice, which say nothing of the real one."""
    return week.game.preview(week.book, club, Dice(secrets.token_bytes(32)))


def _letter(week: OpenWeek, orders: ClubOrders, found: Preview) -> Letter:
    names = week.book.state.club_names()
    return week.home.renderer.preview(league_info(week), orders, found, names)


def preview(home: Home, slug: str, club: str) -> tuple[Preview, str]:
    """The figures, and the text that a manager would be sent, less its form."""
    with home.read() as tx:
        week, code = open_week_as(tx, slug, club)
    found = _try_match(week, code)
    return found, _letter(week, club_orders(week, code), found).text


def pending_previews(home: Home) -> list[int]:
    with home.read() as tx:
        return list(
            tx.db.scalars(select(PreviewJob.id).filter_by(done=False).order_by(PreviewJob.id))
        )


def send_preview(home: Home, number: int) -> None:
    """Play and queue one preview, with no lock held. One whose week has passed is dropped."""
    with home.read() as tx:
        job = tx.db.get_one(PreviewJob, number)
        manager = tx.db.get_one(Manager, job.manager_id)
        week = OpenWeek.of(tx, tx.db.get_one(League, job.league_id))
    rows: list[object] = []
    outbox = Outbox(home, home.clock(), rows.append)
    try:
        same_week = (job.season, job.week) == (week.league.season, week.league.week)
        if manager.ended is None and same_week:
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
        orders = club_orders(week, manager.club)
        outbox.to_club(week, manager, "preview", _letter(week, orders, found), orders)
