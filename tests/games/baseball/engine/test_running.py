"""The running game, roll by roll. The usual setting is *4-6/11 (17-12), arm -1, hold +2."""

import pytest

from gm.games.baseball.engine import dugout
from gm.games.baseball.engine.match import resolve
from gm.games.baseball.engine.running import before_the_pitch
from tests.games.baseball.league import after, situation

TRY, FIVE, EIGHT, ELEVEN = 1, (2, 3), (4, 4), (5, 6)
SECOND_ONLY = "STEAL any second MIN 1"
UNHELD = "HOLD none"


def run(*falls, offence=SECOND_ONLY, **setting):
    game = situation(*falls, offence=offence, **setting)
    before_the_pitch(game)
    return game


def hit(event, *falls, offence="SEND MIN 1", **setting):
    game = situation(*falls, offence=offence, **setting)
    resolve(game, event)
    return game


@pytest.mark.parametrize(("roll", "outcome"), [(16, ([2], 0, 0)), (17, ([], 1, 0))])
def test_a_held_runner_with_a_lead_steals_second_on_16(roll, outcome):
    game = run(TRY, *FIVE, roll)
    assert (game.plays[-1].chance, game.plays[-1].roll) == ("1-16", str(roll))
    assert after(game) == outcome


def test_with_no_lead_he_may_still_go_at_9():
    game = run(TRY, *EIGHT, 9, offence=f"{SECOND_ONLY} NOLEAD 9")
    assert (game.plays[-1].chance, after(game)) == ("1-9", ([2], 0, 0))
    assert after(run(TRY, *EIGHT, offence=f"{SECOND_ONLY} NOLEAD 10")) == ([1], 0, 0)


def test_an_eleven_picks_him_off():
    game = run(TRY, *ELEVEN)
    assert (game.plays[-1].result, after(game)) == ("picked off", ([], 1, 0))


def test_an_unheld_star_has_an_automatic_lead_and_a_chance_of_18():
    game = run(TRY, 18, defence=UNHELD)
    assert (game.plays[-1].chance, after(game)) == ("1-18", ([2], 0, 0))


def test_a_steal_at_17_or_better_may_be_conceded_and_counts_as_a_steal():
    game = run(TRY, defence=f"{UNHELD}\nCONCEDE")
    assert (game.plays[-1].result, after(game)) == ("conceded", ([2], 0, 0))
    assert game.bases[2].man.counts["SB"] == 1
    assert after(run(TRY, *FIVE, 20, defence="CONCEDE")) == ([], 1, 0)


def test_arm_and_hold_together_count_for_at_most_five():
    game = run(TRY, *FIVE, 4, on=[2], offence="STEAL any third MIN 1", arm=-4, hold=-3)
    assert (game.plays[-1].chance, after(game)) == ("1-3", ([], 1, 0))
    assert run(TRY, *FIVE, 9, arm=3, hold=9, steal="*4-6/11 (12-7)").plays[-1].chance == "1-15"


def test_stealing_home_is_3_unheld_and_1_held_and_risks_no_wild_throw():
    unheld = run(TRY, 2, on=[3], offence="STEAL any home MIN 1")
    held = run(TRY, *FIVE, 9, on=[3], offence="STEAL any home MIN 1", defence="HOLD all third")
    assert (unheld.plays[-1].chance, after(unheld)) == ("1-3", ([], 0, 1))
    assert (held.plays[-1].chance, after(held)) == ("1", ([], 1, 0))


@pytest.mark.parametrize(("roll", "base", "errors"), [(6, 3, 1), (7, 2, 0)])
def test_a_steal_on_2_tests_the_catchers_t_factor(roll, base, errors):
    game = run(TRY, *FIVE, 2, roll)
    assert (after(game), game.home.errors) == (([base], 0, 0), errors)


@pytest.mark.parametrize(
    ("falls", "result", "outcome"),
    [
        ((3,), "passed ball, and all move up", ([2], 0, 0)),
        ((18, 13), "picked off", ([], 1, 0)),
        ((18, 12, *EIGHT), "no lead", ([1], 0, 0)),
        ((4, *FIVE, 10), "safe", ([2], 0, 0)),
    ],
)
def test_an_odd_die_of_6_may_be_a_passed_ball_or_a_pick_off_throw(falls, result, outcome):
    game = run(6, *falls)
    assert (game.plays[-1].result, after(game)) == (result, outcome)


@pytest.mark.parametrize(
    ("rolls", "scores"),
    [((13,), 1), ((16,), 0), ((14, 6), 1), ((14, 7), 0), ((15, 6), 1), ((15, 7), 0)],
)
def test_the_closest_plays_at_home_go_to_the_catchers_block(rolls, scores):
    game = hit("single", False, *rolls, on=[2], outs=2, block=2)
    assert (game.plays[-1].chance, after(game)) == ("1-14", ([1], 3 - scores, scores))


def test_a_steal_of_home_can_be_blocked_too():
    assert after(run(TRY, 4, 10, on=[3], offence="STEAL any home MIN 1")) == ([], 0, 1)


def test_no_runner_is_ever_sure_to_be_safe():
    game = hit("single", False, 20, outs=2, run=17, outfield=3)
    assert (game.plays[-1].chance, after(game)) == ("1-19", ([1], 3, 0))


def test_flyball_b_has_no_two_out_bonus_and_the_runner_may_stay():
    setting = {"on": [3], "outs": 1, "run": 12, "outfield": -1}
    game = hit("flyball B?", 10, **setting)
    assert (game.plays[-1].chance, after(game)) == ("1-11", ([], 2, 1))
    assert after(hit("flyball B?", offence="SEND MIN 12", **setting)) == ([3], 2, 0)


def test_nobody_steals_unless_the_plan_says_so():
    for plan in ("STEAL any MIN 17", "STEAL Ames MIN 1", "STEAL starred NEVER\nSTEAL any MIN 1"):
        assert after(run(offence=plan)) == ([1], 0, 0)


def test_with_no_orders_runners_steal_at_15_and_are_sent_at_14():
    assert after(run(TRY, *FIVE, 15, offence="", hold=1)) == ([2], 0, 0)
    assert after(run(offence="", hold=0)) == ([1], 0, 0)
    assert after(hit("single", False, 14, offence="", outfield=0)) == ([1, 3], 0, 0)
    assert after(hit("single", False, offence="", outfield=-1)) == ([1, 2], 0, 0)


@pytest.mark.parametrize(
    ("defence", "falls"),
    [
        ("RELIEF Pike IF outs=1", ()),
        ("RELIEF Shaw IF outs=1", (TRY, *FIVE, 10)),
        ("SUB Quin FOR Ames IF outs=1", ()),
        ("SUB Rowe FOR Ames IF outs=1", (TRY, *FIVE, 10)),
        ("HOLD starred IF outs=0", (TRY, 10)),
    ],
)
def test_only_a_worse_hold_a_worse_arm_or_release_renews_the_lead_try(defence, falls):
    game = run(TRY, *EIGHT, *falls, defence=defence)
    game.home.pitcher.counts["BF"], game.outs = 3, 1
    dugout.substitute(game, game.home)
    dugout.relieve(game, new_inning=False)
    before_the_pitch(game)
    assert after(game) == ([2 if falls else 1], 1, 0)


def test_reaching_another_base_renews_the_lead_try():
    game = run(TRY, *EIGHT, TRY, *EIGHT, offence="STEAL any MIN 5")
    game.move(1)
    before_the_pitch(game)
    assert [play.attempt.split()[-1] for play in game.plays] == ["first", "second"]


@pytest.mark.parametrize(
    ("falls", "outcome"),
    [((*FIVE, 9), ([2, 3], 0, 0)), ((*FIVE, 10), ([2], 1, 0)), (ELEVEN, ([1], 1, 0))],
)
def test_on_a_double_steal_the_trailer_moves_up_unless_the_leader_is_picked_off(falls, outcome):
    game = run(TRY, *falls, on=[1, 2], offence="STEAL any third MIN 1 DOUBLE IF outs=0 runners=2")
    assert after(game) == outcome
    assert sum(man.counts["SB"] for man in game.away.men) == (0 if game.outs else 2)


def test_the_catchers_x_lets_everyone_move_up_and_the_run_is_unearned():
    game = situation(3, on=[1, 3], offence="STEAL any NEVER")
    game.luck.catchers_x = True
    before_the_pitch(game)
    assert after(game) == ([2], 0, 1)
    assert (game.home.pitcher.counts["R"], game.home.pitcher.counts["ER"]) == (1, 0)


def test_on_a_roll_of_3_the_batter_and_the_other_runners_move_up():
    assert after(hit("single", False, 3, on=[1, 2])) == ([2, 3], 0, 1)
    assert after(hit("single", False, 4, on=[1, 2])) == ([1, 2], 0, 1)


@pytest.mark.parametrize(
    ("defence", "on", "falls", "outcome"),
    [
        ("HOLD starred", [1], (), ([1, 3], 0, 0)),
        (UNHELD, [1], (False,), ([2], 1, 0)),
        ("INFIELD in", [3], (), ([1], 0, 1)),
    ],
)
def test_a_plus_grounder_gets_through_past_a_held_runner_or_a_drawn_in_infield(
    defence, on, falls, outcome
):
    game = run(*falls, on=on, offence="STEAL any NEVER", defence=defence)
    resolve(game, "+ grounder")
    assert after(game) == outcome
