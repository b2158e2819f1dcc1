"""Playing time by real use: whoever gets ahead of his real share of minutes sits out games."""

from collections.abc import Mapping, Sequence
from math import ceil

from gm.games._basketball.stat_lines import SeasonLine

TEAM_MINUTES = 240
LEEWAY = 1.05
_LEAST_SLACK = 10
"""The minutes by which anyone may be ahead. A regular may be ahead by one of his usual games."""
_LONGEST_REST = 99


def _allowances(lines: Sequence[SeasonLine]) -> dict[int, float]:
    """Each player's minutes for each of his club's games: his share of its squad's real ones."""
    total = sum(line.minutes + 1 for line in lines)
    return {line.id: LEEWAY * TEAM_MINUTES * (line.minutes + 1) / total for line in lines}


def after_game(
    ahead: Mapping[int, int], lines: Sequence[SeasonLine], played: Mapping[int, float]
) -> dict[int, int]:
    """The seconds by which each player is ahead of his share, once he has `played` more minutes."""
    return {
        number: ahead.get(number, 0) + round(60 * (played.get(number, 0) - allowed))
        for number, allowed in _allowances(lines).items()
    }


def games_to_rest(ahead: Mapping[int, int], lines: Sequence[SeasonLine]) -> dict[int, int]:
    """Those who are too far ahead, with the games that each must miss to be level enough."""
    allowances, resting = _allowances(lines), {}
    for line in lines:
        over = ahead.get(line.id, 0) / 60 - max(line.minutes_a_game, _LEAST_SLACK)
        if over > 0:
            resting[line.id] = min(ceil(over / allowances[line.id]), _LONGEST_REST)
    return resting
