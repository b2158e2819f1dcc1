"""A small league of no particular game, as the templates see it."""

from datetime import datetime
from zoneinfo import ZoneInfo

from gm.league import views
from gm.league.bulletin import Bulletin
from gm.league.competition.season import Club, Options, Result, first_season
from gm.league.dice import Dice
from gm.league.game import Usage
from gm.league.views import Box, MatchView, PublicView, SideView, StatLine
from gm.reports.context import ClubOrders, Form, LeagueInfo, Receipt, WeekContext

DEADLINE = datetime(2027, 3, 5, 18, tzinfo=ZoneInfo("Australia/Melbourne"))
TOKEN = "k7m2x9qp4tdw3"
CLUBS = {"WOM": "Wombats", "KOA": "Koalas", "EMU": "Emus", "DIN": "Dingoes", "GAL": "Galahs"}


def league(**changes):
    fields = {
        "slug": "south",
        "name": "Southern League",
        "game": "quoits",
        "game_title": "Quoits",
        "credit": "A traditional game.",
        "address": "league@example.org",
        "timezone": "Australia/Melbourne",
        "schedule": "Friday 18:00",
        "options": {},
        "usage": [
            Usage("FF Harding", "Put him there", "until changed"),
            Usage("CUT Hale", "Release him", "this week"),
        ],
        "service_usage": [Usage("AWAY 2", "A caretaker for two weeks", "")],
        "deadline": DEADLINE,
    }
    return LeagueInfo(**fields | changes)


def club_orders(code="WOM", **changes):
    fields = {
        "code": code,
        "name": CLUBS.get(code, code),
        "season": 1,
        "week": 2,
        "label": "Round 2",
        "form": Form(TOKEN, ["FF Harding", "LFP O'Sullivan", "SWAP Ames, Bell IF lead<6"]),
        "warnings": [],
        "outlook": None,
    }
    return ClubOrders(**fields | changes)


def receipt(**changes):
    fields = {"late": False, "changes": [], "problems": [], "warnings": [], "answers": []}
    fields |= changes
    return Receipt(**fields, taken=len(fields["changes"]))


def _side(club, score):
    box = Box("", ["G"], [StatLine(1, f"Sam {club.title()}", "FF", [score])], {"G": "goals"})
    return SideView(club, score, str(score), ["1", str(score - 1)], [box])


def _match(result):
    home = _side(result.fixture.home, result.home_score)
    away = _side(result.fixture.away, result.away_score)
    return MatchView(result.fixture, home, away, result.winner, ["H1", "H2"], ["A fine contest."])


def season(clubs=CLUBS, games=1, scores=None, **options):
    """Each week's public view. Unless `scores` says otherwise, the club listed first wins."""
    listed = [Club(code, name) for code, name in clubs.items()]
    rules = Options(**{"preseason_weeks": 0} | options)
    competition = first_season(listed, rules, Dice.from_seed(1), win_points=4, draw_points=2)
    strength = {code: 90 - place for place, code in enumerate(clubs)}
    scores = scores or (lambda fixture: (strength[fixture.home], strength[fixture.away]))
    while competition.season == 1:
        fixtures = competition.fixtures()
        results = [Result(one, *scores(one)) for one in fixtures for _ in range(games)]
        competition.record(results)
        standings = views.standings_of(competition)
        if standings.season_over:
            competition.next_season(rules, Dice.from_seed(1))
        else:
            competition.advance()
        yield PublicView(standings, views.coming_week(competition), list(map(_match, results)))


def week_context(public=None, info=None, **bulletin):
    public = public or next(season(dict(list(CLUBS.items())[:4])))
    return WeekContext(info or league(), public, Bulletin(DEADLINE, "ab" * 32, **bulletin))
