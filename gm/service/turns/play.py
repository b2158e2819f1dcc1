"""Playing a week: computed with no transaction open, and kept in one transaction or not at all."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from threading import Lock

from sqlalchemy import select, update

from gm.errors import Refusal
from gm.league.bulletin import Bulletin, PressItem
from gm.league.dice import commitment
from gm.league.views import PublicView
from gm.league.week import Inputs, Played, adjust, load, play
from gm.league.week_steps import NextSeason
from gm.service.home import Home, Transaction
from gm.service.inbound.fetch import read_stored
from gm.service.members import managers
from gm.service.members.inactivity import Attendance, take_attendance
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.turns import ending, reports
from gm.service.turns.deadlines import keep_closed, set_deadline
from gm.service.turns.records import turn_row
from gm.service.week_status import (
    WeekStatus,
    closed_since,
    refuse_if_ended,
    was_played_before,
    week_status,
)
from gm.store import queries
from gm.store.queries import LoggedMessage
from gm.store.tables import (
    Base,
    BulletinItem,
    Follower,
    League,
    OrderLogEntry,
    PendingConfirmation,
    Received,
)

log = logging.getLogger(__name__)

_ATTEMPTS = 8
_LONGEST_WAIT_SECONDS = 3.0
_SENT_SINCE = (
    "The form includes the orders that you had already sent for the coming week. The rest of this "
    "report shows the club without them."
)


class AlreadyPlayed(Refusal):
    """The week that was asked for is no longer the open one."""


class _Queue:
    """Threads that compute side by side cost a fifth more CPU than one after another."""

    def __init__(self) -> None:
        self._lock = Lock()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Wait for the weeks ahead, though not for long: a slow league must hold up no other."""
        in_turn = self._lock.acquire(timeout=_LONGEST_WAIT_SECONDS)
        try:
            yield
        finally:
            if in_turn:
                self._lock.release()


@dataclass
class _TurnInProgress:
    """A week on its way from the database and back. Its rows belong to no session meanwhile."""

    week: OpenWeek
    revision: int
    closes: datetime
    previous_digest: str
    spectators: list[Follower]
    holds: list[PendingConfirmation]
    """Orders that were never confirmed, and lapse with this week."""
    later_orders: list[OrderLogEntry]
    """Those that an undo left waiting for the weeks after this one."""
    later_items: list[BulletinItem]
    rows: list[Base] = field(default_factory=list)
    attendance: Attendance = field(default_factory=Attendance)


def open_week_of(home: Home, slug: str) -> tuple[int, int]:
    with home.read() as tx:
        league = queries.league_named(tx.db, slug)
        return league.season, league.week


def is_due(league: League, read_up_to: datetime) -> bool:
    """Whether the daemon should play it, given that all mail up to this moment has been stored."""
    if league.retry_at and league.retry_at > read_up_to:
        return False
    status = week_status(league, read_up_to)
    return status is WeekStatus.DUE or (status.clock_runs and league.all_ready)


def run_turn(
    home: Home, slug: str, place: tuple[int, int], *, due_by: datetime | None = None
) -> PublicView:
    """Play the week at `place`, (season, week). With `due_by`, only if it was due by then."""
    for _ in range(_ATTEMPTS):
        read_stored(home)
        with home.memory(_Queue).waiting():
            with home.read() as tx:
                turn = _load(tx, slug, place, due_by)
            public, following = _compute(home, turn)
        with home.write() as tx:
            if _still_stands(tx, turn):
                _commit(tx, turn, following)
                break
    else:
        raise Refusal(f"Orders for {slug} kept arriving while it was being played. Try again.")
    log.info("%s: played season %d, week %d", slug, *place)
    return public


def _not_open(league: League, number: int) -> AlreadyPlayed:
    return AlreadyPlayed(
        f"Week {number} of {league.slug} is not open: week {league.week} of season {league.season} "
        f"is. Nothing was played. To play that, give --week {league.week}."
    )


def _load(
    tx: Transaction, slug: str, place: tuple[int, int], due_by: datetime | None
) -> _TurnInProgress:
    week = OpenWeek.named(tx, slug)
    league = week.league
    if (league.season, league.week) != place or (due_by and not is_due(league, due_by)):
        raise _not_open(league, place[1])
    refuse_if_ended(league)
    return _TurnInProgress(
        week=week,
        revision=league.revision,
        closes=min(league.closes_at or tx.now, tx.now),
        previous_digest=queries.last_turn(tx.db, league).digest,
        spectators=queries.followers_of(tx.db, league.id, "spectator"),
        holds=[
            request
            for request in queries.of_week(tx.db, PendingConfirmation, league.id, *place)
            if request.kind == "hold"
        ],
        later_orders=queries.after_open_week(tx.db, OrderLogEntry, league),
        later_items=queries.after_open_week(tx.db, BulletinItem, league),
    )


def _inputs(week: OpenWeek) -> Inputs:
    """The game master's changes for next season are an input of the last week alone."""
    changes = week.league.next_season
    if changes != NextSeason() and week.competition.week == week.competition.last_week:
        return week.inputs(changes)
    return week.inputs()


def _bulletin(week: OpenWeek, now: datetime) -> Bulletin:
    """Sort the week's items into the sections of the league report."""
    announcements, record, press = [], [], []
    for item in week.items:
        adjustment = item.adjustment.kind if item.adjustment else None
        if item.kind == "announcement" or adjustment == "vacate":
            announcements.append(item.text)
        elif item.kind == "press" or adjustment == "name":
            press.append(PressItem(item.club or "", item.text))
        else:
            record.append(item.text)
    return Bulletin(
        played_at=now,
        digest="",
        commitment=commitment(week.key) if week.league.week == 1 else None,
        correction=was_played_before(week.items),
        announcements=announcements,
        record=record,
        press=press,
    )


def _compute(home: Home, turn: _TurnInProgress) -> tuple[PublicView, OpenWeek]:
    """Play the week and write its mail. The league and its managers change only in memory."""
    week, league, now = turn.week, turn.week.league, home.clock()
    inputs, key = _inputs(week), week.key
    played = play(week.game, week.snapshot, inputs, key)
    bulletin = _bulletin(week, now)
    if league.last_season and played.views.public.standings.season_over:
        league.ended, league.clock = now, "paused"
        bulletin.announcements.append(ending.LAST_WORDS)
    turn.rows.append(
        turn_row(
            league, week.game, key, inputs, played, bulletin, turn.previous_digest, turn.closes
        )
    )
    public = played.views.public
    turn.attendance = take_attendance(week, public, {hold.manager_id for hold in turn.holds})
    if league.ended:
        turn.attendance.dismissed.clear()
    following = _open_next(turn, played, now)
    for club in {order.club for order in following.orders} & set(turn.attendance.notes):
        turn.attendance.notes[club].append(_SENT_SINCE)
    outbox = Outbox(home, now, turn.rows.append)
    reports.send_reports(
        outbox, following, played.views, bulletin, turn.attendance, turn.spectators
    )
    reports.send_fresh_receipts(outbox, following)
    reports.send_digest(outbox, following, public, bulletin, week.orders, turn.attendance)
    return public, following


def _open_next(turn: _TurnInProgress, played: Played, now: datetime) -> OpenWeek:
    week, league, public = turn.week, turn.week.league, played.views.public
    settings, place = week.settings, (public.coming.season, public.coming.week)
    league.season, league.week = place
    if public.standings.season_over:
        league.next_season = NextSeason()
    if league.clock == "paused":
        league.deadline = league.closes_at = league.failure = league.retry_at = None
    else:
        league.clock = "running"
        rest = timedelta(days=settings.break_days if public.standings.season_over else 0)
        set_deadline(league, settings, settings.schedule().fair_after(now + rest), now)
    orders = [
        LoggedMessage(order.number, order.club, order.arrived, order.source, order.record)
        for order in turn.later_orders
        if (order.season, order.week) == place
    ]
    items = [item for item in turn.later_items if (item.season, item.week) == place]
    _drop_impossible(week, played, items)
    if closed_at := closed_since(items):
        keep_closed(league, closed_at)
    return OpenWeek(week.home, league, played.snapshot, week.managers, orders, items)


def _drop_impossible(week: OpenWeek, played: Played, items: list[BulletinItem]) -> None:
    """An adjustment made before an undo may not fit the week as it has now been played."""
    state = load(week.game, played.snapshot) if items else None
    for item in items:
        if item.adjustment and state:
            try:
                adjust(week.game, state, item.adjustment)
            except Refusal:
                item.adjustment = None
                item.text = f"Withdrawn, as the week before was played again: {item.text}"


def _still_stands(tx: Transaction, turn: _TurnInProgress) -> bool:
    """Nothing has changed since the week was read, and no mail that was in time is unread."""
    revision = tx.db.scalar(select(League.revision).filter_by(id=turn.week.league.id))
    unread = select(Received.id).where(Received.status == "new", Received.arrived <= turn.closes)
    return revision == turn.revision and tx.db.scalar(unread.limit(1)) is None


def _commit(tx: Transaction, turn: _TurnInProgress, following: OpenWeek) -> None:
    tx.db.add_all([following.league, *following.managers.values(), *following.items, *turn.rows])
    if lapsed := [held.id for held in turn.holds]:
        queries.delete_where(tx.db, PendingConfirmation, PendingConfirmation.id.in_(lapsed))
    deferred = update(Received).filter_by(league_id=following.league.id, status="deferred")
    tx.db.execute(deferred.values(status="waiting"))
    for club, reason in turn.attendance.dismissed.items():
        managers.remove_manager(tx, following, club, reason)
    if following.league.ended:
        ending.close_league(tx, following)
    else:
        managers.fill_vacancies(tx, following)


def dry_run(home: Home, slug: str, number: int | None = None) -> PublicView:
    """Play the open week with throwaway dice, and keep nothing."""
    with home.read() as tx:
        week = OpenWeek.named(tx, slug)
    if number not in (None, week.league.week):
        raise _not_open(week.league, number or 0)
    return play(week.game, week.snapshot, _inputs(week), secrets.token_bytes(32)).views.public
