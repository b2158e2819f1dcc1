"""A league of real players plays like its season, in both games."""

from collections import Counter
from statistics import fmean

import pytest

from gm.games import game_named
from gm.league import week
from tests.games._basketball.cases import founded, sample
from tests.games._basketball.files import sheet

GAMES = ["replay", "showdown"]
ROUNDS = 24
MARGINS = sheet("AAA,7", "BBB,-7", header="Team,MOV", name="teams.csv")


def weeks(game, *uploads, rounds=ROUNDS, **options):
    played = founded(*uploads, game=game, rounds=rounds, preseason_weeks=0, **options)[0]
    for _ in range(rounds):
        played = week.play(game_named(game), played.snapshot, week.Inputs({}), b"real")
        yield played


def minutes_of_the_star(game, **options):
    """He really played 420 of his team's minutes, which is about 6 for each of its games."""
    minutes = Counter()
    for one in weeks(game, sample("injured_star"), **options):
        (match,) = one.views.public.matches
        for box in (match.home.boxes[0], match.away.boxes[0]):
            minutes.update({row.name: row.values[box.columns.index("MIN")] for row in box.lines})
    return minutes["Zed Corbel"] / ROUNDS


@pytest.mark.parametrize("game", GAMES)
def test_a_star_who_missed_most_of_his_season_misses_most_of_ours(game):
    assert 4 <= minutes_of_the_star(game) <= 9


def test_with_real_use_off_he_plays_throughout():
    assert minutes_of_the_star("showdown", real_use="off") >= 30


@pytest.mark.parametrize("game", GAMES)
def test_scores_and_the_better_team_are_the_real_ones(game):
    matches = [one.views.public.matches[0] for one in weeks(game, sample("ok"), MARGINS)]
    lines = [card.line for card in founded(sample("ok"))[1].cards.values()]
    real = 240 * sum(line.pts for line in lines) / sum(line.minutes for line in lines)
    scores = [side.score for match in matches for side in (match.home, match.away)]
    assert fmean(scores) == pytest.approx(real, rel=0.06)
    assert sum(match.winner == "AAA" for match in matches) >= 0.65 * ROUNDS


@pytest.mark.parametrize(("keep_teams", "kept"), [("auto", True), ("off", False)])
def test_showdown_s_computer_clubs_keep_a_real_team_together(keep_teams, kept):
    upload, game = sample("injured_star"), game_named("showdown")
    before = founded(upload)[1].owners()
    *_, last = weeks("showdown", upload, rounds=4, keep_teams=keep_teams)
    assert (week.load(game, last.snapshot).owners() == before) == kept
