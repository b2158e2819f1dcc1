"""The computer manager. It reads its own cards, and of its opponents only what was published."""

from gm.games._basketball.stat_lines import POSITIONS
from gm.games.replay.engine.side import starting_five
from gm.games.replay.orders.plan import Plan, computer_lines
from gm.games.replay.players.cards import Card
from gm.games.replay.state import Franchise, ReplayState

WORTH_A_SWITCH = 0.3
"""How much more often a neighbour must stop shots before he is moved onto their best scorer."""


def usual_plan(franchise: Franchise) -> list[str]:
    """The best fit five and the computer's tactics. A new club's form starts as this."""
    five = starting_five(franchise.fit(), Plan())
    places = ", ".join(f"{POSITIONS[n]} {card.id}" for n, card in enumerate(five))
    return [f"LINEUP {places}", "FEED HOT", *computer_lines()]


def _stopper(five: list[Card], theirs: list[Card]) -> list[str]:
    danger = min(range(5), key=lambda n: (theirs[n].go_to, -theirs[n].minutes))
    best = max(five[max(danger - 1, 0) : danger + 2], key=lambda card: card.defence[0].stops)
    if best.defence[0].stops - five[danger].defence[0].stops < WORTH_A_SWITCH:
        return []
    return [f"GUARD {best.id} ON {theirs[danger].id}"]


def advice(state: ReplayState, club: str) -> list[str]:
    franchise = state.clubs[club]
    lines = usual_plan(franchise)
    if fixture := state.competition.fixture_of(club):
        theirs = state.clubs[fixture.opponent(club)].likely_five()
        lines[1:1] = _stopper(starting_five(franchise.fit(), Plan()), theirs)
    return lines
