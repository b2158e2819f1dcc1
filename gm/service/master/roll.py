"""The roll call: who has sent orders for the open week, and never what they are."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import func, select

from gm.service.home import Home, Transaction
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.to_master import master_of, send_with_links
from gm.service.week_status import running_deadline
from gm.store import queries
from gm.store.tables import Manager, OrderLogEntry, PendingConfirmation


class RollEntry(Struct):
    """One club that a person manages."""

    code: str
    name: str
    addresses: list[str]
    sent_orders: bool
    ready: bool
    away: bool
    held: bool
    """Orders from its address wait for their confirmation."""
    last_heard: datetime | None
    missing: bool
    """The week needs a word from its manager, and has had no orders, READY or AWAY."""


class Roll(Struct):
    slug: str
    name: str
    season: int
    week: int
    label: str
    clock: str
    status: str
    """The open week's, as a `WeekStatus` gives it."""
    deadline: datetime | None
    clubs: list[RollEntry]

    @property
    def missing(self) -> list[str]:
        return [club.code for club in self.clubs if club.missing]


def roll_of(home: Home, slug: str) -> Roll:
    with home.read() as tx:
        return call_roll(tx, OpenWeek.named(tx, slug))


def call_roll(tx: Transaction, week: OpenWeek) -> Roll:
    league, zone = week.league, week.settings.zone
    wrote = {order.club for order in week.orders if order.source != "service"}
    requests = queries.of_week(tx.db, PendingConfirmation, league.id, league.season, league.week)
    held = {request.manager_id for request in requests if request.kind == "hold"}
    clubs = []
    for club in week.competition.clubs:
        if manager := week.managers.get(club.code):
            heard = manager.last_heard or _last_order(tx, manager)
            excused = club.code in wrote or manager.ready or manager.away
            plays = week.competition.fixture_of(club.code) is not None
            entry = RollEntry(
                code=club.code,
                name=club.name,
                addresses=manager.emails,
                sent_orders=club.code in wrote,
                ready=manager.ready,
                away=manager.away > 0,
                held=manager.id in held,
                last_heard=heard and heard.astimezone(zone),
                missing=manager.asked_to_stay or (plays and not excused),
            )
            clubs.append(entry)
    deadline = running_deadline(league)
    return Roll(
        slug=league.slug,
        name=week.settings.name,
        season=league.season,
        week=league.week,
        label=week.competition.label,
        clock=league.clock,
        status=week.status(tx.now).value,
        deadline=deadline and deadline.astimezone(zone),
        clubs=clubs,
    )


def _last_order(tx: Transaction, manager: Manager) -> datetime | None:
    """Release 1.0 did not note when it heard from a manager, but it did log his orders."""
    his = select(func.max(OrderLogEntry.arrived)).where(OrderLogEntry.arrived >= manager.started)
    return tx.db.scalar(
        his.filter_by(league_id=manager.league_id, club=manager.club, source="mail")
    )


def send_roll_if_anyone_is_missing(tx: Transaction, week: OpenWeek) -> None:
    address, roll = master_of(tx.home, week.league), call_roll(tx, week)
    if address and roll.missing:
        subject = f"{roll.name}: no orders yet from {', '.join(roll.missing)}"
        send_with_links(Outbox.within(tx), address, "roll", "master/roll", subject, week, roll=roll)
