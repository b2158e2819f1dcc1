"""Players' cards, and how their ratings are worked out from a season's figures."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

POSITIONS = ("C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH")
OUTFIELD = ("LF", "CF", "RF")
BATTERS, STARTERS, RELIEVERS = 13, 5, 7
SQUAD_SIZE = BATTERS + STARTERS + RELIEVERS
PADDING = 50
"""Average appearances added to every line, so that a short one says little."""
STAR_DARING = 0.15
LEAST_STAMINA = 3
USUAL_ERRORS = 2
_PITCHER_AT_BAT = (0.45, 1.9, 0.7, 0.45, 0.3, 0.15, 1)
_STEAL_RATING = re.compile(
    r"(\*?)(?:(\d\d?)(?:-(\d\d?))?|-)/(?:(\d\d?)(?:-(\d\d?))?|-)\((\d\d?)-(\d\d?)\)", re.ASCII
)


class Events(NamedTuple):
    """How plate appearances end: as counts, or as shares of them all."""

    walk: float
    strikeout: float
    single: float
    double: float
    triple: float
    homer: float
    other: float

    @property
    def hits(self) -> float:
        return self.single + self.double + self.triple + self.homer

    @property
    def average(self) -> float:
        return self.hits / (1 - self.walk)

    @property
    def on_base(self) -> float:
        return self.hits + self.walk

    @property
    def slugging(self) -> float:
        return (self.hits + self.double + 2 * self.triple + 3 * self.homer) / (1 - self.walk)

    @property
    def threat(self) -> float:
        """One figure for the runs that these shares lead to. Reaching base counts for most."""
        return 1.8 * self.on_base + self.slugging


USUAL = Events(0.084, 0.206, 0.150, 0.045, 0.005, 0.028, 0.482)
"""The league rates of a fictional league."""


def shares(counts: Sequence[float], norm: Events, padding: int = PADDING) -> Events:
    """Counts as shares, after `padding` appearances at the rates of `norm`."""
    whole = sum(counts) + padding
    return Events(*(round((n + padding * r) / whole, 5) for n, r in zip(counts, norm, strict=True)))


def nearest_whole(value: float) -> int:
    """Round to a whole number, with halves going up."""
    return int(value + 0.5 + 1e-9)


def ways(totals: Iterable[int]) -> int:
    """Of the 36 falls of two dice, how many give one of these totals."""
    return sum(6 - abs(total - 7) for total in totals)


def span(totals: Sequence[int]) -> str:
    if len(totals) > 1:
        return f"{totals[0]}-{totals[-1]}"
    return str(totals[0]) if totals else "-"


class Steal(Struct, frozen=True, array_like=True):
    """A steal rating, written `*4-6/11 (17-12)`."""

    star: bool
    lead: tuple[int, ...]
    """The totals of two dice that give him a good lead."""
    picked: tuple[int, ...]
    """The totals on which he is picked off."""
    first: int
    second: int

    def __str__(self) -> str:
        dice = f"{span(self.lead)}/{span(self.picked)}"
        return f"{'*' if self.star else ''}{dice} ({self.first}-{self.second})"


def read_steal(text: str) -> Steal | None:
    """A steal rating as it is written, or None if the text is not a possible one."""
    match = _STEAL_RATING.fullmatch(text.replace(" ", ""))
    if not match:
        return None
    spans = [(low, high or low) for low, high in (match.group(2, 3), match.group(4, 5))]
    if not all(2 <= int(low) <= int(high) <= 12 for low, high in spans if low):
        return None
    lead, picked = (tuple(range(int(low), int(high) + 1)) if low else () for low, high in spans)
    first, second = int(match[6]), int(match[7])
    if set(lead) & set(picked) or not 1 <= second <= first <= 20:
        return None
    return Steal(bool(match[1]), lead, picked, first, second)


def running_ratings(stolen: int, caught: int, times_on_first: float) -> tuple[Steal, int]:
    """The steal rating and the run rating. Daring is attempts for each single or walk."""
    daring = (stolen + caught) / max(times_on_first, 1)
    first = min(max(nearest_whole(2 + 20 * (stolen + 3) / (stolen + caught + 4)), 8), 20)
    lead: list[int] = []
    while ways(lead) < 72 * daring and len(lead) < 8:
        lead.append(len(lead) + 2)
    steal = Steal(daring >= STAR_DARING, tuple(lead), (12,), first, first - 5)
    return steal, min(nearest_whole(10 + 30 * daring), 17)


class Catching(Struct, frozen=True, array_like=True):
    """A catcher's ratings. Lower is better in each."""

    arm: int = 0
    rating: int = 3
    """For blocking the plate."""
    throwing: int = 6
    """The T-factor."""
    passed_ball: int = 3


MAKESHIFT_CATCHER = Catching(3, 5, 14, 10)
MAKESHIFT_ARM = 5


class Batter(Struct, frozen=True, array_like=True):
    id: int
    name: str
    positions: tuple[str, ...]
    """Where he is at home, his best first. Empty when the files did not say: then, anywhere."""
    rates: Events
    steal: Steal
    run: int
    arm: int = 0
    """From the outfield."""
    catching: Catching = Catching()

    def plays(self, position: str) -> bool:
        """Whether he suits a position. Anyone can be 1B or DH, and the outfield is all one."""
        if position in self.positions or position in ("1B", "DH") or not self.positions:
            return True
        return position in OUTFIELD and any(own in OUTFIELD for own in self.positions)


class Pitcher(Struct, frozen=True, array_like=True):
    id: int
    name: str
    starter: bool
    rates: Events
    stamina: int
    """The batters that he faces before he tires."""
    hold: int = 0


def pitchers_batting(state: Events) -> Events:
    """How a pitcher bats in such a league, when nothing more is known of him."""
    rates = [rate * factor for rate, factor in zip(state, _PITCHER_AT_BAT, strict=True)]
    return shares(rates, state, padding=0)


class RealUse(Struct, frozen=True, omit_defaults=True):
    """How much a real player played, for each game of his team's."""

    starts: float
    relief: float = 0
    """Batters faced."""
    bats: Events | None = None
    """A pitcher's rates at the plate."""
    bats_as: int = 0
    """The number of a pitcher's other card, if he is a batter too."""


class Customs(Struct, frozen=True):
    """The rules that differ by era, as they apply to one club."""

    dh: bool = True
    """Whether games at its park have a designated hitter."""
    starters: int = STARTERS
    batters: int = len(POSITIONS)
    """In a LINEUP: eight if no park in the league has a designated hitter."""
    real_use: bool = False


class Squad(Struct):
    batters: list[Batter]
    pitchers: list[Pitcher]
    real: dict[int, RealUse] = {}
    """By player, for those who come from a season's files."""
    errors: float = USUAL_ERRORS
    """Its share of errors among the other balls in play."""
    era: Customs = Customs()
    """As its real team played."""
    customs: Customs = Customs()
    """As it plays this season, under the league's options."""

    @property
    def names(self) -> dict[int, str]:
        return {card.id: card.name for card in self.batters} | {p.id: p.name for p in self.pitchers}

    def batter(self, number: int) -> Batter:
        return next(card for card in self.batters if card.id == number)

    def pitcher(self, number: int) -> Pitcher:
        return next(card for card in self.pitchers if card.id == number)


def three_places(rate: float) -> str:
    """An average as baseball writes it: .287."""
    return f"{rate:.3f}".removeprefix("0")


def innings_pitched(outs: int) -> str:
    """Outs as innings, with thirds after the point: 6.2."""
    return f"{outs // 3}.{outs % 3}"
