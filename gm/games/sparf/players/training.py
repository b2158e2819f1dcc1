"""Table 3, and how a group's points are shared among its skills."""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from itertools import cycle

from gm.games.sparf.players.player import Player, Skills
from gm.games.sparf.views.details import Session

EFFORTS = (-4, -2, 0, 1, 2, 3, 4)
COACHING = {
    1: (1, 2, 3, 5, 7, 10, 15),
    2: (0, 1, 2, 3, 5, 7, 10),
    3: (-1, 0, 1, 2, 3, 5, 7),
    4: (-2, -1, 0, 1, 2, 3, 5),
    5: (-3, -2, -1, 0, 1, 2, 3),
    7: (-5, -3, -2, -1, 0, 1, 2),
    10: (-7, -5, -3, -2, -1, 0, 1),
    15: (-10, -7, -5, -3, -2, -1, 0),
    20: (-15, -10, -7, -5, -3, -2, -1),
}
"""Table 3: from each group size upward, the points that each player gets at each of EFFORTS."""
_SIZES = tuple(COACHING)

MAX_CHANGE = 7
UNCOACHED_SIZE = _SIZES[-1]
"""Players with no coach fare as the largest group does."""
WORN_OUT = 8
"""The average fatigue at which a standing hard order rests its group."""
FULL_REST = EFFORTS[0]


def points(size: int, effort: int) -> int:
    return COACHING[_SIZES[bisect(_SIZES, size) - 1]][EFFORTS.index(effort)]


@lru_cache(maxsize=4096)
def allot(figure: int, split: Skills) -> Skills:
    """Table 3's figure, shared in the split's proportions, with no skill moving more than 7.

    Odd points go by largest remainder, and ties in the order of the skills.
    """
    weights = split if any(split) else (1, 1, 1, 1)
    size, whole = abs(figure), sum(weights)
    shares = [size * weight // whole for weight in weights]
    by_remainder = sorted(range(4), key=lambda skill: -(size * weights[skill] % whole))
    for skill in by_remainder[: size - sum(shares)]:
        shares[skill] += 1
    shares = [min(share, MAX_CHANGE) for share in shares]
    skills = cycle(range(4))
    while sum(shares) < size:
        skill = next(skills)
        shares[skill] += shares[skill] < MAX_CHANGE
    sign = -1 if figure < 0 else 1
    return (sign * shares[0], sign * shares[1], sign * shares[2], sign * shares[3])


def train(players: Iterable[Player], sessions: Iterable[Session]) -> None:
    by_number = {player.id: player for player in players}
    for session in sessions:
        for number in session.ids:
            player = by_number[number]
            player.change(session.change)
            player.fatigue = max(player.fatigue + session.effort, 0)
