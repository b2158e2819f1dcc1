from collections import Counter

import pytest

from gm.errors import Refusal
from gm.league.competition.ladder import Standing, ranked
from gm.league.competition.season import Options, Result, first_season
from gm.league.dice import Dice
from gm.league.rosters.fictional_names import player_name, with_generated

DICE = Dice(b"tests")


def competition(clubs, **options):
    clubs = with_generated([], clubs)
    return first_season(clubs, Options(**options), DICE, win_points=4, draw_points=2)


def play_season(league, upset=False):
    """The club listed earlier always wins, unless it is a final and `upset`."""
    weeks = []
    while True:
        fixtures = league.fixtures()
        weeks.append(fixtures)
        results = []
        for match in fixtures:
            home_wins = league.codes.index(match.home) < league.codes.index(match.away)
            home_wins ^= upset and bool(match.final)
            results.append(Result(match, 100 if home_wins else 80, 90))
        league.record(results)
        if league.week == league.last_week:
            return weeks
        league.advance()


@pytest.mark.parametrize("clubs", range(2, 25))
def test_every_club_meets_every_other_at_home_and_away(clubs):
    league = competition(clubs, finals="none")
    weeks = play_season(league)
    assert weeks[:3] == [[], [], []]
    met = Counter((match.home, match.away) for week in weeks for match in week)
    assert len(met) == clubs * (clubs - 1)
    assert set(met.values()) == {1}
    for week in weeks[3:]:
        assert len({club for m in week for club in (m.home, m.away)}) == clubs - clubs % 2
    for club in league.codes:
        grounds = "".join(
            "HA"[m.away == club] for w in weeks for m in w if club in (m.home, m.away)
        )
        assert "HHHH" not in grounds
        assert "AAAA" not in grounds


def test_a_set_number_of_rounds_goes_on_round_again():
    assert sum(map(len, play_season(competition(4, rounds=7, finals="none")))) == 14


def test_level_clubs_are_split_by_percentage():
    rows = [Standing("A", scored=900, conceded=800, points=8), Standing("B", 2, 2, 0, 0, 90, 70, 8)]
    assert [row.club for row in ranked([*rows, Standing("C", points=10)])] == ["C", "B", "A"]


def test_a_draw_is_worth_two_points_each():
    league = competition(2, preseason_weeks=0)
    league.record([Result(league.fixtures()[0], 80, 80)])
    assert [(row.points, row.form) for row in league.ladder()] == [(2, "D"), (2, "D")]


def places(league, weeks):
    place = {code: number for number, code in enumerate(league.codes, 1)}
    return [
        [(place[m.home], place[m.away]) for m in week] for week in weeks if week and week[0].final
    ]


def test_in_the_top_four_the_top_two_have_a_second_chance():
    league = competition(8)
    weeks = play_season(league)
    assert places(league, weeks) == [[(3, 4), (1, 2)], [(2, 3)], [(1, 2)]]
    assert [week[0].neutral for week in weeks[-3:]] == [False, False, True]


def test_in_the_top_five_the_minor_premiers_rest_and_fifth_can_win():
    league = competition(8, finals="top5")
    weeks = play_season(league, upset=True)
    assert places(league, weeks) == [[(4, 5), (2, 3)], [(2, 5), (1, 3)], [(1, 5)], [(3, 5)]]
    assert league.premiers[0].club == league.codes[4]


def test_finals_shrink_to_fit_a_small_league():
    assert competition(3, finals="top5").system == "top2"


def test_premiers_go_up_or_stay_up_and_the_last_of_the_rest_goes_down():
    league = competition(8, divisions=2)
    play_season(league, upset=True)
    league.next_season(Options(divisions=2), DICE)
    assert [club.division for club in league.clubs] == [1, 1, 2, 1, 2, 2, 2, 1]
    assert (league.season, league.week, league.weeks_played) == (2, 1, 12)


def test_too_few_clubs_for_the_divisions_are_refused():
    with pytest.raises(Refusal, match="4 to 32 clubs, not 3"):
        competition(3, divisions=2)


def test_names_never_repeat_and_surnames_not_within_a_squad():
    names = [player_name(number, 99) for number in range(20_000)]
    assert len(set(names)) == len(names)
    assert len({name.split()[1] for name in names[101:701]}) == 600


def test_dice_are_pinned_so_that_stored_leagues_replay_on_any_python():
    stream = Dice.from_seed(1).part("week", 3).stream("match", "WOM-KOA")
    assert [stream.die(20) for _ in range(6)] == [18, 20, 17, 5, 15, 20]
