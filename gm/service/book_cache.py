"""Order books kept from one mail to the next, which would otherwise replay the whole log.

The cache is used only under the write lock. A turn never uses it.
"""

from typing import Any

import msgspec

from gm.league.move_by_move import MoveByMoveGame
from gm.league.orders.book import OrderBook
from gm.league.week import Snapshot
from gm.service.open_week import OpenWeek

_LEAGUES_KEPT = 128


_Origin = tuple[Snapshot, bytes, bytes]


class _Books(dict[int, tuple[_Origin, OrderBook[Any]]]):
    """By league, oldest first: all that a book follows from, and the book."""


def _origin(week: OpenWeek) -> _Origin:
    return week.snapshot, msgspec.json.encode(week.inputs()), week.key


def cache_book(week: OpenWeek) -> None:
    book = week.reusable_book()
    if book is not None and not isinstance(week.game, MoveByMoveGame):
        books = week.home.memory(_Books)
        books[week.league.id] = (_origin(week), book)
        if len(books) > _LEAGUES_KEPT:
            del books[next(iter(books))]


def load_cached_book(week: OpenWeek) -> None:
    """Move the league's book out of the cache and into this week, unless anything has changed."""
    built_from, book = week.home.memory(_Books).pop(week.league.id, (None, None))
    if book is not None and built_from == _origin(week):
        week.reuse_book(book)
