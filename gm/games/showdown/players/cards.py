"""Cards, made from stat lines: two ratings, the quarters a player lasts, a chart and a cost."""

from collections.abc import Sequence
from functools import cached_property
from math import floor
from typing import NamedTuple

from msgspec import Struct

from gm.games._basketball.stat_lines import POSITIONS, SeasonLine
from gm.league import Cell, Table

ROWS = 30
LOWEST_RATING, HIGHEST_RATING = 8, 18
USUAL_DEFENCE = 12
USUAL_ROLL = 14.5
"""What a chart's step is multiplied by on an even matchup. A point of Defence takes one off."""
TURN_MINUTES = 10
LEAST_COST = 50

PENALTIES = {
    "PG": dict(zip(POSITIONS, (0, 1, 2, 2, 4), strict=True)),
    "SG": dict(zip(POSITIONS, (1, 0, 2, 2, 4), strict=True)),
    "SF": dict(zip(POSITIONS, (2, 2, 0, 1, 4), strict=True)),
    "PF": dict(zip(POSITIONS, (4, 2, 1, 0, 2), strict=True)),
    "C": dict(zip(POSITIONS, (4, 4, 2, 1, 0), strict=True)),
}
"""What an attacker adds to his rolls, by his position and then his defender's."""

_ROWS = range(1, ROWS + 1)
_HALF = 0.5 + 1e-9
"""Halves round up, even those that floating point leaves a hair short."""
_USUAL_POINTS, _USUAL_STOPS = 15 / 36, 2 / 36
"""A minute of the average player for whom the ratings were drawn up."""
_FEWEST_MINUTES = 36
_FRINGE = {"points": 0.25, "rebounds": 0.12, "assists": 0.05, "stops": 0.03}
"""What a fringe player does in a minute. It pads a line too short to mean anything."""


def rounded(value: float) -> int:
    return floor(value + _HALF)


def halved(rating: int, times: int = 1) -> int:
    for _ in range(times):
        rating = (rating + 1) // 2
    return rating


class Entry(NamedTuple):
    """A row of a chart."""

    points: int
    assists: int
    rebounds: int


class Card(Struct, frozen=True, dict=True, array_like=True):
    id: int
    name: str
    positions: tuple[str, ...]
    offence: int
    defence: int
    quarters: int
    """QT: how many he can start before he tires."""
    cost: int
    steps: tuple[float, float, float]
    """How much each row of his chart adds to the points, assists and rebounds of the last."""
    line: SeasonLine
    last_season: int = 0
    """He retires when it ends. A real player has none."""

    @cached_property
    def chart(self) -> tuple[Entry, ...]:
        columns = ([int(step * (row + 4) + _HALF) for row in _ROWS] for step in self.steps)
        return tuple(map(Entry._make, zip(*columns, strict=True)))

    def row(self, roll: int) -> Entry:
        """The chart's row for a modified roll. A roll off either end reads that end."""
        return self.chart[0 if roll < 1 else ROWS - 1 if roll > ROWS else roll - 1]

    @cached_property
    def penalties(self) -> dict[str, int]:
        """What he gives away when guarding each position: the least of those he plays."""
        return {
            attacker: min(table[position] for position in self.positions)
            for attacker, table in PENALTIES.items()
        }

    @property
    def position_text(self) -> str:
        return "/".join(self.positions)

    @property
    def usual_turn(self) -> tuple[float, ...]:
        """The points, assists and rebounds of his average turn against the usual Defence."""
        return tuple(step * (self.offence + 2.5) for step in self.steps)


class Era(NamedTuple):
    """What puts a real season's rates on the scale of the ratings, whatever its pace."""

    scoring: float = 1.0
    stops: float = 0.0

    @classmethod
    def of(cls, lines: Sequence[SeasonLine]) -> "Era":
        minutes = sum(line.minutes for line in lines) or 1
        points = sum(line.pts for line in lines) / minutes
        stops = sum(line.stl + line.blk for line in lines) / minutes
        return cls(_USUAL_POINTS / points if points else 1.0, _USUAL_STOPS - stops)


_NO_ERA = Era()


def card_from(line: SeasonLine, era: Era = _NO_ERA) -> Card:
    """A player's card. Against the usual Defence, a turn gives ten minutes of his stat line."""
    padding = max(_FEWEST_MINUTES - line.minutes, 0)
    totals = (line.pts, line.rebounds, line.ast, line.stl + line.blk)
    points, rebounds, assists, stops = (
        (total + padding * fringe) / (line.minutes + padding)
        for total, fringe in zip(totals, _FRINGE.values(), strict=True)
    )
    offence = _rating(6 + 0.35 * 36 * points * era.scoring)
    defence = line.defence or _rating(8 + 2 * 36 * (stops + era.stops))
    quarters = min(max(rounded(line.minutes_a_game / 11), 1), 4)
    output = TURN_MINUTES * (points + rebounds + assists / 4) + (defence - USUAL_DEFENCE) / 2
    cost = max(10 * rounded(2 * (quarters + 1) * output), LEAST_COST)
    step = TURN_MINUTES / (offence + 2.5)
    steps = (points * step, assists * step, rebounds * step)
    return Card(line.id, line.name, line.positions, offence, defence, quarters, cost, steps, line)


def _rating(value: float) -> int:
    return min(max(rounded(value), LOWEST_RATING), HIGHEST_RATING)


def journeyman(number: int, name: str, position: str) -> Card:
    """A card at the least cost, for a roster that nobody on the market can complete."""
    line = SeasonLine(
        number, name, (position,), games=20, minutes=160, fg=13, fga=40, fg3=0, fg3a=4, ft=6,
        fta=10, orb=5, drb=13, ast=8, stl=0, blk=0, tov=9, pf=18, pts=32,
    )  # fmt: skip
    return card_from(line)


def chart_table(card: Card) -> Table:
    """The chart, with rows that read alike put together."""
    rows: list[list[Cell]] = []
    first = 1
    for number, entry in enumerate(card.chart, 1):
        if number == ROWS or card.chart[number] != entry:
            rows.append([f"{first}-{number}" if first < number else str(number), *entry])
            first = number + 1
    return Table("Chart", ["Roll", "PTS", "AST", "REB"], rows)


CARD_COLUMNS = ("No", "Player", "Pos", "Off", "Def", "QT", "Cost", "PTS", "REB", "AST")


def cards_table(title: str, cards: Sequence[Card]) -> Table:
    """Cards side by side, each with his average turn against the usual Defence."""
    rows: list[list[Cell]] = []
    for card in cards:
        points, assists, rebounds = card.usual_turn
        ratings = (card.offence, card.defence, card.quarters, card.cost)
        turn = (f"{figure:.1f}" for figure in (points, rebounds, assists))
        rows.append([card.id, card.name, card.position_text, *ratings, *turn])
    return Table(title, list(CARD_COLUMNS), rows)
