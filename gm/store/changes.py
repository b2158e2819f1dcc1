"""Noticing which leagues a transaction has changed, so that no use case has to say so."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import event, select
from sqlalchemy.orm import ORMExecuteState, QueryContext, Session

from gm.store.tables import Address, IssuedForm, League, Manager, MoveClock, OfLeague, PreviewJob

_NOT_READ_BY_A_TURN = (IssuedForm, MoveClock, PreviewJob)
"""Every other table of a league counts, so a new one is safe until it is listed here."""


class TrackingSession(Session):
    """A session that remembers the leagues whose rows it has written."""

    def changed_leagues(self) -> list[League]:
        self.flush()
        return [league for number in sorted(_changed(self)) if (league := self.get(League, number))]


def _changed(db: Session) -> set[int]:
    numbers: set[int] = db.info.setdefault("changed leagues", set())
    return numbers


def note_row_of(db: Session, table: type, values: Mapping[str, Any]) -> None:
    """Count a row that was written past the session."""
    if _counts(table):
        _changed(db).add(values["league_id"])


def loaded_managers(db: Session) -> list[Manager]:
    """Every manager whom the session has read, with any changes that have been made to him."""
    managers: list[Manager] = db.info.setdefault("loaded managers", [])
    return managers


def _counts(table: type) -> bool:
    of_a_league = issubclass(table, (League, OfLeague, Address))
    return of_a_league and not issubclass(table, _NOT_READ_BY_A_TURN)


def _league_of(db: Session, row: Any) -> int:
    if isinstance(row, League):
        return row.id
    if isinstance(row, Address):
        # The session would not find a manager whom it is just writing, and would load a second.
        new = (one for one in db.new if isinstance(one, Manager) and one.id == row.manager_id)
        return (next(new, None) or db.get_one(Manager, row.manager_id)).league_id
    return int(row.league_id)


@event.listens_for(League, "load")
def _keep_loaded(league: League, loading: QueryContext) -> None:
    """A session forgets a row that nothing refers to, and `changed_leagues` would read it again."""
    loading.session.info.setdefault("loaded leagues", []).append(league)


@event.listens_for(Manager, "load")
def _list_loaded(manager: Manager, loading: QueryContext) -> None:
    loaded_managers(loading.session).append(manager)


@event.listens_for(TrackingSession, "after_flush")
def _note_rows(db: Session, _: Any) -> None:
    """By now new rows have their ids, and the session still lists what it has just written."""
    for row in (*db.new, *db.deleted, *filter(db.is_modified, db.dirty)):
        if _counts(type(row)):
            _changed(db).add(_league_of(db, row))


@event.listens_for(TrackingSession, "do_orm_execute")
def _note_statement(statement: ORMExecuteState) -> None:
    """A bulk INSERT, UPDATE or DELETE does not say whose rows it touches, so all leagues count."""
    if not statement.is_select and any(_counts(one.class_) for one in statement.all_mappers):
        _changed(statement.session).update(statement.session.scalars(select(League.id)))


@event.listens_for(TrackingSession, "after_soft_rollback")
def _forget(db: Session, rolled_back: Any) -> None:
    if rolled_back.parent is None:
        _changed(db).clear()
