import re
from statistics import fmean

import msgspec
import pytest

from gm.errors import OrderError
from gm.games.sparf.orders.plan import PlanLine, parse_plan_line
from gm.league.orders.arguments import PlayerIndex
from tests.games.sparf.engine.sides import koalas, line_of, mean_of, play, series, wombats

ROLL = PlayerIndex({101: "Ned Harding", 102: "Al Bell", 103: "José Peña"}, "the Wombats have no")


def parsed(text):
    keyword, _, rest = text.partition(" ")
    return parse_plan_line(keyword, rest, ROLL)


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("SWAP harding, Bell", "SWAP 101, 102"),
        ("SWAP 101 102 if lead > 6", "SWAP 101, 102 IF LEAD>6"),
        ("SWAP Harding and Pena", "SWAP 101, 103"),
        ("SWAP Harding with #102", "SWAP 101, 102"),
        ("SUB Bell for Ned Harding", "SUB 102 FOR 101"),
        (
            "SUB Bell on for Peña, if quarter>=4 and trail>=18",
            "SUB 102 FOR 103 IF QUARTER>=4 TRAIL>=18",
        ),
        ("STYLE Flood IF lead>=12 lead<=30", "STYLE FLOOD IF LEAD>=12 LEAD<=30"),
    ],
)
def test_a_plan_line_is_understood_and_survives_the_form_and_the_snapshot(typed, standard):
    line = parsed(typed)
    assert line.text == standard
    assert parsed(line.text) == parsed(line.form(ROLL)) == line
    assert line.form(ROLL).isascii()
    assert msgspec.json.decode(msgspec.json.encode(line), type=PlanLine) == line


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("SWAP Harding", "SWAP Ames, Bell"),
        ("SWAP 101, 102, 103", "two players"),
        ("SWAP Bell, 102", "named twice"),
        ("SUB Bell, Harding", "who comes on, then FOR"),
        ("SUB Bell FOR Hardng", "Did you mean Harding (101)?"),
        ("STYLE zone", "balanced, long, short or flood"),
        ("STYLE IF lead>0", "style is missing"),
        ("STYLE long IF raining", "quarter, lead, trail"),
        ("STYLE long IF quarter=9", "runs from 1 to 5"),
        ("STYLE long IF lead>=6 trail>=6", "can never hold"),
    ],
)
def test_a_bad_plan_line_says_what_to_write(typed, advice):
    with pytest.raises(OrderError, match=re.escape(advice)):
        parsed(typed)


def test_a_full_back_swapped_to_full_forward_kicks_the_goals():
    results = series(wombats("", "SWAP 102, 114"), koalas(), 10)
    assert mean_of(results, 114, "goals") > 2
    assert mean_of(results, 102, "goals") == 0
    assert results[0].home.plan[0].text == "fired at the start of the first quarter"


def test_fresh_legs_come_on_for_the_last_quarter():
    results = series(wombats("", "SUB 122 FOR 117 IF quarter>=4"), koalas(), 10)
    results = [result for result in results if not result.home.stretchered]
    for result in results:
        assert result.home.plan[0].fired == [(4, 0)]
        assert not line_of(result.home, 122).started
        assert all(event.period == 4 for event in result.events if event.player == 122)
        assert all(event.period < 4 for event in result.events if event.player == 117)
    assert 0 < mean_of(results, 122, "disposals") < mean_of(results, 117, "disposals") / 2


def test_a_line_fires_at_the_score_that_first_makes_it_true():
    result = play(wombats("skill=5", "STYLE long IF trail>=30"), koalas())
    score = next(event for event in result.events if event.lead_of(0) <= -30)
    assert result.home.plan[0].fired[0] == (score.period, score.minute)
    assert f"fired {score.minute} minute" in result.home.plan[0].text


def test_a_plan_that_never_fires_changes_nothing_and_the_report_says_why():
    plan = ("STYLE flood IF lead>=500", "SUB 101 FOR 102", "SWAP 103, 122")
    home = wombats("", *plan)
    result = play(home, koalas())
    assert result.events == play(wombats(), koalas()).events
    assert [item.text for item in result.home.plan] == [
        "did not fire: its condition never held",
        f"did not fire: {home.lineup['LFP'].name} was not on the bench",
        f"did not fire: {home.reserves[3].name} was not on the ground",
    ]


def test_a_style_with_an_if_overrides_the_plain_one_only_while_it_holds():
    plan = ("STYLE long", "STYLE flood IF quarter=2", "STYLE short IF quarter=2")
    plain, first, second = play(wombats("", *plan), koalas()).home.plan
    assert plain.fired == [(1, 0), (3, 0)]
    assert first.fired == [(2, 0)]
    assert second.text == "did not fire: another STYLE line came before it"


def test_the_styles_play_as_they_are_named():
    def played(style):
        results = series(wombats(f"style={style}"), koalas(), 25)
        handballs = fmean(sum(p.handballs for p in result.home.players) for result in results)
        return handballs, fmean(result.away.score for result in results)

    long, balanced, short, flood = map(played, ("long", "balanced", "short", "flood"))
    assert long[0] < balanced[0] < short[0]
    assert flood[1] < 0.85 * balanced[1]
