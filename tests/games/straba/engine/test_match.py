"""The rules of the board, case by case."""

import pytest

from gm.errors import OrderError
from gm.games.straba.engine import board
from gm.games.straba.engine.board import AWAY, HOME, NAMES, square
from gm.games.straba.engine.formations import Formations, format_squares, line_up, read_formation
from gm.games.straba.engine.match import Match
from gm.games.straba.engine.moves import legal_moves, read_move
from gm.league.dice import Dice
from tests.games.straba.league import match_at, position


class Loaded:
    """Dice whose penalty shots are known."""

    def __init__(self, *rolls):
        self.rolls = list(rolls)

    def stream(self, *purpose):
        return self

    def below(self, bound):
        return 0

    def die(self):
        return self.rolls.pop(0)


def play(match, text):
    return match.play(read_move(text), "manager")


def refused(match, text, cause):
    before = (match.position, list(match.score), match.number)
    with pytest.raises(OrderError, match=cause):
        play(match, text)
    assert (match.position, match.score, match.number) == before


def test_a_carrier_has_sixteen_dribbles_and_only_a_runner_goes_further():
    assert len(legal_moves(position("c10"))) == 16
    refused(match_at("c10"), "c10-c13", "at most two squares")
    assert play(match_at("a1 c10"), "c10-c13").event == "run"


def test_a_pass_over_an_opponent_and_a_long_shot_score_three():
    assert play(match_at("a10 f10", "d10"), "a10>f10!").points == 3


@pytest.mark.parametrize("pieces", [("a10 f10", "d10 f15"), ("a10 f10 f15", "d10")])
def test_any_piece_in_the_lane_blocks_the_shot_but_not_the_pass(pieces):
    match = match_at(*pieces)
    refused(match, "a10>f10!", "f15 blocks the shot. a10>f10 alone is legal")
    assert play(match, "a10>f10").event == "pass"


def test_a_team_mate_on_the_basket_or_the_passer_himself_blocks():
    refused(match_at("b14 f18"), "b14!", "f18 blocks")
    refused(match_at("f12 f10"), "f12>f10!", "f12 blocks")


def test_there_is_no_shot_from_inside_the_circle_unless_in_yellow():
    assert play(match_at("b14"), "b14!").points == 3
    refused(match_at("c15"), "c15!", "inside the circle but not yellow")
    refused(match_at("e15"), "e15!", "not in line with the basket")
    assert play(match_at("f18"), "f18!").points == 2


def test_a_drive_scores_two_and_away_restarts_on_rank_19():
    match = match_at("d14")
    assert play(match, "d14-f16!").points == 2
    assert (match.turn, match.position.restart, board.rank(match.position.ball)) == (AWAY, True, 19)


def test_a_dribble_outside_the_yellow_area_cannot_end_in_a_shot():
    refused(match_at("e10"), "e10-f10!", "only in the yellow area")


@pytest.mark.parametrize("move", ["a15>e15", "a15>e15!"])
def test_two_defenders_foul_and_dice_of_3_and_5_score_one(move):
    match = match_at("a15 e15", "d16 f14", dice=Loaded(3, 5))
    made = play(match, move)
    assert (made.event, made.rolls, match.score) == ("foul", (3, 5), [1, 0])
    assert (match.turn, match.position.restart) == (AWAY, True)


def test_one_defender_a_dribble_or_the_wrong_end_is_no_foul():
    assert play(match_at("a17 f17", "e16"), "a17>f17!").points == 2
    assert play(match_at("f15", "e18 g18"), "f15-f17!").points == 2
    assert play(match_at("a5 e5", "d6 f6"), "a5>e5").event == "pass"


def test_a_penalty_shot_that_reaches_the_target_is_the_last():
    match = match_at("a15 e15", "d16 f14", score=(29, 0), dice=Loaded(4, 1))
    assert (play(match, "a15>e15").rolls, match.score, match.over) == ((4,), [30, 0], True)


def test_a_defender_who_lands_beside_the_carrier_steals_and_moves_again():
    match = match_at("f10", "h12", attackers_turn=False, held=7)
    assert play(match, "h12-g11").event == "steal"
    assert match.position == position("g11", "f10", side=AWAY)


def test_standing_beside_the_carrier_is_not_a_steal():
    match = match_at("f10", "g11 a12", attackers_turn=False)
    assert play(match, "a12-a11").event == "step"


def test_a_defender_goes_one_square_from_either_circle_and_two_from_outside():
    refused(match_at("a1", "f14", attackers_turn=False), "f14-f12", "at most one square")
    refused(match_at("a1", "f6", attackers_turn=False), "f6-f8", "at most one square")
    assert play(match_at("a1", "f13", attackers_turn=False), "f13-f11").event == "step"


def test_a_carrier_on_blue_is_safe_and_no_piece_enters_its_own_basket():
    assert play(match_at("f18", "e16", attackers_turn=False), "e16-e17").event == "step"
    refused(match_at("a1", "e17", attackers_turn=False), "e17-f18", "its own basket")
    refused(match_at("a1 f1"), "f1-f9", "its own basket")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("c4-c12", "c8 is in the way"),
        ("c4-c8", "c8 is in the way"),
        ("c4-d6", "not in line"),
        ("c8-c9", "the other side's"),
        ("b2-b3", "b2 is empty"),
        ("c4>a4", "only the carrier"),
        ("a4>a9", "no team-mate is on a9"),
        ("a4-c4", "write a4>c4"),
        ("c4-c20", "no square c20"),
        ("c4-c4", "goes nowhere"),
        ("c4", "is not a move"),
    ],
)
def test_an_illegal_move_is_explained(move, cause):
    refused(match_at("a4 c4", "c8"), move, cause)


def test_a_restart_is_a_plain_pass():
    match = match_at("f1 f6", restart=True)
    refused(match, "f1-e1", "plain pass")
    refused(match, "f1>f6!", "plain pass")
    assert play(match, "f1>f6").event == "pass"


def test_a_three_on_28_wins_with_31():
    match = match_at("b14", score=(28, 0))
    play(match, "b14!")
    assert (match.over, match.winner, match.score) == (True, HOME, [31, 0])
    refused(match, "b14-b15", "over")


def test_the_twelfth_move_may_score_but_otherwise_loses_the_ball():
    assert not play(match_at("b14", held=10), "b14-b13").stalled
    assert not play(match_at("b14", held=11), "b14!").stalled
    match = match_at("b14", held=11)
    assert play(match, "b14-b13").stalled
    assert (match.position.side, match.position.restart) == (AWAY, True)


@pytest.mark.parametrize(("score", "winner"), [((3, 5), AWAY), ((4, 4), None)])
def test_after_two_thousand_moves_the_leader_wins(score, winner):
    match = match_at("a1 c4", "k19", score=score)
    match.plays += [play(match_at("a1"), "a1-a2")] * 1999
    assert not match.over
    play(match, "c4-c5")
    assert (match.over, match.winner) == (True, winner)


def test_either_side_may_win_the_draw_and_opens_from_the_centre():
    starts = [Match(7, [Formations()] * 2, Dice.from_seed(seed)).position for seed in range(8)]
    assert {format_squares(start.pieces(start.side), start.ball) for start in starts} == {
        "f10* f6 c4 i4 b9",
        "f10* f14 c16 i16 b11",
    }


def test_a_formation_may_be_written_for_either_end():
    home = read_formation("attack a5, a1* c3 d9 k9")
    assert home == ("attack", ("a1", "a5", "c3", "d9", "k9"))
    assert read_formation("Offense: A15 *A19 C17 D11 K11") == home


def test_a_formation_with_no_pass_from_the_centre_opens_as_the_default():
    wide = Formations(attack=("a1", "a2", "a3", "b1", "b2"))
    assert NAMES[line_up(HOME, wide, wide, opening=False).ball] == "a1"
    assert square("f6") in line_up(HOME, wide, wide, opening=True).mates


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("f1* f6 c4 i4 b9", "say which"),
        ("attack f1* f6 c4 i4", "five different"),
        ("defence f6 f6 c4 i4 b9", "five different"),
        ("defence f6 f10 c4 i4 b9", "one half"),
        ("defence f6 f12 c4 i4 b9", "one half"),
        ("defence f18 f12 c14 i14 b19", "own basket"),
        ("defence f1* f6 c4 i4 b9", "no ball"),
        ("attack f1 f6 c4 i4 b9", "back rank"),
        ("attack f1 f6* c4 i4 b9", "back rank"),
        ("attack a1* b3 c2 d2 e2", "no pass"),
    ],
)
def test_a_bad_formation_is_explained(text, cause):
    with pytest.raises(OrderError, match=cause):
        read_formation(text)
