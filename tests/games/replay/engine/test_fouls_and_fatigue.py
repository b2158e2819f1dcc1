"""Fouls, rare plays, injuries and fatigue."""

import pytest

from gm.games.replay.engine import fouls, match, rotation
from gm.games.replay.engine.deck import Rebound
from gm.games.replay.engine.possession import follow_up
from gm.games.replay.engine.rare import tip_off, tire, trainers_room
from gm.games.replay.engine.rebounds import rebound
from gm.games.replay.players.cards import C
from tests.games.replay.engine.sides import flip, man, stack, table, touched

GOOD = flip(22)


def on_floor(side):
    return [one.card.id for one in side.five]


@pytest.mark.parametrize(("period", "free_fouls"), [(1, 4), (5, 3)])
def test_the_fifth_team_foul_is_in_the_penalty_and_in_overtime_the_fourth(period, free_fouls):
    court = table(GOOD, GOOD, period=period, clock=280)
    for n in range(free_fouls):
        fouls.common_foul(court, man(court, 101), man(court, 201 + n))
    assert man(court, 101).free_throws == 0
    fouls.common_foul(court, man(court, 101), man(court, 205))
    assert man(court, 101).free_throws == 2


@pytest.mark.parametrize(("orders", "personals"), [([], 1), (["SAFE 101"], 0)])
def test_an_offensive_foul_is_no_team_foul_and_none_at_all_when_playing_safe(orders, personals):
    charger = touched(court := table(flip(43), home=orders))
    assert (charger.fouls, charger.turnovers, court.home.fouls) == (personals, 1, 0)


def test_a_push_under_the_boards_loses_the_ball_and_is_a_team_foul():
    rebound(court := table(), Rebound("push", C))
    assert (man(court, 105).fouls, court.home.fouls, court.offence) == (1, 1, court.away)


def test_six_fouls_put_a_man_out_unless_only_five_are_left():
    court = table(period=4)
    for number in range(201, 207):
        man(court, number).fouls = 5
        fouls.personal_foul(court, court.away, man(court, number))
        match.dead_ball(court)
    assert sorted(on_floor(court.away)) == [206, 207, 208, 209, 210]


def test_with_only_five_left_a_resting_starter_returns_to_cover_a_disqualification():
    court = table(period=4)
    for number in range(207, 211):
        man(court, number).gone = "injured"
    man(court, 201).sits_until = 2880
    match.dead_ball(court)
    assert on_floor(court.away)[0] == 206
    fouls.dismiss(court, court.away, man(court, 205), "fouled out")
    match.dead_ball(court)
    assert on_floor(court.away) == [201, 202, 203, 204, 206]


def test_a_man_in_early_foul_trouble_sits_unless_he_is_told_to_play_safe():
    for orders, guard in (([], 206), (["SAFE any IF fouls>=3"], 201)):
        court = table(away=orders)
        for _ in range(3):
            fouls.personal_foul(court, court.away, man(court, 201))
        match.dead_ball(court)
        assert on_floor(court.away)[0] == guard


def test_a_team_two_down_misses_its_last_free_throw_on_purpose_and_can_put_it_back():
    loose = flip(11, rebound=Rebound("attacker", C))
    court = table(GOOD, loose, flip(gray=1), period=4, clock=8, lead=-3)
    fouls.free_throws(court, man(court, 101), 2)
    follow_up(court)
    assert (man(court, 101).points, man(court, 101).free_throws, court.home.score) == (1, 2, 50)


@pytest.mark.parametrize(
    ("roll", "blue", "rare"), [(11, 1, True), (66, 6, True), (11, 2, False), (66, 5, False)]
)
def test_three_ones_or_three_sixes_at_the_line_are_a_rare_play(roll, blue, rare):
    court = table(flip(roll, blue))
    fouls.free_throw(court, court.home, man(court, 101))
    assert bool(court.rare) == rare


def rare(play, *flips, blue=1, **setting):
    """The home point guard rolls three sixes, and this rare play comes up."""
    touched(court := table(flip(66, 6), flip(blue=blue, gray=play), *flips, **setting))
    follow_up(court)
    return court


@pytest.mark.parametrize(("blue", "shots"), [(6, 1), (5, 0)])
def test_a_technical_gives_one_shot_and_leaves_the_ball_where_it_was(blue, shots):
    court = rare(1, flip(blue=blue), GOOD)
    assert (court.away.score - 50, man(court, 101).technicals) == (shots, shots)
    assert (court.offence, man(court, 101).fouls, court.home.fouls) == (court.home, 0, 0)


def test_a_starred_hothead_can_argue_his_way_to_an_ejection():
    court = rare(1, flip(blue=6), flip(blue=6), GOOD, GOOD, cards={101: {"ejectable": True}})
    assert (man(court, 101).gone, court.away.score) == ("ejected", 52)


def test_the_other_coach_can_draw_a_technical():
    assert rare(2, flip(blue=5), GOOD, blue=2).home.score == 51


def test_a_flagrant_foul_gives_two_shots_and_the_ball_and_a_second_ejects():
    court = rare(3, flip(gray=6), GOOD, GOOD)
    culprit = man(court, 201)
    assert (court.home.score, court.offence, culprit.fouls, culprit.gone) == (52, court.home, 1, "")
    fouls.check_flagrant(stack(court, flip(gray=6), GOOD, GOOD), man(court, 101), culprit)
    assert culprit.gone == "ejected"


@pytest.mark.parametrize(
    ("check", "chart", "line"),
    [(2, 6, ("", 0)), (1, 3, ("", 0)), (1, 4, ("injured", 0)), (1, 6, ("injured", 3))],
)
def test_an_injury_in_play_is_looked_at_straight_away(check, chart, line):
    court = rare(4, flip(gray=check), flip(gray=chart), cards={101: {"games_missed": 25}})
    assert (man(court, 101).gone, man(court, 101).misses) == line


@pytest.mark.parametrize(("blue", "misses"), [(1, 1), (2, 0)])
def test_a_hard_landing_on_an_odd_die_is_looked_at_after_the_game(blue, misses):
    shooter = touched(court := table(flip(36, blue), flip(gray=6)))
    assert (shooter.shots, shooter.gone, shooter.misses) == (1, "", 0)
    trainers_room(court)
    assert shooter.misses == misses


def test_a_rare_play_can_tire_a_man_or_tie_up_the_ball():
    assert man(rare(5), 101).fatigued
    court = rare(6, flip(gray=1), flip(gray=2))
    assert court.offence is court.away


def test_the_home_center_wins_a_tied_jump():
    assert tip_off(table(flip(gray=3), flip(gray=3))).home
    assert not tip_off(table(flip(gray=3), flip(gray=3), cards={205: {"offensive_boards": 4}})).home


@pytest.mark.parametrize(
    ("rest", "period", "played", "minutes"),
    [(6, 1, 7, 6), (6, 1, 6, 0), (4, 1, 7, 0), (4, 2, 13, 6), (6, 2, 7, 0)],
)
def test_the_rest_chart(rest, period, played, minutes):
    """It is seven minutes into the first quarter, or one into the second."""
    court = table(
        flip(45), period=period, clock=(296, 656)[period - 1], cards={101: {"rest": rest}}
    )
    man(court, 101).since = court.now - 60 * played
    assert touched(court).forced == 60 * minutes
    match.dead_ball(court)
    assert man(court, 101).on_floor == (minutes == 0)


def test_a_man_tires_once_he_has_played_more_than_24_minutes_less_his_rest():
    court = table(period=2)
    rotation.start_half(court.home, 0)
    for now, tired in ((18 * 60, False), (18 * 60 + 8, True)):
        court.now = now
        match.check_fatigue(court)
        assert man(court, 101).fatigued == tired


def test_only_those_who_tired_in_the_first_half_must_be_rested_by_six_minutes_to_go():
    court = table(period=4, clock=360, cards={n: {"rest": 4} for n in (101, 102)})
    man(court, 101).fatigued = True
    rotation.start_half(court.home, 1440)
    assert not man(court, 101).fatigued
    for number in (101, 102):
        man(court, number).since = 1440 + 120
    match.check_fatigue(court)
    assert [man(court, n).fatigued for n in (101, 102)] == [True, False]


def test_a_rest_is_taken_when_ordered_and_the_named_sub_covers_it():
    court = table(home=["REST 101 Q1 10:00", "SUB 107, 106 FOR 101"])
    rotation.start_half(court.home, 0)
    guards = []
    for court.now in (112, 120, 472, 480):
        match.dead_ball(court)
        guards.append(on_floor(court.home)[0])
    assert guards == [101, 107, 107, 101]


def test_leaving_the_floor_cools_a_hot_man_at_once_and_a_cold_one_in_three_minutes():
    for streak, away, left in ((4, 8, 0), (-4, 176, -4), (-4, 184, 0)):
        court = table()
        man(court, 101).streak = streak
        court.home.substitute(0, man(court, 106), 100)
        court.home.substitute(0, man(court, 101), 100 + away)
        assert man(court, 101).streak == left


@pytest.mark.parametrize(
    ("order", "tired", "left"),
    [("TIMEOUT IF fatigued", True, 2), ("TIMEOUT no", True, 3), ("TIMEOUT yes", False, 3)],
)
def test_a_time_out_is_spent_only_on_a_waiting_substitution(order, tired, left):
    court = table(home=[order])
    if tired:
        tire(court, court.home, man(court, 101))
    match.consider_timeout(court, court.home)
    assert (court.home.timeouts, court.dead) == (left, left < 3)


def test_the_home_coach_has_the_last_word_on_matchups():
    def guards(court):
        return [mark.card.id for mark in court.home.marks]

    assert guards(table(away=["GUARD 203 ON best"])) == [203, 202, 201, 204, 205]
    both = table(away=["GUARD 203 ON best"], home=["GUARD 101 ON SG"])
    assert guards(both) == [202, 203, 201, 204, 205]
    assert [mark.card.id for mark in both.away.marks] == [103, 101, 102, 104, 105]
