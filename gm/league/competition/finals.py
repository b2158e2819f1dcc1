"""The finals systems, as tables of who meets whom."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from gm.league.competition.conferences import seeded

FinalsSystem = Literal[
    "none",
    "top2",
    "top4",
    "top5",
    "knockout4",
    "knockout6",
    "knockout8",
    "knockout12",
    "knockout16",
]
GRAND_FINAL = "Grand final"


class Winner(NamedTuple):
    of: str


class Loser(NamedTuple):
    of: str


class Place(NamedTuple):
    number: int
    conference: str


Source = int | Place | Winner | Loser
"""A seed, a place in a conference, or the outcome of an earlier final."""
Tie = tuple[int, str, Source, Source]
"""A final's week, its name, and where its two clubs come from."""

_ROUNDS = ("first-round final", "quarter-final", "semi-final", "final")


def _knockout(seeds: Sequence[Source], conference: str = "", first_week: int = 1) -> list[Tie]:
    """The highest seed against the lowest. Short of a power of two, the highest have a bye."""
    order = [0]
    while len(order) < len(seeds):
        order = [seed for high in order for seed in (high, 2 * len(order) - 1 - high)]
    sides = [seeds[seed] if seed < len(seeds) else None for seed in order]
    ties: list[Tie] = []
    rounds = _ROUNDS[len(_ROUNDS) - (len(order) - 1).bit_length() :]
    for week, kind in enumerate(rounds, first_week):
        title = f"{conference} {kind}" if conference else kind.capitalize()
        pairs, sides, number = zip(sides[::2], sides[1::2], strict=True), [], 0
        for one, other in pairs:
            if one is None or other is None:
                sides.append(one)
                continue
            number += 1
            last = title if conference else GRAND_FINAL
            name = last if kind == "final" else f"{title} {number}"
            ties.append((week, name, one, other))
            sides.append(Winner(name))
    return ties


_PAGE_ENDING: list[Tie] = [
    (2, "Preliminary final", Loser("Second semi-final"), Winner("First semi-final")),
    (3, GRAND_FINAL, Winner("Second semi-final"), Winner("Preliminary final")),
]
SYSTEMS: dict[FinalsSystem, list[Tie]] = {
    "none": [],
    "top2": [(1, GRAND_FINAL, 1, 2)],
    "top4": [(1, "First semi-final", 3, 4), (1, "Second semi-final", 1, 2), *_PAGE_ENDING],
    "top5": [
        (1, "Elimination final", 4, 5),
        (1, "Qualifying final", 2, 3),
        (2, "First semi-final", Loser("Qualifying final"), Winner("Elimination final")),
        (2, "Second semi-final", 1, Winner("Qualifying final")),
        *((week + 1, name, one, other) for week, name, one, other in _PAGE_ENDING),
    ],
    "knockout4": _knockout(range(1, 5)),
    "knockout6": _knockout(range(1, 7)),
    "knockout8": _knockout(range(1, 9)),
    "knockout12": _knockout(range(1, 13)),
    "knockout16": _knockout(range(1, 17)),
}
_COMMON_NAMES = {name for ties in SYSTEMS.values() for _, name, _, _ in ties}
_NEXT_SMALLER: dict[FinalsSystem, FinalsSystem] = {
    "knockout16": "knockout12",
    "knockout12": "knockout8",
    "knockout8": "knockout4",
    "knockout6": "knockout4",
    "knockout4": "top2",
    "top5": "top4",
    "top4": "top2",
}


class Final(Struct):
    """One final of a bracket. Its clubs are filled in as they become known."""

    name: str
    division: int
    week: int
    """Counted from the first week of the finals."""
    sources: tuple[str, str]
    """Where its clubs come from, in words: "3 on the ladder", "Winner of Semi-final 1"."""
    home: str | None = None
    away: str | None = None
    home_score: int | None = None
    away_score: int | None = None
    winner: str | None = None


def places(system: FinalsSystem) -> int:
    """How many clubs reach the finals."""
    seeds = [side for final in SYSTEMS[system] for side in final[2:] if isinstance(side, int)]
    return max(seeds, default=0)


def weeks(system: FinalsSystem) -> int:
    return max((final[0] for final in SYSTEMS[system]), default=0)


def fitting(system: FinalsSystem, clubs: int, conferences: Sequence[int] = ()) -> FinalsSystem:
    """The system itself, or the nearest that so few clubs, in conferences of these sizes, fill."""
    while places(system) > clubs or any(
        size < places(system) // len(conferences) for size in conferences
    ):
        system = _NEXT_SMALLER[system]
    return system


def in_a_sentence(name: str) -> str:
    """A final's name with no capital but a conference's: "grand final", "East semi-final 1"."""
    return name.lower() if name in _COMMON_NAMES else name


def _ties(system: FinalsSystem, conferences: Sequence[str]) -> list[Tie]:
    """Two or four conferences that share a knockout evenly each find a champion first."""
    count = len(conferences)
    apart = count in (2, 4) and (system.startswith("knockout") or system == "top2")
    if not apart or places(system) % count:
        return SYSTEMS[system]
    ties: list[Tie] = []
    champions: list[Source] = []
    for name in conferences:
        own = _knockout([Place(n + 1, name) for n in range(places(system) // count)], name)
        champions.append(Winner(own[-1][1]) if own else Place(1, name))
        ties += own
    ties += _knockout(champions, first_week=ties[-1][0] + 1 if ties else 1)
    return sorted(ties, key=lambda tie: tie[0])


def _in_words(source: Source, conferences: Sequence[str]) -> str:
    if isinstance(source, int):
        return f"Seed {source}" if conferences else f"{source} on the ladder"
    if isinstance(source, Place):
        return f"{source.conference} seed {source.number}"
    return f"{type(source).__name__} of {source.of}"


def bracket(system: FinalsSystem, division: int, conferences: Sequence[str] = ()) -> list[Final]:
    return [
        Final(name, division, week, (_in_words(one, conferences), _in_words(other, conferences)))
        for week, name, one, other in _ties(system, conferences)
    ]


def fill(system: FinalsSystem, finals: list[Final], clubs: Mapping[str, str]) -> None:
    """Name the clubs of each final whose sources are decided. The higher on the ladder is home.

    `clubs` is the whole ladder in order, with each club's conference, or "" if there are none.
    """
    by_name = {final.name: final for final in finals}
    ladder, seeds = list(clubs), seeded(list(clubs.items()), places(system))

    def club(source: Source) -> str | None:
        if isinstance(source, int):
            return seeds[source - 1]
        if isinstance(source, Place):
            return [code for code in seeds if clubs[code] == source.conference][source.number - 1]
        earlier = by_name[source.of]
        if earlier.winner is None or isinstance(source, Winner):
            return earlier.winner
        return earlier.away if earlier.winner == earlier.home else earlier.home

    for _, name, one, other in _ties(system, sorted(set(clubs.values()))):
        home, away = club(one), club(other)
        if home and away and ladder.index(away) < ladder.index(home):
            home, away = away, home
        by_name[name].home, by_name[name].away = home, away
