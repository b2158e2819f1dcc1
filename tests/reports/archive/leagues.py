"""Histories for the archive to write: a made-up game's, and those of the real ones."""

from dataclasses import dataclass, field
from datetime import timedelta
from hashlib import sha256

import msgspec

from gm.games import NAMES, game_named
from gm.league import ArchiveHints, views, week
from gm.league.bulletin import Bulletin
from gm.league.competition.season import Club, Options, Result, first_season
from gm.league.dice import Dice
from gm.league.game import LeagueSetup
from gm.league.views import (
    Board,
    Box,
    MatchView,
    Moment,
    News,
    Placing,
    PlayerCard,
    PublicView,
    SideView,
    StatLine,
    Table,
)
from gm.reports.archive import FrontDoor, Revision, WeekRef
from gm.reports.context import LeagueInfo, WeekContext
from tests.reports import samples

CLUBS = dict(list(samples.CLUBS.items())[:4])
RULEBOOK = "# Quoits\n\nSee [scoring](#scoring).\n\n## Scoring\n\n| A | B |\n|---|---|\n| 1 | 2 |\n"


@dataclass
class Chronicle:
    """A history kept as JSON, as the service keeps it. It notes which weeks are read."""

    league: LeagueInfo = field(default_factory=samples.league)
    rulebook: str = RULEBOOK
    deadlines: list = field(default_factory=lambda: [("Round 2", samples.DEADLINE)])
    weeks: list = field(default_factory=list)
    stored: dict = field(default_factory=dict)
    read: list = field(default_factory=list)
    door: FrontDoor = field(default_factory=FrontDoor)
    rounds_ahead: list = field(default_factory=list)
    revision: Revision = Revision(0, samples.DEADLINE)  # noqa: RUF009

    @property
    def hints(self):
        game = self.league.game
        return game_named(game).archive_hints if game in NAMES else ArchiveHints()

    def add(self, public, **bulletin):
        when = (public.standings.season, public.standings.week)
        digest = sha256(msgspec.json.encode([self.weeks[-1:], public, bulletin])).hexdigest()
        played = samples.DEADLINE + timedelta(weeks=len(self.weeks))
        week_context = WeekContext(self.league, public, Bulletin(played, digest, **bulletin))
        self.weeks.append(WeekRef(*when, digest))
        self.stored[when] = msgspec.json.encode(week_context)

    def week_context(self, season, week):
        self.read.append((season, week))
        return msgspec.json.decode(self.stored[season, week], type=WeekContext)

    def until(self, weeks):
        """A copy that ends after so many weeks, week 0 included."""
        stored = dict(self.stored)
        return Chronicle(self.league, self.rulebook, self.deadlines, self.weeks[:weeks], stored)


def chronicle(publics, **league):
    history = Chronicle(samples.league(**league))
    for public in publics:
        history.add(public)
    return history


def played(game, clubs, seasons, seed=1, **options):
    """Each public view of a real game that the computer manages."""
    key = sha256(str(seed).encode()).digest()
    turn = week.setup(game, LeagueSetup(game.options_type(**options), clubs), key)
    yield turn.views.public
    while turn.views.public.coming.season <= seasons:
        turn = week.play(game, turn.snapshot, week.Inputs({}), key)
        yield turn.views.public


class Quoits:
    """A game of three players a side. Each season the oldest retires and a recruit arrives."""

    def __init__(self, clubs=CLUBS, *, games=1, players=3, names=None, seed=1, **options):
        self.options = Options(**{"preseason_weeks": 1, "rounds": 3, "finals": "top2"} | options)
        self.dice = Dice.from_seed(seed)
        listed = [Club(code, name) for code, name in clubs.items()]
        self.competition = first_season(
            listed, self.options, Dice.from_seed(1), win_points=4, draw_points=2
        )
        self.games = games
        self.names = names or {}
        self.squads = {
            code: [100 * place + n for n in range(1, players + 1)]
            for place, code in enumerate(clubs, 1)
        }

    def name(self, number):
        return self.names.get(number, f"Sam Pitcher{number}")

    def week_zero(self):
        standings = views.standings_of(self.competition, new_league=True)
        return PublicView(standings, views.coming_week(self.competition), players=self._cards())

    def seasons(self, count):
        yield self.week_zero()
        while self.competition.season <= count:
            yield self.week()

    def week(self, joining=(), leaving=()):
        competition = self.competition
        numbers = range(1, self.games + 1) if self.games > 1 else [0]
        matches = [self._match(one, game) for one in competition.fixtures() for game in numbers]
        competition.record([Result(m.fixture, m.home.score, m.away.score) for m in matches])
        standings, honours, news = views.standings_of(competition), [], []
        if standings.season_over:
            honours, news = self._off_season(standings.premiers[0].club)
            competition.next_season(self.options, self.dice, joining, leaving)
            self.squads = {code: self.squads.get(code, [901, 902]) for code in competition.codes}
        else:
            competition.advance()
        coming = views.coming_week(competition)
        return PublicView(standings, coming, matches, self._cards(), [], news, honours)

    def _off_season(self, premiers):
        squad = self.squads[premiers]
        medal = [Placing(self.name(n), premiers, "9 (a record)", n) for n in squad[:1]]
        news = []
        for code, squad in self.squads.items():
            if squad:
                squad.append(squad[-1] + 1)
                gone = squad.pop(0)
                news.append(News("Retirements", f"{self.name(gone)} retires.", code, gone))
        return [Board("The Peg Medal", medal)], news

    def _cards(self):
        table = Table("Throws", ["Roll", "Result"], [[1, "ringer"], [2, "miss"]])
        return [
            PlayerCard(number, self.name(number), code, {"Arm": "steady"}, [table])
            for code, squad in self.squads.items()
            for number in squad
        ]

    def _side(self, club, luck):
        squad = self.squads[club]
        rings = [int(luck.random() * 9) for _ in squad or [0]]
        lines = [
            StatLine(number, self.name(number), "Lead", [count, 10])
            for number, count in zip(squad, rings, strict=False)
        ]
        boxes = [Box("Throwing", ["R", "T"], lines, {"R": "ringers", "T": "throws"})]
        if self.games > 1:
            umpire = [StatLine(number, self.name(number), "Peg", [1]) for number in squad[:1]]
            boxes.append(Box("Minding", ["C"], umpire))
        score = sum(rings)
        return SideView(club, score, str(score), ["0", str(score)], boxes if squad else [])

    def _match(self, fixture, game):
        when = (self.competition.season, self.competition.week, fixture.key, game)
        luck = self.dice.stream("match", *when)
        home, away = self._side(fixture.home, luck), self._side(fixture.away, luck)
        moments = [
            Moment(1, 0.25, home.club, "ring", "A fine end.", home.score, 0),
            Moment(2, 0.75, away.club, "ring", "The reply.", home.score, away.score),
        ]
        winner = Result(fixture, home.score, away.score).winner
        story = ["A close-run thing."]
        return MatchView(fixture, home, away, winner, ["H1", "H2"], story, moments, game)
