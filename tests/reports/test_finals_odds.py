from itertools import product

import pytest

from gm.league.dice import Dice
from gm.reports.finals_odds import finals_chances
from tests.reports.samples import CLUBS, season


def standings_after(week, **settings):
    return list(season(**settings))[week - 1].standings


def test_the_chances_add_up_to_the_places_and_favour_the_leaders():
    chances = finals_chances(standings_after(5, finals="top2"))
    assert sum(chances.values()) == pytest.approx(2, abs=0.01)
    assert sorted(chances, key=chances.get, reverse=True) == list(CLUBS)


def test_the_same_ladder_gives_the_same_chances():
    assert finals_chances(standings_after(3)) == finals_chances(standings_after(3))


def test_a_league_without_finals_has_no_chances():
    assert finals_chances(standings_after(3, finals="none")) == {}


def test_the_last_round_settles_it():
    assert list(finals_chances(standings_after(10)).values()) == [1, 1, 1, 1, 0]


def test_a_runaway_leader_is_safe_before_the_last_round():
    chances = finals_chances(standings_after(9, finals="top2"))
    assert (chances["WOM"], chances["GAL"]) == (1, 0)


def test_a_lead_that_is_safe_with_one_game_a_week_is_not_with_series_of_five():
    standings = standings_after(9, finals="top2")
    assert 0 < finals_chances(standings, games=5)["WOM"] < 1


def test_each_division_has_its_own_race():
    clubs = {f"C{n}": f"Club {n}" for n in range(8)}
    standings = standings_after(2, clubs=clubs, divisions=2, finals="top2")
    chances = finals_chances(standings)
    for ladder in standings.ladders:
        assert sum(chances[row.club] for row in ladder.rows) == pytest.approx(2, abs=0.01)


@pytest.mark.parametrize(("seed", "week"), list(product(range(6), (8, 9))))
def test_no_run_of_results_upsets_a_certainty(seed, week):
    luck = Dice.from_seed(seed).stream("scores")
    standings = standings_after(week, finals="top2", scores=lambda _: (luck.die(), luck.die()))
    certain = {club: p for club, p in finals_chances(standings).items() if p in (0, 1)}
    for shares in product((0, 2, 4), repeat=len(standings.remaining) if certain else 0):
        points = {row.club: row.points for row in standings.ladders[0].rows}
        for (home, away), share in zip(standings.remaining, shares, strict=False):
            points[home] += share
            points[away] += 4 - share
        for club, chance in certain.items():
            above = sum(theirs > points[club] for theirs in points.values())
            level_or_above = sum(theirs >= points[club] for theirs in points.values()) - 1
            assert level_or_above < 2 if chance else above >= 2
