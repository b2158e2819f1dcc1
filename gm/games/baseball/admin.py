"""What a game master may change from outside the rules."""

from gm.games.baseball import ai
from gm.games.baseball.state import BaseballState
from gm.league import Adjustment, Refusal, adjusted_player, rename_player


def change_player(state: BaseballState, adjustment: Adjustment) -> str:
    """Rename a player. His card is fixed."""
    squad = state.clubs[adjustment.club].squad
    number = adjusted_player(state, adjustment, squad.names)
    if list(adjustment.changes) != ["name"]:
        raise Refusal(
            "A baseball player's card is fixed, and only his name can change. Set name=NAME."
        )
    return rename_player(number, adjustment.changes["name"], squad.batters, squad.pitchers)


def vacate(state: BaseballState, club: str) -> None:
    """Return the club to the orders that it began with."""
    state.clubs[club].standing = ai.opening_orders(state.clubs[club].squad)
