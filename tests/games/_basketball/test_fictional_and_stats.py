import pytest

from gm.games._basketball.fictional import fictional_squad
from gm.games._basketball.fives import best_five
from gm.games._basketball.periods import period_names
from gm.games._basketball.stats import LeagueStats
from gm.games._basketball.story import write_story
from gm.league.competition.fixtures import Fixture
from gm.league.dice import Dice
from gm.league.views import Box, MatchView, Moment, SideView, StatLine

SEASON_2014_15 = {
    "pts": 100.0, "fg": 37.5, "fga": 83.6, "fg3": 7.85, "fg3a": 22.4, "ft": 17.1, "fta": 22.8,
    "orb": 10.9, "drb": 32.4, "ast": 22.0, "stl": 7.74, "blk": 4.8, "tov": 14.35, "pf": 20.2,
}  # fmt: skip
SQUADS = [fictional_squad(Dice.from_seed(1).stream(n), 12 * n, 0) for n in range(40)]
NAMES = {"EMU": "Emus", "KOA": "Koalas"}


@pytest.mark.parametrize("stat", SEASON_2014_15)
def test_fictional_teams_average_what_real_ones_did(stat):
    total = sum(getattr(line, stat) for squad in SQUADS for line in squad)
    assert total / 82 / len(SQUADS) == pytest.approx(SEASON_2014_15[stat], rel=0.04)


def test_every_squad_has_a_star_two_fives_and_a_fair_chance():
    for squad in SQUADS:
        assert 95 < sum(line.pts for line in squad) / 82 < 105
        assert (
            max(line.a_game(line.pts) for line in squad) > 15 > 3 * squad[-1].a_game(squad[-1].pts)
        )
        for five in (squad[:5], squad[5:10]):
            assert len({line.positions[0] for line in five}) == 5


def test_the_best_five_moves_a_swingman_to_make_room():
    players = [(1, ("SG", "SF")), (2, ("SG",)), (3, ("SG",)), (4, ("C",))]
    assert best_five(players) == {"SG": 2, "SF": 1, "C": 4}


def game(ames, scores, final=""):
    """Sam Ames of the Emus has these figures. `scores` are those at the end of each period."""

    def side(club, first, score, star):
        lines = [
            StatLine(first, "Sam Ames" if first == 1 else "Al Pike", "PG", list(star)),
            StatLine(first + 1, f"Jo {club.title()}", "C", [8, 1, 1, 1]),
        ]
        return SideView(club, score, str(score), [], [Box("", ["PTS", "ORB", "DRB", "AST"], lines)])

    home, away = scores[-1]
    moments = [Moment(n, n / 4, "EMU", "score", "", *score) for n, score in enumerate(scores, 1)]
    sides = side("EMU", 1, home, ames), side("KOA", 11, away, (20, 0, 2, 3))
    fixture, winner = Fixture("EMU", "KOA", final=final), "EMU" if home > away else "KOA"
    return MatchView(fixture, *sides, winner, period_names(len(scores)), moments=moments)


COMEBACK = [(20, 25), (40, 55), (70, 72), (90, 90), (101, 99)]


def test_a_story_tells_of_the_comeback_the_overtime_and_the_triple_double():
    course, stars = write_story(game((30, 4, 7, 10), COMEBACK), NAMES, Dice.from_seed(1).stream())
    assert "the Koalas 101-99 after overtime." in course
    assert "came back from 15 down in the second quarter" in course
    assert "a triple-double of 30 points, 11 rebounds and 10 assists" in stars
    assert "Al Pike" in stars


def test_finals_count_for_careers_and_records_but_not_for_the_seasons_leaders():
    stats = LeagueStats()
    stats.enter([game((30, 4, 7, 10), COMEBACK), game((21, 0, 1, 2), COMEBACK)], 1, NAMES)
    stats.enter([game((50, 0, 0, 0), COMEBACK, "Grand final")], 1, NAMES)
    stats.mark_season(1)
    boards = stats.leaders() + stats.honours("EMU") + stats.records()
    best = {board.title: board.placings[0].value for board in boards}
    assert (best["Points a game"], best["Rebounds a game"], best["Career points"]) == (
        "25.5",
        "6.0",
        101,
    )
    assert best["Most points in a game"] == "50 (v KOA, season 1)"
    assert best["Most points a game in a season"] == "25.5 (season 1)"
    assert best["Player of the grand final"].startswith("50.0 pts")
    assert "Steals a game" not in best
    stats.close_season(active=())
    assert (stats.leaders(), stats.records()[0].placings[0].value) == ([], 101)
