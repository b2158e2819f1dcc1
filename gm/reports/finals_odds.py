"""Each club's chance of reaching the finals, from the ladder and the fixtures still to play."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, starmap

from gm.league.competition.conferences import seeded
from gm.league.competition.ladder import Standing
from gm.league.dice import Dice, Stream
from gm.league.views import Standings

_DOUBT = 0.001
"""What is left to a club that no trial favoured, while arithmetic still allows it."""
_PRIOR_GAMES = 8
"""A record is blended with this many even games, so that one early win proves little."""
_WORST, _BEST = 0.05, 0.95
"""The limits of a club's chance against an average one."""
_WORST_ODDS, _BEST_ODDS = _WORST / (1 - _WORST), _BEST / (1 - _BEST)
_GAMES_TO_TRY = 120_000
_FEWEST_TRIALS, _MOST_TRIALS = 300, 1000


def finals_chances(standings: Standings, games: int = 1) -> dict[str, float]:
    """Each club's chance, by its code; empty with no finals. Each fixture holds `games` games.

    Exactly 0 or 1 only when no run of results could change it. The dice are public: they have
    nothing to do with those that will play the matches.
    """
    if not standings.finals_places:
        return {}
    chances: dict[str, float] = {}
    for ladder in standings.ladders:
        places = {row.club: place for place, row in enumerate(ladder.rows)}
        to_play = games * [
            (places[home], places[away]) for home, away in standings.remaining if home in places
        ]
        luck = Dice.from_seed(standings.season).stream("chances", standings.week, ladder.division)
        race = _Race(ladder.rows, to_play, standings)
        chances.update(zip(places, race.chances(luck), strict=True))
    return chances


class _Race:
    """One division's run to the finals. Clubs go by their present place on the ladder."""

    def __init__(
        self, rows: list[Standing], to_play: list[tuple[int, int]], standings: Standings
    ) -> None:
        self.rows = rows
        self.to_play = to_play
        self.places = standings.finals_places
        self.win_points = standings.win_points
        conferences = standings.conferences
        self.conferences = [conferences.get(row.club, "") for row in rows]
        self.has_conferences = len(set(self.conferences)) > 1
        self.left = Counter(club for pair in to_play for club in pair)
        self.strengths = [_strength(row) for row in rows]
        self.so_far = [_so_far(row, self.left[club]) for club, row in enumerate(rows)]

    def chances(self, luck: Stream) -> list[float]:
        clubs = range(len(self.rows))
        if not self.to_play:
            return [float(club in self._through(clubs)) for club in clubs]
        trials = min(max(_GAMES_TO_TRY // len(self.to_play), _FEWEST_TRIALS), _MOST_TRIALS)
        made_it = Counter(chain.from_iterable(self._finalists(luck) for _ in range(trials)))
        return [self._within_reason(club, made_it[club] / trials) for club in clubs]

    def _within_reason(self, club: int, share: float) -> float:
        """Make a share 0 or 1 only if points settle it, since percentage could go either way."""
        points = [row.points for row in self.rows]
        best = [now + self.left[other] * self.win_points for other, now in enumerate(points)]
        clubs = range(len(points))
        at_worst = sorted(clubs, key=lambda n: (-(points if n == club else best)[n], n == club))
        at_best = sorted(clubs, key=lambda n: (-(best if n == club else points)[n], n != club))
        if club in self._through(at_worst):
            return 1.0
        if club not in self._through(at_best):
            return 0.0
        return min(max(share, _DOUBT), 1 - _DOUBT)

    def _through(self, order: Sequence[int]) -> Sequence[int]:
        """Who would play finals if the clubs finished in this order."""
        if not self.has_conferences:
            return order[: self.places]
        return seeded([(club, self.conferences[club]) for club in order], self.places)

    def _finalists(self, luck: Stream) -> Sequence[int]:
        """Play the season out once."""
        odds = [
            _WORST_ODDS if rate < _WORST else _BEST_ODDS if rate > _BEST else rate / (1 - rate)
            for rate in starmap(luck.bell, self.strengths)
        ]
        wins = [0] * len(odds)
        draw, win_points = luck.random, self.win_points
        for home, away in self.to_play:
            own = odds[home]
            if draw() * (own + odds[away]) < own:
                wins[home] += 1
            else:
                wins[away] += 1
        finishes = []
        for won, (points, percentages, left, games) in zip(wins, self.so_far, strict=True):
            # A win is reckoned at 130 per cent, and a loss at 70.
            to_come = 70 * left + 60 * won + 20 * left * (draw() - 0.5)
            finishes.append((points + won * win_points, (percentages + to_come) / games))
        return self._through(sorted(range(len(odds)), key=finishes.__getitem__, reverse=True))


def _so_far(row: Standing, left: int) -> tuple[int, float, int, int]:
    """A club's points, the sum of its games' percentages, its games left, and its games in all."""
    return row.points, row.percentage * row.played, left, max(row.played + left, 1)


def _strength(row: Standing) -> tuple[float, float]:
    """A club's chance against an average one by its record, and how far out that may be."""
    games = row.played + _PRIOR_GAMES
    return (row.won + row.drawn / 2 + _PRIOR_GAMES / 2) / games, 0.5 / games**0.5
