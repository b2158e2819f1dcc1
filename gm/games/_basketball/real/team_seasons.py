"""How good each real team was at each end of the floor, as far as the files show."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean, median
from typing import NamedTuple

from msgspec import Struct

from gm.games._basketball.real.rows import Row, given
from gm.league import CsvRow, LeagueSetup, listing

GAME_MINUTES = 48
_SHORT_GAME = 40
_SHORT_SEASON = 50
_WITH_OVERTIME = 1.007


class _Fit(NamedTuple):
    """A least squares fit of NBA teams' margins to their players' counts a game."""

    weights: dict[str, float]
    correlation: float


# Opponents have as many possessions, and those that end in no rebound or steal mostly score.
_SINCE_1978 = _Fit(
    {"pts": 0.85, "fga": -1.57, "fta": -0.66, "orb": 1.66, "drb": 1.57, "stl": 1.9, "blk": 0.2,
     "ast": 0.14, "pf": 0.14, "tov": -1.82},
    0.94,
)  # fmt: skip
_WITHOUT_TURNOVERS = _Fit(
    {"pts": 0.65, "fga": -0.76, "fta": -0.56, "orb": 0.92, "drb": 0.74, "stl": 0.98, "pf": -0.48},
    0.74,
)
_WITHOUT_STEALS = _Fit(
    {"pts": 0.84, "fga": -0.54, "fta": -0.65, "trb": 0.47, "ast": 0.19, "pf": -0.55}, 0.73
)
_RECORD = re.compile(r"(\d{1,3}) ?[-\u2013] ?(\d{1,3})", re.ASCII)
_WIDEST_MARGIN = 15.0


class TeamSeason(Struct):
    """A real team's average game."""

    points: float
    possessions: float
    margin: float = 0.0
    home_edge: float | None = None
    """The share of its home games that it won, less that of its road games."""
    defence_shows: bool = True
    """False when the files have neither its results nor its steals and blocks."""

    @property
    def allowed(self) -> float:
        return self.points - self.margin


def _totals(stints: Sequence[Row]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for stint in stints:
        totals.update(stint.counts)
    return totals


def game_length(teams: Sequence[Sequence[Row]]) -> int:
    """The minutes in a game: 40 if a short season's minutes add up to that, as in the WNBA."""
    games = median(max(stint.games for stint in team) for team in teams)
    minutes = fmean(_totals(team)["minutes"] for team in teams)
    if 0 < games <= _SHORT_SEASON and abs(minutes / games / 5 - _SHORT_GAME) < 3:
        return _SHORT_GAME
    return GAME_MINUTES


def team_seasons(
    stints: Mapping[str, Sequence[Row]],
    facts: Mapping[str, CsvRow],
    length: int,
    uncounted: Collection[str],
    setup: LeagueSetup,
) -> dict[str, TeamSeason]:
    """Each team's season, from its players' `stints` and its row of `facts`, if it has one.

    `uncounted` are the counts that the files lacked. A team that never scored has no season.
    """
    games = {}
    for team, own in stints.items():
        totals = _totals(own)
        if totals["minutes"] and totals["pts"] and _possessions(totals) > 0:
            share = 5 * length * _WITH_OVERTIME / totals["minutes"]
            games[team] = {count: share * total for count, total in totals.items()}
    if not games:
        return {}
    seasons = {team: TeamSeason(game["pts"], _possessions(game)) for team, game in games.items()}
    estimates = _estimated_margins(games, uncounted)
    usual = fmean(100 * season.points / season.possessions for season in seasons.values())
    ratings = {t: row.decimal("DRtg") for t, row in facts.items() if given(row, "DRtg")}
    guessed = []
    for team, season in seasons.items():
        margin = _known_margin(season, stints[team], facts.get(team), length)
        if margin is None and team in ratings:
            leak = ratings[team] - fmean(ratings.values())
            margin = season.points - (usual + leak) * season.possessions / 100
        elif margin is None:
            margin = estimates[team]
            season.defence_shows = "stl" not in uncounted
            guessed.append(team)
        season.margin = min(max(margin, -_WIDEST_MARGIN), _WIDEST_MARGIN)
        season.home_edge = _home_edge(facts[team]) if team in facts else None
    if guessed:
        whose = "each team" if len(guessed) == len(seasons) else listing(guessed)
        setup.note(
            "estimated",
            f"The defence of {whose} is estimated from its players' figures. For the real one, "
            "add a table of teams with a MOV or DRtg column to players.",
        )
    return seasons


def _possessions(counts: Mapping[str, float]) -> float:
    return counts["fga"] + 0.44 * counts["fta"] + counts["tov"] - counts["orb"]


def _estimated_margins(
    games: Mapping[str, Mapping[str, float]], uncounted: Collection[str]
) -> dict[str, float]:
    """Each team's likely margin. Dividing by the fit's correlation restores the real spread."""
    fit = _SINCE_1978
    if "stl" in uncounted:
        fit = _WITHOUT_STEALS
    elif "tov" in uncounted:
        fit = _WITHOUT_TURNOVERS
    raw = {
        team: sum(weight * game[count] for count, weight in fit.weights.items())
        for team, game in games.items()
    }
    usual = fmean(raw.values())
    return {team: (figure - usual) / fit.correlation for team, figure in raw.items()}


def _known_margin(
    season: TeamSeason, stints: Sequence[Row], facts: CsvRow | None, length: int
) -> float | None:
    if facts and given(facts, "MOV"):
        return facts.decimal("MOV")
    if facts and given(facts, "Opp PTS per game"):
        return season.points - facts.decimal("Opp PTS per game")
    if facts and given(facts, "Opp PTS") and given(facts, "G"):
        return season.points - facts.whole("Opp PTS", 0, 20_000) / facts.whole("G", 1, 200)
    if any(stint.plus_minus for stint in stints):
        plus_minus = sum(stint.plus_minus or 0 for stint in stints)
        return length * plus_minus / _totals(stints)["minutes"]
    return None


def _home_edge(facts: CsvRow) -> float | None:
    shares = []
    for column in ("Home", "Road"):
        record = _RECORD.fullmatch(given(facts, column))
        if not record:
            return None
        won, lost = map(int, record.groups())
        shares.append(won / max(won + lost, 1))
    return shares[0] - shares[1]
