"""Tables 5 and 6: what the off-season takes, and who is finished."""

from bisect import bisect_left
from typing import NamedTuple

from gm.games.sparf.players.player import Player

OFF_SEASON = {
    5: (5, 5, 5, 5, 5, 4, 3, 2, 1),
    10: (10, 10, 10, 10, 9, 7, 5, 3, 2),
    15: (15, 15, 15, 14, 12, 10, 7, 4, 3),
    20: (20, 20, 19, 18, 16, 13, 9, 6, 4),
    25: (25, 24, 23, 21, 18, 16, 14, 11, 8),
    30: (29, 28, 27, 24, 21, 19, 17, 14, 11),
    40: (36, 36, 35, 33, 31, 28, 24, 17, 13),
    50: (41, 42, 42, 40, 35, 31, 26, 22, 17),
    60: (44, 48, 49, 47, 40, 34, 29, 25, 19),
    70: (46, 53, 55, 54, 47, 42, 35, 27, 21),
    80: (47, 56, 59, 58, 52, 46, 37, 29, 24),
    90: (48, 58, 62, 61, 56, 48, 41, 31, 25),
    100: (49, 59, 64, 63, 58, 50, 43, 32, 26),
}
"""Table 5: for a skill at the season's end, what is left of it at ages 0 to 8 and over."""
OLDEST_COLUMN = 8
_ROWS = (0, *OFF_SEASON)


class Minimum(NamedTuple):
    total: int
    single: int
    best: int


RETIREMENT = {
    2: Minimum(25, 5, 10),
    3: Minimum(25, 5, 14),
    4: Minimum(25, 5, 12),
    5: Minimum(25, 5, 10),
    6: Minimum(25, 5, 7),
    7: Minimum(20, 3, 5),
    8: Minimum(15, 2, 3),
    9: Minimum(10, 1, 2),
}
"""Table 6, by age. The first row serves all who are younger, and the last all who are older."""


def after_off_season(skill: int, age: int) -> int:
    """Read between the rows of Table 5, with halves rounded up."""
    if skill <= 0:
        return skill
    row, column = bisect_left(_ROWS, skill), min(age, OLDEST_COLUMN)
    below, above = _ROWS[row - 1], _ROWS[row]
    low, high = OFF_SEASON[below][column] if below else 0, OFF_SEASON[above][column]
    span = above - below
    return low + (2 * (high - low) * (skill - below) + span) // (2 * span)


def lose_off_season_skill(player: Player) -> None:
    player.mark, player.scramble, player.defense, player.kick = (
        after_off_season(skill, player.age) for skill in player.skills
    )


def must_retire(player: Player) -> bool:
    least = RETIREMENT[min(max(player.age, min(RETIREMENT)), max(RETIREMENT))]
    skills = player.skills
    return sum(skills) < least.total or min(skills) < least.single or max(skills) < least.best
