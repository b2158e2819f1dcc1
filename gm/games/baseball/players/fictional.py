"""Fictional squads. Each has the same spread of talent, dealt out differently."""

from collections.abc import Sequence

from gm.games.baseball.players.cards import (
    BATTERS,
    OUTFIELD,
    STARTERS,
    Batter,
    Catching,
    Events,
    Pitcher,
    Squad,
    nearest_whole,
    running_ratings,
    shares,
)
from gm.league import Stream, player_name

_TYPES = (
    # positions, power, steal attempts for each time on first
    (("C",), 0.95, 0.0),
    (("1B",), 1.35, 0.0),
    (("2B", "SS"), 0.70, 0.08),
    (("3B",), 1.15, 0.035),
    (("SS", "2B"), 0.70, 0.11),
    (("LF",), 1.05, 0.065),
    (("CF",), 0.80, 0.20),
    (("RF",), 1.15, 0.06),
    (("DH",), 1.30, 0.0),
    (("C",), 0.80, 0.0),
    (("SS", "2B", "3B"), 0.60, 0.10),
    (("CF",), 0.55, 0.22),
    (("3B", "LF"), 1.20, 0.03),
)
_REGULARS = (1.15, 1.09, 1.05, 1.02, 1.0, 0.98, 0.96, 0.94, 0.91)
_BENCH = (0.92, 0.89, 0.87, 0.85)
_ROTATION = (0.86, 0.94, 1.0, 1.05, 1.1)
_BULLPEN = ((0.8, 5), (0.88, 5), (0.95, 5), (1.0, 6), (1.04, 6), (1.08, 8), (1.12, 11))
"""What each reliever allows, against the league's rates, and his stamina."""
_APPEARANCES = 600
_SLUGGERS_EDGE = 0.12


def _rating(luck: Stream, middle: float, spread: float, low: int, high: int) -> int:
    return min(max(round(luck.bell(middle, spread)), low), high)


def _shaped(norm: Events, factors: Sequence[float]) -> Events:
    rates = [rate * factor for rate, factor in zip(norm, factors, strict=False)]
    return shares([rate * _APPEARANCES for rate in (*rates, max(1 - sum(rates), 0))], norm)


def _rates(luck: Stream, norm: Events, level: float, power: float, misses: float) -> Events:
    """`level` sets his worth, `power` his homers and `misses` his strikeouts.

    Squads are kept for good, so luck gives a player his style but not his worth.
    """
    slant = luck.bell(0, 0.2)
    strikeouts = misses * luck.bell(1 + slant / 2, 0.14)
    walks, *hits = (
        luck.bell(1, 0.2),
        luck.bell(1.15 - 0.15 * power - slant / 4, 0.04),
        luck.bell(1, 0.1),
        max(2 - power, 0.3) * luck.bell(1, 0.25),
        level * power * (0.96 + slant),
    )
    scale = level
    for _ in range(3):
        rates = _shaped(norm, (scale * walks, strikeouts, *(scale * hit for hit in hits)))
        scale *= level * norm.threat / rates.threat
    return rates


def _batter(luck: Stream, number: int, name: str, kind: int, level: float, norm: Events) -> Batter:
    positions, power, daring = _TYPES[kind]
    rates = _rates(luck, norm, level + (power - 1) * _SLUGGERS_EDGE, power, 1)
    on_first = (rates.single + rates.walk) * _APPEARANCES
    attempts = nearest_whole(on_first * daring * luck.bell(1, 0.28))
    stolen = nearest_whole(attempts * min(luck.bell(0.7 + daring / 3, 0.07), 1))
    steal, run = running_ratings(stolen, attempts - stolen, on_first)
    catching = Catching(
        _rating(luck, -0.3, 1.5, -4, 3),
        _rating(luck, 3, 1.1, 1, 5),
        _rating(luck, 6, 3, 1, 14),
        _rating(luck, 3, 1.5, 0, 8),
    )
    arm = _rating(luck, -0.3, 2, -6, 5) if set(positions) & set(OUTFIELD) else 0
    return Batter(
        number,
        name,
        positions,
        rates,
        steal,
        run,
        arm,
        catching if "C" in positions else Catching(),
    )


def fictional_squad(luck: Stream, first_id: int, salt: int, norm: Events) -> Squad:
    """Thirteen batters, five starters and seven relievers, numbered from `first_id`."""
    levels = [*luck.shuffled(_REGULARS), *luck.shuffled(_BENCH)]
    batters = [
        _batter(luck, first_id + kind, player_name(first_id + kind, salt), kind, level, norm)
        for kind, level in enumerate(levels)
    ]
    staff = [(level, _rating(luck, 49 - 25 * level, 1.2, 19, 29)) for level in _ROTATION]
    pitchers = [
        Pitcher(
            id=number,
            name=player_name(number, salt),
            starter=number < first_id + BATTERS + STARTERS,
            rates=_rates(luck, norm, level, 1, 2 - level),
            stamina=stamina,
            hold=_rating(luck, 0.3, 2.5, -6, 9),
        )
        for number, (level, stamina) in enumerate((*staff, *_BULLPEN), first_id + BATTERS)
    ]
    return Squad(batters, pitchers)
