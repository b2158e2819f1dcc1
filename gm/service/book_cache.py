"""Order books kept from one mail to the next, which would otherwise replay the whole log.

Every mail reads what its book follows from, and a kept book is used only if all of that is the
same. The cache is used only under the write lock. A turn never uses it.
"""

from dataclasses import dataclass
from typing import Any

from gm.league.move_by_move import MoveByMoveGame
from gm.league.orders.book import OrderBook
from gm.league.week import Inputs, Snapshot
from gm.service.home import Transaction
from gm.service.managers_on_demand import ManagersOnDemand
from gm.service.open_week import OpenWeek, control_after
from gm.store import queries
from gm.store.compression import decompress
from gm.store.tables import BulletinItem, League

_LEAGUES_KEPT = 128

_Origin = tuple[Snapshot, Inputs, bytes, int]
"""All that a book follows from."""


@dataclass
class _Kept:
    compressed: bytes
    state: bytes
    built_from: _Origin | None = None
    book: OrderBook[Any] | None = None


class _Books(dict[int, _Kept]):
    """By league, the longest unused first."""


def _origin(week: OpenWeek) -> _Origin:
    return week.snapshot, week.inputs(), week.league.secret, week.league.season


def week_for_mail(tx: Transaction, league: League) -> OpenWeek:
    """The open week, good for this transaction only. It takes the league's book from the cache."""
    version, compressed, has_items = queries.opening_of(tx.db, league)
    books = tx.home.memory(_Books)
    kept = books.pop(league.id, None)
    if kept is None or kept.compressed != compressed:
        kept = _Kept(compressed, decompress(compressed))
    books[league.id] = _Kept(compressed, kept.state)
    if len(books) > _LEAGUES_KEPT:
        del books[next(iter(books))]

    place = (league.id, league.season, league.week)
    week = OpenWeek(
        tx.home,
        league,
        Snapshot(version, kept.state),
        ManagersOnDemand(tx.db, league.id, control_after),
        queries.orders_of(tx.db, *place),
        queries.of_week(tx.db, BulletinItem, *place) if has_items else [],
    )
    if kept.book is not None and kept.built_from == _origin(week):
        week.reuse_book(kept.book)
    return week


def cache_book(week: OpenWeek) -> None:
    book, kept = week.reusable_book(), week.home.memory(_Books).get(week.league.id)
    if kept and book is not None and not isinstance(week.game, MoveByMoveGame):
        kept.built_from, kept.book = _origin(week), book
