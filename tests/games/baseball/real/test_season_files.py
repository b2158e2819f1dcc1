"""Files shaped like real public ones, and how their leagues play. Every player is made up."""

from collections import Counter
from pathlib import Path

import msgspec
import pytest

from gm.games.baseball import GAME
from gm.games.baseball.players.cards import Catching
from gm.league import Dice, LeagueSetup, NextSeason, number_lines, week
from gm.service.config.league_file import read_plan
from tests.games.baseball.real.test_lahman import PITCHING, batter, files, found, pitcher, sheet

FILES = Path(__file__).with_name("season_files")


def case(name, **options):
    setup = read_plan(str(FILES / f"ball_{name}.toml")).setup
    setup.options = msgspec.structs.replace(setup.options, **options)
    return setup


def squads_of(setup):
    return {
        code: club.squad for code, club in GAME.new_state(setup, Dice.from_seed(1)).clubs.items()
    }


def cards_of(setup):
    squads = squads_of(setup).items()
    return {(code, c.name): c for code, squad in squads for c in (*squad.batters, *squad.pitchers)}


def rates_of(setup):
    return {who: card.rates for who, card in cards_of(setup).items()}


def play(setup, weeks, **inputs):
    played, matches = week.setup(GAME, setup, b"key"), []
    for _ in range(weeks):
        played = week.play(GAME, played.snapshot, week.Inputs({}, **inputs), b"key")
        matches += played.views.public.matches
    return played, [side for match in matches for side in (match.home, match.away)]


def submit(setup, text):
    opened = week.setup(GAME, setup, b"key")
    book = week.open_book(GAME, opened.snapshot, week.Inputs({"AAA": "manager"}), b"key")
    return book, [str(problem) for problem in book.submit("AAA", number_lines(text)).problems]


def test_baseball_reference_gives_the_same_rates_and_clean_names():
    assert rates_of(case("bbref")) == rates_of(case("ok"))


def test_baseball_reference_stints_namesakes_and_position_summaries():
    setup = case("ok")
    header = "Rk,Name,Age,Tm,Lg,AB,H,2B,3B,HR,SB,CS,BB,SO,Pos\xa0Summary"
    rows = [
        "1,Zed\xa0Corbel*,24,TOT,MLB,600,200,30,2,40,0,0,60,90,*64/5H",
        "2,Zed\xa0Corbel*,24,AAA,AL,200,60,10,1,10,0,0,20,30,6",
        "3,Zed\xa0Corbel*,24,BBB,AL,400,140,20,1,30,0,0,40,60,*4/5H",
        "4,Zed Corbel#,31,AAA,AL,300,70,10,1,3,0,0,20,30,2/D",
        ",LgAvg per 600 PA,,,,540,135,27,2,20,8,3,50,130,",
    ]
    setup.players.append(sheet("more.csv", header, *rows))
    cards = cards_of(setup)
    assert cards["BBB", "Zed Corbel"].positions == ("SS", "2B")
    assert cards["BBB", "Zed Corbel"].rates.homer == pytest.approx(40 / 660, abs=0.003)
    assert cards["AAA", "Zed Corbel"].positions == ("C",)
    assert any(n.kind == "joined" and "Zed Corbel (BBB)" in n.text for n in setup.notes)


def test_one_odd_row_gets_a_warning_and_the_year_loads():
    setup = case("one_odd_row")
    assert cards_of(setup).keys() == cards_of(case("ok")).keys()
    [warning] = [note.text for note in setup.notes if note.kind == "warning"]
    assert "row 20: H and SO come to more than AB" in warning


def test_four_pitchers_make_a_rotation_of_four():
    assert [squad.customs.starters for squad in squads_of(case("four_pitchers")).values()] == [4, 5]
    assert len(play(case("four_pitchers"), 2)[1]) == 12
    assert not submit(case("four_pitchers"), "ROTATION Birkett, Ingram, Penhale, Wexford")[1]


def test_a_sixth_starter_is_kept_before_a_reliever_and_founding_says_who_went():
    setup = case("sixth_starter")
    assert ("AAA", "Zed Corbel") in cards_of(setup)
    assert [n.text for n in setup.notes if n.kind == "left out"] == [
        "AAA has no room for Zed Oakley."
    ]


def test_of_33_teams_one_that_soon_folded_is_left_out():
    teams = [f"T{n}X" for n in range(32)]
    bats, arms = files(*(batter(f"few{n}", "FEW", 200) for n in range(9)), teams=teams)
    squads = found([bats, arms, sheet("more.csv", PITCHING, pitcher("few", "FEW", 9))]).squads
    assert sorted(squads) == sorted(teams)


def test_an_injured_star_is_kept_before_a_reserve():
    star = "hurt01,2019,1,AAA,AL,50,200,50,80,20,0,25,60,0,0,50,30,0"
    assert "Hurt" in found(files(star)).squads["AAA"].names.values()


def test_a_two_way_man_has_both_cards_and_one_name_for_each():
    squad = squads_of(case("two_way"))["AAA"]
    assert [c.name for c in (*squad.batters, *squad.pitchers)].count("Ivo Brack") == 2
    book, errors = submit(case("two_way"), "BULLPEN Brack\nSTEAL Brack MIN 12")
    plan = book.plan("AAA")
    assert not errors
    assert squad.real[plan.bullpen[0]].bats_as == plan.rules["STEAL"][0].who


def part_timers_league(real_use):
    slugger = "part01,2019,1,AAA,AL,50,200,50,80,20,0,45,60,0,0,50,30,0"
    options = GAME.options_type(rounds=12, real_use=real_use)
    return LeagueSetup(options, [], players=files(slugger))


@pytest.mark.parametrize(
    ("real_use", "fewest", "most"), [("auto", 30, 55), ("off", 36 * 4, 36 * 7)]
)
def test_a_part_timer_bats_about_as_often_as_he_did(real_use, fewest, most):
    _, sides = play(part_timers_league(real_use), 12)
    lines = [line for side in sides for line in side.boxes[0].lines]
    turns = sum(line.values[0] + line.values[7] for line in lines if line.name == "Part")
    assert fewest <= turns <= most


def test_a_receipt_says_who_will_sit_out():
    book, _ = submit(part_timers_league("auto"), "")
    nine = [card.id for card in book.state.clubs["AAA"].squad.batters][-9:]
    book.submit("AAA", number_lines(f"LINEUP {', '.join(map(str, nine))}"))
    assert any(
        line.startswith("Game 2:") and "Part" in line for line in book.outlook("AAA").changes
    )


@pytest.mark.parametrize(
    ("year", "starters", "dh"), [(1875, 1, False), (1927, 4, False), (1980, 5, True)]
)
def test_the_rotation_and_the_designated_hitter_follow_the_year(year, starters, dh):
    setup = case("bbref", year=year)
    assert squads_of(setup)["AAA"].customs.starters == starters
    for side in play(setup, 1)[1]:
        roles = Counter(line.role for line in side.boxes[0].lines)
        assert (roles["DH"], roles["P"]) == (dh, not dh)


def test_a_national_league_park_of_2019_has_no_designated_hitter():
    teams = sheet("t.csv", "teamID,franchID,lgID,name", "AAA,A,AL,Aces", "BBB,B,NL,Bees")
    squads = found([*files(), teams]).squads.values()
    assert [(s.customs.dh, s.customs.batters) for s in squads] == [(True, 9), (False, 9)]


def test_with_no_designated_hitter_a_lineup_is_eight():
    eight = ", ".join(map(str, range(101, 109)))
    assert not submit(case("bbref", year=1927), f"LINEUP {eight}")[1]
    assert (
        "the pitcher bats ninth" in submit(case("bbref", year=1927), f"LINEUP {eight}, 109")[1][0]
    )


def test_new_options_apply_from_the_next_season():
    setup = case("ok", rounds=1, finals="none")
    options = msgspec.to_builtins(setup.options) | {"designated_hitter": "off", "rotation": 3}
    played, sides = play(setup, 2, next_season=NextSeason(options))
    assert [side.boxes[0].lines[8].role == "P" for side in (sides[0], sides[-1])] == [False, True]
    assert week.load(GAME, played.snapshot).clubs["AAA"].squad.customs.starters == 3


def test_fielding_figures_set_arms_passed_balls_holds_and_errors():
    fielding = sheet(
        "f.csv",
        "playerID,teamID,POS,G,InnOuts,A,E,PB,SB,CS",
        "bataaa00,AAA,C,130,3300,80,2,2,40,40",
        "batbbb00,BBB,C,130,3300,50,90,20,120,15",
        "armaaa00,AAA,P,30,600,30,0,,2,8",
        "armbbb00,BBB,P,30,600,10,0,,30,2",
    )
    good, bad = found([*files(batter("x01", at_bats=200)), fielding]).squads.values()
    assert good.batters[0].catching == Catching(-4, 3, 1, 1)
    assert bad.batters[0].catching == Catching(2, 3, 11, 6)
    assert min(p.hold for p in good.pitchers) < 0 < max(p.hold for p in bad.pitchers)
    assert good.errors < bad.errors
