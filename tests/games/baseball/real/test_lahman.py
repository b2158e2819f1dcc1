"""Leagues founded from files with the Lahman database's columns. The players here are made up."""

import pytest

from gm.errors import Refusal
from gm.games.baseball.options import BaseballOptions
from gm.games.baseball.players.cards import Catching
from gm.games.baseball.players.squads import opening_squads
from gm.league.competition.season import Club
from gm.league.dice import Dice
from gm.league.game import LeagueSetup
from gm.league.rosters.csv_files import Upload

BATTING = "playerID,yearID,stint,teamID,lgID,G,AB,R,H,2B,3B,HR,RBI,SB,CS,BB,SO,HBP"
PITCHING = "playerID,yearID,stint,teamID,lgID,W,L,G,GS,IPouts,H,ER,HR,BB,SO,ERA,BFP"
TEAMS = ("AAA", "BBB")


def batter(key, team="AAA", at_bats=500, year=2019, stint=1, steals="9,3"):
    return f"{key},{year},{stint},{team},AL,150,{at_bats},70,130,25,3,12,60,{steals},55,60,5"


def pitcher(key, team="AAA", starts=0):
    games, faced = (starts, 25 * starts) if starts else (50, 240)
    return f"{key},2019,1,{team},AL,5,5,{games},{starts},170,50,20,6,20,55,3.50,{faced}"


def sheet(name, *rows):
    return Upload(name, "\n".join(rows).encode())


def files(*batters, teams=TEAMS, more_columns=""):
    bats = [batter(f"bat{team.lower()}{n:02}", team, 500 - n) for team in teams for n in range(15)]
    arms = [
        pitcher(f"arm{team.lower()}{n:02}", team, 30 * (n < 5)) for team in teams for n in range(14)
    ]
    return [
        sheet("bats.csv", BATTING + more_columns, *bats, *batters),
        sheet("arms.csv", PITCHING, *arms),
    ]


def found(uploads, clubs=(), **options):
    founding = LeagueSetup(BaseballOptions(**options), list(clubs), len(clubs), players=uploads)
    return opening_squads(founding, Dice.from_seed(1))


def test_a_team_keeps_25_players_whichever_file_comes_first():
    start = found(files())
    squad = start.squads["AAA"]
    assert found(files()[::-1]) == start
    assert [club.code for club in start.clubs] == list(TEAMS)
    assert len(squad.batters) == 13
    assert [card.stamina for card in squad.pitchers] == [25] * 5 + [5] * 7
    assert (str(squad.batters[0].steal), squad.batters[0].run) == ("2-4/12 (17-12)", 12)


def test_a_line_is_padded_with_fifty_average_appearances():
    start = found(files("slugg01,2019,1,AAA,AL,150,650,70,130,25,3,50,60,0,0,0,60,0"))
    homers = start.squads["AAA"].batters[0].rates.homer
    league = (50 + 30 * 12) / (650 + 30 * (493 + 60))
    assert homers == pytest.approx((50 + 50 * league) / 700, abs=1e-5)


def test_stints_add_up_for_the_team_that_he_played_most_for():
    start = found(files(batter("moved01", "BBB", 400), batter("moved01", "AAA", 300, stint=2)))
    assert start.squads["BBB"].batters[0].name == "Moved"
    assert start.squads["BBB"].batters[0].steal.first == 17
    assert "Moved" not in start.squads["AAA"].names.values()


def test_a_pitcher_who_batted_is_not_a_batter_too():
    squad = found(files("armaaa00,2019,1,AAA,AL,30,80,9,30,9,0,9,9,0,0,5,20,0")).squads["AAA"]
    assert {card.name for card in squad.batters} == {"Bataaa"}


@pytest.mark.parametrize(
    "positions",
    [
        ("playerID,yearID,POS,G,PB", "bataaa14,2019,C,90,30", "bataaa14,2019,SS,2,", "x,1900,C,1,"),
        (
            "yearID,playerID,G_c,G_1b,G_2b,G_3b,G_ss,G_lf,G_cf,G_rf",
            "2019,bataaa14,90,0,0,0,2,0,0,0",
        ),
    ],
)
def test_optional_files_give_names_and_positions_and_the_only_catcher_is_kept(positions):
    people = sheet("who.csv", "playerID,nameFirst,nameLast", "bataaa14,José,Peña")
    teams = sheet("t.csv", "yearID,teamID,franchID,AB,IPouts,name", "2019,AAA,A,1,1,Alton Aces")
    start = found([people, teams, sheet("where.csv", *positions), *files()])
    catcher = start.squads["AAA"].batters[-1]
    assert (catcher.name, catcher.positions) == ("José Peña", ("C",))
    assert start.clubs[0].name == "Alton Aces"


RATINGS = ",name,POS,steal,catcher_arm,catcher_rating,T,PB,outfield_arm"


def test_rating_columns_override_the_defaults():
    row = batter("star01", at_bats=600) + ",Al Ames,C/OF,*4-6/11 (17-12),−2,1,9,0,+3"
    card = found(files(row, more_columns=RATINGS)).squads["AAA"].batters[0]
    assert (card.name, card.positions, str(card.steal)) == (
        "Al Ames",
        ("C", "CF"),
        "*4-6/11 (17-12)",
    )
    assert (card.catching, card.arm) == (Catching(-2, 1, 9, 0), 3)


def test_a_blank_cs_of_the_early_years_does_not_make_a_perfect_runner():
    squad = found(files(batter("old01", at_bats=600, steals="40,NA"))).squads["AAA"]
    assert squad.batters[0].steal.first == 15


def test_one_year_is_chosen_from_several():
    uploads = files(batter("old01", at_bats=600, year=1999))
    assert found(uploads, year=2019) == found(files())
    with pytest.raises(Refusal, match=r'1999 to 2019\. Choose one with "year = 2019"'):
        found(uploads)
    with pytest.raises(Refusal, match=r"bats\.csv has no rows for 2005"):
        found(uploads, year=2005)


def test_of_too_many_teams_the_league_takes_those_listed():
    uploads = files(teams=[f"T{n}X" for n in range(33)])
    assert list(found(uploads, [Club("T7X", "Sevens"), Club("T9X", "Nines")]).squads) == [
        "T7X",
        "T9X",
    ]
    with pytest.raises(Refusal, match="33 teams, and a league holds 32"):
        found(uploads)


@pytest.mark.parametrize(
    ("uploads", "complaint"),
    [
        (files()[:1], "needs a pitching file too"),
        (files(batter("bataaa00", at_bats=400)), "row 32: bataaa00 is listed twice for AAA"),
        (files(*(batter(f"x{n}", at_bats="many") for n in range(20))), 'row 32: AB is "many"'),
        (files(batter("x01") + ",,,fast", more_columns=RATINGS), 'steal is "fast"'),
        (files(batter("x01") + ",,,,-5", more_columns=RATINGS), "from -4 to 3"),
        (
            [sheet("p.csv", "teamID,G,IPouts,H", "AAA,1,1,1")],
            "p.csv has no column for GS, HR",
        ),
        ([sheet("b.csv", "playerID,teamID,AB,H", "x,AAA,1,1")], "b.csv has no column for 2B"),
    ],
)
def test_a_file_that_will_not_do_is_refused_with_the_cause(uploads, complaint):
    with pytest.raises(Refusal, match=complaint):
        found(uploads)


@pytest.mark.parametrize(
    ("row", "told"),
    [
        (batter("x01", at_bats=100), "row 32: H is more than AB"),
        (batter("x01", at_bats="many"), 'row 32: AB is "many"'),
        (batter("x01", "AAB"), "AAB has 1 batter"),
        (batter("bataaa00"), "row 32 repeats row 2"),
        ("x01,2019,1,AAA,AL,150,400", "row 32: it ends before the H column"),
        ("x01,2019,1,AAA,AL,5,9,1,2,0,0,0,0,0,0,1,2,0,,QB", 'POS is "QB"'),
    ],
)
def test_an_odd_row_costs_only_itself(row, told):
    setup = LeagueSetup(BaseballOptions(), [], players=files(row, more_columns=RATINGS))
    squads = opening_squads(setup, Dice.from_seed(1)).squads
    assert [squad.names for squad in squads.values()] == [
        squad.names for squad in found(files()).squads.values()
    ]
    assert any(told in note.text for note in setup.notes)
