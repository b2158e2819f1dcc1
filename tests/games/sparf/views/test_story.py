"""The story is read back as a fan would check it: against the scoreboard and the box score."""

import re
from functools import cache
from itertools import groupby

import msgspec
import pytest

from gm.games.sparf.story.match_story import write_story
from gm.games.sparf.story.telling import Telling
from gm.games.sparf.views import boxscore
from gm.league.competition.fixtures import Fixture
from gm.league.views import MatchView
from tests.games.sparf.engine.sides import DICE, koalas, play, series, wombats

FIXTURE = Fixture("WOM", "KOA")
WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
N = rf"(\d+|{'|'.join(WORDS)})"
CLUB = r"[Tt]he (Wombats|Koalas)"
COLUMNS = {"goal": "G", "disposal": "D", "mark": "M", "hit-out": "HO", "tackle": "T"}


def match_view(fixture, result, luck, week=0):
    view = boxscore.match_view(fixture, result, luck)
    view.story = write_story(Telling(fixture, result, week), luck)
    return view


def value(word):
    return WORDS.index(word) if word in WORDS else int(word)


@cache
def views():
    results = series(wombats("age=2"), koalas("skill=27"), 250)
    return [match_view(FIXTURE, r, DICE.stream("story", n), n) for n, r in enumerate(results)]


def claims(pattern):
    """Every place where a story says this. There must be some, or nothing is being checked."""
    found = [(view, hit) for view in views() for hit in re.finditer(pattern, " ".join(view.story))]
    assert found
    return found


def sides(view, name):
    return (view.home, view.away) if name == "Wombats" else (view.away, view.home)


def winner(view):
    return "Wombats" if view.winner == "WOM" else "Koalas"


def leads(view, name):
    sign = 1 if name == "Wombats" else -1
    return [sign * (m.home_score - m.away_score) for m in view.moments if m.kind != "stretcher"]


def lead_at(view, name, pause):
    index = ("quarter", "half", "three-quarter").index(pause)
    (goals, behinds), (against, minor) = (
        map(int, side.periods[index].split(".")) for side in sides(view, name)
    )
    return 6 * (goals - against) + behinds - minor


def box(view):
    return {
        line.name: {"club": club, **dict(zip(side.boxes[0].columns, line.values, strict=True))}
        for club, side in (("Wombats", view.home), ("Koalas", view.away))
        for line in side.boxes[0].lines
    }


def test_the_view_has_football_scores_a_box_and_a_moment_for_every_score():
    for view in views():
        for side in (view.home, view.away):
            goals, behinds = map(int, side.periods[-1].split("."))
            assert side.score_text == f"{goals}.{behinds} ({6 * goals + behinds})"
            kinds = [moment.kind for moment in view.moments if moment.club == side.club]
            assert (kinds.count("goal"), kinds.count("behind")) == (goals, behinds)
            assert sum(line.values[0] for line in side.boxes[0].lines) == goals
        assert all(moment.text and 0 <= moment.at <= 1 for moment in view.moments)
    assert msgspec.json.decode(msgspec.json.encode(views()[0]), type=MatchView) == views()[0]


def test_the_first_paragraph_gives_the_result():
    for view in views():
        assert 2 <= len(view.story) <= 3
        if view.winner:
            won, lost = sides(view, winner(view))
            opening = view.story[0].partition(f"{won.score_text} to {lost.score_text}.")
            assert opening[1]
            assert value(re.findall(rf"{N} point", opening[0])[-1]) == won.score - lost.score
        else:
            assert re.search("draw|drew", view.story[0])
    verbs = "beat|thrashed|edged out|saw off|accounted for|proved too good|came from|scraped"
    for view, hit in claims(rf"{CLUB} (?:{verbs})"):
        assert hit[1] == winner(view)


def test_leads_and_comebacks_are_those_on_the_scoreboard():
    for view, hit in claims(rf"{CLUB} (?:had )?(led|trailed) by {N} points? at ([a-z-]+) time"):
        assert lead_at(view, hit[1], hit[4]) == value(hit[3]) * (1 if hit[2] == "led" else -1)
    for view, hit in claims(rf"{CLUB} led at every change"):
        assert min(lead_at(view, hit[1], p) for p in ("quarter", "half", "three-quarter")) > 0
    for view, hit in claims(r"(?:came from|as much as|deficit of) (\d+) points"):
        assert min(leads(view, winner(view))) == -int(hit[1])
    for view, hit in claims(rf"By half time {CLUB} were {N} points? to the good"):
        assert lead_at(view, hit[1], "half") == value(hit[2])
    for view, hit in claims(rf"{CLUB} took a lead of {N} points? into the last"):
        assert lead_at(view, hit[1], "three-quarter") == value(hit[2])
    for view, hit in claims(rf"{CLUB} went into ([a-z-]+) time with {N} points? to make up"):
        assert lead_at(view, hit[1], hit[2]) == -value(hit[3])
    for view, hit in claims(rf"{CLUB},? (?:who )?had {N} more scoring shots"):
        more, fewer = (sum(map(int, s.periods[-1].split("."))) for s in sides(view, hit[1]))
        assert more - fewer == value(hit[2])


def test_the_turning_point_happened():
    for view, hit in claims(
        rf"{N} (?:goals in a row|unanswered goals|straight goals|goals without)"
    ):
        goals = [moment.club for moment in view.moments if moment.kind == "goal"]
        runs = [len(list(run)) for club, run in groupby(goals) if view.winner in (club, None)]
        assert max(runs) == value(hit[1])
    for view, hit in claims(r"A (goal|behind) to (.+?) (?:early|midway|late)"):
        last_level = max(n for n, lead in enumerate(leads(view, winner(view))) if lead <= 0)
        moment = [m for m in view.moments if m.kind != "stretcher"][last_level + 1]
        assert moment.kind == hit[1]
        assert hit[2] in moment.text


def test_the_late_goal_is_the_last_one_and_wins_only_a_match_that_it_won():
    pattern = r"(?:last quarter,|siren near,|term, when) ([^,.]+?) (?:snapped|goaled|marked)([^.]*)"
    for view, hit in claims(pattern):
        goal = [moment for moment in view.moments if moment.kind == "goal"][-1]
        assert hit[1] in goal.text
        assert goal.at > 0.9
        if "won the match" in hit[2]:
            assert goal.club == view.winner
            assert abs(goal.home_score - goal.away_score) <= 6
        if "not enough" in hit[2]:
            assert view.winner not in (goal.club, None)


def test_every_figure_given_to_a_player_is_in_the_box_score():
    checked = 0
    for view in views():
        lines = box(view)
        for clause in re.split(r"\. |, while ", " ".join(view.story)):
            if re.search(r"early in|midway|late in|goaled|snapped|extra time", clause):
                continue  # It tells of a moment or a run, and not of a player's day.
            named = [name for name in lines if name in clause]
            for club in re.findall(CLUB, clause):
                assert {lines[name]["club"] for name in named} <= {club}
            for count, thing in re.findall(rf"{N} ({'|'.join(COLUMNS)})", clause):
                assert [lines[name][COLUMNS[thing]] for name in named] == [value(count)]
                checked += 1
            if re.search("best on ground|three votes|Nobody was better|umpires' pick", clause):
                assert lines[named[0]]["V"] == 3
    assert checked > 600


def test_the_story_tells_of_a_stretcher_only_when_there_was_one():
    for view in views():
        hurt = [moment for moment in view.moments if moment.kind == "stretcher"]
        told = re.search(r" lost (?!\.)[A-Za-z]|carried off|An injury|, hurt ", view.story[-1])
        assert bool(told) == bool(hurt)
        if len(hurt) == 1:
            name = next(name for name in box(view) if name in hurt[0].text.partition(". ")[0])
            assert name in view.story[-1].rpartition(". ")[2]


def test_one_match_can_be_told_in_many_ways():
    result = play(wombats(), koalas())
    tellings = [match_view(FIXTURE, result, DICE.stream("story", n), n) for n in range(30)]
    assert len({tuple(view.story) for view in tellings}) > 8
    assert len({tuple(m.text for m in view.moments) for view in tellings}) == 30


@pytest.mark.parametrize("name", ["Port Albert", "The Bombers", "{winner} {0}"])
def test_a_club_name_is_printed_as_it_is(name):
    home = wombats()
    home.name = name
    story = " ".join(match_view(FIXTURE, play(home, koalas()), DICE.stream("story")).story)
    assert name.removeprefix("The ") in story
    assert f"the {name}".casefold() not in story.casefold()


def test_a_grand_final_names_its_best_player_in_the_first_paragraph():
    result = play(wombats("skill=60"), koalas(), extra_time=True)
    view = match_view(Fixture("WOM", "KOA", final="Grand final"), result, DICE.stream("story"))
    assert "in the grand final" in view.story[0]
    assert next(name for name, line in box(view).items() if line["V"] == 3) in view.story[0]


def test_every_haul_of_ten_goals_leads_the_story():
    result = play(wombats(), koalas())
    stars = [*result.home.players[:3], *result.away.players[:2]]
    for line, goals in zip(stars, (10, 11, 10, 12, 10), strict=True):
        line.goals = goals
    first = match_view(FIXTURE, result, DICE.stream("story")).story[0]
    assert all(line.name in first for line in stars)
    assert "12 goals" in first.partition(". ")[0]
