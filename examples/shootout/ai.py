"""The computer manager, who guesses."""

from gm.league import Dice

from .orders import DIRECTIONS


def advice(club: str, dice: Dice) -> list[str]:
    luck = dice.stream("manager", club)
    return [f"{keyword} {luck.choice(DIRECTIONS).lower()}" for keyword in ("AIM", "DIVE")]
