"""Shots, passes, rebounds and tactics, one situation at a time."""

import pytest

from gm.games.replay.engine.deck import Rebound
from gm.games.replay.engine.possession import follow_up, last_gasp, press, reading
from gm.games.replay.engine.rebounds import fastbreak, rebound, steal
from gm.games.replay.engine.shots import column_2_shot, shoot_three, shoot_two
from gm.games.replay.players.cards import PF, PG, SF, SG, SPLIT, C, Grade
from tests.games.replay.engine.sides import flip, man, stack, table, touched, with_cell


@pytest.mark.parametrize(("blue", "points"), [(4, 2), (5, 3)])
def test_a_blue_die_above_the_raised_number_turns_the_play_into_a_three(blue, points):
    assert touched(table(flip(23, blue), flip(22))).points == points


def test_a_column_2_shot_ignores_the_raised_number():
    court = table(flip(blue=6, gray=3))
    column_2_shot(court, man(court, 101), "move")
    assert man(court, 101).points == 2


@pytest.mark.parametrize(("blue", "threes"), [(2, 1), (3, 0)])
def test_a_good_prevent_rating_turns_a_look_for_three_into_a_pass(blue, threes):
    court = table(flip(15, blue), flip(22), teams=({}, {"prevent": 2}))
    assert (touched(court).threes, court.passes) == (threes, 1 - threes)


@pytest.mark.parametrize(
    ("defence", "boost", "tired", "best_roll"),
    [(0, 0, False, 26), (-1, 0, False, 25), (0, 2, False, 32), (0, 0, True, 16)],
)
def test_team_defence_the_home_court_and_fatigue_move_a_three(defence, boost, tired, best_roll):
    court = table(teams=({}, {"three_defence": defence}))
    court.home.boost, man(court, 101).fatigued = boost, tired
    good = []
    for roll in (16, 21, 25, 26, 31, 32, 33):
        court.offence, court.defence, before = court.home, court.away, court.home.score
        shoot_three(stack(court, flip(roll)), man(court, 101))
        good += [roll] * (court.home.score > before)
    assert max(good) == best_roll


@pytest.mark.parametrize(
    ("cell", "roll", "made"), [(52, 46, 1), (52, 51, 0), (53, 26, 1), (53, 31, 0)]
)
def test_a_good_pass_adds_ten_to_the_receivers_shot_and_a_poor_one_takes_ten(cell, roll, made):
    court = table(flip(cell, blue=3), flip(roll))
    assert (touched(court).assists, man(court, 104).made, man(court, 104).shots) == (made, made, 1)


@pytest.mark.parametrize(
    ("assist", "credited"), [((SG, SF, 4), [102]), ((PG, SF, 4), [103]), ((SG, SF, 5), [])]
)
def test_an_incidental_assist_goes_to_the_first_named_who_did_not_score(assist, credited):
    touched(court := table(flip(22, assist=assist)))
    assert [n for n, one in court.home.men.items() if one.assists] == credited


@pytest.mark.parametrize(("blue", "line"), [(5, (1, 0)), (6, (0, 1))])
def test_the_third_pass_beats_the_shot_clock_or_does_not(blue, line):
    court = table(flip(16), flip(16), flip(16, blue), flip(31))
    passer = [touched(court) for _ in range(3)][-1]
    assert (passer.shots, passer.turnovers, passer.points) == (*line, 0)


@pytest.mark.parametrize(("pace", "stars", "passes"), [(0, 1, 0), (1, 1, 1), (1, 2, 0), (2, 2, 1)])
def test_a_slow_team_passes_on_a_starred_card(pace, stars, passes):
    reading(court := table(flip(stars=stars), flip(22), teams=({"pace": pace}, {})))
    assert (court.passes, man(court, 101).points) == (passes, 2 - 2 * passes)


@pytest.mark.parametrize(
    ("cell", "blocker"), [("B?", 201), ("CB?", 205), ("PB?", 204), ("SB?", 203)]
)
def test_a_block_is_credited_to_the_man_whose_grade_was_used(cell, blocker):
    court = table(flip(31, blue=4), cards=with_cell(cell, roll=31))
    assert (touched(court).shots, man(court, blocker).blocks, court.sequel) == (1, 1, "rebound")


def test_a_tired_defender_is_two_grades_worse():
    court = table(flip(13, blue=5), flip(13, blue=6))
    man(court, 201).fatigued = True
    assert [touched(court).points, touched(court).points] == [2, 2]
    assert Grade(1, 3).tired == Grade(3)


def test_four_baskets_make_a_shooter_hot_until_he_misses():
    court = table(flip(24), *[flip(22)] * 4, flip(24), flip(25), flip(24))
    assert [touched(court).made for _ in range(8)] == [0, 1, 2, 3, 4, 5, 5, 5]


@pytest.mark.parametrize(
    ("period", "clock", "lead", "points"),
    [(4, 360, 10, 2), (4, 368, 0, 0), (4, 100, -11, 0), (5, 300, 0, 2), (3, 100, 0, 0)],
)
def test_a_clutch_cell_scores_only_late_in_a_close_game(period, clock, lead, points):
    assert touched(table(flip(33), period=period, clock=clock, lead=lead)).points == points


def test_a_split_cell_changes_at_his_second_position():
    cards = {101: {"positions": (PG, SG), "split": "M?"}}
    assert man(table(cards=cards), 101).grid[SPLIT] == "P"
    assert man(table(cards=cards, home=["LINEUP SG 101"]), 101).grid[SPLIT] == "M?"


def test_tied_teammates_leave_the_rebound_to_the_first_named_and_tiredness_loses_it():
    for tired, winner in ((False, 204), (True, 205)):
        court = table()
        man(court, 204).fatigued = tired
        rebound(court, Rebound("defenders", PF, C))
        assert man(court, winner).defensive_boards == 1


@pytest.mark.parametrize(("gray", "free_throws"), [(5, 2), (4, 0)])
def test_a_strong_offensive_rebounder_draws_a_foul(gray, free_throws):
    court = table(flip(gray=gray), flip(22), flip(22), cards={105: {"fouled_above": 4}})
    rebound(court, Rebound("attacker", C))
    assert (man(court, 105).free_throws, man(court, 205).fouls) == (free_throws, free_throws // 2)


@pytest.mark.parametrize(
    ("break_roll", "blue", "gray", "line"),
    [
        (34, 4, 4, (2, 1, 0)),
        (34, 3, 3, (2, 1, 0)),
        (34, 3, 4, (0, 1, 0)),
        (33, 4, 3, (0, 0, 0)),
        (11, 4, 3, (0, 0, 1)),
    ],
)
def test_a_runner_who_beats_his_man_shoots_on_his_fastbreak_rating(break_roll, blue, gray, line):
    fastbreak(court := table(flip(break_roll, blue, gray), flip(44)))
    runner = man(court, 101)
    assert (runner.points, runner.shots, runner.turnovers) == line


def test_a_coach_may_turn_down_the_break():
    for lead, shots in ((10, 0), (9, 1)):
        fastbreak(court := table(flip(55), flip(22), home=["FASTBREAK no IF lead>=10"], lead=lead))
        assert man(court, 101).shots == shots


@pytest.mark.parametrize(
    ("run", "lead", "sequel"), [(3, 0, "fastbreak"), (4, 0, ""), (4, 10, "fastbreak")]
)
def test_only_a_running_or_desperate_team_breaks_off_a_steal(run, lead, sequel):
    court = table(flip(blue=4), period=4, clock=200, lead=lead, teams=({}, {"run": run}))
    court.flip()
    steal(court, man(court, 101), man(court, 201))
    assert (court.sequel, man(court, 201).steals) == (sequel, 1)


@pytest.mark.parametrize(
    ("roll", "line"),
    [
        (64, (1, 0, "")),
        (63, (0, 0, "")),
        (14, (0, 0, "fastbreak")),
        (15, (0, 1, "")),
        (66, (0, 0, "")),
    ],
)
def test_the_press_chart(roll, line):
    press(court := table(flip(roll)))
    assert (man(court, 201).steals, man(court, 201).fouls, court.sequel) == line
    assert bool(court.rare) == (roll == 66)


@pytest.mark.parametrize(
    ("roll", "pressed", "line"), [(63, False, (0, 0)), (64, False, (1, 0)), (22, True, (0, 2))]
)
def test_a_stall_tests_ball_handling_unless_the_team_was_pressed(roll, pressed, line):
    reading(court := table(flip(), flip(roll), home=["STALL yes"]), pressed=pressed)
    assert (man(court, 101).turnovers, man(court, 101).points) == line


def test_only_the_first_reading_of_a_possession_is_stalled():
    court = table(flip(), flip(22), flip(), flip(22), home=["STALL yes"])
    reading(court)
    reading(court)
    assert (court.seen["stall"], man(court, 101).points) == (1, 2)


@pytest.mark.parametrize("cell", [51, 52, 53, 54, 55, 56])
def test_hurry_up_turns_column_5_into_poor_shots(cell):
    court = table(flip(cell), flip(26), flip(cell), flip(31), home=["HURRY yes"])
    assert [touched(court).points, touched(court).points, man(court, 101).shots] == [2, 2, 2]


@pytest.mark.parametrize(("gray", "roll", "points"), [(5, 16, 3), (5, 21, 0), (4, 22, 2)])
def test_a_called_three_is_hurried_and_may_not_come_off(gray, roll, points):
    reading(court := table(flip(), flip(gray=gray), flip(roll), home=["CALL3 yes"]))
    assert man(court, 101).points == points


@pytest.mark.parametrize("cell", [11, 31, 61, 62, 63])
def test_a_man_playing_safe_gives_up_baskets_instead_of_fouls(cell):
    court = table(flip(cell, blue=6 if cell < 60 else 1), away=["SAFE 201 IF fouls>=4"])
    man(court, 201).fouls = 4
    assert (touched(court).points, man(court, 201).fouls) == (2, 4)


def test_a_center_playing_safe_stops_nobody():
    court = table(flip(14, blue=6), flip(32, blue=6), flip(11, blue=6), away=["SAFE 205"])
    assert [touched(court).points for _ in range(3)] == [2, 4, 4]


@pytest.mark.parametrize(
    ("home", "away", "mode"),
    [
        ("crash", "crash", "CRASH"),
        ("safe", "normal", "SAFE"),
        ("crash", "sag", "SAG"),
        ("sag", "safe", "NORMAL"),
    ],
)
def test_the_defences_sag_overrides_the_offences_rebounding(home, away, mode):
    reading(court := table(flip(), flip(16), home=[f"REBOUND {home}"], away=[f"REBOUND {away}"]))
    assert court.mode == mode


@pytest.mark.parametrize(
    ("lead", "clock", "fouls"), [(6, 32, 1), (7, 32, 0), (6, 40, 0), (0, 32, 0)]
)
def test_a_team_just_behind_fouls_to_stop_the_clock(lead, clock, fouls):
    reading(court := table(flip(), flip(22), period=4, clock=clock, lead=lead))
    assert man(court, 201).fouls == fouls


@pytest.mark.parametrize(
    ("timeouts", "lead", "roll", "points"),
    [(1, -3, 16, 3), (1, -3, 21, 0), (0, -1, 12, 3), (0, -1, 13, 0), (1, -4, 11, 0)],
)
def test_a_time_out_turns_the_last_heave_into_a_shot(timeouts, lead, roll, points):
    court = table(flip(roll), period=4, clock=0, lead=lead)
    court.home.timeouts = timeouts
    last_gasp(court)
    assert court.home.score - 50 - lead == points


def test_an_outlet_rebound_starts_a_break_with_no_time_off_the_clock():
    court = table(flip(66, rebound=Rebound("defender", C, outlet=True)), flip(55), flip(22))
    shoot_two(court, man(court, 101))
    follow_up(court)
    assert (man(court, 201).points, court.clock, court.offence) == (2, 600, court.home)
