"""Fitting a grid: swap cells until what a touch yields stops approaching the stat line."""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from gm.games.replay.players.cards import PF, SF, SPLIT, C, d66


class Yield(NamedTuple):
    """What a cell, or a whole grid, gives the player who rolls on it."""

    twos: float = 0
    twos_made: float = 0
    threes: float = 0
    free_throws: float = 0
    assists: float = 0
    turnovers: float = 0
    stolen: float = 0
    blocked: float = 0
    common_fouls: float = 0
    contested: float = 0
    open_made: float = 0
    """Baskets in Column 2, which putbacks and moves depend on."""

    def scaled(self, factor: float) -> "Yield":
        return Yield(*(factor * amount for amount in self))

    def plus(self, other: "Yield") -> "Yield":
        return Yield(*(a + b for a, b in zip(self, other, strict=True)))


WEIGHTS = Yield(1, 1.3, 1, 0.8, 0.9, 1.1, 1.3, 1.2, 0.8, 0.4, 0.4)
POINTS_WEIGHT = 0.7

STARTING_GRID = (
    *("2?", "2?", "2?", "C2?", "3A?", "P"),
    *("2", "2", "2^4", "2H", "-", "3A"),
    *("B?", "CB?", "2$", "3A", "P", "+"),
    *("TO", "S?", "TOF", "3A", "P", "P"),
    *("A", "P+", "P-", "M?", "P^4", "P"),
    *("F2?", "2F1?", "F1?", "F2", "P", "P"),
)
HELP_BLOCK = d66(3, 2)
FIXED = (d66(1, 1), HELP_BLOCK, d66(3, 6), SPLIT, d66(6, 6))
TRAITS = {"2H": "-", "2$": "-"} | dict.fromkeys(("B?", "TOF", "P+", "P-", "M?", "2F1?"), "P")
"""Cells that a player either earns and keeps, or loses to the plain cell beside them."""

_ANYWHERE = ("P", "-", "2", "3A", "3A?")
_COLUMN_CELLS = (
    (*_ANYWHERE, "2?", "C2?", "F2", "2^4", "-^4"),
    (*_ANYWHERE, "2^2", "2^4", "2^5", "-^4"),
    (*_ANYWHERE, "A", "F1", "P^4"),
    (*_ANYWHERE, "TO", "S?", "P^5"),
    (*_ANYWHERE, "A", "P^2", "P^4", "P^5"),
    (*_ANYWHERE, "F2?", "F1?", "F2", "F1", "2F1"),
)

RARELY, NO_THREES = 0.15, 5
"""A player who hardly tries threes is charged this much for any, so that his grid has none."""
THIRD_PASS = 0.13
"""The share of passes that run the shot clock down."""
IN_THE_PENALTY = 0.26


def _results(stops: Sequence[Sequence[float]], position: int) -> dict[str, Yield]:
    """Each result against average defenders. `stops` is by position, then column."""
    shot, _, block, steal, move, clean = stops[position]
    made, missed = Yield(twos=1, twos_made=1), Yield(twos=1)
    passed = Yield(twos=5 / 6, twos_made=5 / 6 * 0.32, turnovers=1 / 6).scaled(THIRD_PASS)
    two_shots, and_one = Yield(free_throws=2), made._replace(free_throws=1)
    bumped = Yield(common_fouls=1, free_throws=2 * IN_THE_PENALTY)

    def either(chance: float, one: Yield, other: Yield) -> Yield:
        return one.scaled(chance).plus(other.scaled(1 - chance))

    blockers = {"B?": block, "CB?": stops[C][2], "PB?": stops[PF][2], "SB?": stops[SF][2]}
    return {
        **{cell: either(odds, Yield(twos=1, blocked=1), made) for cell, odds in blockers.items()},
        "2": made,
        "-": missed,
        "+": missed,
        "2H": either(0.04, made, missed),
        "2$": either(0.1, made, missed),
        "2?": either(shot, missed, made)._replace(contested=1),
        "C2?": either(stops[C][0], missed, made)._replace(contested=1),
        "3A": Yield(threes=1),
        "3A?": either(0.5, Yield(threes=1), passed),
        "P": passed,
        "P+": Yield(assists=0.65),
        "P-": Yield(assists=0.32),
        "A": Yield(assists=1),
        "M?": either(move, passed, either(0.5, made, missed)),
        "S?": either(steal, Yield(turnovers=1, stolen=1), passed),
        "TO": Yield(turnovers=1),
        "TOF": Yield(turnovers=1),
        "F1": bumped,
        "F2": two_shots,
        "2F1": and_one,
        "F1?": either(clean, passed, bumped),
        "F2?": either(clean, missed, two_shots),
        "2F1?": either(clean, made, and_one),
    }


def _weighted(amounts: Yield) -> list[float]:
    """A yield as the fit weighs it. Points count too, so errors in scoring tend to cancel."""
    points = 2 * amounts.twos_made + 1.05 * amounts.threes + 0.75 * amounts.free_throws
    return [*map(mul, amounts, WEIGHTS), POINTS_WEIGHT * points]


class Fitter:
    """Fits grids for one position. What each swap would change is worked out once."""

    def __init__(self, stops: Sequence[Sequence[float]], position: int) -> None:
        self._results = _results(stops, position)
        self._options = [
            {cell: self._vector(cell, column) for cell in cells}
            for column, cells in enumerate(_COLUMN_CELLS)
        ]
        self._gaps = [
            {
                old: [
                    sum((a - b) * (a - b) for a, b in zip(v, w, strict=True)) for w in vs.values()
                ]
                for old, v in vs.items()
            }
            for vs in self._options
        ]

    def _vector(self, cell: str, column: int) -> list[float]:
        result, _, raised = cell.partition("^")
        amounts = self._results[result]
        if raised:
            amounts = amounts.scaled(int(raised) / 6).plus(Yield(threes=1 - int(raised) / 6))
        if column == 1:
            amounts = amounts._replace(open_made={"2": 1, "-": 0, "2H": 0}.get(result, 0.5))
        return _weighted(amounts)

    def fit(self, start: Sequence[str], target: Yield) -> tuple[str, ...]:
        """The grid nearest to `target`, which is what 36 touches, one on each cell, would give."""
        grid = list(start)
        vectors = [
            self._options[n // 6].get(cell) or self._vector(cell, n // 6)
            for n, cell in enumerate(grid)
        ]
        error = [sum(have) - want for want, *have in zip(_weighted(target), *vectors, strict=True)]
        if target.threes < RARELY:
            error[Yield._fields.index("threes")] += NO_THREES
        free = [n for n in range(35, -1, -1) if n not in FIXED and grid[n] not in TRAITS]
        while swap := self._best_swap(grid, free, error):
            place, new = swap
            options = self._options[place // 6]
            changes = zip(error, options[new], options[grid[place]], strict=True)
            error = [amount + gained - lost for amount, gained, lost in changes]
            grid[place] = new
        return tuple(grid)

    def _best_swap(
        self, grid: list[str], free: list[int], error: list[float]
    ) -> tuple[int, str] | None:
        """The swap that most lowers the squared error. Of near ties, the first is taken."""
        pulls = [
            {cell: 2 * sum(map(mul, error, vector)) for cell, vector in options.items()}
            for options in self._options
        ]
        best, best_gain = None, 0.01
        for place in free:
            column, old = place // 6, grid[place]
            for (new, pull), gap in zip(
                pulls[column].items(), self._gaps[column][old], strict=True
            ):
                gain = pulls[column][old] - pull - gap
                if gain > best_gain:
                    best, best_gain = (place, new), gain + 1e-6
        return best
