"""A five by position: reading one from an order, and finding the best that a squad can field."""

import re
from collections.abc import Iterable, Mapping, Sequence

from gm.games._basketball.stat_lines import POSITION_NAMES, POSITIONS
from gm.league import OrderError, PlayerIndex, list_items, listing

SPELLINGS = (
    {position: position for position in POSITIONS}
    | {name.upper(): position for position, name in POSITION_NAMES.items()}
    | {"CENTRE": "C"}
)
"""What people type for each position, in upper case."""


def parse_five(
    text: str, index: PlayerIndex, extra: Mapping[str, str] | None = None
) -> dict[str, int]:
    """Who plays where, from `PG Ames SG Bell ...` or from five players in order of position.

    Some positions may be left out. `extra` adds spellings of other roles: {"6TH": "SIXTH"}.
    """
    spellings = SPELLINGS | dict(extra or {})
    roles = list(dict.fromkeys(spellings.values()))
    choices = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    pattern = rf"(?:^|(?<=[ ,;/]))({choices})(?: ?[:=] ?| - | |$|(?=,))"
    before, *parts = re.split(pattern, text, flags=re.IGNORECASE | re.ASCII)
    named = [(spellings[role.upper()], n) for role, n in zip(parts[::2], parts[1::2], strict=True)]
    if listed := list_items(before):
        if not len(POSITIONS) <= len(listed) <= len(roles):
            raise OrderError(
                "put a position before each player, as in PG Ames, SG Bell, or list five players "
                f"with commas, in the order {', '.join(POSITIONS)}."
            )
        named = [*zip(roles, listed, strict=False), *named]
    if not named:
        raise OrderError(f"name a player for {listing(POSITIONS)}, as in PG Ames, SG Bell.")
    five: dict[str, int] = {}
    for role, name in named:
        if role in five:
            raise OrderError(f"{role} is given twice. Give each position once.")
        player = index.find(name.strip(" ,;/"))
        if player in five.values():
            raise OrderError(f"{index.label(player)} is named twice. Name each player once.")
        five[role] = player
    return {role: five[role] for role in roles if role in five}


def best_five(
    players: Iterable[tuple[int, Sequence[str]]], places: Sequence[str] = POSITIONS
) -> dict[str, int]:
    """The strongest five from (number, positions) pairs, given best first.

    A place that nobody is left to fill is missing from the answer.
    """
    five: dict[str, int] = {}
    can_play: dict[int, Sequence[str]] = {}

    def assign(player: int, tried: set[str]) -> bool:
        own = [place for place in can_play[player] if place in places]
        for place in sorted(own, key=five.__contains__):
            if place not in tried:
                tried.add(place)
                if place not in five or assign(five[place], tried):
                    five[place] = player
                    return True
        return False

    for player, positions in players:
        if len(five) == len(places):
            break
        can_play[player] = positions
        assign(player, set())
    return {place: five[place] for place in places if place in five}
