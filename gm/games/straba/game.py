"""STRABA as a league: each fixture is one game, played by mail through the week."""

from typing import Any

from gm.games.straba import decisions, rulebook, season, sheet, simulate
from gm.games.straba.interactive import StrabaSession
from gm.games.straba.options import StrabaOptions
from gm.games.straba.orders import phrases
from gm.games.straba.orders.book import StrabaOrderBook
from gm.games.straba.orders.parse import KEYWORDS, USAGE
from gm.games.straba.state import StrabaState
from gm.games.straba.views.archive import ARCHIVE_HINTS
from gm.league import MoveByMoveGame, Table


class Straba(MoveByMoveGame[StrabaState, StrabaOrderBook]):
    name = "straba"
    title = "STRABA"
    credit = "STRABA (Strategy Basketball) is a board game by HR Deml, 2005."
    options_type = StrabaOptions
    keywords = KEYWORDS
    usage = USAGE
    archive_hints = ARCHIVE_HINTS
    sheet_name = "board"
    state_type = StrabaState
    book_type = StrabaOrderBook
    week_type = season.StrabaWeek

    new_state = staticmethod(season.new_state)
    phrasebook = staticmethod(phrases.phrasebook)
    advise = staticmethod(decisions.advice)
    decisions = staticmethod(decisions.decisions)
    simulate = staticmethod(simulate.simulate)
    sheet_tables = staticmethod(sheet.tables)
    sheet = staticmethod(sheet.club_view)
    new_session = staticmethod(StrabaSession)

    def rule_tables(self, options: Any) -> dict[str, Table]:
        return rulebook.rule_tables()
