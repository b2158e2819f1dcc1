"""SPARF as the service sees it."""

from collections.abc import Iterable, Iterator
from typing import Any

from gm.games.sparf import admin, preview, rulebook, sheet, simulate, upgrade
from gm.games.sparf.ai import decisions, shopping, stand_ins
from gm.games.sparf.economy.trade_rules import SparfTrades
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.parse import KEYWORDS
from gm.games.sparf.orders.phrases import phrasebook
from gm.games.sparf.season import offseason, week
from gm.games.sparf.state import SparfState
from gm.games.sparf.views import outlook
from gm.games.sparf.views.archive import ARCHIVE_HINTS
from gm.league import (
    Adjustment,
    Decision,
    Dice,
    Fixture,
    LeagueSetup,
    Market,
    Phrasebook,
    Preview,
    Table,
    TradingGame,
    with_trades,
)


class Sparf(TradingGame[SparfState, SparfOrderBook]):
    name = "sparf"
    title = "SPARF"
    credit = "SPARF, Strategic Postal Australian Rules Football, is by Mel Nicholson (1991)."
    options_type = SparfOptions
    keywords = KEYWORDS
    usage = rulebook.USAGE
    archive_hints = ARCHIVE_HINTS
    state_type = SparfState
    state_version = 2
    rules_version = 2

    sheet_name = "team sheet"
    book_type = SparfOrderBook
    week_type = week.SparfWeek

    def new_state(self, setup: LeagueSetup, dice: Dice) -> SparfState:
        return offseason.new_state(setup, dice)

    def upgrade(self, snapshot: dict[str, Any], version: int) -> dict[str, Any]:
        return upgrade.restate_scouting(snapshot)

    def phrasebook(self, book: SparfOrderBook, club: str) -> Phrasebook:
        return with_trades(phrasebook(book, club), book, club)

    def advise(self, book: SparfOrderBook, club: str, dice: Dice) -> list[str]:
        return stand_ins.advice(book, club, dice)

    def decisions(self, book: SparfOrderBook, club: str) -> Iterable[Decision]:
        return decisions.decisions(book, club)

    def market(self, book: SparfOrderBook, club: str) -> Market:
        return shopping.market(book, club)

    def sheet(self, book: SparfOrderBook, club: str) -> dict[str, Any]:
        return sheet.club_view(book, club)

    def sheet_tables(self) -> dict[str, Any]:
        return sheet.tables()

    def rule_tables(self, options: SparfOptions) -> dict[str, Table]:
        return rulebook.rule_tables(options)

    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        return simulate.simulate(matches, home, away, dice)

    def preview_fixture(
        self, book: SparfOrderBook, club: str, fixture: Fixture, dice: Dice
    ) -> Preview:
        return preview.preview(book, club, fixture, dice)

    def trade_rules(self, state: SparfState) -> SparfTrades:
        return SparfTrades(state)

    def vacate(self, state: SparfState, club: str) -> None:
        super().vacate(state, club)
        admin.vacate(state, club)

    def adjust(self, state: SparfState, adjustment: Adjustment) -> str:
        if adjustment.kind in ("fine", "player"):
            return admin.adjust(state, adjustment)
        return super().adjust(state, adjustment)

    def to_json(self, state: SparfState) -> dict[str, Any]:
        return outlook.league_json(state) | super().to_json(state)
