"""The arithmetic of the running game. A chance of 16 is safe on 1 to 16 of a twenty-sided die."""

from gm.games.baseball.orders.plan import HOME, SECOND
from gm.games.baseball.players.cards import Steal

LOWEST, HIGHEST = 1, 19
BATTERY_LIMIT = 5
HELD_WITH_LEAD, HELD = 2, 4
STEALING_HOME = 9
TWO_OUT_BONUS = 2
CONCEDE_FROM = 17
WILD_THROW = 3
"""A roll up to this risks a catcher's error, or lets the other runners move up on a throw."""
PICK_OFF_FROM = 17


def limit_chance(chance: int) -> int:
    """Keep a chance within 1 to 19, so that runner and fielder can each always win."""
    return min(max(chance, LOWEST), HIGHEST)


def steal_chance(
    rating: Steal, target: int, arm: int, hold: int, *, held: bool, lead: bool = True
) -> int:
    penalty = HELD if held else 0
    if target == HOME:
        return limit_chance(rating.second - STEALING_HOME - penalty)
    battery = min(max(arm + hold, -BATTERY_LIMIT), BATTERY_LIMIT)
    if target == SECOND and lead:
        return limit_chance(rating.first + battery - (HELD_WITH_LEAD if held else 0))
    return limit_chance(rating.second + battery - penalty)


def advance_chance(run: int, arm: int, *, two_out_hit: bool) -> int:
    return limit_chance(run + arm + (TWO_OUT_BONUS if two_out_hit else 0))


def block_chance(catcher_rating: int) -> int:
    """The runner's chance when the catcher has the plate blocked."""
    return 4 * catcher_rating - 2


def up_to(chance: int) -> str:
    return f"1-{chance}" if chance > 1 else "1" if chance else "none"
