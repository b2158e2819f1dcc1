"""The geometry of the pictures. Templates draw them.

Distances across are percentages, so that a picture fills a phone or a desktop while its lettering
stays the same size.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from markupsafe import Markup

from gm.league.competition.finals import Final
from gm.league.views import MatchView
from gm.reports.archive.stats.season import Season

_ROUND_STEPS = (1, 2, 5, 10, 20, 30, 50, 100, 200, 500)
MOST_LABELS = 10


class Worm(NamedTuple):
    """The home side's lead through a match, in a 100 by 100 square."""

    path: str
    level: float
    """How far down the square the scores are level."""
    rules: list[tuple[float, int]]
    """Horizontal lines: how far down, and the lead that each stands for."""
    periods: list[tuple[float, float, str]]
    """Where each starts and ends."""
    leads: tuple[int, int]
    """The greatest that each side held."""
    changes: int


def worm(match: MatchView) -> Worm | None:
    moments = sorted(match.moments, key=lambda moment: moment.at)
    if not any(moment.home_score or moment.away_score for moment in moments):
        return None
    margins = [0, *(moment.home_score - moment.away_score for moment in moments)]
    high, low = max(margins), min(margins)
    step = next((s for s in _ROUND_STEPS if high - low <= 5 * s), high - low)
    high_rule, low_rule = max(high, step), min(low, -step)
    room = (high_rule - low_rule) / 6  # For the clubs' names.
    top, bottom = high_rule + room, low_rule - room
    length = max(1.0, moments[-1].at)

    def down(margin: float) -> float:
        return round(100 * (top - margin) / (top - bottom), 2)

    # A score on the siren is drawn just short of the edge, where it can be seen.
    steps = [
        f"H{min(100 * moment.at / length, 99.2):.1f}V{down(margin)}"
        for moment, (before, margin) in zip(moments, pairwise(margins), strict=True)
        if margin != before
    ]
    leaders = [margin > 0 for margin in margins if margin]
    return Worm(
        path=f"M0 {down(0)}{''.join(steps)}H100",
        level=down(0),
        rules=[(down(n), abs(n)) for n in range(low_rule, high_rule + 1) if n and not n % step],
        periods=_periods(match, length),
        leads=(high, -low),
        changes=sum(before != after for before, after in pairwise(leaders)),
    )


def _periods(match: MatchView, length: float) -> list[tuple[float, float, str]]:
    """Where each period starts and ends. Normal time is shared evenly, and so is extra time."""
    names = match.period_names
    if not names:
        return []
    normal = len(names)
    if extra := [moment.period for moment in match.moments if moment.at > 1]:
        # Periods count from 1, and the extra ones may begin with one in which nobody scored.
        fits = range(1, min(*extra, len(names)))
        normal = min(fits, key=lambda count: _misplaced(match, count), default=normal)
    ends = [n / normal for n in range(normal + 1)]
    more = len(names) - normal
    ends += [1 + (length - 1) * (n + 1) / more for n in range(more)]
    across = [round(100 * end / length, 2) for end in ends]
    return [(*span, name) for span, name in zip(pairwise(across), names, strict=True)]


def _misplaced(match: MatchView, periods: int) -> tuple[int, int]:
    """How badly normal time fits this many periods; of equal fits, the most periods is best."""
    outside = sum(
        not moment.period - 1.001 <= moment.at * periods <= moment.period + 0.001
        for moment in match.moments
        if moment.at <= 1
    )
    return outside, -periods


class LadderChart(NamedTuple):
    """Ladder positions through a season. Each path's y is a place."""

    paths: dict[str, str]
    """By club, in the ladder's latest order."""
    rounds: list[tuple[float, int]]


def climb(season: Season, division: int, conference: str = "") -> LadderChart | None:
    weeks = [week for week in season.weeks if week.places]
    if len(weeks) < 2:
        return None
    across = [round(100 * n / (len(weeks) - 1), 2) for n in range(len(weeks))]
    ladder = next(
        each
        for each in season.standings.shown_ladders
        if each.division == division and conference in (each.conference, "")
    )
    blank = "M" + "L".join(f"{x} %d" for x in across)
    paths = {row.club: blank % tuple(w.places[row.club] for w in weeks) for row in ladder.rows}
    return LadderChart(paths, [(across[n], n + 1) for n in _axis_labels(len(weeks))])


def _axis_labels(count: int) -> range:
    """Thin out an axis, so that its last place keeps its label."""
    step = -(-count // MOST_LABELS)
    return range((count - 1) % step, count, step)


class BracketMatch(NamedTuple):
    """A final in the bracket, which has a row for each week."""

    final: Final
    x: float
    width: float
    feeders: list[tuple["BracketMatch", bool]]
    """The finals that its clubs come from, and whether as winners."""


def bracket(finals: Sequence[Final], division: int) -> list[BracketMatch]:
    weeks = defaultdict(list)
    for final in finals:
        if final.division == division:
            weeks[final.week].append(final)
    ties: dict[str, BracketMatch] = {}
    for row in weeks.values():
        for place, final in enumerate(row):
            sources = [source.partition(" of ") for source in final.sources]
            feeders = [(ties[name], how == "Winner") for how, _, name in sources if name in ties]
            winners = [tie.x for tie, won in feeders if won]
            x = fmean(winners) if winners else 100 * (place + 0.5) / len(row)
            ties[final.name] = BracketMatch(final, x, 100 / max(len(row), 2) - 2, feeders)
    return list(ties.values())


class BarChart(NamedTuple):
    """A bar chart whose bars are one unit apart, and as high as their values."""

    slots: int
    top: int
    paths: dict[str, str]
    """By club. Up is negative."""
    lettering: Markup
    """Ready made, because each week draws two thousand of these charts."""


def bars(labels: Sequence[int], clubs: Sequence[str], values: Sequence[int]) -> BarChart:
    """Lay out a bar chart. A short one keeps its bars narrow; a long one numbers only its best."""
    count, top = len(values), max(*values, 1)
    slots = max(count, 8)
    paths = dict.fromkeys(clubs, "")
    for place, value in enumerate(values):
        if value > 0:
            paths[clubs[place]] += _bar(place, value)
    middles = _middles(slots)
    figures = [
        f'<text class="name" x="{middles[n]}" '
        f'y="{100 - 100 * values[n] // top if values[n] > 0 else 100}%" dy="-4">{values[n]}</text>'
        for n in (range(count) if count <= 14 else [values.index(max(values))])
    ]
    return BarChart(slots, top, paths, Markup("".join(figures) + _axis(tuple(labels), slots)))


@lru_cache(maxsize=4096)
def _bar(place: int, value: int) -> str:
    return f"M{place}.1 0V-{value}h.8V0"


@lru_cache(maxsize=256)
def _middles(slots: int) -> list[str]:
    return [f"{100 * (place + 0.5) / slots:.1f}%" for place in range(slots)]


@lru_cache(maxsize=1024)
def _axis(labels: tuple[int, ...], slots: int) -> str:
    return "".join(
        f'<text x="{_middles(slots)[n]}" y="100%" dy="15">{labels[n]}</text>'
        for n in _axis_labels(len(labels))
    )


_GUERNSEYS = (
    *(("#b3202c", "#f4efe2"), ("#1d4fa3", "#f2c230"), ("#1c7a45", "#f4efe2")),
    *(("#d98a00", "#22201c"), ("#6d3a9c", "#f4efe2"), ("#0f8a94", "#22201c")),
    *(("#d4541e", "#1b2a4a"), ("#c23b80", "#22201c"), ("#7a4a21", "#f2c230")),
    *(("#3b93d6", "#f4efe2"), ("#6f8f1a", "#22201c"), ("#5b6470", "#f2c230")),
    *(("#7d1f3f", "#7cc0ea"), ("#27357e", "#e04a44"), ("#2f9e77", "#1b2a4a")),
    *(("#a8862c", "#27357e"), ("#e0605a", "#f4efe2"), ("#8a6fd1", "#f2c230")),
    *(("#175e5a", "#f08a3c"), ("#9a3fb0", "#7fe0c0"), ("#4f6b2a", "#f2c230")),
    *(("#4a7a9c", "#22201c"), ("#a5502f", "#f4efe2"), ("#8c7f72", "#b3202c")),
    *(("#c2185b", "#f2c230"), ("#00695c", "#f4efe2"), ("#5c6bc0", "#22201c")),
    *(("#b8641b", "#7cc0ea"), ("#3f8f3a", "#6d3a9c"), ("#8e2f2a", "#7fe0c0")),
    *(("#1479b8", "#f08a3c"), ("#85628f", "#f4efe2")),
)
_DESIGNS = ("stripes", "sash", "hoops", "band", "halves")


def guernsey(index: int) -> tuple[str, str, str]:
    """The two colours and the design of the league's nth club."""
    return *_GUERNSEYS[index % len(_GUERNSEYS)], _DESIGNS[index % len(_DESIGNS)]
