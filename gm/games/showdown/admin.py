"""What a game master may change from outside the rules."""

from collections.abc import Mapping

from msgspec.structs import replace

from gm.games.showdown.orders.parse import OrderReader
from gm.games.showdown.players.roster import fault
from gm.games.showdown.state import ShowdownState
from gm.league import Adjustment, Refusal, listing, the

_ADJUSTABLE = {"offence": 30, "defence": 30, "quarters": 4, "cost": 5000}


def change_player(state: ShowdownState, adjustment: Adjustment) -> str:
    """Change a card's ratings or cost. Its chart stays as it was printed."""
    card = state.cards[OrderReader(state, adjustment.club).own.find(adjustment.subject)]
    changes = _card_changes(adjustment.changes)
    changed = replace(card, **changes)
    roster = [changed if own is card else own for own in state.roster(adjustment.club)]
    if why := fault(roster, state.options):
        raise Refusal(f"That would leave {why}. Give a lower cost.")
    state.cards[card.id] = changed
    told = [f"{name} {new} (was {getattr(card, name)})" for name, new in changes.items()]
    return f"{card.name} of {the(state.club_names()[adjustment.club])} now has {listing(told)}."


def _card_changes(asked: Mapping[str, str]) -> dict[str, int]:
    limits = listing([f"{name} (1 to {most})" for name, most in _ADJUSTABLE.items()], "or")
    if not asked:
        raise Refusal(f"Say what to change: {limits}.")
    changes = {}
    for typed, value in asked.items():
        name = typed.lower().replace("ense", "ence")
        if value not in map(str, range(1, _ADJUSTABLE.get(name, 0) + 1)):
            raise Refusal(f"A card cannot be given {typed}={value}. Change {limits}.")
        changes[name] = int(value)
    return changes
