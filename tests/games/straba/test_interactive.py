"""`gm play straba`."""

import pytest
import typer
from typer.testing import CliRunner

from gm.cli.play import play
from gm.errors import Refusal
from gm.games.straba import GAME
from gm.league.dice import Dice


def run(arguments, typed):
    app = typer.Typer()
    app.command()(play)
    return CliRunner().invoke(app, ["straba", *arguments.split()], input=typed)


def test_a_game_is_played_to_its_target_and_a_seed_repeats_it():
    result = run("--strength 1 --target 3 --seed 4", "auto\n" * 200)
    assert result.exit_code == 0
    assert result.output.splitlines()[-1].startswith(("You win: you ", "The computer wins: you "))
    assert result.output == run("--strength beginner --target 3 --seed 4", "auto\n" * 200).output


@pytest.mark.parametrize("strength", ["beginner", "advanced", "expert"])
def test_a_bad_move_is_explained_and_a_good_one_is_answered(strength):
    sitting = GAME.new_session(strength, None, Dice.from_seed(1))
    assert "to 30 points" in sitting.begin()
    number = sitting.match.number
    assert sitting.answer("a1-a2").startswith("Not played: a1 is empty")
    hint = sitting.answer("hint").split()[-1]
    assert f"{number + 1}. Computer" in sitting.answer(hint)


def test_a_player_may_set_a_formation_and_resign():
    output = run("--seed 1", "formation defence a9 b9 c9 d9 e9\nresign\n").output
    assert "At restarts: FORMATION DEFENCE a9 b9 c9 d9 e9" in output
    assert output.endswith("You resign: you 0, computer 0.\n")


@pytest.mark.parametrize("typed", ["", "quit\n"])
def test_quitting_or_the_end_of_input_leaves_quietly(typed):
    result = run("", typed)
    assert (result.exit_code, "left unfinished" in result.output) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "remedy"), [("--strength 4", "expert"), ("--target 0", "45")]
)
def test_an_unknown_strength_or_target_is_refused(arguments, remedy):
    error = run(arguments, "").exception
    assert isinstance(error, Refusal)
    assert remedy in str(error)


def test_a_game_with_no_terminal_play_says_so():
    with pytest.raises(Refusal, match="only in a league"):
        play("sparf")
