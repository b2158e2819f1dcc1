"""Replay Basketball, as the service sees it."""

from typing import Any

from gm.games.replay import admin, ai, decisions, preview, rulebook, season, simulate
from gm.games.replay.options import ReplayOptions
from gm.games.replay.orders import phrases
from gm.games.replay.orders.book import ReplayOrderBook
from gm.games.replay.orders.parse import KEYWORDS, USAGE
from gm.games.replay.state import ReplayState
from gm.games.replay.views.archive import ARCHIVE_HINTS
from gm.league import Dice, Table, TradingGame, trade_answers


class Replay(TradingGame[ReplayState, ReplayOrderBook]):
    name = "replay"
    title = "Replay Basketball"
    credit = (
        "After the no-dice rules of Replay Basketball (2015), by Replay Publishing. We are not "
        "connected with the publishers, and ship no commercial card, chart or data."
    )
    options_type = ReplayOptions
    keywords = KEYWORDS
    usage = USAGE
    archive_hints = ARCHIVE_HINTS
    state_type = ReplayState
    book_type = ReplayOrderBook
    week_type = season.ReplayWeek

    new_state = staticmethod(season.new_state)
    own_phrasebook = staticmethod(phrases.phrasebook)
    own_decisions = staticmethod(decisions.decisions)
    simulate = staticmethod(simulate.simulate)
    preview_fixture = staticmethod(preview.preview)
    change_player = staticmethod(admin.change_player)

    def advise(self, book: ReplayOrderBook, club: str, dice: Dice) -> list[str]:
        plan = book.read_plan(club, ai.advice(book.state, club))
        return [book.format_order(club, order) for order in plan] + trade_answers(book, club)

    def rule_tables(self, options: Any) -> dict[str, Table]:
        return rulebook.rule_tables()

    def vacate(self, state: ReplayState, club: str) -> None:
        super().vacate(state, club)
        admin.vacate(state, club)
