"""The look-ups that more than one use case makes."""

from datetime import datetime
from typing import TypeVar

from sqlalchemy import Select, select, tuple_
from sqlalchemy.orm import Session

from gm.league.errors import Refusal
from gm.store.tables import Address, Follower, FollowerKind, League, Manager, Mark, OfWeek, Turn

W = TypeVar("W", bound=OfWeek)


def all_leagues(db: Session) -> list[League]:
    return list(db.scalars(select(League).order_by(League.slug)))


def find_league(db: Session, slug: str) -> League | None:
    return db.scalar(select(League).where(League.slug == slug.lower()))


def league_named(db: Session, slug: str) -> League:
    if league := find_league(db, slug):
        return league
    slugs = ", ".join(db.scalars(select(League.slug).order_by(League.slug).limit(12)))
    remedy = f"The leagues here are: {slugs}." if slugs else f"Found it with: gm league new {slug}"
    raise Refusal(f'There is no league "{slug}". {remedy}')


def of_week(db: Session, table: type[W], league_id: int, season: int, week: int) -> list[W]:
    query = select(table).filter_by(league_id=league_id, season=season, week=week)
    return list(db.scalars(query.order_by(table.id)))


def after_open_week(db: Session, table: type[W], league: League) -> list[W]:
    later = tuple_(table.season, table.week) > (league.season, league.week)
    return list(
        db.scalars(select(table).filter_by(league_id=league.id).where(later).order_by(table.id))
    )


def turns_of(league_id: int) -> Select[Turn]:
    return select(Turn).filter_by(league_id=league_id).order_by(Turn.season, Turn.week)


def latest_turn(db: Session, league_id: int, season: int | None = None) -> Turn | None:
    query = select(Turn).filter_by(league_id=league_id)
    if season is not None:
        query = query.filter_by(season=season)
    return db.scalar(query.order_by(Turn.season.desc(), Turn.week.desc()).limit(1))


def last_turn(db: Session, league: League) -> Turn:
    turn = latest_turn(db, league.id)
    if turn is None:
        raise Refusal(f"{league.slug} has lost its history. Bring it back with gm restore.")
    return turn


def managers_of(db: Session, league_id: int) -> dict[str, Manager]:
    serving = select(Manager).filter_by(league_id=league_id, ended=None).order_by(Manager.id)
    return {manager.club: manager for manager in db.scalars(serving)}


def managers_at(db: Session, address: str) -> list[Manager]:
    query = select(Manager).join(Address).where(Address.address == address, Manager.ended.is_(None))
    return list(db.scalars(query.order_by(Manager.id)))


def followers_of(db: Session, league_id: int, kind: FollowerKind) -> list[Follower]:
    query = select(Follower).filter_by(league_id=league_id, kind=kind)
    return list(db.scalars(query.order_by(Follower.id)))


def set_mark(db: Session, name: str, value: str, at: datetime) -> None:
    db.merge(Mark(name=name, value=value, at=at))


def clear_mark(db: Session, name: str) -> None:
    if mark := db.get(Mark, name):
        db.delete(mark)
