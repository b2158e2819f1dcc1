"""What the assistant puts to a manager in his letter, from the club's own briefing.

To add a decision, write a function like those in `_SOURCES`, and list it there.
"""

from gm.games.sparf.decisions import dynasty, market, team
from gm.games.sparf.orders.book import SparfOrderBook
from gm.league import Decision

_SOURCES = (
    team.left_out,
    team.worn_out,
    market.buying_decisions,
    team.fringe_group,
    dynasty.draft_list,
    dynasty.next_facility,
    team.worthwhile_tags,
    team.style_for_opponent,
    team.own_style,
)


def decisions(book: SparfOrderBook, club: str) -> list[Decision]:
    briefing = market.briefing_for(book, club)
    return [decision for source in _SOURCES for decision in source(book, club, briefing)]
