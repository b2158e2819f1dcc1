"""A league's open week: its last snapshot, its managers, and all that has been logged since."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec

from gm.errors import OrderError, Refusal
from gm.games import game_named
from gm.league import week as weeks
from gm.league.competition.season import Club, Competition
from gm.league.dice import season_key
from gm.league.game import AnyGame, NextSeason
from gm.league.orders.arguments import find_club
from gm.league.orders.book import Control, OrderBook
from gm.league.week import Inputs, LoggedOrders, Snapshot
from gm.reports.context import LeagueInfo
from gm.service.command_syntax import SERVICE_USAGE
from gm.service.config.league_file import Settings, settings_from
from gm.service.home import Home, Transaction
from gm.store import queries
from gm.store.tables import BulletinItem, ItemKind, League, Manager, OrderLogEntry, OrderSource

CARETAKER_AFTER = 2
"""Silent weeks with a match."""
_DESKS_KEPT = 128


def control_of(manager: Manager) -> Control:
    return "caretaker" if manager.away or manager.silent >= CARETAKER_AFTER else "manager"


@dataclass
class OpenWeek:
    """Everything is loaded when it is made, so a turn can be computed with no transaction open."""

    home: Home
    league: League
    snapshot: Snapshot
    managers: dict[str, Manager]
    orders: list[OrderLogEntry] = field(default_factory=list)
    items: list[BulletinItem] = field(default_factory=list)
    trying: str | None = None
    """A computer's club whose orders are being looked at as if a person ran it."""

    @classmethod
    def of(cls, tx: Transaction, league: League) -> "OpenWeek":
        turn = queries.last_turn(tx.db, league, with_state=True)
        place = (league.id, league.season, league.week)
        return cls(
            tx.home,
            league,
            Snapshot(turn.state_version, turn.state),
            queries.managers_of(tx.db, league.id),
            queries.of_week(tx.db, OrderLogEntry, *place),
            queries.of_week(tx.db, BulletinItem, *place),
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

    @property
    def undo(self) -> BulletinItem | None:
        """Set when this week was played before, and taken back."""
        return next((item for item in reversed(self.items) if item.kind == "undo"), None)

    def was_closed_at(self, moment: datetime) -> bool:
        """Whether mail of that moment found the week closed, though it has been reopened since."""
        spells = ((item.closed_at, item.reopened_at) for item in self.items)
        return any(start and end and start < moment <= end for start, end in spells)

    def is_playing(self, manager: Manager) -> bool:
        """Not so for a new club's, while the week that brought it in is taken back."""
        return self.undo is None or manager.club in self.competition.codes

    def control(self) -> dict[str, Control]:
        """Who runs each club. A week played again keeps those who ran it the first time."""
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
        if not self.game.live:
            orders = sorted(orders, key=lambda order: (order.arrived, order.number))
        return Inputs(
            control=self.control(),
            entries=[LoggedOrders(order.number, order.club, order.record) for order in orders],
            adjustments=[item.adjustment for item in self.items if item.adjustment],
            next_season=next_season or NextSeason(),
        )

    @cached_property
    def book(self) -> OrderBook[Any]:
        return weeks.open_book(self.game, self.snapshot, self.inputs(), self.key)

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

    def info(self) -> LeagueInfo:
        league, config = self.league, self.home.config
        deadline = league.deadline if league.clock == "running" else None
        return LeagueInfo(
            slug=league.slug,
            name=self.settings.name,
            game=self.game.name,
            game_title=self.game.title,
            credit=self.game.credit,
            address=config.address,
            timezone=self.settings.timezone,
            schedule=self.settings.deadline,
            options=msgspec.to_builtins(self.game.options(self.book.state)),
            usage=list(self.game.usage),
            keywords=self.game.keywords,
            service_usage=list(SERVICE_USAGE),
            deadline=deadline and deadline.astimezone(self.settings.zone),
            archive_url=config.archive_url and f"{config.archive_url.rstrip('/')}/{league.slug}/",
        )

    def changed(self) -> None:
        """Call after any change to the league, so that a turn computed before it starts again."""
        self.league.revision += 1
        people = [one for one in self.managers.values() if not one.away and self.is_playing(one)]
        self.league.all_ready = (
            self.settings.early
            and bool(people)
            and all(manager.ready for manager in people)
            and not any(manager.asked_to_stay for manager in self.managers.values())
        )

    def forget_desk(self) -> None:
        """Call when the desk no longer follows from the log and the managers as they stand."""
        self.__dict__.pop("book", None)

    def _desk_mark(self) -> str:
        """Stands for all that the desk follows from."""
        return weeks.digest("", self.snapshot.state, msgspec.json.encode(self.inputs()), self.key)

    def put_desk_by(self) -> None:
        """For the league's next mail, which would otherwise replay every order of the week."""
        if "book" in self.__dict__ and not self.game.live:
            desks = self.home.desks
            desks[self.league.id] = (self._desk_mark(), self.book)
            if len(desks) > _DESKS_KEPT:
                del desks[next(iter(desks))]

    def take_up_desk(self) -> None:
        """The one put by, unless anything has changed since. A turn always replays the log."""
        mark, book = self.home.desks.pop(self.league.id, ("", None))
        if book is not None and mark == self._desk_mark():
            self.book = book

    def after_all_orders(self, now: datetime) -> datetime:
        """An arrival that puts an order last, though the mail server's clock may run ahead."""
        return max([now, *(order.arrived for order in self.orders)])

    def log(
        self, tx: Transaction, club: str, record: list[str], arrived: datetime, source: OrderSource
    ) -> None:
        """Add to the log what the desk has just taken."""
        if not record:
            return
        if any(order.arrived > arrived for order in self.orders):
            self.forget_desk()
        number = len(self.orders) + 1
        order = OrderLogEntry(
            **self.place, number=number, club=club, arrived=arrived, source=source, record=record
        )
        tx.db.add(order)
        self.orders.append(order)
        self.changed()

    def publish(self, tx: Transaction, kind: ItemKind, text: str, **columns: Any) -> None:
        """Put something in this week's bulletin."""
        item = BulletinItem(**self.place, kind=kind, text=text, **columns)
        tx.db.add(item)
        self.items.append(item)
        self.changed()
