"""Who runs each club, told without loading the managers whom a mail does not concern."""

from collections import UserDict
from collections.abc import Callable
from functools import cached_property

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gm.league.orders.book import Control
from gm.store import plain_rows, queries
from gm.store.changes import loaded_managers
from gm.store.tables import Manager

_ABSENCES = select(Manager.id, Manager.club, Manager.away, Manager.silent).where(
    Manager.league_id == bindparam("league"), Manager.ended.is_(None)
)


class ManagersOnDemand(UserDict[str, Manager]):
    """A league's managers by club, loaded when first asked for. It ends with its transaction."""

    def __init__(self, db: Session, league_id: int, rule: Callable[[int, int], Control]) -> None:
        """The `rule` says who runs a club, from its manager's weeks away and silent weeks."""
        self._db, self._league_id, self._rule = db, league_id, rule
        rows = plain_rows.read(db, _ABSENCES, {"league": league_id})
        self._ids = {row[0] for row in rows}
        self._stored = {club: rule(away, silent) for _, club, away, silent in rows}

    @cached_property
    def data(self) -> dict[str, Manager]:  # type: ignore[override]
        return queries.managers_of(self._db, self._league_id)

    def control(self) -> dict[str, Control]:
        """As it was stored, but for the managers who have been loaded and so may have changed."""
        if "data" in vars(self):
            return {club: self._rule(one.away, one.silent) for club, one in self.data.items()}
        loaded = (one for one in loaded_managers(self._db) if one.id in self._ids)
        return self._stored | {one.club: self._rule(one.away, one.silent) for one in loaded}
