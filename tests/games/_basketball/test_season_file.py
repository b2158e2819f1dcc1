import pytest

from gm.errors import Refusal
from gm.games._basketball.options import BasketballOptions
from gm.games._basketball.real.season_file import read_season
from gm.games._basketball.squads import opening_squads
from gm.games._basketball.stat_lines import positions_of
from gm.league.competition.season import Club
from gm.league.dice import Dice
from gm.league.game import LeagueSetup
from gm.league.rosters.csv_files import Upload
from gm.league.rosters.fictional_names import with_generated
from tests.games._basketball.files import HEADER, TOTALS, row, sheet, team

AVERAGES = "80,25.0,3.75,8.125,.462,.625,1.875,1.25,1.625,1.0,3.5,2.25,.75,.5,1.375,2.0,9.375"
STINT = "40,1000,150,325,.462,25,75,50,65,40,140,90,30,20,55,80,375"


def read(*rows, **more):
    return read_season(sheet(*rows, **more), 101, LeagueSetup(BasketballOptions(), [])).players


def test_a_row_becomes_a_stat_line():
    (entry,) = read(
        row("Sam Ames*\\amessa01", position="PG-SG"), header=HEADER.replace("Team", "Tm")
    )
    line = entry.line
    assert (entry.team, line.id, line.name, line.positions) == (
        "AAA",
        101,
        "Sam Ames",
        ("PG", "SG"),
    )
    assert (line.minutes, line.fg3a, line.rebounds, line.per(36, line.pts)) == (
        2000,
        150,
        360,
        13.5,
    )


@pytest.mark.parametrize(
    "figures", [AVERAGES, TOTALS.replace("2000", '"2,000"'), TOTALS.replace("2000", "1999.83")]
)
def test_averages_and_other_spellings_give_the_same_totals(figures):
    assert read(row("Sam Ames", figures=figures)) == read(row("Sam Ames"))


@pytest.mark.parametrize("total", ["TOT", "2TM"])
def test_a_traded_player_has_his_whole_season_and_his_last_team(total):
    rows = [
        row("Sam Ames", total),
        *(row("Sam Ames", club, figures=STINT) for club in ("ZZZ", "BBB")),
    ]
    assert [(entry.team, entry.line.games) for entry in read(*rows)] == [("BBB", 80)]


def test_two_players_of_one_name_stay_two():
    assert [entry.team for entry in read(row("Sam Ames"), row("Sam Ames", "BBB"))] == ["AAA", "BBB"]


def test_repeated_headers_league_averages_and_notes_are_no_players():
    rows = (
        row("Sam Ames"),
        HEADER,
        ",League Average,,,,,,,.449",
        "From a web site",
        row("Al Bell"),
    )
    assert [entry.line.name for entry in read(*rows)] == ["Sam Ames", "Al Bell"]


def test_a_player_with_no_attempts_or_minutes_is_kept():
    line = read(row("Sam Ames"), row("Al Bell", figures="1,0,0,0,,,,0,0,0,0,0,0,0,0,0,0"))[1].line
    assert (line.fga, line.fg3a, line.per(36, line.pts)) == (0, 0, 0)


@pytest.mark.parametrize(
    ("text", "positions"),
    [
        ("G", "PG SG"),
        ("F", "SF PF"),
        ("G-F", "SG SF PG PF"),
        ("c/pf", "C PF"),
        ("Center-Forward", "C PF SF"),
        ("Coach", ""),
    ],
)
def test_positions_as_sites_write_them(text, positions):
    assert positions_of(text) == tuple(positions.split())


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (row("Al Bell", position="QB"), 'Pos is "QB"'),
        (row("Al Bell", figures=TOTALS.replace("300", "700")), "FG is more than FGA"),
        (row("Al Bell", figures=AVERAGES), "holds totals"),
        (row("Al Bell", figures="80,2000,300"), "ends before the FGA column"),
        (row("Al Bell", figures=TOTALS.replace("750", "lots")), "not a number"),
        (row("Al Bell", club=""), "Team is empty"),
        (row("Sam Ames", figures=STINT), "listed twice"),
    ],
)
def test_a_file_with_many_bad_rows_is_refused_by_the_first(bad, complaint):
    with pytest.raises(Refusal, match=f"season.csv, row 3: .*{complaint}"):
        read(row("Sam Ames"), bad)


def new_league(teams, listed=(), count=None, rosters=None):
    upload = sheet(*(line for club in teams for line in team(club)))
    clubs = with_generated(list(listed), count or 8)
    founding = LeagueSetup(BasketballOptions(), clubs, len(listed), count, rosters or {}, [upload])
    return opening_squads(founding, Dice.from_seed(1))


THIRTY = [f"T{letter}{other}" for letter in "ABC" for other in "ABCDEFGHIJ"]


def test_the_teams_of_a_file_become_the_clubs():
    squads = new_league(["Boston", "Bostock", "NY"], [Club("NY", "Knights")])
    assert [(club.code, club.name) for club in squads.clubs] == [
        *(("NY", "Knights"), ("BOS", "Bostock"), ("BOT", "Boston"))
    ]
    assert all(line.name.startswith("Al Boston") for line in squads.lines["BOT"])


def test_more_than_32_teams_need_choosing():
    with pytest.raises(Refusal, match=r"33 teams.*\[\[clubs\]\].*--clubs"):
        new_league([*THIRTY, "TDA", "TDB", "TDC"])
    chosen = new_league(THIRTY, [Club("TCJ", "Jays"), Club("TBA", "Bats")])
    assert (list(chosen.lines), len(chosen.spare)) == (["TCJ", "TBA"], 28 * 8)
    assert list(new_league(THIRTY, [Club("TCJ", "Jays")], count=3).lines) == ["TCJ", "TAA", "TAB"]


def test_fictional_clubs_make_up_the_number_and_no_two_players_share_one():
    squads = new_league(["AAA", "BBB"], count=3)
    numbers = [line.id for lines in squads.lines.values() for line in lines]
    assert (list(squads.lines), len(set(numbers))) == (["AAA", "BBB", "WOM"], 28)


def test_a_listed_club_must_be_in_the_file_or_bring_its_own_roster():
    with pytest.raises(Refusal, match=r"no such team.*AAA, BBB"):
        new_league(["AAA", "BBB"], [Club("WOM", "Wombats")])
    own = Upload("own.csv", sheet(*team("X")).content.replace(b"Team", b"Home"))
    squads = new_league(["AAA", "BBB"], [Club("WOM", "Wombats")], rosters={"WOM": own})
    assert squads.lines["WOM"][0].name == "Al Xa"
