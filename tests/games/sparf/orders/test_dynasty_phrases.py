"""Plain ways to send a draft list, to build, and to trade a pick."""

import pytest

from benchmarks.typed_lines import Checker
from gm.service.admin import show
from gm.service.admin.create_league import create_league
from gm.service.config.league_file import read_plan
from gm.service.home import create_home
from gm.service.jobs import run_once


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    """Two leagues from the preset: one that is new, and one whose draft class is listed."""
    home = create_home(tmp_path_factory.mktemp("dynasty"), 'address = "league@example.org"')
    for slug in ("early", "late"):
        plan = read_plan("sparf-dynasty", 4)
        plan.managers = {"WOM": ["wom@example.org"], "KOA": ["koa@example.org"]}
        create_league(home, slug, plan, seed=1)
    list(run_once.play_weeks(home, "late", 6))
    yield Checker(home)
    home.close()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("draft {0} then {1}", "DRAFT {0}, {1}"),
        ("my draft list is {0} and {1}, please", "DRAFT {0}, {1}"),
        ("I'd like {0} in the draft", "DRAFT {0}"),
        ("draft {1} first, then {0}", "DRAFT {1}, {0}"),
        ("let's upgrade our stadium", "BUILD ground"),
        ("build the academy and medical care", "BUILD academy\nBUILD medical"),
        ("Build up to the finals is exciting", ""),
        ("Draft looks weak this year", ""),
        ("don't build the academy", ""),
    ],
)
def test_a_draft_list_or_a_building_in_plain_words(checker, typed, meant):
    names = [one["name"] for one in show.league(checker.home, "late")["draft_class"]]
    taken, _ = checker.read("late", typed.format(*names))
    assert taken == (checker.read("late", meant.format(*names))[0] if meant else set())
    assert len(taken) == len(meant.splitlines())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("trade my pick to the Koalas for 20k", "TRADE KOA GIVE WOM PICK GET $20000"),
        ("offer 101 to KOA for their first round pick", "TRADE KOA GIVE 101 GET KOA PICK"),
        ("TRADE KOA GIVE $30,000 and my pick GET 130", "TRADE KOA GIVE WOM PICK, $30000 GET 130"),
    ],
)
def test_a_traded_pick_in_plain_words(checker, typed, meant):
    assert set.union(*checker.read("early", typed)) == {meant}
