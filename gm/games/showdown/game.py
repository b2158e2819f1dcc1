"""Showdown, as the service sees it."""

from collections.abc import Iterable, Iterator
from typing import Any

from gm.games.showdown import admin, ai, decisions, rulebook, season, simulate
from gm.games.showdown.economy.trade_rules import ShowdownTrades
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.book import ShowdownOrderBook
from gm.games.showdown.orders.parse import KEYWORDS, USAGE, order_of
from gm.games.showdown.orders.phrases import phrasebook
from gm.games.showdown.state import ShowdownState
from gm.games.showdown.views.archive import ARCHIVE_HINTS
from gm.games.showdown.views.details import card_json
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
    trade_answers,
    trade_decisions,
    with_trades,
)


class Showdown(TradingGame[ShowdownState, ShowdownOrderBook]):
    name = "showdown"
    title = "Showdown"
    credit = (
        "Showdown follows the fan rules for NBA Showdown published on the Greatest MLB Showdown "
        "blog. We are not connected with their author, the game's publishers or any league, and "
        "ship no commercial card, chart or data."
    )
    options_type = ShowdownOptions
    keywords = KEYWORDS
    usage = USAGE
    archive_hints = ARCHIVE_HINTS
    state_type = ShowdownState

    book_type = ShowdownOrderBook
    week_type = season.ShowdownWeek

    def new_state(self, setup: LeagueSetup, dice: Dice) -> ShowdownState:
        return season.new_state(setup, dice)

    def phrasebook(self, book: ShowdownOrderBook, club: str) -> Phrasebook:
        return with_trades(phrasebook(book, club), book, club)

    def advise(self, book: ShowdownOrderBook, club: str, dice: Dice) -> list[str]:
        return [
            book.format_order(club, order_of(line)) for line in ai.advice(book.state, club)
        ] + trade_answers(book, club)

    def preview_fixture(
        self, book: ShowdownOrderBook, club: str, fixture: Fixture, dice: Dice
    ) -> Preview:
        return simulate.preview(book, club, fixture, dice)

    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        return simulate.simulate(matches, home, away, dice)

    def decisions(self, book: ShowdownOrderBook, club: str) -> Iterable[Decision]:
        return [*trade_decisions(book, club), *decisions.decisions(book, club)]

    def market(self, book: ShowdownOrderBook, club: str) -> Market:
        return decisions.market(book, club)

    def rule_tables(self, options: Any) -> dict[str, Table]:
        return rulebook.rule_tables()

    def to_json(self, state: ShowdownState) -> dict[str, Any]:
        agents = [card_json(card) | {"asking": card.cost} for card in state.free_agents()]
        return {"free_agents": agents} | super().to_json(state)

    def trade_rules(self, state: ShowdownState) -> ShowdownTrades:
        return ShowdownTrades(state)

    def adjust(self, state: ShowdownState, adjustment: Adjustment) -> str:
        if adjustment.kind == "player":
            return admin.change_player(state, adjustment)
        return super().adjust(state, adjustment)
