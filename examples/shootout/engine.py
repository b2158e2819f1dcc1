"""The kicks themselves."""

from collections.abc import Mapping

from gm.league import Stream

from .orders import DIRECTIONS

OBEDIENCE = 0.5
"""How often a player does as he was told. Otherwise he picks for himself."""


def goals(attack: Mapping[str, str], defence: Mapping[str, str], kicks: int, luck: Stream) -> int:
    """A kick scores unless the keeper dives the same way."""

    def direction(told: str | None) -> str:
        return told if told and luck.chance(OBEDIENCE) else luck.choice(DIRECTIONS)

    return sum(direction(attack.get("AIM")) != direction(defence.get("DIVE")) for _ in range(kicks))
