"""What follows from any change to a league. `Home.write` applies it as a transaction ends."""

import msgspec
from sqlalchemy import bindparam, update
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import set_committed_value

from gm.league.views import PublicView
from gm.service.config.settings import settings_from
from gm.store import queries
from gm.store.tables import BulletinItem, League

_REVISE = update(League).filter_by(id=bindparam("league"))


def note_change(db: Session, league: League) -> None:
    """Outdate any turn that was computed before the change, and bring `all_ready` up to date."""
    all_ready = settings_from(league.settings).early and _everyone_is_ready(db, league)
    values = {"revision": league.revision + 1, "all_ready": all_ready}
    # The session has just been flushed, and a second flush would cost more than this statement.
    db.connection().execute(_REVISE, {"league": league.id, **values})
    for name, value in values.items():
        set_committed_value(league, name, value)


def _everyone_is_ready(db: Session, league: League) -> bool:
    managers = queries.managers_of(db, league.id).values()
    expected = [manager for manager in managers if not manager.away]
    items = queries.of_week(db, BulletinItem, league.id, league.season, league.week)
    if any(item.kind == "undo" for item in items):
        # The week that brought a new club in may be the one that was taken back.
        public = msgspec.json.decode(queries.last_turn(db, league).public_view, type=PublicView)
        playing = {club.code for club in public.coming.clubs}
        expected = [manager for manager in expected if manager.club in playing]
    return (
        bool(expected)
        and all(manager.ready for manager in expected)
        and not any(manager.asked_to_stay for manager in managers)
    )
