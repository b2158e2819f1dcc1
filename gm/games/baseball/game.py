"""Baseball, as the service sees it."""

from collections.abc import Iterable, Iterator
from typing import Any

from gm.games.baseball import admin, decisions, rulebook, season, simulate
from gm.games.baseball.options import BaseballOptions
from gm.games.baseball.orders import parse
from gm.games.baseball.orders.book import BaseballOrderBook
from gm.games.baseball.orders.phrases import phrasebook
from gm.games.baseball.players.trade_rules import BaseballTrades
from gm.games.baseball.state import BaseballState
from gm.games.baseball.views.archive import ARCHIVE_HINTS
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


class Baseball(TradingGame[BaseballState, BaseballOrderBook]):
    name = "baseball"
    title = "Baseball"
    credit = (
        "The running game follows one league's house rules for Strat-O-Matic Baseball, whose "
        "author is not named. The batting and pitching are our own. We are not connected with "
        "the publishers, and ship no commercial card, chart or data."
    )
    options_type = BaseballOptions
    keywords = parse.KEYWORDS
    usage = parse.USAGE
    archive_hints = ARCHIVE_HINTS
    state_type = BaseballState

    book_type = BaseballOrderBook
    week_type = season.BaseballWeek

    def new_state(self, setup: LeagueSetup, dice: Dice) -> BaseballState:
        return season.new_state(setup, dice)

    def phrasebook(self, book: BaseballOrderBook, club: str) -> Phrasebook:
        return with_trades(phrasebook(book, club), book, club)

    def advise(self, book: BaseballOrderBook, club: str, dice: Dice) -> list[str]:
        return [book.format_order(club, order) for order in book.advice(club)] + trade_answers(
            book, club
        )

    def decisions(self, book: BaseballOrderBook, club: str) -> Iterable[Decision]:
        return [*trade_decisions(book, club), *decisions.decisions(book, club)]

    def rule_tables(self, options: Any) -> dict[str, Table]:
        return rulebook.rule_tables()

    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        return simulate.simulate(matches, home, away, dice)

    def preview_fixture(
        self, book: BaseballOrderBook, club: str, fixture: Fixture, dice: Dice
    ) -> Preview:
        return simulate.preview(book, club, fixture, dice)

    def trade_rules(self, state: BaseballState) -> BaseballTrades:
        return BaseballTrades(state)

    def adjust(self, state: BaseballState, adjustment: Adjustment) -> str:
        if adjustment.kind == "player":
            return admin.change_player(state, adjustment)
        return super().adjust(state, adjustment)

    def vacate(self, state: BaseballState, club: str) -> None:
        super().vacate(state, club)
        admin.vacate(state, club)
