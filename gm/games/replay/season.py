"""Founding a league, playing a week of it, and the turn of the season."""

from collections.abc import Mapping, Sequence

from gm.games._basketball.fictional import SQUAD_SIZE, fictional_squad
from gm.games._basketball.series import play_fixture
from gm.games._basketball.squads import found_squads
from gm.games._basketball.stat_lines import SeasonLine
from gm.games._basketball.stats import Books
from gm.games.replay import ai
from gm.games.replay.engine import match as clock
from gm.games.replay.engine.court import Court
from gm.games.replay.engine.side import Side
from gm.games.replay.orders.book import ReplayOrderBook
from gm.games.replay.orders.parse import plan_of
from gm.games.replay.orders.plan import Plan
from gm.games.replay.players.squads import cut_squads
from gm.games.replay.state import Franchise, ReplayState
from gm.games.replay.views.boxscore import match_view
from gm.games.replay.views.details import club_card, games_text, player_cards
from gm.games.replay.views.order_outcomes import fates
from gm.league import (
    ClubView,
    Dice,
    Fate,
    Fixture,
    LeagueSetup,
    MatchView,
    News,
    NextSeason,
    PublicView,
    Standings,
    Views,
    coming_week,
    first_season,
    standings_of,
)

WIN_POINTS = 2


def _franchises(
    lines: Mapping[str, list[SeasonLine]], wanted: Sequence[str]
) -> dict[str, Franchise]:
    clubs = {}
    for code, squad in cut_squads(lines, wanted).items():
        clubs[code] = Franchise(lines[code], squad.team, squad.cards)
        clubs[code].standing = ai.usual_plan(clubs[code])
    return clubs


def _injured_reserves(franchise: Franchise) -> list[str]:
    """The desk warns of those in the lineup, and says who will start instead."""
    lineup = next((line for line in franchise.standing if line.startswith("LINEUP")), "")
    return [
        f"{franchise.names[number]} is out for {games_text(games)}."
        for number, games in franchise.absent().items()
        if str(number) not in lineup.replace(",", "").split()
    ]


def _views(league: ReplayState, standings: Standings, answers: Mapping[str, list[Fate]]) -> Views:
    """Take these once the next week is open."""
    cards = {code: club_card(franchise) for code, franchise in league.clubs.items()}
    public = PublicView(
        standings, coming_week(league.competition), players=player_cards(league), detail=cards
    )
    clubs = {}
    for code in dict.fromkeys((*league.clubs, *answers)):
        attention = _injured_reserves(league.clubs[code]) if code in league.clubs else []
        clubs[code] = ClubView(code, attention, answers.get(code, []), cards.get(code))
    return Views(public, clubs)


def setup(founding: LeagueSetup, dice: Dice) -> tuple[ReplayState, Views]:
    squads = found_squads(founding, dice)
    league = ReplayState(
        competition=first_season(
            squads.clubs, founding.options, dice, win_points=WIN_POINTS, draw_points=0
        ),
        options=founding.options,
        clubs=_franchises(squads.lines, list(squads.lines)),
        next_id=squads.next_id,
        salt=squads.salt,
        books=Books(),
    )
    return league, _views(league, standings_of(league.competition, founding=True), {})


def home_court(league: ReplayState, fixture: Fixture) -> int:
    return 0 if fixture.neutral else league.options.home_court


class _Week:
    """The open week's games, and the injuries and news that come of them."""

    def __init__(self, book: ReplayOrderBook, dice: Dice) -> None:
        self.book, self.league, self.dice = book, book.state, dice
        self.courts: dict[str, list[Court]] = {code: [] for code in self.league.clubs}
        self.news: list[News] = []

    def plan(self, club: str) -> Plan:
        """A caretaker or the computer plans each game afresh, and leaves the standing plan be."""
        if self.book.control[club] == "manager":
            return self.book.plan(club)
        return plan_of(self.book.read_plan(club, ai.advice(self.league, club)))

    def play_game(self, fixture: Fixture, number: int) -> MatchView:
        league = self.league
        home, away = (league.clubs[c].team(c, self.plan(c)) for c in (fixture.home, fixture.away))
        luck = self.dice.stream("game", fixture.key, number)
        court = clock.play(home, away, luck, home_court(league, fixture))
        for side in (court.home, court.away):
            self.courts[side.code].append(court)
            league.clubs[side.code].shown = [man.card.id for man in side.starters]
            self._treat_injuries(side)
        words = self.dice.stream("story", fixture.key, number)
        return match_view(court, fixture, number, league.club_names(), words)

    def _treat_injuries(self, side: Side) -> None:
        franchise, club = self.league.clubs[side.code], self.league.competition.club(side.code)
        franchise.injured = {n: games - 1 for n, games in franchise.injured.items() if games > 1}
        for number, man in side.men.items():
            if man.misses and self.league.options.injuries:
                games = franchise.injured[number] = max(
                    man.misses, franchise.injured.get(number, 0)
                )
                text = f"{man.card.name} ({club.name}) is out for {games_text(games)}."
                self.news.append(News("Injuries", text, club.code, number))


def _new_season(league: ReplayState, changes: NextSeason, dice: Dice) -> None:
    """Everyone heals. Cards stay as they are, and a club that joins has a fictional squad."""
    league.options = changes.options_after(league.options)
    league.competition.end_season(league.options, dice, changes.joining, changes.leaving)
    lines = {code: franchise.lines for code, franchise in league.clubs.items()}
    gone = {str(card.id) for code in changes.leaving for card in league.clubs.pop(code).cards}
    for franchise in league.clubs.values():
        franchise.injured = {}
        franchise.standing = [line for line in franchise.standing if line.split()[-1] not in gone]
    for club in changes.joining:
        lines[club.code] = fictional_squad(
            dice.stream("squad", club.code), league.next_id, league.salt
        )
        league.next_id += SQUAD_SIZE
    if changes.joining:
        league.clubs |= _franchises(lines, [club.code for club in changes.joining])
    league.books.close_season({card.id for club in league.clubs.values() for card in club.cards})


def play_week(book: ReplayOrderBook, next_season: NextSeason, dice: Dice) -> Views:
    league, week = book.state, _Week(book, dice)
    competition, books = league.competition, league.books
    matches = [
        match
        for fixture in competition.fixtures()
        for match in play_fixture(fixture, league.options.series_wins, week.play_game)
    ]
    answers = {code: fates(book, code, courts) for code, courts in week.courts.items()}
    for code, franchise in league.clubs.items():
        franchise.standing = book.in_force(code)
    competition.record([match.result for match in matches])
    books.enter(matches, competition.season, league.club_names())
    standings, leaders, honours = standings_of(competition), books.leaders(), []
    if standings.season_over:
        honours = books.honours(standings.premiers[0].club)
        books.mark_season(competition.season)
        _new_season(league, next_season, dice)
    else:
        competition.advance()
    shown = _views(league, standings, answers)
    public = shown.public
    public.matches, public.leaders, public.honours = matches, leaders, honours
    public.news, public.records = [] if standings.season_over else week.news, books.records()
    return shown
