"""Matches that count for nothing: previews and simulations."""

import json
import re

import pytest

from gm.errors import Refusal
from gm.games.sparf.preview import preview_match
from gm.games.sparf.simulate import simulate
from gm.games.sparf.views import outlook
from gm.league.competition.fixtures import Fixture
from gm.league.dice import Dice
from tests.games.sparf.engine.sides import DICE, koalas, wombats

AT_HOME, AWAY = Fixture("WOM", "KOA"), Fixture("KOA", "WOM")


def published(side):
    return {key: outlook.scouted(p, key) for key, p in side.lineup.items()}


def look_ahead(side, scouted, fixture=AT_HOME, matches=20, dice=DICE):
    return preview_match(fixture, side, "Koalas", scouted, dice, matches)


def table(outlook, title):
    return next(table.rows for table in outlook.tables if table.title == title)


@pytest.mark.parametrize("fixture", [AT_HOME, AWAY])
def test_the_better_side_is_the_favourite_at_either_ground(fixture):
    strong = look_ahead(wombats("skill=50"), published(koalas()), fixture)
    weak = look_ahead(wombats("skill=8"), published(koalas()), fixture)
    assert strong.win_chance > 0.8 > 0.2 > weak.win_chance
    assert weak.margin < 0 < strong.margin_range[0] <= strong.margin <= strong.margin_range[1]


def test_a_preview_cannot_tell_apart_two_rivals_in_the_same_brackets():
    low, high = published(koalas("skill=31")), published(koalas("skill=40,fatigue=9"))
    assert look_ahead(wombats(), low) == look_ahead(wombats(), high)
    assert look_ahead(wombats(), low) != look_ahead(wombats(), published(koalas("skill=41")))


@pytest.mark.slow
def test_a_preview_plays_three_hundred_matches_on_dice_of_its_own():
    purposes = []

    class Watched(Dice):
        def stream(self, *purpose):
            purposes.append(purpose)
            return super().stream(*purpose)

    outlook = preview_match(AT_HOME, wombats(), "Koalas", published(koalas()), Watched(b"key"))
    assert outlook.matches == len(set(purposes)) == 300
    assert {purpose[0] for purpose in purposes} == {"preview"}


def test_a_preview_points_at_the_worst_match_up_and_the_likeliest_injury():
    home, away = wombats("", "STYLE long", "STYLE flood IF lead>=400"), koalas()
    star, veteran = away.lineup["FF"], home.lineup["LBP"]
    star.mark = star.kick = 80
    veteran.age = 10
    outlook = look_ahead(home, published(away))
    assert table(outlook, "Worst match-ups")[0][:4] == [home.lineup["FB"].name, "FB", 25, star.name]
    risks = table(outlook, "Injury risk")
    assert len(risks) == 22
    assert risks[0][0] == veteran.name
    assert table(outlook, "Match plan") == [
        ['"STYLE LONG"', "100%"],
        ['"STYLE FLOOD IF LEAD>=400"', "never"],
    ]


def test_before_any_lineup_is_published_the_rival_is_taken_to_be_an_equal():
    outlook = look_ahead(wombats("skill=70"), {}, matches=60)
    assert 0.35 < outlook.win_chance < 0.8
    assert "No lineup of the Koalas has been published" in outlook.notes[0]
    assert [table.title for table in outlook.tables] == ["Injury risk"]


def test_a_club_with_nobody_fit_is_given_no_chance():
    assert look_ahead(wombats("players=0"), {}, matches=3).win_chance == 0


def test_a_lab_match_has_the_documented_figures():
    first, second = simulate(2, "skill=60, Kick = 40,age=2,fatigue=4", "", DICE)
    assert first != second
    home = json.loads(json.dumps(first))["home"]
    assert set(home) == {
        *("score", "goals", "behinds", "kicks", "handballs", "marks", "tackles", "hitouts"),
        *("frees", "injuries", "quarters", "players"),
    }
    assert sum(home["quarters"]) == home["score"] == 6 * home["goals"] + home["behinds"]
    assert set(home["players"][0]) == {"position", "goals", "disposals", "fatigue_gain"}
    assert sum(p["disposals"] for p in home["players"]) == home["kicks"] + home["handballs"]


def test_one_skill_overrides_the_general_one_in_either_order():
    for spec in ("skill=30,defence=40", "defense=40 skill=30"):
        assert wombats(spec).lineup["C"].skills == (30, 30, 40, 30)


@pytest.mark.parametrize(
    ("spec", "advice"),
    [
        ("speed=4", "Use skill, mark, scramble"),
        ("skill", "Write it like skill=25"),
        ("skill=", "Write it like skill=25"),
        ("kick=lots", "whole number from 0 to 100"),
        ("kick=101", "whole number from 0 to 100"),
        ("age=-1", "whole number from 0 to 30"),
        ("age=1,age=2", "gives age twice"),
        ("style=zone", "balanced, long, short or flood"),
    ],
)
def test_a_bad_side_is_refused_before_any_match_is_played(spec, advice):
    with pytest.raises(Refusal, match=re.escape(advice)):
        simulate(1, "", spec, DICE)
