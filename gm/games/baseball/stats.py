"""The league's batting and pitching totals, and the leaders, honours and records in them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from gm.games.baseball.players.cards import POSITIONS, innings_pitched, three_places
from gm.league import (
    LEADERS_SHOWN,
    Board,
    Box,
    Cell,
    MatchView,
    Placing,
    Table,
    Tallies,
    Totals,
    rank_players,
)

Counts = Mapping[str, int]
BATTING = {"H": "hits", "HR": "home runs", "RBI": "runs batted in", "SB": "stolen bases"}
PITCHING = {"W": "wins", "SO": "strikeouts", "SV": "saves"}
SUBSTITUTE = "sub"
AT_BATS_TO_QUALIFY = 2.5
OUTS_TO_QUALIFY = 2.4
"""Each for a game that the busiest batter has played."""


def average(counts: Counts) -> float:
    return counts["H"] / max(counts["AB"], 1)


def earned_run_average(counts: Counts) -> float:
    return 27 * counts["ER"] / max(counts["OUT"], 1)


def batting_worth(counts: Counts) -> float:
    """Roughly the runs that he made, beyond those of a spare player with as many outs."""
    extra_bases = counts["2B"] + 2 * counts["3B"] + 3 * counts["HR"]
    made = 0.47 * counts["H"] + 0.31 * (extra_bases + counts["BB"]) + 0.2 * counts["SB"]
    cost = 0.2 * (counts["AB"] - counts["H"]) + 0.4 * counts["CS"]
    return made - cost + 0.05 * (counts["R"] + counts["RBI"])


def pitching_worth(counts: Counts) -> float:
    """Roughly the runs that he saved, against a spare pitcher."""
    return (
        0.2 * counts["OUT"]
        - counts["ER"]
        + 0.05 * counts["SO"]
        + 0.5 * (counts["W"] + counts["SV"])
    )


def batting_summary(counts: Counts) -> str:
    return f"{three_places(average(counts))}, {counts['HR']} HR, {counts['RBI']} RBI"


def pitching_summary(counts: Counts) -> str:
    record = f"{counts['SV']} SV" if counts["SV"] > counts["W"] else f"{counts['W']}-{counts['L']}"
    return f"{record}, {earned_run_average(counts):.2f} ERA, {counts['SO']} SO"


class _Craft(NamedTuple):
    """How batters, or pitchers, are judged and described."""

    worth: Callable[[Counts], float]
    summary: Callable[[Counts], str]

    def best(self, players: Mapping[int, Totals]) -> list[tuple[float, Placing]]:
        """Only the best of them, with his worth; nobody, if there are none."""
        order = sorted(players.items(), key=lambda pair: (-self.worth(pair[1].counts), pair[0]))
        return [
            (self.worth(t.counts), Placing(t.name, t.club, self.summary(t.counts), number))
            for number, t in order[:1]
        ]

    def award(self, players: Mapping[int, Totals]) -> list[Placing]:
        return [placing for _, placing in self.best(players)]


_BAT, _ARM = _Craft(batting_worth, batting_summary), _Craft(pitching_worth, pitching_summary)


def counts_in(box: Box) -> list[dict[str, int]]:
    return [dict(zip(box.columns, line.values, strict=True)) for line in box.lines]


def _where(players: Mapping[int, Totals], wanted: Callable[[Totals], bool]) -> dict[int, Totals]:
    return {number: totals for number, totals in players.items() if wanted(totals)}


def _most(players: Mapping[int, Totals], stat: str) -> list[Placing]:
    best = rank_players(players, lambda totals: totals.counts[stat])[:LEADERS_SHOWN]
    return [Placing(totals.name, totals.club, totals.counts[stat], n) for n, totals in best]


def _enter(
    tallies: Tallies, match: MatchView, club: str, box: Box, marked: Mapping[str, str], when: str
) -> None:
    for line, counts in zip(box.lines, counts_in(box), strict=True):
        for totals in tallies.totals_for(match.fixture, line, club):
            totals.add(line, counts, club, match.winner == club)
            totals.role = totals.role if line.role == SUBSTITUTE else line.role
        who = Placing(line.name, club, player=line.player)
        for stat, word in marked.items():
            tallies.mark(f"Most {word} in a game", counts[stat], who, when)


class LeagueStats(Struct):
    batting: Tallies = field(default_factory=Tallies)
    pitching: Tallies = field(default_factory=Tallies)

    def enter(self, matches: Sequence[MatchView], season: int, names: Mapping[str, str]) -> None:
        """Add a week's games. `names` are the clubs', by code."""
        for match in matches:
            for side, other in ((match.home, match.away), (match.away, match.home)):
                when = f"v {other.club}, season {season}"
                club = Placing(names[side.club], side.club)
                self.batting.mark("Most runs by a club in a game", side.score, club, when)
                if side.club == match.winner:
                    self.batting.mark("Most innings in a win", len(match.period_names), club, when)
                batting, pitching = side.boxes
                _enter(self.batting, match, side.club, batting, BATTING, when)
                _enter(self.pitching, match, side.club, pitching, {"SO": PITCHING["SO"]}, when)

    def _qualified(self, tallies: Tallies, stat: str, a_game: float) -> dict[int, Totals]:
        games = max((totals.games for totals in self.batting.season.values()), default=0)
        return _where(tallies.season, lambda totals: totals.counts[stat] >= a_game * games)

    def _best_averages(self) -> list[Placing]:
        regulars = self._qualified(self.batting, "AB", AT_BATS_TO_QUALIFY)
        best = rank_players(regulars, lambda totals: average(totals.counts))[:LEADERS_SHOWN]
        return [Placing(t.name, t.club, three_places(average(t.counts)), n) for n, t in best]

    def _lowest_eras(self) -> list[Placing]:
        regulars = self._qualified(self.pitching, "OUT", OUTS_TO_QUALIFY)
        ranked = rank_players(regulars, lambda totals: 1 / (1 + earned_run_average(totals.counts)))
        best = ranked[:LEADERS_SHOWN]
        return [Placing(t.name, t.club, f"{earned_run_average(t.counts):.2f}", n) for n, t in best]

    def leaders(self) -> list[Board]:
        boards = [
            Board("Batting average", self._best_averages()),
            Board("Earned run average", self._lowest_eras()),
            *(Board(w.capitalize(), _most(self.batting.season, s)) for s, w in BATTING.items()),
            *(Board(w.capitalize(), _most(self.pitching.season, s)) for s, w in PITCHING.items()),
        ]
        return [board for board in boards if board.placings]

    def _star_of_the_final(self, premier: str) -> list[Placing]:
        stars = [
            star
            for craft, tallies in ((_BAT, self.batting), (_ARM, self.pitching))
            for star in craft.best(_where(tallies.final, lambda totals: totals.club == premier))
        ]
        return [max(stars, key=lambda star: star[0])[1]] if stars else []

    def _all_league(self) -> list[Placing]:
        return [
            Placing(best.name, best.club, f"{position}: {best.value}", best.player)
            for position in POSITIONS
            for best in _BAT.award(
                {n: totals for n, totals in self.batting.season.items() if totals.role == position}
            )
        ]

    def honours(self, premier: str) -> list[Board]:
        """The season's awards. A crown is shared by all who are level at the top."""
        bats, arms = self.batting.season, self.pitching.season
        crowns = {
            "Batting champion": self._best_averages(),
            "Home run champion": _most(bats, "HR"),
            "Stolen base champion": _most(bats, "SB"),
        }
        boards = [
            Board("Most valuable player", _BAT.award(bats)),
            Board("Pitcher of the year", _ARM.award(_where(arms, lambda t: t.role == "SP"))),
            Board("Reliever of the year", _ARM.award(_where(arms, lambda t: t.role == "RP"))),
            Board("Player of the grand final", self._star_of_the_final(premier)),
            *(Board(t, [p for p in top if p.value == top[0].value]) for t, top in crowns.items()),
            Board("All-league nine", self._all_league()),
        ]
        return [board for board in boards if board.placings]

    def close_season(self, season: int, active: Collection[int]) -> None:
        """Enter the season's bests in the records, and start afresh."""
        when = f"season {season}"
        for best in self._best_averages()[:1]:
            title = "Best batting average in a season"
            self.batting.mark(title, float(best.value), best, when, str(best.value))
        for tallies, stats in ((self.batting, BATTING), (self.pitching, PITCHING)):
            for stat, word in stats.items():
                for best in _most(tallies.season, stat)[:1]:
                    tallies.mark(f"Most {word} in a season", int(best.value), best, when)
            tallies.start_afresh(active, stats)

    def records(self) -> list[Board]:
        boards = self.batting.record_boards(BATTING) + self.pitching.record_boards(PITCHING)
        return sorted(boards, key=lambda board: not board.title.startswith("Career"))

    def figures(self, player: int, *, career: bool = False) -> dict[str, Cell]:
        """His season or his career as a fan would quote it; nothing before his first game."""
        bats, arms = (t.careers if career else t.season for t in (self.batting, self.pitching))
        if player in bats and player not in arms:
            counts = bats[player].counts
            avg = three_places(average(counts))
            rate: dict[str, Cell] = {"G": bats[player].games, "AB": counts["AB"], "AVG": avg}
            return rate | {stat: counts[stat] for stat in ("HR", "RBI", "R", "SB", "CS")}
        if player in arms:
            counts = arms[player].counts
            era = f"{earned_run_average(counts):.2f}"
            rate = {"G": arms[player].games, "IP": innings_pitched(counts["OUT"]), "ERA": era}
            return rate | {stat: counts[stat] for stat in ("W", "L", "SV", "SO", "BB")}
        return {}

    def tables(self, player: int) -> list[Table]:
        """His season and career figures, for his page."""
        spans = {"This season": self.figures(player), "Career": self.figures(player, career=True)}
        rows: list[list[Cell]] = [[span, *row.values()] for span, row in spans.items() if row]
        return [Table("In this league", ["Span", *spans["Career"]], rows)] if rows else []
