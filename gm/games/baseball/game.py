"""Baseball, as the service sees it."""

from typing import Any

from gm.games.baseball import admin, decisions, preview, rulebook, season, simulate
from gm.games.baseball.options import BaseballOptions
from gm.games.baseball.orders import phrases
from gm.games.baseball.orders.book import BaseballOrderBook
from gm.games.baseball.orders.parse import KEYWORDS, USAGE
from gm.games.baseball.state import BaseballState
from gm.games.baseball.views.archive import ARCHIVE_HINTS
from gm.league import Dice, Table, TradingGame, trade_answers


class Baseball(TradingGame[BaseballState, BaseballOrderBook]):
    name = "baseball"
    title = "Baseball"
    credit = (
        "The running game follows one league's house rules for Strat-O-Matic Baseball, whose "
        "author is not named. The batting and pitching are our own. We are not connected with "
        "the publishers, and ship no commercial card, chart or data."
    )
    options_type = BaseballOptions
    keywords = KEYWORDS
    usage = USAGE
    archive_hints = ARCHIVE_HINTS
    state_type = BaseballState
    book_type = BaseballOrderBook
    week_type = season.BaseballWeek

    new_state = staticmethod(season.new_state)
    own_phrasebook = staticmethod(phrases.phrasebook)
    own_decisions = staticmethod(decisions.decisions)
    simulate = staticmethod(simulate.simulate)
    preview_fixture = staticmethod(preview.preview)
    change_player = staticmethod(admin.change_player)

    def advise(self, book: BaseballOrderBook, club: str, dice: Dice) -> list[str]:
        plan = book.advice(club)
        return [book.format_order(club, order) for order in plan] + trade_answers(book, club)

    def rule_tables(self, options: Any) -> dict[str, Table]:
        return rulebook.rule_tables()

    def vacate(self, state: BaseballState, club: str) -> None:
        super().vacate(state, club)
        admin.vacate(state, club)
