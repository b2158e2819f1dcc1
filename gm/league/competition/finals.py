"""The finals systems, as tables of who meets whom."""

from typing import Literal, NamedTuple

from msgspec import Struct

FinalsSystem = Literal["none", "top2", "top4", "top5", "knockout4", "knockout8"]
GRAND_FINAL = "Grand final"


class Winner(NamedTuple):
    of: str


class Loser(NamedTuple):
    of: str


Source = int | Winner | Loser
"""A place on the ladder, or the outcome of an earlier final."""

_PAGE_ENDING: list[tuple[int, str, Source, Source]] = [
    (2, "Preliminary final", Loser("Second semi-final"), Winner("First semi-final")),
    (3, GRAND_FINAL, Winner("Second semi-final"), Winner("Preliminary final")),
]
SYSTEMS: dict[FinalsSystem, list[tuple[int, str, Source, Source]]] = {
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
    "knockout4": [
        (1, "Semi-final 1", 1, 4),
        (1, "Semi-final 2", 2, 3),
        (2, GRAND_FINAL, Winner("Semi-final 1"), Winner("Semi-final 2")),
    ],
    "knockout8": [
        *((1, f"Quarter-final {n}", seed, 9 - seed) for n, seed in enumerate((1, 4, 2, 3), 1)),
        (2, "Semi-final 1", Winner("Quarter-final 1"), Winner("Quarter-final 2")),
        (2, "Semi-final 2", Winner("Quarter-final 3"), Winner("Quarter-final 4")),
        (3, GRAND_FINAL, Winner("Semi-final 1"), Winner("Semi-final 2")),
    ],
}
_NEXT_SMALLER: dict[FinalsSystem, FinalsSystem] = {
    "knockout8": "knockout4",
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


def fitting(system: FinalsSystem, clubs: int) -> FinalsSystem:
    """The system itself, or the nearest one that so few clubs can fill."""
    while places(system) > clubs:
        system = _NEXT_SMALLER[system]
    return system


def _in_words(source: Source) -> str:
    if isinstance(source, int):
        return f"{source} on the ladder"
    return f"{type(source).__name__} of {source.of}"


def bracket(system: FinalsSystem, division: int) -> list[Final]:
    return [
        Final(name, division, week, (_in_words(one), _in_words(other)))
        for week, name, one, other in SYSTEMS[system]
    ]


def fill(system: FinalsSystem, finals: list[Final], ladder: list[str]) -> None:
    """Name the clubs of each final whose sources are decided. The higher on the ladder is home."""
    by_name = {final.name: final for final in finals}

    def club(source: Source) -> str | None:
        if isinstance(source, int):
            return ladder[source - 1]
        earlier = by_name[source.of]
        if earlier.winner is None or isinstance(source, Winner):
            return earlier.winner
        return earlier.away if earlier.winner == earlier.home else earlier.home

    for _, name, one, other in SYSTEMS[system]:
        home, away = club(one), club(other)
        if home and away and ladder.index(away) < ladder.index(home):
            home, away = away, home
        by_name[name].home, by_name[name].away = home, away
