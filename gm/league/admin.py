"""What games share in making a game master's corrections to a player."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from gm.errors import Refusal
from gm.league.game import Adjustment
from gm.league.orders.arguments import PlayerIndex
from gm.league.orders.lines import plain_text
from gm.league.rosters.fictional_names import LONGEST_NAME, is_name
from gm.league.state import State
from gm.league.text import The


def adjusted_player(state: State, adjustment: Adjustment, names: Mapping[int, str]) -> int:
    """The player whom the adjustment means. `names` are his club's, by number."""
    club = state.competition.club(adjustment.club)
    return PlayerIndex(names, f"{The(club.name)} have no").find(adjustment.subject)


def rename_player(number: int, typed: str, *card_lists: list[Any]) -> str:
    """Rename him in each list of structs with an `id` and a `name`, and say so for the public."""
    name = plain_text(typed)
    if not is_name(name):
        raise Refusal(f"That is no name. Give one of at most {LONGEST_NAME} letters.")
    was = next(card.name for cards in card_lists for card in cards if card.id == number)
    for cards in card_lists:
        cards[:] = [replace(card, name=name) if card.id == number else card for card in cards]
    return f"{was} is now called {name}."
