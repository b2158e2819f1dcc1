"""Each shape of file that fans have gives the right league."""

import pytest

from gm.errors import Refusal
from gm.games._basketball.options import BasketballOptions
from gm.games._basketball.squads import opening_squads
from gm.league import Dice, LeagueSetup, Upload
from tests.games._basketball.cases import founded, sample
from tests.games._basketball.files import HEADER, TOTALS, row, sheet, team


def cards(name, **options):
    return founded(sample(name), **options)[1].cards


def notes(name):
    return founded(sample(name))[2]


def zeds(name):
    state = founded(sample(name))[1]
    named = [card for card in state.cards.values() if card.name.startswith("Zed Corbel")]
    return [(card.name, card.positions, state.owners().get(card.id)) for card in named]


def squads(*uploads, **options):
    setup = LeagueSetup(BasketballOptions(**options), [], players=list(uploads))
    return opening_squads(setup, Dice.from_seed(1)), " ".join(note.text for note in setup.notes)


def edited(name, old, new):
    upload = sample(name)
    assert old.encode() in upload.content
    return Upload(upload.name, upload.content.replace(old.encode(), new.encode()))


@pytest.mark.parametrize("name", ["games_played", "download"])
def test_other_headers_and_the_excel_download_give_the_same_cards(name):
    assert cards(name) == cards("ok")


def test_defensive_rebounds_are_the_total_less_the_offensive():
    rebounds = [
        [(c.line.orb, c.line.drb) for c in cards(n).values()] for n in ("ok", "wnba_no_drb")
    ]
    assert rebounds[0] == rebounds[1]


@pytest.mark.parametrize("blank", [",,", ",0,"])
def test_an_era_of_total_rebounds_keeps_them_and_has_an_average_defence(blank):
    content = sample("trb_only").content.replace(b",,", blank.encode())
    _, state, said = founded(Upload("old.csv", content.replace(b",,", blank.encode())))
    for card, control in zip(state.cards.values(), cards("ok").values(), strict=True):
        assert (card.usual_turn[2], card.defence) == (pytest.approx(control.usual_turn[2]), 12)
    assert all(word in said["estimated"] for word in ("steals", "blocks", "turnovers", "split"))


def test_an_era_without_threes_has_none_and_estimated_turnovers():
    assert all(c.line.fg3a == 0 < c.line.tov for c in cards("no_threes").values())
    assert "no turnovers" in notes("no_threes")["estimated"]


def test_positions_are_worked_out_when_the_file_has_none():
    for card, control in zip(cards("nba_api_no_pos").values(), cards("ok").values(), strict=True):
        if control.positions[0] in ("PF", "C"):
            assert card.positions[0] in ("PF", "C")
        if control.positions[0] == "PG":
            assert "PG" in card.positions
    assert "no positions" in notes("nba_api_no_pos")["estimated"]


def test_a_traded_player_and_his_namesake_are_two():
    assert zeds("namesake_traded") == [
        ("Zed Corbel", ("PG",), "CCC"),
        ("Zed Corbel", ("SF",), "BBB"),
    ]


def test_stints_with_no_total_are_added_up():
    assert zeds("stints_no_total") == [("Zed Corbel", ("SF",), "BBB")]
    (zed,) = (card for card in cards("stints_no_total").values() if card.name == "Zed Corbel")
    assert (zed.line.games, zed.line.minutes) == (73, 1314)
    assert "Zed Corbel" in notes("stints_no_total")["joined"]


def test_two_team_mates_of_one_name_both_play():
    assert zeds("namesakes_one_team") == [
        ("Zed Corbel", ("SF",), "AAA"),
        ("Zed Corbel II", ("C",), "AAA"),
    ]


def test_an_injured_star_stays_and_founding_says_who_went():
    state = founded(sample("injured_star"))[1]
    assert zeds("injured_star") == [("Zed Corbel", ("SG",), "AAA")]
    assert state.free_agents()
    assert all(card.name in notes("injured_star")["left out"] for card in state.free_agents())


def test_thirty_teams_are_thirty_clubs():
    assert len(squads(sample("30_teams"))[0].clubs) == 30


def test_a_file_of_two_seasons_asks_for_the_year():
    with pytest.raises(Refusal, match=r"seasons 2001 to 2002.*year = 2002"):
        cards("two_seasons")
    with pytest.raises(Refusal, match="has no season 1999"):
        cards("two_seasons", year=1999)
    assert cards("two_seasons", year=2002) == cards("ok")


def test_a_season_goes_by_the_year_in_which_it_ended():
    upload = edited("two_seasons", "\n2002,", "\n2001-02,")
    assert squads(upload, year=2002)[0].lines == squads(sample("ok"))[0].lines


def test_one_league_is_chosen_from_a_file_of_two():
    leagues = {"AAA": "NBA", "BBB": "NBA", "CCC": "ABA", "DDD": "ABA"}
    rows = [f"{line},{league}" for club, league in leagues.items() for line in team(club)]
    upload = sheet(*rows, header=HEADER + ",Lg")
    usual, said = squads(upload)
    assert (list(usual.lines), 'league = "ABA"' in said) == (["AAA", "BBB"], True)
    assert list(squads(upload, league="aba")[0].lines) == ["CCC", "DDD"]


@pytest.mark.parametrize(
    ("odd", "cause"),
    [
        (row("Al Bell", figures=TOTALS.replace("300", "700")), "row 18: FG is more than FGA"),
        (row("Al Bell, Jr."), "row 18: it has more cells"),
        (row("Al Bell", position="QB"), 'row 18: Pos is "QB"'),
        (row("Al Aaaa"), "row 18: Al Aaaa is listed twice"),
        (row("Al Bell", "AAB"), "AAB is no club"),
    ],
)
def test_an_odd_row_costs_only_itself(odd, cause):
    league, said = squads(sheet(*team("AAA"), *team("BBB"), odd))
    assert [len(lines) for lines in league.lines.values()] == [8, 8]
    assert cause in said


def test_a_short_season_of_forty_minute_games_in_the_wnba_s_layout():
    header = "Player,Team,Pos,G,MP,G,GS,MP,FG,FGA,3P,3PA,FT,FTA,ORB,TRB,AST,STL,BLK,TOV,PF,PTS"
    figures = "G-F,40,1000,40,9,25.0,3.7,8.5,1,3,1.6,2,1,4.3,2.5,.9,.5,1.6,2.1,10.0"
    rows = [f"Ann {club}{n},{club},{figures}" for club in ("LVA", "NYL") for n in "abcdefgh"]
    league, _ = squads(sheet(*rows, header=header))
    assert (league.game_minutes, league.lines["LVA"][0].minutes) == (40, 1000)
    assert league.seasons["LVA"].points == pytest.approx(80, rel=0.01)


def test_a_table_of_teams_gives_names_conferences_margins_and_home_records():
    players = sheet(*(line for club in ("BRK", "GSW", "LAC", "LAL") for line in team(club)))
    table = sheet(
        "Los Angeles Lakers*,West,6.0,36-5,20-21",
        "Los Angeles Clippers,West,-6.0,15-26,15-26",
        "Golden State Warriors,East,2.0,,",
        "Brooklyn Nets,East,-2.0,,",
        "League Average,,0,,",
        header="Team,Conf,MOV,Home,Road",
    )
    league, said = squads(table, players)
    assert [(club.name, club.conference) for club in league.clubs] == [
        ("Brooklyn Nets", "East"),
        ("Golden State Warriors", "East"),
        ("Los Angeles Clippers", "West"),
        ("Los Angeles Lakers", "West"),
    ]
    assert [season.margin for season in league.seasons.values()] == [-2, 2, -6, 6]
    assert (league.seasons["LAL"].home_edge, said) == (pytest.approx(16 / 41), "")


def test_plus_minus_gives_a_team_s_margin():
    rows = [f"{line},{pm}" for club, pm in (("AAA", 250), ("BBB", -250)) for line in team(club)]
    league, _ = squads(sheet(*rows, header=HEADER + ",PLUS_MINUS"))
    assert [season.margin for season in league.seasons.values()] == [6, -6]


def test_a_team_that_rebounds_and_steals_more_is_taken_to_defend_better():
    keen = [line.replace(",280,180,60,", ",300,180,70,") for line in team("AAA")]
    league, _ = squads(sheet(*keen, *team("BBB")))
    assert league.seasons["AAA"].allowed < league.seasons["BBB"].allowed - 3
