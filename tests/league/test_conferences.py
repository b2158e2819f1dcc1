"""Whole leagues: 32 clubs, conferences, and the play-offs that they seed."""

from collections import Counter

import pytest

from gm.errors import Refusal
from gm.league import Dice, LeagueSetup, Options, chosen_clubs, first_season
from gm.league.competition.conferences import fill_conferences
from gm.league.competition.season import Club, Result
from gm.league.rosters.fictional_names import with_generated
from gm.league.views import standings_of
from gm.reports.archive.pages.charts import guernsey
from gm.reports.finals_odds import finals_chances
from gm.service.config.league_file import read_plan

DICE = Dice.from_seed(1)


def league_of(sizes, finals):
    """The clubs C00, C01 and so on, with the first of them in the first conference."""
    conferences = [name for name, size in sizes.items() for _ in range(size)]
    clubs = [Club(f"C{n:02}", f"Club {n}", 1, name) for n, name in enumerate(conferences)]
    options = Options(preseason_weeks=0, rounds=len(clubs) - 1, finals=finals)
    return first_season(clubs, options, DICE, win_points=1, draw_points=0)


def play(league, weeks):
    """The club with the lower number always wins."""
    for _ in range(weeks):
        league.record([Result(f, f.home < f.away, f.away < f.home) for f in league.fixtures()])
        standings = standings_of(league)
        league.advance()
    return standings


def test_32_clubs_have_their_own_names_codes_and_colours():
    clubs = with_generated([Club("KOA", "Wombats")], 32)
    assert len({club.code for club in clubs}) == len({club.name for club in clubs}) == 32
    assert len({guernsey(n)[0] for n in range(32)}) == 32


def test_each_conference_sends_its_champion_to_the_grand_final():
    league = league_of({"East": 16, "West": 16}, "knockout16")
    standings = play(league, league.last_week)
    ties = {final.name: (final.home, final.away) for final in league.finals}
    assert ties["East quarter-final 1"] == ("C00", "C07")
    assert ties["West quarter-final 2"] == ("C19", "C20")
    assert ties["West final"] == ("C16", "C17")
    assert ties["Grand final"] == ("C00", "C16")
    assert standings.ladders[0].rows[0].won == 31
    assert [(n.title, len(n.rows), n.finals_places) for n in standings.shown_ladders] == [
        ("East", 16, 8),
        ("West", 16, 8),
    ]


@pytest.mark.parametrize("places", [4, 6, 8, 12, 16])
@pytest.mark.parametrize("names", ["A", "AB", "ABC", "ABCD"])
def test_a_knockout_puts_out_all_but_one(places, names):
    league = league_of(dict.fromkeys(names, 24 // len(names)), f"knockout{places}")
    play(league, league.last_week)
    losers = {final.away for final in league.finals}
    assert len(losers) == len(league.finals) == places - 1
    assert league.premier() == "C00"
    sent = Counter(league.club(code).conference for code in {*losers, "C00"})
    assert min(sent[name] for name in names) == places // len(names)


def test_the_odds_are_of_a_place_in_the_conference_or_a_wild_card():
    league = league_of({"A": 4, "B": 4, "C": 4}, "knockout4")
    chances = finals_chances(play(league, 7))
    assert sum(chances.values()) == pytest.approx(4, abs=0.02)
    assert chances["C08"] > chances["C03"]
    standings = play(league, 4)
    through = [club for club, chance in finals_chances(standings).items() if chance]
    assert through == ["C00", "C01", "C04", "C08"]
    assert standings.finalists == "The conference winners and the next best 1"


def test_a_small_conference_shrinks_the_finals_and_takes_a_joining_club():
    league = league_of({"East": 13, "West": 3}, "knockout16")
    assert league.system == "knockout4"
    play(league, league.last_week)
    league.next_season(Options(finals="knockout16"), DICE, [Club("NEW", "Newts")])
    assert (league.conference("NEW"), league.system) == ("West", "knockout8")


def test_clubs_without_a_conference_even_up_the_numbers():
    clubs = [Club("AAA", "As", 1, "East"), *with_generated([], 3)]
    fill_conferences(clubs, ["East", "West"])
    assert [club.conference for club in clubs] == ["East", "West", "East", "West"]


def test_real_teams_take_names_and_conferences_from_their_files():
    setup = LeagueSetup(Options(), [Club("BOS", "Beans")], listed=1, count=4)
    teams = ["BOS", "LAL", "NYK", "POR", "UTA"]
    names = {"BOS": "Boston", "POR": "Portland Trail Blazers"}
    sides = {"BOS": "East", "NYK": "East", "LAL": "West", "POR": "West"}
    clubs = chosen_clubs(setup, teams, names, sides)
    assert [club.name for club in clubs] == ["Beans", "LAL", "NYK", "Portland Trail Blazers"]
    assert {club.code: club.conference for club in clubs} == sides
    assert [note.text for note in setup.notes] == [
        "The league has no place for UTA. A larger size would add more."
    ]


def plan_from(tmp_path, text):
    (tmp_path / "league.toml").write_text(f'game = "sparf"\nsize = 4\n{text}')
    return read_plan(str(tmp_path / "league.toml"))


def test_a_league_file_names_conferences_and_their_clubs(tmp_path):
    plan = plan_from(tmp_path, '[conferences]\nNorth = ["emus", "KOA"]\nSouth = []')
    assert [club.conference for club in plan.setup.clubs] == ["South", "North", "South", "North"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('conferences = ["East"]', "Name 2 to 8"),
        ('conferences = ["East", "West", "North"]', "needs two clubs"),
        ('conferences = ["East", "West"]\n[options]\ndivisions = 2', "both conferences"),
        ('[conferences]\nEast = ["XXX"]\nWest = []', "not in the league"),
        ('[conferences]\nEast = ["WOM"]\nWest = ["WOM"]', "in both East and West"),
    ],
)
def test_conferences_that_cannot_work_are_refused(tmp_path, text, cause):
    with pytest.raises(Refusal, match=cause):
        plan_from(tmp_path, text)
