"""Batting, pitching and the box score."""

from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from gm.errors import Refusal
from gm.games.baseball import GAME
from gm.games.baseball.engine import dugout
from gm.games.baseball.engine.diamond import Team
from gm.games.baseball.engine.match import play_match, resolve, weights
from gm.games.baseball.engine.running import declare
from gm.games.baseball.orders.plan import next_starters
from gm.games.baseball.players.cards import USUAL, read_steal, running_ratings
from gm.games.baseball.simulate import lab_squads, plan_from
from gm.games.baseball.views.boxscore import batting_totals, match_view
from gm.league.competition.fixtures import Fixture
from gm.league.dice import Dice
from tests.games.baseball.league import after, situation

CHECKLIST = (
    *("hold", "infield in", "good lead", "no lead", "picked off on the lead dice"),
    *("automatic lead", "lead try already spent", "lead try renewed by a pitcher"),
    *("lead try renewed by a catcher", "lead try renewed by release", "steal of second"),
    *("steal without a lead", "steal of third", "steal of home", "held steal", "double steal"),
    *("conceded", "passed ball on the odd die 6", "picked off on the check"),
    *("pick-off check survived", "passed ball on the catcher's X", "T-factor error"),
    *("two-out bonus", "+ single past a held runner", "+ single past the infield"),
    *("trailing runners advance", "flyball B?", "plate blocked", "double play", "tired pitcher"),
)
DARING = (
    "STEAL any second MIN 10 NOLEAD 11",
    "STEAL any MIN 3 DOUBLE",
    "SEND MIN 8",
    "HOLD all IF outs<=1",
    "INFIELD in",
    "CONCEDE IF lead>=1",
)


@cache
def many_games():
    """Daring clubs, who change catchers and pitchers with men on base."""
    dice, teams = Dice.from_seed(1), []
    for code, squad in zip(("HOM", "VIS"), lab_squads(dice), strict=False):
        catcher = next(number for number, at in plan_from(squad, []).lineup if at == "C")
        spare = next(c for c in squad.batters if c.plays("C") and c.id != catcher)
        squad.batters[squad.batters.index(spare)] = replace(
            spare, catching=replace(spare.catching, arm=4)
        )
        sub = f"SUB {spare.id} FOR {catcher} IF fielding runners>=1 outs=1 inning>=6"
        teams.append(Team(code, squad, plan_from(squad, [*DARING, sub])))
    games = []
    for number in range(120):
        for team in teams:
            team.worked.clear()
        games.append(play_match(*teams, USUAL, dice.stream(number)))
    return games


def test_every_mechanic_of_the_running_game_comes_up():
    seen = sum((game.seen for game in many_games()), Counter())
    assert [rule for rule in CHECKLIST if not seen[rule]] == []


def test_every_box_score_balances():
    for game in many_games():
        assert game.home.runs != game.away.runs and game.inning >= 9
        for side, other in ((game.home, game.away), (game.away, game.home)):
            batted = batting_totals(side)
            pitched = sum((outing.counts for outing in other.staff), Counter())
            assert side.runs == sum(side.innings) == batted["R"] == pitched["R"] >= pitched["ER"]
            assert all(batted[column] == pitched[column] for column in ("H", "HR", "BB", "SO"))
            won = side.runs > other.runs
            assert (pitched["L"], pitched["W"]) == (won, not won)
            if not (game.walked_off and won):
                assert pitched["OUT"] == 3 * len(side.innings)
                assert pitched["BF"] == pitched["OUT"] + side.runs + side.stranded


def test_a_game_is_told_as_it_went():
    names, endings = {"HOM": "Hosts", "VIS": "Guests"}, Counter()
    for game in many_games():
        match = match_view(Fixture("HOM", "VIS"), game, names, Dice.from_seed(1).stream())
        high, low = sorted((game.home.runs, game.away.runs), reverse=True)
        assert match.story[0].startswith(f"The {names[match.winner]} ")
        assert f" {high}-{low}" in match.story[0]
        assert ("ended it" in match.story[0]) == (
            match.home.periods[-1] != "x" and match.winner == "HOM"
        )
        last = match.moments[-1]
        assert (last.home_score, last.away_score) == (match.home.score, match.away.score)
        endings.update(unbatted=match.home.periods[-1] == "x", extra=game.inning > 9)
    assert endings["unbatted"] and endings["extra"]


@pytest.mark.parametrize(
    ("event", "falls", "on", "outs", "defence", "outcome"),
    [
        ("walk", (), [1, 3], 0, "", ([1, 2, 3], 0, 0)),
        ("walk", (), [1, 2, 3], 0, "", ([1, 2, 3], 0, 1)),
        ("single", (True,), [1, 2], 0, "", ([1, 3], 0, 1)),
        ("double", (True,), [1], 0, "", ([2], 0, 1)),
        ("homer", (), [1, 2, 3], 2, "", ([], 2, 4)),
        ("grounder", (True,), [1, 3], 0, "", ([], 2, 1)),
        ("grounder", (True,), [1, 3], 1, "", ([3], 3, 0)),
        ("grounder", (), [3], 2, "", ([3], 3, 0)),
        ("grounder", (), [1, 3], 0, "INFIELD in", ([2, 3], 1, 0)),
        ("grounder", (), [2, 3], 0, "INFIELD in", ([2, 3], 1, 0)),
        ("grounder", (), [1, 2, 3], 0, "INFIELD in", ([1, 2, 3], 1, 0)),
        ("deep fly", (), [2, 3], 1, "", ([2], 2, 1)),
        ("pop-up", (), [3], 0, "", ([3], 1, 0)),
        ("error", (), [3], 0, "", ([1], 0, 1)),
    ],
)
def test_runners_move_as_the_rulebook_says(event, falls, on, outs, defence, outcome):
    game = situation(*falls, on=on, outs=outs, defence=defence)
    declare(game)
    resolve(game, event)
    assert after(game) == outcome


@pytest.mark.parametrize(("event", "falls", "runs"), [("double", (True,), 1), ("homer", (), 4)])
def test_the_winning_run_ends_the_game_unless_the_ball_leaves_the_park(event, falls, runs):
    game = situation(*falls, on=[1, 2, 3])
    game.home, game.away, game.inning = game.away, game.home, 9
    resolve(game, event)
    assert (game.home.runs, game.live) == (runs, False)


def test_a_tired_pitcher_gives_up_a_quarter_more_walks_and_hits():
    slugger, soft = USUAL._replace(homer=2 * USUAL.homer), USUAL._replace(homer=3 * USUAL.homer)
    fresh, tired = (weights(slugger, soft, USUAL, tired=tired) for tired in (False, True))
    assert fresh[5] == pytest.approx(6 * USUAL.homer)
    more = [late / early for early, late in zip(fresh, tired, strict=True)]
    assert more == pytest.approx([1.25, 1, 1.25, 1.25, 1.25, 1.25, 1])


@pytest.mark.parametrize(
    ("defence", "faced", "on", "pitcher"),
    [
        ("", 23, [1], "Kerr"),
        ("", 24, [], "Kerr"),
        ("BULLPEN Todd", 24, [1], "Todd"),
        ("RELIEF Pike IF inning>=9", 24, [1], "Shaw"),
        ("RELIEF Todd IF inning=1\nRELIEF Pike IF inning=1", 3, [], "Todd"),
        ("RELIEF Todd IF inning=1", 2, [], "Kerr"),
        ("RELIEF Lowe IF inning=1", 3, [], "Kerr"),
        ("RELIEF any IF faced>=18", 18, [], "Pike"),
    ],
)
def test_who_is_on_the_mound(defence, faced, on, pitcher):
    game = situation(on=on, defence=defence)
    game.home.pitcher.counts["BF"] = faced
    dugout.relieve(game, new_inning=False)
    assert game.home.pitcher.card.name == f"Bo {pitcher}"


def test_a_reliever_who_worked_yesterday_is_passed_over():
    game = situation()
    game.home.team.worked[26], game.home.pitcher.counts["BF"] = 6, 24
    dugout.relieve(game, new_inning=True)
    assert game.home.pitcher.card.name == "Bo Shaw"


def test_a_pinch_runner_takes_the_base_and_the_place_in_the_order():
    game = situation(offence="SUB Quin FOR Hale IF running\nSUB Quin FOR Innes IF running")
    dugout.substitute(game, game.away)
    assert game.bases[1].man is game.away.order[8]
    assert (game.bases[1].man.card.name, game.bases[1].man.position) == ("Al Quin", "DH")


def test_a_man_out_of_position_has_the_worst_ratings():
    side = situation().home
    for man in side.order:
        man.card = replace(man.card, positions=("SS",))
    side.set_field()
    assert (side.catcher.arm, side.arms, side.strays) == (3, [5, 5, 5], 6)


def test_no_reshuffle_lets_an_ace_start_without_four_games_of_rest():
    assert next_starters([1, 2, 3, 4, 5], [1, 2, 3]) == [4, 5, 1]
    assert next_starters([3, 6, 7, 8, 9], [1, 2, 3]) == [6, 7, 8]


@pytest.mark.parametrize(
    ("stolen", "caught", "on_first", "steal", "run"),
    [
        (0, 0, 150, "-/12 (17-12)", 10),
        (9, 3, 150, "2-4/12 (17-12)", 12),
        (20, 10, 200, "*2-6/12 (16-11)", 15),
        (100, 10, 200, "*2-9/12 (20-15)", 17),
        (0, 12, 150, "2-4/12 (8-3)", 12),
    ],
)
def test_ratings_come_from_a_seasons_steals(stolen, caught, on_first, steal, run):
    assert running_ratings(stolen, caught, on_first) == (read_steal(steal), run)
    assert str(read_steal(steal)) == steal


def test_the_lab_follows_its_sides_and_explains_a_bad_one():
    games = list(GAME.simulate(6, "steal=never", "steal=1", Dice.from_seed(1)))
    tries = {end: sum(g[end]["sb"] + g[end]["cs"] for g in games) for end in ("home", "away")}
    assert tries["home"] == 0 < tries["away"]
    with pytest.raises(Refusal, match=r'steal cannot be "20"\. Give 1, 2, .* 19 or never'):
        next(GAME.simulate(1, "steal=20", "", Dice.from_seed(1)))
