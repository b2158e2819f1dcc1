"""A league's open week: its last snapshot, its managers, and all that has been logged since."""

from collections.abc import MutableMapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from gm.errors import OrderError, Refusal
from gm.games import game_named
from gm.league.competition.season import Club, Competition
from gm.league.dice import season_key
from gm.league.game import Adjustment, AnyGame
from gm.league.move_by_move import MoveByMoveBook, MoveByMoveGame
from gm.league.orders.arguments import find_club
from gm.league.orders.book import Control, OrderBook, SubmitResult
from gm.league.orders.lines import Line
from gm.league.week import Inputs, LoggedOrders, Snapshot, adjust, open_book
from gm.league.week_steps import NextSeason
from gm.service.config.settings import Settings, settings_from
from gm.service.home import Home, Transaction
from gm.service.managers_on_demand import ManagersOnDemand
from gm.service.week_status import (
    WeekStatus,
    week_status,
)
from gm.store import plain_rows, queries
from gm.store.compression import decompress
from gm.store.queries import LoggedMessage
from gm.store.tables import BulletinItem, ItemKind, League, Manager, OrderLogEntry, OrderSource

CARETAKER_AFTER = 2
"""Silent weeks with a match."""


def control_after(away: int, silent: int) -> Control:
    return "caretaker" if away or silent >= CARETAKER_AFTER else "manager"


def control_of(manager: Manager) -> Control:
    return control_after(manager.away, manager.silent)


class _Basis(NamedTuple):
    """The inputs of an order book that can change during a week."""

    control: dict[str, Control]
    adjustments: bytes
    orders: int
    """A count is enough, as the log is only ever added to."""


@dataclass
class _BuiltBook:
    book: OrderBook[Any]
    basis: _Basis
    reusable: bool = True
    """Not so once it has refused a line, which may leave a trace that is not in the log."""


@dataclass
class OpenWeek:
    """The week that a league will play next, with the order book that follows from its rows.

    Change its rows freely: the book follows them, and `Home.write` raises the league's revision.
    `of` loads everything at once, so a turn can be computed with no transaction open.
    """

    home: Home
    league: League
    snapshot: Snapshot
    managers: MutableMapping[str, Manager]
    orders: list[LoggedMessage] = field(default_factory=list)
    items: list[BulletinItem] = field(default_factory=list)
    trying: str | None = None
    """A computer's club whose orders are being looked at as if a person ran it."""
    _built: _BuiltBook | None = field(default=None, init=False)

    @classmethod
    def of(cls, tx: Transaction, league: League) -> "OpenWeek":
        version, compressed, has_items = queries.opening_of(tx.db, league)
        place = (league.id, league.season, league.week)
        return cls(
            tx.home,
            league,
            Snapshot(version, decompress(compressed)),
            queries.managers_of(tx.db, league.id),
            queries.orders_of(tx.db, *place),
            queries.of_week(tx.db, BulletinItem, *place) if has_items else [],
        )

    @classmethod
    def named(cls, tx: Transaction, slug: str) -> "OpenWeek":
        return cls.of(tx, queries.league_named(tx.db, slug))

    @cached_property
    def game(self) -> AnyGame:
        return game_named(self.league.game)

    @cached_property
    def settings(self) -> Settings:
        return settings_from(self.league.settings)

    @property
    def key(self) -> bytes:
        return season_key(self.league.secret, self.league.season)

    @property
    def place(self) -> dict[str, int]:
        """The columns that tie a row to this week."""
        return {"league_id": self.league.id, "season": self.league.season, "week": self.league.week}

    def status(self, now: datetime) -> WeekStatus:
        return week_status(self.league, now, self.items)

    @property
    def undo(self) -> BulletinItem | None:
        """The record of the latest undo, if this week was played before and taken back."""
        return next((item for item in reversed(self.items) if item.kind == "undo"), None)

    def is_playing(self, manager: Manager) -> bool:
        """Whether his club is in this week. A new one is not, if its admission was taken back."""
        return self.undo is None or manager.club in self.competition.codes

    def control(self) -> dict[str, Control]:
        """Who runs each club. A week played again keeps those who ran it the first time."""
        if isinstance(self.managers, ManagersOnDemand):
            control = self.managers.control()
        else:
            control = {club: control_of(manager) for club, manager in self.managers.items()}
        if self.undo and self.undo.control is not None:
            control = dict(self.undo.control)
            for order in self.orders:
                if order.source != "service" and order.number > self.undo.last_order:
                    control[order.club] = "manager"
        if self.trying:
            control.setdefault(self.trying, "manager")
        return dict(sorted(control.items()))

    def inputs(self, next_season: NextSeason | None = None) -> Inputs:
        orders = self.orders
        if not isinstance(self.game, MoveByMoveGame):
            orders = sorted(orders, key=lambda order: (order.arrived, order.number))
        return Inputs(
            control=self.control(),
            entries=[LoggedOrders(order.number, order.club, order.record) for order in orders],
            adjustments=[item.adjustment for item in self.items if item.adjustment],
            next_season=next_season or NextSeason(),
        )

    @property
    def book(self) -> OrderBook[Any]:
        """The orders in force, to read. It is built again whenever its inputs have changed."""
        return self._current_book().book

    def _basis(self) -> _Basis:
        adjustments = [item.adjustment for item in self.items if item.adjustment]
        return _Basis(self.control(), msgspec.json.encode(adjustments), len(self.orders))

    def _current_book(self) -> _BuiltBook:
        basis = self._basis()
        if self._built is None or self._built.basis != basis:
            book = open_book(self.game, self.snapshot, self.inputs(), self.key)
            self._built = _BuiltBook(book, basis)
        return self._built

    def reusable_book(self) -> OrderBook[Any] | None:
        """The book, if it has been built and holds just what replaying the log would give."""
        built = self._built
        if built and built.reusable and built.basis == self._basis():
            return built.book
        return None

    def reuse_book(self, book: OrderBook[Any]) -> None:
        """Save a replay of the log, with a book that was built from the same inputs."""
        self._built = _BuiltBook(book, self._basis())

    @property
    def competition(self) -> Competition:
        competition: Competition = self.book.state.competition
        return competition

    def club(self, text: str) -> Club:
        """By its code or its name."""
        try:
            return find_club(text, self.competition.clubs)
        except OrderError as error:
            raise Refusal(f"In {self.league.slug}, {error}") from None

    def after_all_orders(self, now: datetime) -> datetime:
        """An arrival that puts an order last, though the mail server's clock may run ahead."""
        return max([now, *(order.arrived for order in self.orders)])

    def submit(
        self,
        tx: Transaction,
        club: str,
        lines: Sequence[Line],
        arrived: datetime,
        source: OrderSource,
    ) -> SubmitResult:
        """Put one message's orders in force, and add those that were accepted to the log."""
        return self.log(tx, club, self.book.submit(club, lines), arrived, source)

    @property
    def move_book(self) -> MoveByMoveBook[Any]:
        """The order book of a move-by-move game, which has the move clocks."""
        assert isinstance(self.book, MoveByMoveBook)
        return self.book

    def log(
        self,
        tx: Transaction,
        club: str,
        result: SubmitResult,
        arrived: datetime,
        source: OrderSource,
    ) -> SubmitResult:
        """Add to the log what this week's book has just accepted."""
        built = self._current_book()
        if result.problems:
            built.reusable = False
        if result.record:
            if self.after_all_orders(arrived) == arrived:
                built.basis = built.basis._replace(orders=len(self.orders) + 1)
            order = LoggedMessage(len(self.orders) + 1, club, arrived, source, [*result.record])
            plain_rows.add(tx.db, OrderLogEntry, self.place | order._asdict())
            self.orders.append(order)
        return result

    def adjust(self, adjustment: Adjustment) -> str:
        """Try an adjustment, and say what it does. It takes effect once it is published."""
        state, self._built = self.book.state, None
        return adjust(self.game, state, adjustment)

    def publish(self, tx: Transaction, kind: ItemKind, text: str, **columns: Any) -> None:
        """Put something in this week's bulletin."""
        item = BulletinItem(**self.place, kind=kind, text=text, **columns)
        tx.db.add(item)
        self.items.append(item)
