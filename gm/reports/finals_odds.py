"""Each club's chance of reaching the finals, from the ladder and the fixtures still to play."""

from collections import Counter
from collections.abc import Iterable

from gm.league.competition.conferences import seeded
from gm.league.competition.ladder import Standing
from gm.league.dice import Dice, Stream
from gm.league.views import Standings

_DOUBT = 0.001
"""What is left to a club that no trial favoured, while arithmetic still allows it."""
_PRIOR_GAMES = 8
"""A record is blended with this many even games, so that one early win proves little."""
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
        self.left = Counter(club for pair in to_play for club in pair)

    def chances(self, luck: Stream) -> list[float]:
        clubs = range(len(self.rows))
        if not self.to_play:
            return [float(club in self._through(clubs)) for club in clubs]
        trials = min(max(_GAMES_TO_TRY // len(self.to_play), _FEWEST_TRIALS), _MOST_TRIALS)
        made_it = Counter(club for _ in range(trials) for club in self._finalists(luck))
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

    def _through(self, order: Iterable[int]) -> list[int]:
        """Who would play finals if the clubs finished in this order."""
        return seeded([(club, self.conferences[club]) for club in order], self.places)

    def _finalists(self, luck: Stream) -> list[int]:
        """Play the season out once."""
        odds = [_odds(row, luck) for row in self.rows]
        wins = [0] * len(odds)
        draw = luck.random
        for home, away in self.to_play:
            wins[home if draw() * (odds[home] + odds[away]) < odds[home] else away] += 1

        def finish(club: int) -> tuple[int, float]:
            row, left = self.rows[club], self.left[club]
            to_come = 100 * left + 30 * (2 * wins[club] - left) + 20 * left * (draw() - 0.5)
            percentage = (row.percentage * row.played + to_come) / max(row.played + left, 1)
            return row.points + wins[club] * self.win_points, percentage

        return self._through(sorted(range(len(odds)), key=finish, reverse=True))


def _odds(row: Standing, luck: Stream) -> float:
    """A club's odds against an average one: its record, give or take what is still unknown."""
    games = row.played + _PRIOR_GAMES
    rate = (row.won + row.drawn / 2 + _PRIOR_GAMES / 2) / games
    rate = min(max(luck.bell(rate, 0.5 / games**0.5), 0.05), 0.95)
    return rate / (1 - rate)
