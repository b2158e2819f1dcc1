"""The all-time records, as they stand this week. Those who are level share a record."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import groupby
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from gm.league.views import Board, Cell, Placing
from gm.reports.archive.stats.all_time import RECORD_PLACES, AllTime
from gm.reports.archive.stats.score import Score
from gm.reports.archive.stats.season import MOST_HOLDERS, Best, Feat, Season

T = TypeVar("T")
_LONGEST_LIST = 2 * RECORD_PLACES
_COUNTED_HERE = ("Highest score", "Biggest win", "Most wins in a row")


@dataclass
class Ranking(Generic[T]):
    """The best few, with any who are level with the last of them."""

    entries: list[tuple[int, Cell, T]]
    """Each as its place, its figure and itself."""
    more: int
    """How many others are level with the last, past the room that there is."""


def _leading(items: list[T], figures: list[int]) -> list[tuple[int, T]]:
    """Those that are good enough for a place, each after its figure, in the order given."""
    least = max(min(nlargest(RECORD_PLACES, figures), default=0), 1)
    return [pair for pair in zip(figures, items, strict=True) if pair[0] >= least]


def _ranking(items: list[T], figure: Callable[[T], int], most: int = _LONGEST_LIST) -> Ranking[T]:
    best = sorted(_leading(items, list(map(figure, items))), key=lambda pair: -pair[0])
    order = [size for size, _ in best]
    entries: list[tuple[int, Cell, T]] = [
        (order.index(size) + 1, size, item) for size, item in best[:most]
    ]
    return Ranking(entries, len(best) - len(entries))


class Holder(NamedTuple):
    player: int
    season: int | None = None
    score: Score | None = None


@dataclass
class PlayerRecord:
    """The best that any player has done in one column."""

    value: int = 0
    times: int = 0
    holders: list[Holder] = field(default_factory=list)
    """The first few to reach it."""
    player: int = 0
    season: int | None = None
    score: Score | None = None
    """These three are the first holder's, for overrides of release 1.0's `records.j2`."""

    def enter(self, best: Best, season: Season | None = None) -> None:
        if best.value > self.value:
            self.value, self.times, self.holders = best.value, 0, []
        if best.value and best.value == self.value:
            self.times += best.times
            self.holders += [
                Holder(player, season.number, season.score(match)) if season else Holder(player)
                for player, match in best.holders[: MOST_HOLDERS - len(self.holders)]
            ]
            self.player, self.season, self.score = self.holders[0]


class Almanac(AllTime):
    """The league's whole history with its records, which is what templates know as `almanac`."""

    def best_matches(self) -> dict[str, Ranking[tuple[str, Score]]]:
        """Each entry is a club and its match."""
        high = _leading(self.scores, [max(s.home_score, s.away_score) for s in self.scores])
        wide = _leading(self.scores, [abs(s.home_score - s.away_score) for s in self.scores])
        sides = [(club, score) for _, score in high for club in score.clubs]
        ahead = [(max(score.clubs, key=score.points), score) for _, score in wide]
        return {
            "Highest scores": _ranking(sides, lambda side: side[1].points(side[0])),
            "Greatest margins": _ranking(ahead, lambda side: side[1].margin),
        }

    def longest_runs(self) -> Ranking[tuple[str, list[Score]]]:
        runs = [
            (club, list(run))
            for club, scores in self.club_scores.items()
            for winner, run in groupby(scores, attrgetter("winner"))
            if winner == club
        ]
        return _ranking(runs, lambda run: len(run[1]))

    def most_premierships(self) -> Ranking[str]:
        clubs = list(self.names)
        return _ranking(clubs, lambda club: len(self.premierships(club)), len(clubs))

    def most_matches(self) -> Ranking[int]:
        careers = self.careers
        return _ranking(list(careers), lambda number: careers[number].matches)

    def hinted_records(self) -> dict[str, Ranking[tuple[Placing, int, Score | None]]]:
        """Those that the game's hints name. Each entry is a holder, his season and any match."""
        feats: dict[str, list[tuple[Season, Feat]]] = defaultdict(list)
        for season in self.seasons:
            for title, best in season.hinted_feats.items():
                feats[title] += [(season, feat) for feat in best]
        return {title: _holders(found) for title, found in feats.items()}

    def marks(self, box: str) -> dict[str, list[PlayerRecord]]:
        """For each column that anyone has scored in: the best match, season and career."""
        header = self.sheets[box]
        match, year, career = ({c: PlayerRecord() for c in header.columns} for _ in range(3))
        for season in self.seasons:
            for records, bests in ((match, season.feats), (year, season.best_totals)):
                for column, best in bests.get(box, {}).items():
                    records[column].enter(best, season)
        careers = {number: totals.values for number, totals in self.career_totals(box).items()}
        for column, best in header.bests(careers).items():
            career[column].enter(best)
        return {c: [match[c], year[c], career[c]] for c in header.columns if match[c].value}

    @property
    def record_book(self) -> Season | None:
        """The latest season in which the game gave its own records."""
        return next((season for season in reversed(self.seasons) if season.records), None)

    def other_records(self) -> list[Board]:
        """Those of the game's own that are not counted here."""
        book, wanted = self.record_book, self.hints.own_records
        boards = [board for board in book.records if board.placings] if book else []
        if wanted is None:
            return [board for board in boards if board.title not in _COUNTED_HERE]
        return [board for board in boards if board.title in wanted]

    def match_records(self) -> dict[str, list[tuple[Cell, Score]]]:
        """`best_matches`, kept only for overrides of release 1.0's `records.j2`."""
        return {
            title: [(size, score) for _, size, (_, score) in ranking.entries]
            for title, ranking in self.best_matches().items()
        }

    def winning_runs(self) -> list[tuple[str, list[Score]]]:
        """`longest_runs`, kept only for overrides of release 1.0's `records.j2`."""
        return [run for _, _, run in self.longest_runs().entries]


def _holders(feats: list[tuple[Season, Feat]]) -> Ranking[tuple[Placing, int, Score | None]]:
    record = max(feat.figure for _, feat in feats)
    level = [
        (feat.placing, season.number, season.score(feat.match))
        for season, feat in feats
        if feat.figure == record
    ]
    named = level[:MOST_HOLDERS]
    return Ranking([(1, entry[0].value, entry) for entry in named], len(level) - len(named))
