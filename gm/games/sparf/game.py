"""SPARF as the service sees it."""

from typing import Any

from gm.games.sparf import admin, decisions, preview, rulebook, sheet, simulate, upgrade
from gm.games.sparf.ai import stand_ins
from gm.games.sparf.decisions import market
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.orders import phrases
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.parse import KEYWORDS
from gm.games.sparf.season import offseason, week
from gm.games.sparf.state import SparfState
from gm.games.sparf.views import outlook
from gm.games.sparf.views.archive import ARCHIVE_HINTS
from gm.league import Adjustment, TradingGame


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

    new_state = staticmethod(offseason.new_state)
    own_phrasebook = staticmethod(phrases.phrasebook)
    own_decisions = staticmethod(decisions.decisions)
    simulate = staticmethod(simulate.simulate)
    preview_fixture = staticmethod(preview.preview)
    change_player = staticmethod(admin.change_player)
    market = staticmethod(market.market)
    advise = staticmethod(stand_ins.advice)
    rule_tables = staticmethod(rulebook.rule_tables)
    sheet_tables = staticmethod(sheet.tables)
    sheet = staticmethod(sheet.club_view)

    def upgrade(self, snapshot: dict[str, Any], version: int) -> dict[str, Any]:
        return upgrade.restate_scouting(snapshot)

    def vacate(self, state: SparfState, club: str) -> None:
        super().vacate(state, club)
        admin.vacate(state, club)

    def adjust(self, state: SparfState, adjustment: Adjustment) -> str:
        if adjustment.kind == "fine":
            return admin.fine_club(state, adjustment)
        return super().adjust(state, adjustment)

    def to_json(self, state: SparfState) -> dict[str, Any]:
        return outlook.league_json(state) | super().to_json(state)
