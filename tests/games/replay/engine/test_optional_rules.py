"""The Basic Game, and the rules that a league may turn on."""

from collections import Counter

import pytest

from gm.games.replay.engine.match import play_match
from gm.games.replay.engine.possession import follow_up
from gm.games.replay.engine.rare import RARE_PLAY_BOOK, rare_play
from gm.games.replay.engine.rules import Rules
from gm.games.replay.engine.shots import column_2_shot
from gm.games.replay.players.cards import Grade
from gm.league import Dice
from tests.games.replay.engine.sides import AWAY, HOME, flip, man, table, team, touched, with_cell
from tests.games.replay.league import book_of, new_league, play, send, state_of

ADVANCED = {
    *("FB shot", "press", "stall", "hot", "cold", "clutch basket", "hurry-up", "playing safe"),
    *("forced rest", "fatigued", "Crash rebounding", "Call 3"),
}


def under(*flips, cards=None, teams=({}, {}), lead=0, **rules):
    court = table(*flips, cards=cards, teams=teams, lead=lead)
    court.rules = Rules(**rules)
    return court


def test_the_basic_game_has_none_of_the_advanced_rules():
    orders = ["FULLCOURT yes", "STALL yes", "HURRY yes", "CALL3 IF quarter=2", "REBOUND crash"]
    sides = team(HOME, [*orders, "SAFE any IF fouls>=2", "REST 101 H1 none"]), team(AWAY)
    seen = {True: Counter(), False: Counter()}
    for advanced, counts in seen.items():
        for seed in range(12):
            luck = Dice.from_seed(seed).stream("game")
            counts.update(play_match(*sides, luck, 1, Rules(advanced=advanced)).seen)
    assert set(seen[True]) >= ADVANCED
    assert not set(seen[False]) & ADVANCED


def test_a_basic_league_refuses_tactics_and_leaves_them_off_the_form():
    league = new_league(rules="basic")
    book = book_of(league)
    assert "Basic Game, which has no STALL" in str(send(book, "STALL yes"))
    assert not any(line.startswith(("STALL", "FASTBREAK")) for line in book.form("WOM"))
    assert len(play(league).views.public.matches) == 2


def test_home_courts_differ_only_when_the_league_says_so():
    league = state_of(new_league())
    clubs = list(league.clubs)
    assert {league.home_court(club) for club in clubs} == {1}
    league.options.team_home_court = True
    steps = set()
    for league.salt in range(5):
        steps |= {league.home_court(club) for club in clubs}
    assert steps == {0, 1, 2}


@pytest.mark.parametrize(("on", "gray", "sequel"), [(1, 5, "fastbreak"), (1, 4, ""), (0, 6, "")])
def test_a_turnover_may_start_a_fastbreak(on, gray, sequel):
    court = under(flip(11), flip(gray=gray), cards=with_cell("TO"), turnover_breaks=bool(on))
    assert touched(court).turnovers == 1
    assert (court.offence, court.sequel, court.dead) == (court.away, sequel, not sequel)


@pytest.mark.parametrize(("roll", "rebounder"), [(13, 101), (34, 201), (46, 105)])
def test_a_blocked_shot_reads_its_own_chart(roll, rebounder):
    court = under(flip(11, blue=6), flip(roll), cards=with_cell("B?"), block_rebounds=True)
    touched(court)
    follow_up(court)
    winner = man(court, rebounder)
    assert (man(court, 201).blocks, winner.offensive_boards + winner.defensive_boards) == (1, 1)


@pytest.mark.parametrize(("grade", "points"), [(2, 0), (5, 2)])
def test_the_column_2_grade_contests_a_column_2_shot(grade, points):
    grades = (Grade(3), Grade(grade), *[Grade(3)] * 4)
    cards = {201: {"defence": grades}}
    court = under(flip(gray=1), flip(blue=4), cards=cards, column_2_defence=True)
    column_2_shot(court, man(court, 101), "putback")
    assert man(court, 101).points == points


@pytest.mark.parametrize(
    ("cause", "gray", "who", "count", "total"),
    [
        ("grid", 5, 101, "points", 2),
        ("made free throw", 6, 201, "fouls", 1),
        ("missed free throw", 1, 101, "free_throws", 1),
        ("press", 1, 101, "turnovers", 1),
        ("press", 2, 101, "fouls", 1),
        ("stall", 2, 201, "steals", 1),
    ],
)
def test_a_rare_play_comes_from_the_chart_of_its_cause(cause, gray, who, count, total):
    court = under(flip(gray=gray), flip(), rare_play_book=True)
    court.rare_cause = cause
    rare_play(court, man(court, 101))
    assert getattr(man(court, who), count) == total


def test_each_kind_of_play_has_a_whole_chart_of_its_own():
    assert len(set(RARE_PLAY_BOOK.values())) == 5
    assert {len(chart) for chart in RARE_PLAY_BOOK.values()} == {6}


@pytest.mark.parametrize(("roll", "points"), [(12, 0), (13, 2)])
def test_a_team_s_defence_stops_so_many_baskets_in_216(roll, points):
    court = under(flip(11), flip(roll, blue=6), cards=with_cell("2"), teams=({}, {"defence": 12}))
    assert touched(court).points == points


@pytest.mark.parametrize(("lead", "cell", "points"), [(20, "2", 0), (-20, "-", 2), (3, "2", 2)])
def test_a_team_well_ahead_coasts(lead, cell, points):
    court = under(flip(11), flip(11), cards=with_cell(cell), lead=lead, coasting=True)
    assert touched(court).points == points
