"""The part of a league that is the same in every game: clubs, calendar, ladders and finals."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gm.errors import Refusal
from gm.league.competition import finals as systems
from gm.league.competition.conferences import conferences_of, fill_conferences
from gm.league.competition.finals import GRAND_FINAL, Final, FinalsSystem
from gm.league.competition.fixtures import Fixture, division_fixtures, rounds_once_round
from gm.league.competition.ladder import Standing, ranked
from gm.league.dice import Dice

Phase = Literal["preseason", "regular", "finals"]
MIN_CLUBS, MAX_CLUBS = 2, 32
Switch = Literal["auto", "on", "off"]
"""An option that can be left to the game."""


def is_on(switch: Switch, by_default: bool) -> bool:
    return by_default if switch == "auto" else switch == "on"


class Options(Struct, kw_only=True, forbid_unknown_fields=True):
    """The `[options]` of every game. A game extends them, and may change these defaults."""

    preseason_weeks: Annotated[int, Meta(ge=0, le=12, description="Weeks with no matches")] = 3
    rounds: Annotated[
        int, Meta(ge=0, le=200, description="Home-and-away rounds; 0 is twice round")
    ] = 0
    finals: Annotated[
        FinalsSystem, Meta(description="The finals; smaller if clubs are too few")
    ] = "top4"
    divisions: Annotated[int, Meta(ge=1, le=4, description="Divisions; 1 is the highest")] = 1
    promoted: Annotated[
        int, Meta(ge=0, le=6, description="Clubs that go up, and down, between divisions")
    ] = 1


class Club(Struct):
    code: str
    name: str
    division: int = 1
    conference: str = ""


class Result(Struct, frozen=True):
    """One game. A fixture that is a series gives several."""

    fixture: Fixture
    home_score: int
    away_score: int
    awarded_to: str | None = None
    """The winner when the score does not say, as after a resignation."""

    @property
    def winner(self) -> str | None:
        if self.awarded_to or self.home_score == self.away_score:
            return self.awarded_to
        return self.fixture.home if self.home_score > self.away_score else self.fixture.away


class Premiership(Struct, frozen=True):
    season: int
    club: str
    division: int = 1


def check_size(clubs: int, options: Options) -> None:
    least = MIN_CLUBS * options.divisions
    if not least <= clubs <= MAX_CLUBS:
        raise Refusal(
            f"A league with {options.divisions} division(s) has {least} to {MAX_CLUBS} clubs, "
            f"not {clubs}. Change the number of clubs, or options.divisions."
        )


class Competition(Struct, kw_only=True):
    """A season in progress. `week` is the open one. Games read it, and `Week` moves it on."""

    clubs: list[Club]
    win_points: int
    draw_points: int
    season: int = 0
    week: int = 1
    weeks_played: int = 0
    """Since the league began, for waits that count on across the end of a season."""
    preseason_weeks: int = 0
    system: FinalsSystem = "none"
    draws: list[list[str]] = []
    """For each division, its clubs in the order that makes the fixture list."""
    division_rounds: list[int] = []
    standings: dict[str, Standing] = {}
    finals: list[Final] = []
    premiers: list[Premiership] = []

    def club(self, code: str) -> Club:
        return next(club for club in self.clubs if club.code == code)

    @property
    def codes(self) -> list[str]:
        return [club.code for club in self.clubs]

    @property
    def divisions(self) -> range:
        return range(1, len(self.draws) + 1)

    def conference(self, code: str) -> str:
        """The club's conference, or nothing if none are in play."""
        return self.club(code).conference if conferences_of(self.clubs) else ""

    @property
    def rounds(self) -> int:
        return max(self.division_rounds)

    @property
    def round(self) -> int:
        """The open week's round: 0 or less in the pre-season, above `rounds` in the finals."""
        return self.week - self.preseason_weeks

    @property
    def last_week(self) -> int:
        return self.preseason_weeks + self.rounds + systems.weeks(self.system)

    @property
    def phase(self) -> Phase:
        if self.round < 1:
            return "preseason"
        return "regular" if self.round <= self.rounds else "finals"

    @property
    def label(self) -> str:
        """The open week as a fan would name it."""
        if self.phase == "preseason":
            return f"Pre-season week {self.week}"
        if self.phase == "regular":
            return f"Round {self.round}"
        if self.week == self.last_week:
            return GRAND_FINAL
        return f"Finals week {self.round - self.rounds}"

    def round_fixtures(self, number: int) -> list[Fixture]:
        return [
            fixture
            for division, draw in enumerate(self.draws, 1)
            if 1 <= number <= self.division_rounds[division - 1]
            for fixture in division_fixtures(tuple(draw), number, division)
        ]

    def fixtures(self) -> list[Fixture]:
        """The matches of the open week."""
        if self.phase != "finals":
            return self.round_fixtures(self.round)
        return [
            Fixture(final.home, final.away, final.division, final.name, final.name == GRAND_FINAL)
            for final in self.finals
            if final.week == self.round - self.rounds and final.home and final.away
        ]

    def fixture_of(self, club: str) -> Fixture | None:
        return next((match for match in self.fixtures() if club in (match.home, match.away)), None)

    def ladder(self, division: int = 1) -> list[Standing]:
        return ranked(self.standings[code] for code in sorted(self.draws[division - 1]))

    def ranking(self) -> list[str]:
        """Every club, from the top of the highest ladder to the foot of the lowest."""
        return [row.club for division in self.divisions for row in self.ladder(division)]

    def record(self, results: Sequence[Result]) -> None:
        """Enter the open week's results. Call it once a week, matches or none."""
        if self.phase == "finals":
            self._record_finals(results)
        else:
            for result in results:
                self._record_round(result)
        if self.round >= self.rounds:
            for division in self.divisions:
                finals = [final for final in self.finals if final.division == division]
                ladder = {row.club: self.conference(row.club) for row in self.ladder(division)}
                systems.fill(self.system, finals, ladder)
        if self.week == self.last_week:
            self.premiers += [
                Premiership(self.season, self.premier(division), division)
                for division in self.divisions
            ]

    def _record_round(self, result: Result) -> None:
        points = {"W": self.win_points, "D": self.draw_points, "L": 0}
        for club, scored, conceded in (
            (result.fixture.home, result.home_score, result.away_score),
            (result.fixture.away, result.away_score, result.home_score),
        ):
            outcome = "D" if result.winner is None else "W" if result.winner == club else "L"
            self.standings[club].record(scored, conceded, outcome, points[outcome])

    def _record_finals(self, results: Sequence[Result]) -> None:
        """A series is scored in games won. A level final goes to the club higher on the ladder."""
        for final in self.finals:
            name = (final.name, final.division)
            games = [
                game for game in results if (game.fixture.final, game.fixture.division) == name
            ]
            if not games:
                continue
            home_wins = sum(game.winner == final.home for game in games)
            away_wins = sum(game.winner == final.away for game in games)
            final.winner = final.home if home_wins >= away_wins else final.away
            final.home_score = home_wins if len(games) > 1 else games[0].home_score
            final.away_score = away_wins if len(games) > 1 else games[0].away_score

    def premier(self, division: int = 1) -> str:
        """The division's winner, once the season's last week is recorded."""
        for final in self.finals:
            if (final.name, final.division) == (GRAND_FINAL, division) and final.winner:
                return final.winner
        return self.ladder(division)[0].club

    def advance(self) -> None:
        """Open the next week. After a season's last, call `next_season` instead."""
        self.week += 1
        self.weeks_played += 1

    def next_season(
        self,
        options: Options,
        dice: Dice,
        joining: Sequence[Club] = (),
        leaving: Sequence[str] = (),
    ) -> None:
        """Promote and relegate, change the membership, and open the next season's first week."""
        tiers = []
        for division in self.divisions:
            codes = [row.club for row in self.ladder(division) if row.club not in leaving]
            premier = self.premier(division)
            tiers.append(sorted(codes, key=lambda code: code != premier))
        for upper, lower in pairwise(tiers):
            for place in range(min(options.promoted, len(upper) // 2, len(lower) // 2)):
                upper[-1 - place], lower[place] = lower[place], upper[-1 - place]
        self.clubs = [club for club in self.clubs if club.code not in leaving] + list(joining)
        self.weeks_played += 1
        pecking_order = [code for tier in tiers for code in tier] + [club.code for club in joining]
        self.start_season(options, dice, pecking_order)

    def start_season(self, options: Options, dice: Dice, pecking_order: Sequence[str]) -> None:
        """Deal the clubs into divisions of even size, best first, and draw the fixtures."""
        check_size(len(self.clubs), options)
        self.season += 1
        self.week = 1
        self.preseason_weeks = options.preseason_weeks
        tiers: list[list[str]] = [[] for _ in range(options.divisions)]
        for place, code in enumerate(pecking_order):
            self.club(code).division = place * options.divisions // len(pecking_order) + 1
            tiers[self.club(code).division - 1].append(code)
        luck = dice.stream("fixtures", self.season)
        self.draws = [luck.shuffled(tier) for tier in tiers]
        self.division_rounds = [options.rounds or 2 * rounds_once_round(len(t)) for t in tiers]
        self.standings = {code: Standing(code) for code in self.codes}
        conferences = conferences_of(self.clubs)
        fill_conferences(self.clubs, conferences)
        sizes = [sum(club.conference == name for club in self.clubs) for name in conferences]
        self.system = systems.fitting(options.finals, min(map(len, tiers)), sizes)
        self.finals = [
            final for n in self.divisions for final in systems.bracket(self.system, n, conferences)
        ]


def first_season(
    clubs: Sequence[Club], options: Options, dice: Dice, *, win_points: int, draw_points: int
) -> Competition:
    """A new league. The clubs listed first start in the highest division."""
    competition = Competition(clubs=list(clubs), win_points=win_points, draw_points=draw_points)
    competition.start_season(options, dice, competition.codes)
    return competition
