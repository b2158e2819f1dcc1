"""A player's season in numbers, from which each game makes its own card."""

import re

from msgspec import Struct

from gm.league import Table

POSITIONS = ("PG", "SG", "SF", "PF", "C")
POSITION_NAMES = {
    "PG": "point guard",
    "SG": "shooting guard",
    "SF": "small forward",
    "PF": "power forward",
    "C": "center",
}
_COVERS = {position: (position,) for position in POSITIONS} | {"G": ("PG", "SG"), "F": ("SF", "PF")}
_WORDS = {name.upper(): position for position, name in POSITION_NAMES.items()} | {
    "CENTRE": "C",
    "GUARD": "G",
    "FORWARD": "F",
}
_WORD = re.compile("|".join(_WORDS))
_POSITION = re.compile("PG|SG|SF|PF|C|G|F")


class SeasonLine(Struct, frozen=True, array_like=True):
    """A player's season totals. Field goals include threes. Any count, even minutes, may be 0."""

    id: int
    name: str
    positions: tuple[str, ...]
    """Some of POSITIONS, his main one first."""
    games: int
    minutes: int
    fg: int
    fga: int
    fg3: int
    fg3a: int
    ft: int
    fta: int
    orb: int
    drb: int
    ast: int
    stl: int
    blk: int
    tov: int
    pf: int
    pts: int
    defence: int | None = None
    """A game master's own rating, for a game that has one."""

    @property
    def rebounds(self) -> int:
        return self.orb + self.drb

    @property
    def minutes_a_game(self) -> float:
        return self.a_game(self.minutes)

    def a_game(self, count: float) -> float:
        return count / self.games if self.games else 0.0

    def per(self, minutes: float, count: float) -> float:
        """A rate: `line.per(36, line.pts)` is his points per 36 minutes."""
        return count * minutes / self.minutes if self.minutes else 0.0


def positions_of(text: str) -> tuple[str, ...]:
    """The positions meant by PG-SG, G/F or Center; none if the text is something else.

    G covers both guard spots and F both forward spots. A G-F is first of all a shooting guard and
    a small forward, the spots where the two meet.
    """
    short = _WORD.sub(lambda word: _WORDS[word[0]], text.upper())
    if _POSITION.sub("", short).strip(" -/,"):
        return ()
    groups = [_COVERS[name] for name in _POSITION.findall(short)]
    spots = [POSITIONS.index(position) for group in groups for position in group]
    middle = sum(spots) / max(len(spots), 1)
    nearest = [min(group, key=lambda p: abs(POSITIONS.index(p) - middle)) for group in groups]
    return tuple(dict.fromkeys((*nearest, *(POSITIONS[spot] for spot in spots))))


def percentage(made: int, attempts: int) -> str:
    return f"{100 * made / attempts:.1f}" if attempts else "-"


def line_table(line: SeasonLine) -> Table:
    """The season behind a card, for the player's page."""
    counts = (line.minutes, line.pts, line.rebounds, line.ast, line.stl, line.blk, line.tov)
    shots = ((line.fg, line.fga), (line.fg3, line.fg3a), (line.ft, line.fta))
    return Table(
        "The stat line behind the card, a game",
        ["G", "MIN", "PTS", "REB", "AST", "STL", "BLK", "TOV", "FG%", "3P%", "FT%"],
        [
            [
                line.games,
                *(f"{line.a_game(count):.1f}" for count in counts),
                *(percentage(made, attempts) for made, attempts in shots),
            ]
        ],
    )
