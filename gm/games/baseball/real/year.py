"""A real year: its players, its teams, and the cards that measure each against that league."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

from gm.games.baseball.players.cards import (
    LEAST_STAMINA,
    POSITIONS,
    USUAL,
    USUAL_ERRORS,
    Batter,
    Catching,
    Events,
    Pitcher,
    RealUse,
    nearest_whole,
    pitchers_batting,
    read_steal,
    running_ratings,
    shares,
)
from gm.games.baseball.real.fielding import Fielding
from gm.games.baseball.real.seasons import (
    Season,
    added_up,
    estimate_blanks,
    read_names,
    read_seasons,
    team_totals,
)
from gm.games.baseball.real.tables import Note, read_tables
from gm.league import Upload

_LEAST_RATE = 0.0001
"""Weights are divided by the league's rates, so none may be nothing."""
_LEAGUES = {
    "AL": "American League",
    "NL": "National League",
    "AA": "American Association",
    "UA": "Union Association",
    "PL": "Players' League",
    "FL": "Federal League",
    "NA": "National Association",
}
_ROTATIONS = ((1976, 5), (1898, 4), (1886, 3), (1880, 2), (1, 1))
"""From each year on, the starters that a team took in turn."""
_TWO_WAY = 0.15
"""The share of a regular's batting, or of a starter's pitching, that earns a second card."""
_RELIEF_OUTING = 7
_FINISHERS_RESERVE = 10
"""The batters that a starter had left in him when he finished a game."""
_STARTS_OF_A_STARTER = 0.25
_REACHED_ON_AN_ERROR = 0.6
"""The batters who reach base for each error. The other errors only move runners up."""
_UNEARNED_FOR_AN_ERROR = 0.57


def _events(counts: Mapping[str, int], doubles: float, triples: float) -> Events:
    """A season's counts as outcomes. A batter hit by a pitch counts as walked."""
    walks, singles = counts["BB"] + counts["HBP"], counts["H"] - counts["HR"] - doubles - triples
    other = counts["PA"] - walks - counts["H"] - counts["SO"]
    return Events(walks, counts["SO"], singles, doubles, triples, counts["HR"], other)


def _batted(counts: Mapping[str, int]) -> Events:
    return _events(counts, counts["2B"], counts["3B"])


def _league_rates(counts: Mapping[str, int], usual: Events) -> Events:
    return Events(*(max(rate, _LEAST_RATE) for rate in shares(_batted(counts), usual)))


class Year:
    """All that the files say of one year. Players are keyed by playerID."""

    def __init__(self, uploads: Sequence[Upload], year: int, note: Note) -> None:
        tables, self.number = read_tables(uploads, year, note)
        self.batting = read_seasons(tables["Batting"], "Batting", note)
        self.pitching = read_seasons(tables["Pitching"], "Pitching", note)
        estimate_blanks(self.batting, added_up(self.pitching.values()), note)
        seasons = (*self.batting.values(), *self.pitching.values())
        self.names = read_names(tables, seasons, note)
        self.fielding = Fielding(tables, note)
        self.team_batting = team_totals(self.batting.values())
        self.team_pitching = team_totals(self.pitching.values())
        self.team_names = {
            row.text("teamID", ""): row.text("name", "").partition(" of ")[0]
            for row in tables["Teams"]
        }
        self._leagues = {
            row.text("teamID", ""): row.text("lgID").upper()
            for row in (*(row for season in seasons for row in season.rows), *tables["Teams"])
            if row.cells.get("lgID")
        }
        self.rates = _league_rates(added_up(self.batting.values()), USUAL)
        """The whole league's, pitchers at bat included."""
        pitchers = (season for key, season in self.batting.items() if not self.bats(key))
        self._pitchers_rates = _league_rates(added_up(pitchers), pitchers_batting(self.rates))

    @property
    def conferences(self) -> dict[str, str]:
        """Each team's league, by its full name where that is known."""
        return {team: _LEAGUES.get(league, league) for team, league in self._leagues.items()}

    @property
    def short_lived(self) -> list[str]:
        """The teams that played under a third of the usual season, shortest first."""
        played = {team: counts["PA"] for team, counts in self.team_batting.items()}
        usual = median(played.values())
        return sorted((t for t in played if played[t] < usual / 3), key=played.__getitem__)

    @property
    def rotation(self) -> int:
        return next(size for since, size in _ROTATIONS if (self.number or 9999) >= since)

    def has_dh(self, team: str) -> bool:
        """Whether its park had a designated hitter. With no year given, it has."""
        if not self.number or self.number == 2020 or self.number >= 2022:
            return True
        return self.number >= 1973 and self._leagues.get(team) != "NL"

    def _parts(self, key: str) -> tuple[Season, Season]:
        return self.batting.get(key) or Season(), self.pitching.get(key) or Season()

    def team(self, key: str) -> str:
        return max(
            self._parts(key), key=lambda season: (season.appearances, bool(season.rows))
        ).team

    def _batting_share(self, key: str) -> float:
        """His appearances, where 1 is those of a whole place in his team's order."""
        place = self.team_batting[self.team(key)]["PA"] / len(POSITIONS)
        return self._parts(key)[0].appearances / max(place, 1)

    def bats(self, key: str) -> bool:
        """Whether he has a batter's card: a pitcher needs more turns than his pitching explains."""
        batted, pitched = (season.appearances for season in self._parts(key))
        if batted >= pitched:
            return batted > 0
        own_turns = pitched / 8 / batted if batted else 1
        return self._batting_share(key) * (1 - own_turns) >= _TWO_WAY

    def pitches(self, key: str) -> bool:
        batted, pitched = (season.appearances for season in self._parts(key))
        a_starter = self.team_pitching[self.team(key)]["PA"] / 8
        return pitched > batted or (pitched > 0 and pitched >= _TWO_WAY * a_starter)

    def batter(self, number: int, key: str) -> Batter:
        season = self.batting[key]
        counts, events, usual = season.counts, _batted(season.counts), self.fielding.catching(key)
        steal, run = running_ratings(counts["SB"], counts["CS"], events.single + events.walk)
        if row := season.row_with("steal"):
            if (given := read_steal(row.text("steal"))) is None:
                raise row.refusal(f'steal is "{row.text("steal")}". Write it like *4-6/11 (17-12).')
            steal = given
        places = tuple(at for at in self.fielding.positions(key) if at != "P")
        return Batter(
            id=number,
            name=self.names[key],
            positions=(places or ("DH",)) if self.fielding.has_positions else (),
            rates=shares(events, self.rates),
            steal=steal,
            run=season.rating("run", run),
            arm=season.rating("outfield_arm", self.fielding.outfield_arm(key)),
            catching=Catching(
                season.rating("catcher_arm", usual.arm),
                season.rating("catcher_rating", usual.rating),
                season.rating("T", usual.throwing),
                season.rating("PB", usual.passed_ball),
            ),
        )

    def _starts(self, key: str) -> int:
        """His starts, or none if he was a reliever who made the odd one."""
        counts = self.pitching[key].counts
        return counts["GS"] if counts["GS"] >= _STARTS_OF_A_STARTER * counts["G"] else 0

    def _faced_in_relief(self, key: str) -> float:
        counts, starts = self.pitching[key].counts, self._starts(key)
        if not starts:
            return counts["PA"]
        return max(counts["G"] - starts, 0) * min(
            _RELIEF_OUTING, counts["PA"] / max(counts["G"], 1)
        )

    def pitcher(self, number: int, key: str) -> Pitcher:
        """The files lack his doubles and triples, so he has the league's share of them."""
        season, league, starts = self.pitching[key], self.rates, self._starts(key)
        counts = season.counts
        in_the_park = (counts["H"] - counts["HR"]) / (league.single + league.double + league.triple)
        events = _events(counts, in_the_park * league.double, in_the_park * league.triple)
        faced = counts["PA"] - self._faced_in_relief(key) if starts else counts["PA"]
        finisher = _FINISHERS_RESERVE * min(counts["CG"] / starts, 1) if starts else 0
        stamina = max(nearest_whole(faced / (starts or counts["G"] or 1) + finisher), LEAST_STAMINA)
        hold = season.rating("hold", self.fielding.hold(key, season.team))
        return Pitcher(number, self.names[key], starts > 0, shares(events, league), stamina, hold)

    def batters_use(self, key: str) -> RealUse:
        return RealUse(round(min(self._batting_share(key), 1), 3))

    def pitchers_use(self, key: str) -> RealUse:
        games = max(self.team_pitching[self.team(key)]["GS"], 1)
        bats = shares(_batted(self._parts(key)[0].counts), self._pitchers_rates)
        starts, relief = self._starts(key) / games, self._faced_in_relief(key) / games
        return RealUse(round(min(starts, 1), 3), round(relief, 2), bats)

    @property
    def runs_for_an_out(self) -> float:
        """The league's, or 0 if the files do not count runs."""
        pitched = added_up(self.pitching.values())
        return pitched["R"] / max(pitched["IPouts"], 1)

    def errors_made(self, team: str) -> float | None:
        """Its errors as counted, or else as its unearned runs suggest, or else unknown."""
        pitched = self.team_pitching[team]
        unearned = max(pitched["R"] - pitched["ER"], 0) if pitched["ER"] else 0
        return self.fielding.errors(team) or unearned / _UNEARNED_FOR_AN_ERROR or None

    def error_share(self, team: str) -> float:
        """The team's errors, as a weight beside the 98 other ways that a ball in play ends."""
        pitched: Counter[str] = self.team_pitching[team]
        errors, in_play = self.errors_made(team), _events(pitched, 0, 0).other
        if not (errors and in_play):
            return USUAL_ERRORS
        share = min(_REACHED_ON_AN_ERROR * errors / in_play, 0.5)
        return round((100 - USUAL_ERRORS) * share / (1 - share), 2)
