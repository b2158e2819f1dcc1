"""Showdown, as the service sees it."""

from typing import Any

from gm.games.showdown import admin, ai, decisions, preview, rulebook, season, simulate
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders import phrases
from gm.games.showdown.orders.book import ShowdownOrderBook
from gm.games.showdown.orders.parse import KEYWORDS, USAGE, order_of
from gm.games.showdown.state import ShowdownState
from gm.games.showdown.views.archive import ARCHIVE_HINTS
from gm.games.showdown.views.details import card_json
from gm.league import Dice, Table, TradingGame, trade_answers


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

    new_state = staticmethod(season.new_state)
    own_phrasebook = staticmethod(phrases.phrasebook)
    own_decisions = staticmethod(decisions.decisions)
    simulate = staticmethod(simulate.simulate)
    preview_fixture = staticmethod(preview.preview)
    change_player = staticmethod(admin.change_player)
    market = staticmethod(decisions.market)

    def advise(self, book: ShowdownOrderBook, club: str, dice: Dice) -> list[str]:
        plan = map(order_of, ai.advice(book.state, club))
        return [book.format_order(club, order) for order in plan] + trade_answers(book, club)

    def rule_tables(self, options: Any) -> dict[str, Table]:
        return rulebook.rule_tables()

    def to_json(self, state: ShowdownState) -> dict[str, Any]:
        agents = [card_json(card) | {"asking": card.cost} for card in state.free_agents()]
        return {"free_agents": agents} | super().to_json(state)
