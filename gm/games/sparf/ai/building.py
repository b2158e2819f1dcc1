"""The computer manager's facilities: what it builds next, and when it cuts back."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gm.games.sparf.ai.manager import Briefing
from gm.games.sparf.economy.facilities import FACILITIES, TOP_LEVEL
from gm.games.sparf.economy.finance import FEE
from gm.games.sparf.economy.market import FARM_PRICE

RESERVE = 2 * (FARM_PRICE + FEE)
"""Kept back, so that the club can always call on its farm."""
_MOST_UPKEEP = 72
"""Thousands a match. An ordinary club takes about 65, and more from a ground."""
_RICH = 240
"""Thousands at which a club builds beyond its plan."""


class Works(NamedTuple):
    lines: list[str]
    set_aside: int
    """The money that they take, or that is being saved for the next level."""


def _wanted(briefing: Briefing) -> Iterator[str]:
    """What its plan still lacks, in order. Then, if it is rich, whatever is cheapest to keep."""
    levels, costs, planned = briefing.facilities, briefing.costs, Counter[str]()
    for name in briefing.character.builds:
        planned[name] += 1
        if planned[name] > levels.get(name, 0):
            yield name
    if briefing.character.builds_on and briefing.balance >= costs.scaled(_RICH):
        unfinished = [name for name in FACILITIES if levels.get(name, 0) < TOP_LEVEL]
        yield from sorted(unfinished, key=lambda n: costs.added_upkeep(n, levels.get(n, 0) + 1))


def next_facility(briefing: Briefing) -> str | None:
    """The next that it wants, among those whose upkeep it could bear."""
    if not briefing.options.facilities:
        return None
    levels, costs = briefing.facilities, briefing.costs
    spare = costs.scaled(_MOST_UPKEEP) - costs.upkeep(levels)
    for name in _wanted(briefing):
        if costs.added_upkeep(name, levels.get(name, 0) + 1) <= spare:
            return name
    return None


def works(briefing: Briefing) -> Works:
    levels, costs = briefing.facilities, briefing.costs
    if levels and briefing.balance < -costs.overdraft // 2:
        return Works([f"DEMOLISH {costs.dearest(levels)}"], 0)
    name = next_facility(briefing)
    if name is None:
        return Works([], 0)
    price, spare = costs.price(levels.get(name, 0) + 1), max(briefing.balance - RESERVE, 0)
    return Works([f"BUILD {name}"], price) if spare >= price else Works([], spare // 2)
