"""Replay Basketball, as the service sees it."""

from collections.abc import Iterable, Iterator
from typing import Any

from gm.games.replay import admin, ai, decisions, rulebook, season, simulate
from gm.games.replay.options import ReplayOptions
from gm.games.replay.orders import parse
from gm.games.replay.orders.book import ReplayOrderBook
from gm.games.replay.orders.phrases import phrasebook
from gm.games.replay.players.trade_rules import ReplayTrades
from gm.games.replay.state import ReplayState
from gm.games.replay.views.archive import ARCHIVE_HINTS
from gm.league import (
    Adjustment,
    Decision,
    Dice,
    Fixture,
    LeagueSetup,
    Phrasebook,
    Preview,
    Table,
    TradingGame,
    trade_answers,
    trade_decisions,
    with_trades,
)


class Replay(TradingGame[ReplayState, ReplayOrderBook]):
    name = "replay"
    title = "Replay Basketball"
    credit = (
        "After the no-dice rules of Replay Basketball (2015), by Replay Publishing. We are not "
        "connected with the publishers, and ship no commercial card, chart or data."
    )
    options_type = ReplayOptions
    keywords = parse.KEYWORDS
    usage = parse.USAGE
    archive_hints = ARCHIVE_HINTS
    state_type = ReplayState

    book_type = ReplayOrderBook
    week_type = season.ReplayWeek

    def new_state(self, setup: LeagueSetup, dice: Dice) -> ReplayState:
        return season.new_state(setup, dice)

    def phrasebook(self, book: ReplayOrderBook, club: str) -> Phrasebook:
        return with_trades(phrasebook(book, club), book, club)

    def advise(self, book: ReplayOrderBook, club: str, dice: Dice) -> list[str]:
        plan = book.read_plan(club, ai.advice(book.state, club))
        return [book.format_order(club, order) for order in plan] + trade_answers(book, club)

    def decisions(self, book: ReplayOrderBook, club: str) -> Iterable[Decision]:
        return [*trade_decisions(book, club), *decisions.decisions(book, club)]

    def rule_tables(self, options: Any) -> dict[str, Table]:
        return rulebook.rule_tables()

    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        return simulate.simulate(matches, home, away, dice)

    def preview_fixture(
        self, book: ReplayOrderBook, club: str, fixture: Fixture, dice: Dice
    ) -> Preview:
        return simulate.preview(book, club, fixture, dice)

    def trade_rules(self, state: ReplayState) -> ReplayTrades:
        return ReplayTrades(state)

    def adjust(self, state: ReplayState, adjustment: Adjustment) -> str:
        if adjustment.kind == "player":
            return admin.change_player(state, adjustment)
        return super().adjust(state, adjustment)

    def vacate(self, state: ReplayState, club: str) -> None:
        super().vacate(state, club)
        admin.vacate(state, club)
