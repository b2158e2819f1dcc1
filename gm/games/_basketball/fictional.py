"""Fictional squads whose totals look like those of a real professional season, 2014-15."""

from typing import NamedTuple

from gm.games._basketball.stat_lines import POSITIONS, SeasonLine
from gm.league import Stream, player_name

SQUAD_SIZE = 12
GAMES = 82
TEAM_MINUTES = 241.8

TEAM_GAME = {
    "fg2a": 61.15, "fg3a": 22.41, "fta": 22.84, "orb": 10.89, "drb": 32.41,
    "ast": 22.03, "stl": 7.74, "blk": 4.80, "tov": 14.35, "pf": 20.21,
}  # fmt: skip
"""What the average team did in a game."""
SHOOTING = {"fg2a": 0.4852, "fg3a": 0.350, "fta": 0.750}

# Per 36 minutes, from point guard to center.
_RATES = {
    "fg2a": (9.3, 8.6, 8.0, 10.0, 10.6),
    "fg3a": (4.2, 5.0, 4.5, 2.2, 0.3),
    "fta": (3.4, 3.1, 3.1, 3.4, 4.0),
    "orb": (0.6, 0.7, 1.2, 2.5, 3.4),
    "drb": (3.2, 3.3, 4.5, 6.2, 7.1),
    "ast": (6.4, 3.0, 2.5, 2.2, 1.9),
    "stl": (1.45, 1.2, 1.25, 0.95, 0.85),
    "blk": (0.25, 0.33, 0.55, 0.95, 1.7),
    "tov": (2.6, 1.9, 1.8, 1.8, 2.1),
    "pf": (2.6, 2.5, 2.7, 3.4, 4.0),
}
_ACCURACY = {
    "fg2a": (0.460, 0.465, 0.480, 0.495, 0.525),
    "fg3a": (0.345, 0.360, 0.352, 0.335, 0.290),
    "fta": (0.805, 0.800, 0.765, 0.725, 0.675),
}
_ACCURACY_SPREAD = {"fg2a": 0.028, "fg3a": 0.030, "fta": 0.055}
_PLAYER_SPREAD = dict.fromkeys(_RATES, 0.16) | {"fg3a": 0.28, "ast": 0.24, "stl": 0.24, "blk": 0.28}
_CLUB_SPREAD = dict.fromkeys(_RATES, 0.03) | {"fg2a": 0.0, "fg3a": 0.14, "blk": 0.08}
_WITH_THE_BALL = ("fg2a", "fg3a", "fta", "ast", "tov")
_SECOND_POSITION = 0.45


class _Role(NamedTuple):
    minutes: float
    games: int
    usage: float
    """His share of the ball, where 1 is a fifth."""


# A star, his partner, three more starters, a sixth man, the rotation and the end of the bench.
_ROLES = (
    *(_Role(35.5, 78, 1.42), _Role(33.5, 77, 1.18), _Role(31, 77, 1.0), _Role(29, 76, 0.88)),
    *(_Role(26.5, 76, 0.76), _Role(25, 76, 1.08), _Role(21, 74, 0.88), _Role(18.5, 72, 0.84)),
    *(_Role(16, 70, 0.82), _Role(13.5, 66, 0.8), _Role(10.5, 56, 0.8), _Role(8, 46, 0.78)),
)


def fictional_squad(luck: Stream, first_id: int, salt: int) -> list[SeasonLine]:
    """Twelve players, numbered from `first_id` and in order of their role.

    The first five are one of each position, and so are the next five. Players differ widely, but
    each squad is scaled to nearly the same totals, so that no club starts far ahead.
    """
    places = range(len(POSITIONS))
    spots = [*luck.shuffled(places), *luck.shuffled(places), luck.below(2), 2 + luck.below(3)]
    games = [min(GAMES, round(luck.bell(role.games, 3.5))) for role in _ROLES]
    court_time = [luck.bell(role.minutes, 0.9) * n for role, n in zip(_ROLES, games, strict=True)]
    minutes = _shared(TEAM_MINUTES * GAMES, court_time)
    counts = _counts(luck, spots, minutes)
    made = {shot: _made(luck, shot, spots, counts[shot]) for shot in SHOOTING}
    squad = []
    for n, spot in enumerate(spots):
        twos, threes, frees = (made[shot][n] for shot in SHOOTING)
        own = {stat: column[n] for stat, column in counts.items()}
        squad.append(
            SeasonLine(
                id=first_id + n,
                name=player_name(first_id + n, salt),
                positions=_positions(luck, spot),
                games=games[n],
                minutes=minutes[n],
                fg=twos + threes,
                fga=own.pop("fg2a") + own["fg3a"],
                fg3=threes,
                ft=frees,
                pts=2 * twos + 3 * threes + frees,
                **own,
            )
        )
    return squad


def _shared(total: float, weights: list[float]) -> list[int]:
    whole = sum(weights)
    return [round(total * weight / whole) for weight in weights]


def _counts(luck: Stream, spots: list[int], minutes: list[int]) -> dict[str, list[int]]:
    """Each player's attempts, rebounds and so on. A club that shoots more threes has fewer twos."""
    totals = {stat: mean * luck.bell(1, _CLUB_SPREAD[stat]) for stat, mean in TEAM_GAME.items()}
    totals["fg2a"] -= totals["fg3a"] - TEAM_GAME["fg3a"]
    usage = [role.usage * luck.bell(1, 0.07) for role in _ROLES]
    counts = {}
    for stat, total in totals.items():
        weights = []
        for spot, played, share in zip(spots, minutes, usage, strict=True):
            rate = _RATES[stat][spot] * max(0.2, luck.bell(1, _PLAYER_SPREAD[stat]))
            if stat == "fg3a" and POSITIONS[spot] in ("PF", "C"):
                rate *= luck.choice((0.0, 0.2, 1.2, 2.2))  # Big men shoot from deep, or never.
            weights.append(rate * played * (share if stat in _WITH_THE_BALL else 1))
        counts[stat] = _shared(total * GAMES, weights)
    return counts


def _made(luck: Stream, shot: str, spots: list[int], attempts: list[int]) -> list[int]:
    aims = [luck.bell(_ACCURACY[shot][spot], _ACCURACY_SPREAD[shot]) for spot in spots]
    total = sum(attempts) * SHOOTING[shot] * luck.bell(1, 0.008)
    made = _shared(total, [aim * tries for aim, tries in zip(aims, attempts, strict=True)])
    return [min(hits, round(0.93 * tries)) for hits, tries in zip(made, attempts, strict=True)]


def _positions(luck: Stream, spot: int) -> tuple[str, ...]:
    if not luck.chance(_SECOND_POSITION):
        return (POSITIONS[spot],)
    beside = [n for n in (spot - 1, spot + 1) if 0 <= n < len(POSITIONS)]
    return (POSITIONS[spot], POSITIONS[luck.choice(beside)])
