"""Twelve situations worked by hand from the rules."""

from itertools import product

import pytest

from gm.games.replay.engine.deck import TIP, Rebound
from gm.games.replay.engine.fouls import common_foul, free_throw
from gm.games.replay.engine.possession import follow_up, go_to_man, reading
from gm.games.replay.engine.rebounds import rebound
from gm.games.replay.engine.shots import shoot_three
from gm.games.replay.players.cards import (
    BLUE_SECTIONS,
    PF,
    PG,
    SF,
    SG,
    TEN,
    C,
    Grade,
    modify_rating,
    shooting_text,
)
from tests.games.replay.engine.sides import flip, man, rating, stack, table, touched

DIE = range(1, 7)


def guarded_by(grade):
    return {201: {"defence": (grade,) * 6}}


def test_a_2_is_a_basket():
    court = table(flip(22))
    assert (touched(court).points, court.home.score, court.offence) == (2, 52, court.away)


def test_a_blank_is_a_miss_and_the_same_card_gives_the_rebound():
    court = table(flip(25, rebound=Rebound("defender", PF)))
    shooter = touched(court)
    follow_up(court)
    assert (shooter.shots, shooter.points, man(court, 204).defensive_boards) == (1, 0, 1)


@pytest.mark.parametrize(("blue", "points"), [(3, 0), (1, 2)])
def test_a_defender_rated_1_allows_a_contested_shot_only_on_blue_1(blue, points):
    assert touched(table(flip(13, blue), cards=guarded_by(Grade(1)))).points == points


@pytest.mark.parametrize(("gray", "points"), [(4, 0), (3, 2)])
def test_a_raised_defender_gets_a_second_chance_on_a_new_gray_die(gray, points):
    court = table(flip(13, blue=1), flip(gray=gray), cards=guarded_by(Grade(1, 3)))
    assert touched(court).points == points


@pytest.mark.parametrize(("grade", "share"), [(Grade(1, 3), 11 / 12), (Grade(6, 4), 1 / 18)])
def test_raised_defenders_stop_their_share_of_all_rolls(grade, share):
    misses = sum(
        not touched(table(flip(13, blue), flip(gray=gray), cards=guarded_by(grade))).points
        for blue, gray in product(DIE, DIE)
    )
    assert misses / 36 == share == pytest.approx(grade.stops)


def test_a_free_throw_rating_of_56_raised_3_is_good_177_times_in_216():
    court = table(cards={101: {"free_throw": rating("56^3")}})

    def good(roll, blue):
        return free_throw(stack(court, flip(roll, blue)), court.home, man(court, 101))

    assert [good(55, 6), good(56, 3), good(56, 4)] == [True, True, False]
    assert sum(good(10 * red + white, blue) for red, white, blue in product(DIE, DIE, DIE)) == 177


@pytest.mark.parametrize(
    ("base", "steps", "result"),
    [
        ("31", -1, "26"),
        ("26", 2, "32"),
        ("43^2", TEN, "53^2"),
        ("63", TEN, "66"),
        ("13^2", -TEN, "11^2"),
    ],
)
def test_shooting_ratings_count_in_sixes(base, steps, result):
    assert shooting_text(modify_rating(rating(base), steps)) == result


def test_the_second_foul_of_the_last_two_minutes_is_in_the_penalty():
    court = table(flip(22), flip(22), clock=112)
    fouled = man(court, 101)
    common_foul(court, fouled, man(court, 201))
    assert (fouled.free_throws, court.offence) == (0, court.home)
    common_foul(court, fouled, man(court, 202))
    assert fouled.free_throws == 2


def go_to_five(*ratings):
    return {101 + n: {"go_to": go_to} for n, go_to in enumerate(ratings)}


def test_a_go_to_card_falls_back_to_the_ratings_in_brackets():
    court = table(flip(to=None, go_to=2), cards=go_to_five(1, 1, 3, 5, 5))
    court.flip()
    assert go_to_man(court) is man(court, 103)


def test_a_go_to_card_that_fits_nobody_is_the_point_guards_turnover():
    court = table(flip(to=None, go_to=2), cards=go_to_five(1, 1, 5, 5, 5))
    reading(court)
    assert (man(court, 101).turnovers, court.offence) == (1, court.away)


@pytest.mark.parametrize("fed", [101, 102])
def test_the_coach_chooses_between_two_of_the_same_go_to_rating(fed):
    court = table(
        flip(to=None, go_to=1), home=[f"FEED 105, {fed}"], cards=go_to_five(1, 1, 5, 5, 5)
    )
    court.flip()
    assert go_to_man(court) is man(court, fed)


@pytest.mark.parametrize(("blue", "scorer"), [(1, 102), (6, 103)])
def test_the_blue_section_names_the_scorer_of_an_exceptional_assist(blue, scorer):
    assert BLUE_SECTIONS[PG] == (SG, SF, PF, C, SG, SF)
    court = table(flip(51, blue, assist=(C, PF, 1)))
    assert (touched(court).assists, man(court, scorer).points, man(court, 105).assists) == (1, 2, 0)


@pytest.mark.parametrize(("gray", "boards"), [(3, (0, 1)), (4, (1, 0))])
def test_a_tied_rebound_battle_goes_to_the_defender(gray, boards):
    cards = {105: {"offensive_boards": 5}, 205: {"defensive_boards": 8}}
    court = table(flip(gray=gray), cards=cards)
    rebound(court, Rebound("battle", C, C, TIP))
    assert (man(court, 105).offensive_boards, man(court, 205).defensive_boards) == boards


@pytest.mark.parametrize(
    ("stars", "roll", "line"),
    [
        (1, 11, (1, 1, 1)),
        (1, 66, (0, 0, 3)),
        (1, 65, (0, 1, 0)),
        (2, 65, (0, 0, 3)),
        (0, 11, (1, 1, 0)),
    ],
)
def test_a_starred_shooter_is_fouled_on_a_three(stars, roll, line):
    cards = {101: {"three": rating("32"), "three_fouls": stars}}
    court = table(flip(roll), *[flip(22)] * 3, cards=cards)
    shoot_three(court, shooter := man(court, 101))
    assert (shooter.threes_made, shooter.threes, shooter.free_throws) == line


@pytest.mark.parametrize(("mode", "points"), [("NORMAL", 0), ("SAG", 2)])
def test_a_cold_shooter_misses_over_a_tired_defender_unless_the_defence_sags(mode, points):
    court = table(flip(13, blue=1))
    court.mode, man(court, 101).streak, man(court, 201).fatigued = mode, -4, True
    assert touched(court).points == points


@pytest.mark.parametrize(("shooter", "blue", "points"), [(101, 6, 2), (201, 1, 0)])
def test_between_two_tired_men_the_home_player_wins(shooter, blue, points):
    court = table(flip(13, blue))
    man(court, 101).fatigued = man(court, 201).fatigued = True
    assert touched(court, shooter).points == points
