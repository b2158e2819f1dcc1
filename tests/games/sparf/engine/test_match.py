import copy
from functools import cache
from itertools import count
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm.games.sparf.engine.positions import FACES, POSITIONS, SPELLINGS, rating
from gm.games.sparf.engine.record import Side
from gm.games.sparf.engine.team import injury_risk
from gm.games.sparf.players.player import SKILLS, Player
from gm.games.sparf.story.match_story import write_story
from gm.games.sparf.story.telling import Telling
from gm.games.sparf.views.boxscore import match_view
from gm.league.competition.fixtures import Fixture
from gm.league.orders.lines import Keywords
from tests.games.sparf.engine.sides import (
    DICE,
    koalas,
    line_of,
    mean_margin,
    mean_of,
    play,
    series,
    wombats,
)

FULL_FORWARD, RUCK = 102, 116


@cache
def even_matches():
    return series(wombats(), koalas(), 60)


def total(side, figure):
    return sum(getattr(line, figure) for line in side.players)


def assert_books_balance(result):
    for index, (side, other) in enumerate((result.sides, result.sides[::-1])):
        kinds = [event.kind for event in result.events if event.side == index]
        assert side.goals == total(side, "goals") == kinds.count("goal")
        assert total(side, "behinds") == kinds.count("behind")
        assert side.behinds == kinds.count("behind") + kinds.count("rushed")
        assert len(side.stretchered) == kinds.count("stretcher")
        assert total(side, "frees") == total(other, "frees_against")
        assert all(line.kicks >= line.goals + line.behinds for line in side.players)
        assert all(0 <= line.fatigue_gain <= 4 for line in side.players)
    times = [(event.period, event.through) for event in result.events]
    assert times == sorted(times)
    assert all(0 <= through < 1 for _, through in times)


def test_the_scoreboard_the_box_score_and_the_events_agree():
    for result in even_matches():
        assert_books_balance(result)
        last = result.events[-1]
        assert (last.home_score, last.away_score) == (result.home.score, result.away.score)
        assert len(result.home.periods) == 4


def test_an_ordinary_match_looks_like_football():
    teams = [side for result in even_matches() for side in result.sides]
    assert 88 < fmean(side.score for side in teams) < 112
    assert 180 < fmean(total(side, "kicks") for side in teams) < 220
    assert 58 < fmean(total(side, "marks") for side in teams) < 78


def test_the_same_dice_play_the_same_match_and_leave_the_players_alone():
    home, away = wombats("age=3,fatigue=6", "SUB 119 FOR 101", "SWAP 102, 114"), koalas()
    before = copy.deepcopy(home)
    assert play(home, away, 1) == play(home, away, 1) != play(home, away, 2)
    assert home == before


def test_the_full_forward_kicks_the_most_goals_and_only_the_ruckman_wins_hit_outs():
    goals = {n: mean_of(even_matches(), n, "goals") for n in range(101, 119)}
    assert max(goals, key=goals.get) == FULL_FORWARD
    for result in even_matches():
        if not result.home.stretchered:
            assert [line.id for line in result.home.players if line.hitouts] == [RUCK]


def test_followers_tire_more_than_those_in_fixed_positions():
    gains = [mean_of(even_matches(), n, "fatigue_gain") for n in range(101, 119)]
    assert fmean(gains[:15]) < 1 < min(gains[15:]) <= max(gains[15:]) < 3.2


def test_the_umpires_give_three_two_and_one():
    for result in even_matches():
        votes = [line.votes for side in result.sides for line in side.players if line.votes]
        assert sorted(votes) == [1, 2, 3]


@pytest.mark.parametrize("skill", SKILLS)
def test_every_skill_wins_matches(skill):
    assert mean_margin(series(wombats(f"{skill}=90"), koalas(), 20, neutral=True)) > 20


def test_a_tall_ruckman_wins_the_hit_outs():
    home = wombats()
    home.lineup["RUCK"].mark = 100
    results = series(home, koalas(), 20)
    assert mean_of(results, RUCK, "hitouts") > 1.25 * fmean(
        total(result.away, "hitouts") for result in results
    )


def test_a_great_full_back_keeps_the_full_forward_quiet():
    away = koalas()
    away.lineup["FB"].mark = away.lineup["FB"].defense = 100
    quiet = mean_of(series(wombats(), away, 40), FULL_FORWARD, "goals")
    assert quiet < 0.8 * mean_of(even_matches(), FULL_FORWARD, "goals")


def test_a_tired_side_plays_below_itself():
    home = wombats("fatigue=14")
    assert mean_margin(series(home, koalas(), 40, neutral=True)) < -15
    assert rating(home.lineup["C"], "C") < rating(wombats().lineup["C"], "C") == pytest.approx(25)


def test_the_crowd_helps_the_home_side_but_not_on_neutral_ground(monkeypatch):
    on_neutral_ground = play(wombats(), koalas(), neutral=True)
    monkeypatch.setattr("gm.games.sparf.engine.match.HOME_EDGE", 1.5)
    assert mean_margin(series(wombats(), koalas(), 3)) > 80
    assert play(wombats(), koalas(), neutral=True) == on_neutral_ground


def test_a_drawn_final_goes_to_extra_time():
    home, away = wombats(), koalas()
    seed = next(seed for seed in count() if play(home, away, seed).winner is None)
    draw, final = play(home, away, seed), play(home, away, seed, extra_time=True)
    assert final.home.periods[:4] == draw.home.periods
    assert len(final.home.periods) in (6, 8, 10)
    assert final.winner == max(final.sides, key=lambda side: side.score).club
    view = match_view(Fixture("WOM", "KOA", final="Grand final"), final, DICE.stream("story"))
    assert view.period_names[4:6] == ["ET1", "ET2"]
    assert view.moments[-1].at > 1
    assert "extra time" in write_story(Telling(view.fixture, final, 0), DICE.stream("story"))[0]


def test_fatigue_eight_at_age_two_is_eight_times_the_risk_and_nothing_is_certain():
    def risk(age, fatigue):
        return injury_risk(Player(1, "A B", age, fatigue, 25, 25, 25, 25))

    assert risk(2, 8) == 8 * risk(0, 0)
    assert risk(1, 1) == pytest.approx(2**0.75 * risk(0, 0))
    assert risk(30, 100_000) < 1


def test_reserves_replace_the_injured_in_order_and_then_the_side_plays_short():
    result = play(wombats("age=6,fatigue=12"), koalas())
    hurt = [event for event in result.events if event.kind == "stretcher" and event.side == 0]
    assert [event.other for event in hurt[:5]] == [119, 120, 121, 122, None]
    for event in hurt:
        later = result.events[result.events.index(event) + 1 :]
        assert event.player not in [who for e in later for who in (e.player, e.other)]


def test_a_side_that_plays_short_is_beaten_for_it():
    assert mean_margin(series(wombats("players=14"), koalas(), 10)) < -40


def test_a_club_with_nobody_fit_still_has_its_match():
    result = play(wombats("players=0"), koalas())
    assert (result.home.score, result.home.players, result.winner) == (0, [], "KOA")
    assert result.away.score > 200


def test_a_final_between_two_empty_sides_goes_to_the_first_named():
    nobody = wombats("players=0"), koalas("players=0")
    assert play(*nobody).winner is None
    assert play(*nobody, extra_time=True).winner == "WOM"


def test_contests_are_sorted_by_how_well_matched_the_opponent_was():
    result = play(wombats("mark=30,scramble=40,defense=31,kick=19"), koalas())
    centre, opponent = line_of(result.home, 108), line_of(result.away, 208)
    mark, scramble, _, _ = centre.contests
    assert min(centre.contests) > 0
    assert centre.near == [mark, 0, 0, 0]
    assert centre.easy == [0, scramble, 0, 0]
    assert sum(opponent.contests) == sum(centre.contests)
    assert opponent.easy == [0, 0, 0, 0]


def test_each_player_faces_the_opponent_in_his_own_area():
    assert [FACES[key] for key in ("FF", "LFP", "LW", "C", "ROVER")] == [
        *("FB", "RBP", "RW", "C", "ROVER")
    ]
    assert all(FACES[FACES[position]] == position for position in POSITIONS)


@pytest.mark.parametrize(
    ("typed", "position"),
    [
        ("Full Forward - Bell", "FF"),
        ("center half-back Bell", "CHB"),
        ("Centre: Bell", "C"),
        ("ruck-rover Bell", "RUCKROVER"),
        ("Ruckman Bell", "RUCK"),
        ("fullback Bell", "FB"),
        ("left wingman Bell", "LW"),
        ("right half forward flank Bell", "RHF"),
    ],
)
def test_positions_are_read_as_people_say_them(typed, position):
    assert Keywords(SPELLINGS).split(typed) == (position, "Bell")


def any_side(club, first):
    skill = st.integers(-20, 100)
    figures = st.tuples(st.integers(0, 12), st.integers(0, 40), skill, skill, skill, skill)

    def build(places, row, bench):
        players = [Player(first + n, f"Al Name{first + n}", *row) for n in range(22)]
        return Side(club, club, dict(zip(places, players, strict=False)), players[18 : 18 + bench])

    places = st.lists(st.sampled_from(POSITIONS), unique=True)
    return st.builds(build, places, figures, st.integers(0, 4))


@settings(max_examples=80)
@given(any_side("WOM", 101), any_side("KOA", 201), st.booleans())
def test_any_two_sides_finish_their_match_and_get_a_report(home, away, final):
    result = play(home, away, extra_time=final)
    assert_books_balance(result)
    assert result.winner or not final
    view = match_view(Fixture("WOM", "KOA"), result, DICE.stream("story"))
    assert (
        result.home.score_text
        in write_story(Telling(view.fixture, result, 0), DICE.stream("story"))[0]
    )
