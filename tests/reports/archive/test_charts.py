from itertools import combinations

import pytest

from gm.league.competition import finals
from gm.league.competition.fixtures import Fixture
from gm.league.views import MatchView, Moment, SideView
from gm.reports.archive.pages import charts


def match(periods, *scores):
    moments = [
        Moment(period, at, "WOM", "goal", "", home, away) for period, at, home, away in scores
    ]
    sides = (SideView(club, 0, "0", []) for club in ("WOM", "KOA"))
    names = [f"Q{n + 1}" for n in range(periods)]
    return MatchView(Fixture("WOM", "KOA"), *sides, None, names, moments=moments)


def test_the_worm_rises_while_the_home_side_leads_and_counts_the_changes():
    worm = charts.worm(match(4, (1, 0.1, 6, 0), (2, 0.3, 6, 6), (3, 0.6, 6, 18), (4, 1, 19, 18)))
    heights = [float(step.split("H")[0]) for step in worm.path.split("V")[1:]]
    assert heights[0] < heights[3] < heights[1] == worm.level < heights[2]
    assert (worm.leads, worm.changes) == ((6, 12), 2)


def test_a_match_with_no_score_has_no_worm():
    assert charts.worm(match(4)) is None


def test_extra_time_is_drawn_after_the_four_quarters_even_if_it_starts_without_a_score():
    worm = charts.worm(match(6, (1, 0.2, 6, 0), (4, 0.9, 6, 6), (6, 1.25, 7, 6)))
    assert [end for _, end, _ in worm.periods] == [20, 40, 60, 80, 90, 100]


@pytest.mark.parametrize("system", [name for name in finals.SYSTEMS if name != "none"])
def test_no_two_finals_overlap_and_the_grand_final_is_in_the_middle(system):
    ties = charts.bracket(finals.bracket(system, 1), 1)
    assert ties[-1].x == 50
    for one, other in combinations(ties, 2):
        apart = abs(one.x - other.x) > (one.width + other.width) / 2
        assert apart or one.final.week != other.final.week


def test_the_second_semi_final_feeds_both_the_preliminary_and_the_grand_final():
    *_, preliminary, grand = charts.bracket(finals.bracket("top4", 1), 1)
    for tie, as_winner in ((preliminary, False), (grand, True)):
        assert ("Second semi-final", as_winner) in [(t.final.name, won) for t, won in tie.feeders]


def test_bars_take_their_clubs_colours_and_a_long_run_numbers_only_its_best():
    bars = charts.bars(range(100, 140), ["WOM"] * 39 + ["KOA"], [3] * 7 + [9] + [3] * 32)
    assert bars.paths["KOA"] == "M39.1 0V-3h.8V0"
    assert bars.top == 9
    assert bars.lettering.striptags() == "9" + "".join(map(str, range(103, 140, 4)))


def test_the_largest_league_has_a_colour_for_each_club():
    assert len({charts.guernsey(index)[0] for index in range(24)}) == 24
