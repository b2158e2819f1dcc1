"""What holds in every game, and what turns up in many."""

from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gm.errors import OrderError, Refusal
from gm.games.straba import GAME
from gm.games.straba.ai import LEVELS, choose_move
from gm.games.straba.engine import board
from gm.games.straba.engine.board import NAMES, SIDES, SQUARES
from gm.games.straba.engine.formations import Formations
from gm.games.straba.engine.match import MOVE_LIMIT, Match
from gm.games.straba.engine.moves import (
    STALL_MOVES,
    Move,
    Position,
    check_move,
    legal_moves,
    read_move,
)
from gm.league.dice import Dice
from tests.games.straba.league import match_at

HALF = [NAMES[at] for at in SQUARES if board.rank(at) <= board.HALF and NAMES[at] != "f2"]


@st.composite
def formations(draw):
    file = draw(st.sampled_from(board.FILES))
    pair = [f"{file}1", f"{file}{draw(st.integers(3, 9))}"]
    spare = st.sampled_from([name for name in HALF if name not in pair])
    attack = pair + draw(st.lists(spare, min_size=3, max_size=3, unique=True))
    defence = draw(st.lists(st.sampled_from(HALF), min_size=5, max_size=5, unique=True))
    return Formations(tuple(attack), tuple(defence))


def assert_legal(position):
    assert position.occupied.bit_count() == 10
    for side in SIDES:
        assert len(position.pieces(side)) == 5
        assert all(at in SQUARES and at != board.OWN_BASKET[side] for at in position.pieces(side))
    if position.restart:
        for side in SIDES:
            others = [at for at in position.pieces(side) if at != board.CENTRE]
            assert all(board.rank(board.seen_by(side, at)) <= board.HALF for at in others)


@settings(max_examples=6)
@given(st.tuples(formations(), formations()), st.sampled_from([1, 3, 7]), st.integers(0, 9999))
@example((Formations(), Formations()), 200, 0)
def test_legal_moves_keep_the_position_legal_and_every_game_ends(sides, target, seed):
    dice = Dice.from_seed(seed)
    match, luck = Match(target, sides, dice), dice.stream("test")
    while not match.over:
        assert match.number <= MOVE_LIMIT
        assert match.position.held < STALL_MOVES
        made = match.play(luck.choice(legal_moves(match.position)), "manager")
        assert read_move(str(made.move)) == made.move
        assert_legal(match.position)
    assert max(match.score) >= target or len(match.plays) == MOVE_LIMIT
    assert match.score == [sum(p.points for p in match.plays if p.side == side) for side in SIDES]


NEAR_BASKET = sorted(board.IN_CIRCLE[0] - {board.square("f18")} | set(SQUARES[132:154]))


@settings(max_examples=30)
@given(st.lists(st.sampled_from(NEAR_BASKET), min_size=10, max_size=10, unique=True), st.booleans())
def test_the_referee_allows_exactly_the_moves_that_the_computer_considers(squares, attacking):
    position = Position(0, squares[0], tuple(squares[1:5]), tuple(squares[5:]), attacking)
    allowed = set()
    for start in position.pieces(position.turn):
        tries = [Move(start, start, shoots=True)] + [
            Move(start, end, passes, shoots)
            for end in board.IN_LINE[start]
            for passes in (False, True)
            for shoots in (False, True)
        ]
        for move in tries:
            try:
                allowed.add(check_move(position, move))
            except OrderError:
                continue
    assert allowed == set(legal_moves(position))


def mechanics(play):
    move, before = play.move, play.before
    far = board.steps(move.start, move.end)
    if play.event == "basket":
        yield ("pass" if move.passes else "drive" if far else "set", play.points)
    elif play.event in ("dribble", "step"):
        yield (play.event, far)
    else:
        yield play.event
    if play.event == "run" and far > 2:
        yield "long run"
    if move.passes and set(board.path(move.start, move.end)) & set(before.defenders):
        yield "pass over an opponent"
    if play.event == "step" and board.steps(move.end, before.ball) == 1:
        yield "safe on blue"
    if before.restart:
        yield ("opening" if play.number == 1 else "restart", play.side)
    if play.stalled:
        yield "stall"
    yield from (("penalty", roll <= 4) for roll in play.rolls)


def headlong(match, luck):
    """A player who makes for the basket, or for the ball, and often passes up a shot."""
    position = match.position
    moves = legal_moves(position)
    if moves[-1].shoots and luck.chance(0.4):
        return luck.choice([move for move in moves if move.shoots])
    goal = board.TARGET_BASKET[position.side] if position.attackers_turn else position.ball
    if onto_blue := [move for move in moves if move.end == goal and not move.shoots]:
        return luck.choice(onto_blue)
    if luck.chance(0.4):
        moves = [move for move in moves if move.start == position.ball] or moves
    return min((luck.choice(moves) for _ in range(4)), key=lambda m: board.steps(m.end, goal))


def test_every_mechanic_turns_up_in_a_run_of_games():
    seen = Counter()
    for seed, target in enumerate([7, 30, 45, 60, 7, 30]):
        dice = Dice.from_seed(seed)
        match, luck = Match(target, [Formations()] * 2, dice), dice.stream("test")
        while not match.over:
            seen.update(mechanics(match.play(headlong(match, luck), "manager")))
        assert target <= max(match.score) <= target + 2
    assert set(seen) >= {
        *(("set", 3), ("pass", 3), ("pass", 2), ("drive", 2), "foul", "steal", "stall"),
        *(("penalty", True), ("penalty", False), "long run", "pass over an opponent"),
        *((kind, far) for kind in ("dribble", "step") for far in (1, 2)),
        *((kind, side) for kind in ("opening", "restart") for side in SIDES),
        "safe on blue",
    }


@pytest.mark.parametrize("strength", LEVELS)
def test_the_computer_takes_a_three_and_a_steal_when_they_are_there(strength):
    assert str(choose_move(match_at("a10 f10 a1 b1 c1", "d16 k19"), strength)[0]) == "a10>f10!"
    match = match_at("c10 a1 b1 c1 d1", "e13 c13 k19", attackers_turn=False)
    assert match.play(choose_move(match, strength)[0], "computer").event == "steal"


@pytest.mark.parametrize("strength", ["advanced", "expert"])
def test_the_computer_blocks_a_three_that_is_threatened(strength):
    match = match_at("a10 f10 a1 b1 d1", "e15 k19", attackers_turn=False)
    assert NAMES[choose_move(match, strength)[0].end][0] == "f"


def test_the_lab_repeats_itself_and_its_figures_add_up():
    def run():
        spec = "strength=beginner, target=9"
        return list(GAME.simulate(2, spec, "strength=random", Dice.from_seed(5)))

    games = run()
    assert games == run()
    for home in (game["home"] for game in games):
        assert (
            home["score"] == 3 * home["threes"] + 2 * home["twos"] + home["penalties_scored"] >= 9
        )


@pytest.mark.parametrize("spec", ["skill=25", "strength=9", "target=0", "target=8"])
def test_the_lab_refuses_a_side_that_it_cannot_make(spec):
    with pytest.raises(Refusal, match="target"):
        next(GAME.simulate(1, spec, "target=7", Dice.from_seed(1)))
