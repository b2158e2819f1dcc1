"""Every cell of the published tables, typed here a second time, and the worked cases."""

import pytest

from gm.games.sparf.players.ageing import after_off_season, must_retire
from gm.games.sparf.players.injuries import quit_chance
from gm.games.sparf.players.player import bracket
from gm.games.sparf.players.training import allot, points
from tests.games.sparf.league import footballer

TABLE_3 = """
     1  1    1   2   3   5   7  10  15
     2  2    0   1   2   3   5   7  10
     3  3   -1   0   1   2   3   5   7
     4  4   -2  -1   0   1   2   3   5
     5  6   -3  -2  -1   0   1   2   3
     7  9   -5  -3  -2  -1   0   1   2
    10 14   -7  -5  -3  -2  -1   0   1
    15 19  -10  -7  -5  -3  -2  -1   0
    20 45  -15 -10  -7  -5  -3  -2  -1
"""
TABLE_5 = """
    100  49 59 64 63 58 50 43 32 26
     90  48 58 62 61 56 48 41 31 25
     80  47 56 59 58 52 46 37 29 24
     70  46 53 55 54 47 42 35 27 21
     60  44 48 49 47 40 34 29 25 19
     50  41 42 42 40 35 31 26 22 17
     40  36 36 35 33 31 28 24 17 13
     30  29 28 27 24 21 19 17 14 11
     25  25 24 23 21 18 16 14 11  8
     20  20 20 19 18 16 13  9  6  4
     15  15 15 15 14 12 10  7  4  3
     10  10 10 10 10  9  7  5  3  2
      5   5  5  5  5  5  4  3  2  1
"""
TABLE_6 = """
    0  2  25 5 10
    3  3  25 5 14
    4  4  25 5 12
    5  5  25 5 10
    6  6  25 5  7
    7  7  20 3  5
    8  8  15 2  3
    9 12  10 1  2
"""


def rows(table):
    return [[int(cell) for cell in line.split()] for line in table.strip().splitlines()]


@pytest.mark.parametrize("row", rows(TABLE_3))
def test_coaching_gives_the_points_of_table_3(row):
    smallest, largest, *figures = row
    for size in range(smallest, largest + 1):
        assert [points(size, effort) for effort in (-4, -2, 0, 1, 2, 3, 4)] == figures


@pytest.mark.parametrize("row", rows(TABLE_5))
def test_the_off_season_leaves_the_skill_of_table_5(row):
    skill, *left = row
    assert [after_off_season(skill, age) for age in range(11)] == [*left, left[-1], left[-1]]


@pytest.mark.parametrize("row", rows(TABLE_6))
def test_a_player_retires_exactly_when_he_falls_short_of_table_6(row):
    youngest, oldest, total, single, best = row
    squads = [
        (low, middle, middle + odd, high)
        for high in range(1, 16)
        for low in range(min(high, 7) + 1)
        for middle in range(low, high + 1)
        for odd in range(1 + (middle < high))
    ]
    for age in range(youngest, oldest + 1):
        for skills in squads:
            short = sum(skills) < total or skills[0] < single or skills[3] < best
            assert must_retire(footballer(skills, age=age)) == short, (age, skills)


@pytest.mark.parametrize(
    ("skill", "age", "left"),
    [
        (73, 2, 56),
        (27, 0, 27),
        (45, 1, 39),
        (95, 4, 57),
        (100, 11, 26),
        (45, 0, 39),
        (3, 5, 2),
        (0, 0, 0),
    ],
)
def test_between_rows_the_loss_is_in_proportion_with_halves_rounded_up(skill, age, left):
    assert after_off_season(skill, age) == left


def test_a_journeyman_retires_at_three_but_not_at_four():
    assert must_retire(footballer((13, 12, 12, 12), age=3))
    assert not must_retire(footballer((13, 12, 12, 12), age=4))
    assert must_retire(footballer((30, 30, 30, 4), age=2))


def test_each_figure_of_table_1_is_the_top_of_its_bracket():
    tops = [5, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100]
    names = "pathetic,lousy,poor,mediocre,average,good,very good,terrific,outstanding,exceptional"
    names = [*names.split(","), "great", "superb", "supreme"]
    assert [bracket(top) for top in tops] == names
    assert [bracket(top + 1) for top in tops[:-1]] == names[1:]
    assert bracket(-2) == "pathetic"


@pytest.mark.parametrize(("lowest", "chance"), [(1, 0), (0, 0.10), (-3, 0.25), (-40, 1)])
def test_the_chance_of_quitting_follows_the_lowest_skill(lowest, chance):
    assert quit_chance(footballer((30, lowest, 30, 1))) == chance


@pytest.mark.parametrize(
    ("figure", "split", "change"),
    [
        (7, (3, 3, 1, 0), (3, 3, 1, 0)),
        (10, (3, 3, 1, 0), (4, 4, 2, 0)),
        (15, (7, 0, 0, 0), (7, 3, 3, 2)),
        (-15, (0, 0, 0, 0), (-4, -4, -4, -3)),
        (15, (0, 0, 1, 1), (1, 0, 7, 7)),
        (-3, (0, 0, 0, 2), (0, 0, 0, -3)),
        (0, (1, 2, 3, 4), (0, 0, 0, 0)),
    ],
)
def test_points_are_shared_in_proportion_and_spill_past_seven(figure, split, change):
    assert allot(figure, split) == change
