"""The look-ups that more than one use case makes.

Those that every order mail needs are built once: building a statement costs more than running it.
"""

from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, LargeBinary, Select, bindparam, select, tuple_, type_coerce
from sqlalchemy.orm import Session, joinedload

from gm.errors import Refusal
from gm.store import plain_rows
from gm.store.tables import (
    Address,
    BulletinItem,
    Follower,
    FollowerKind,
    KeyValue,
    League,
    Manager,
    OfLeague,
    OfWeek,
    OrderLogEntry,
    OrderSource,
    Turn,
)

W = TypeVar("W", bound=OfWeek)

MAIL_FROM = "mail from"
"""The `KeyValue` whose time divides a mailbox's old mail from this home's. 1.0 set none."""
HEARTBEAT = "heartbeat:"
"""Begins the name of the `KeyValue` that each daemon sets, in every release, while it lives."""
HEARTBEAT_EVERY = timedelta(seconds=60)

_LEAGUE = select(League).filter_by(slug=bindparam("slug"))
_NEWEST_TURN = (
    select(Turn)
    .filter_by(league_id=bindparam("league"))
    .order_by(Turn.season.desc(), Turn.week.desc())
    .limit(1)
)
_PLACE: dict[str, Any] = {name: bindparam(name) for name in ("league_id", "season", "week")}
_OPENING = _NEWEST_TURN.with_only_columns(
    Turn.state_version,
    type_coerce(Turn.state, LargeBinary),
    select(BulletinItem.id).filter_by(**_PLACE).exists(),
)
_SERVING = (
    select(Manager)
    .where(Manager.ended.is_(None))
    .options(joinedload(Manager.addresses))
    .order_by(Manager.id)
)
_SERVING_IN = _SERVING.where(Manager.league_id == bindparam("league"))
_SERVING_AT = (
    _SERVING.join(Address)
    .where(Address.address == bindparam("address"))
    .add_columns(League)  # The session keeps it, and his mail needs it next.
    .join(League, League.id == Manager.league_id)
)


class LoggedMessage(NamedTuple):
    """A row of the order log, which is never changed."""

    number: int
    club: str
    arrived: datetime
    source: OrderSource
    record: list[str]


_LOG = (
    plain_rows.columns_for(LoggedMessage._fields, OrderLogEntry)
    .filter_by(**_PLACE)
    .order_by(OrderLogEntry.number)
)


def all_leagues(db: Session) -> list[League]:
    return list(db.scalars(select(League).order_by(League.slug)))


def find_league(db: Session, slug: str) -> League | None:
    return db.scalar(_LEAGUE, {"slug": slug.lower()})


def league_named(db: Session, slug: str) -> League:
    if league := find_league(db, slug):
        return league
    slugs = ", ".join(db.scalars(select(League.slug).order_by(League.slug).limit(12)))
    remedy = f"The leagues here are: {slugs}." if slugs else f"Found it with: gm league new {slug}"
    raise Refusal(f'There is no league "{slug}". {remedy}')


@cache
def _in_a_week(table: type[OfWeek]) -> Select[Any]:
    query = select(table).filter_by(league_id=bindparam("league"), season=bindparam("season"))
    return query.filter_by(week=bindparam("week")).order_by(table.id)


def of_week(db: Session, table: type[W], league_id: int, season: int, week: int) -> list[W]:
    place = {"league": league_id, "season": season, "week": week}
    return list(db.scalars(_in_a_week(table), place))


def orders_of(db: Session, league_id: int, season: int, week: int) -> list[LoggedMessage]:
    place = {"league_id": league_id, "season": season, "week": week}
    return [LoggedMessage(*row) for row in plain_rows.read(db, _LOG, place)]


def after_open_week(db: Session, table: type[W], league: League) -> list[W]:
    later = tuple_(table.season, table.week) > (league.season, league.week)
    return list(
        db.scalars(select(table).filter_by(league_id=league.id).where(later).order_by(table.id))
    )


def turns_of(league_id: int) -> Select[Turn]:
    return select(Turn).filter_by(league_id=league_id).order_by(Turn.season, Turn.week)


def last_of_season(db: Session, league_id: int, season: int) -> Turn | None:
    return db.scalar(_NEWEST_TURN.filter_by(season=season), {"league": league_id})


def last_turn(db: Session, league: League) -> Turn:
    turn = db.scalar(_NEWEST_TURN, {"league": league.id})
    if turn is None:
        raise _lost_history(league)
    return turn


def opening_of(db: Session, league: League) -> tuple[int, bytes, bool]:
    """The open week's state version, its state still compressed, and whether it has any items."""
    place = {"league_id": league.id, "season": league.season, "week": league.week}
    rows = plain_rows.read(db, _OPENING, {"league": league.id, **place})
    if not rows:
        raise _lost_history(league)
    version, compressed, has_items = rows[0]
    return version, compressed, has_items


def _lost_history(league: League) -> Refusal:
    return Refusal(f"{league.slug} has lost its history. Bring it back with gm restore.")


def managers_of(db: Session, league_id: int) -> dict[str, Manager]:
    serving = db.scalars(_SERVING_IN, {"league": league_id}).unique()
    return {manager.club: manager for manager in serving}


def managers_at(db: Session, address: str) -> list[Manager]:
    return list(db.scalars(_SERVING_AT, {"address": address}).unique())


def followers_of(db: Session, league_id: int, kind: FollowerKind) -> list[Follower]:
    query = select(Follower).filter_by(league_id=league_id, kind=kind)
    return list(db.scalars(query.order_by(Follower.id)))


def delete_where(db: Session, table: type[OfLeague], condition: ColumnElement[bool]) -> None:
    """Delete row by row. A bulk DELETE would count as a change to every league."""
    for row in db.scalars(select(table).where(condition)).all():
        db.delete(row)


def daemon_is_running(db: Session, now: datetime, within: timedelta = 2 * HEARTBEAT_EVERY) -> bool:
    beating = select(KeyValue.name).where(
        KeyValue.name.startswith(HEARTBEAT),
        KeyValue.value == "running",
        KeyValue.at.between(now - within, now + within),
    )
    return db.scalar(beating) is not None


def set_value(db: Session, name: str, value: str, at: datetime) -> None:
    db.merge(KeyValue(name=name, value=value, at=at))


def clear_value(db: Session, name: str) -> None:
    if row := db.get(KeyValue, name):
        db.delete(row)
