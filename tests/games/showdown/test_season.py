import msgspec
import pytest

from gm.errors import Refusal
from gm.games.showdown import GAME
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.players.roster import fault, top_five
from gm.league.competition.season import Club
from gm.league.dice import Dice
from gm.league.game import Adjustment
from gm.league.orders.lines import number_lines
from gm.reports.rulebook import rulebook
from tests.games._basketball.files import row, sheet, team
from tests.games.showdown.league import Season, card, squad


def finish(season, **changes):
    weeks = [season.play(**changes)]
    while not weeks[-1].public.standings.season_over:
        weeks.append(season.play(**changes))
    return weeks


def faults(season):
    state = season.state
    return [why for club in state.clubs if (why := fault(state.roster(club), state.options))]


def test_a_season_ends_in_a_series_with_honours_records_and_a_new_class():
    season = Season(4, rounds=3)
    season.control = {}
    last = finish(season)[-1].public
    winners = [match.winner for match in last.matches]
    assert winners.count(winners[-1]) == 2
    assert last.standings.premiers[0].club == winners[-1]
    honours = {board.title: board.placings for board in last.honours}
    assert honours["Player of the grand final"][0].club == winners[-1]
    assert len(honours["All-league five"]) == 5
    assert "Career points" in [board.title for board in last.records]
    assert {"Retirements", "Rookies"} <= {item.section for item in last.news}
    lasting = [one for one in season.state.cards.values() if one.cost > 50]
    assert (len(lasting), faults(season), season.state.draft_week) == (56, [], True)
    assert all(player.tables[0].title == "Chart" for player in last.players)


@pytest.mark.parametrize(
    "options",
    [
        {"clubs": 2, "rules": "basic", "preseason_weeks": 0},
        {"clubs": 3, "positionless": True, "keepers": 12},
        {"clubs": 4, "divisions": 2, "cap": 2000, "top_five_cap": 1500, "keepers": 0},
    ],
)
def test_computer_advice_is_always_accepted_and_rosters_stay_legal(options):
    season = Season(**options, rounds=2, series_wins=1)
    for _ in range(5):
        for club in season.state.clubs:
            assert not season.send(club, GAME.advise(season.book(), club, Dice(b""))).problems
        season.play()
        assert faults(season) == []


def test_a_wish_list_of_nothing_but_stars_still_ends_in_a_legal_roster():
    season = Season(2, keepers=0, cap=2500)
    dearest = sorted(season.state.cards.values(), key=lambda one: -one.cost)
    season.send("WOM", "DRAFT " + " ".join(str(one.id) for one in dearest))
    season.play()
    assert faults(season) == []
    assert min(one.cost for one in season.state.roster("WOM")) == 50


def test_clubs_and_rules_change_between_seasons():
    season = Season(3, rounds=1, finals="none", preseason_weeks=0)
    season.send("WOM", "DOUBLE best\nOT best")
    changed = ShowdownOptions(rules="basic", top_five_cap=2000, preseason_weeks=0)
    finish(
        season,
        options=msgspec.to_builtins(changed),
        joining=[Club("NEW", "Newts")],
        leaving=["KOA"],
    )
    assert (sorted(season.state.clubs), faults(season)) == (["DIN", "NEW", "WOM"], [])
    assert top_five(season.state.roster("NEW")) <= 2000
    assert season.book().in_force("WOM") == []
    assert season.play().public.matches


def test_a_caretaker_picks_his_own_fives_signs_nobody_and_leaves_the_plan_alone():
    season = Season(2, draft="off", preseason_weeks=0, rounds=4)
    star = season.state.roster("WOM")[0].id
    season.send("WOM", f"BENCH {star}")

    def played():
        (match,) = season.play().public.matches
        return star in [
            one.player for side in (match.home, match.away) for one in side.boxes[0].lines
        ]

    assert not played()
    season.change(lambda state: state.cards.update({9: card(9, "C", 18, 18, cost=50)}))
    season.control["WOM"] = "caretaker"
    assert played()
    assert (season.book().in_force("WOM"), season.state.owners().get(9)) == (
        [f"BENCH {star}"],
        None,
    )
    season.control["WOM"] = "computer"
    season.play()
    assert season.state.owners()[9] == "WOM"


def test_a_preview_knows_your_orders_and_not_your_opponents(monkeypatch):
    monkeypatch.setattr("gm.games.showdown.preview.PREVIEW_MATCHES", 60)
    season = Season(2, draft="off", preseason_weeks=0)

    def preview(club, benched):
        book = season.book()
        book.submit(
            club, number_lines(f"BENCH {one.id}" for one in season.state.roster(club)[:benched])
        )
        return GAME.preview(book, "WOM", Dice(b"preview"))

    usual = preview("KOA", 0)
    assert preview("KOA", 4) == usual
    assert preview("WOM", 4).win_chance < usual.win_chance - 0.15


def test_there_is_no_preview_in_the_pre_season():
    with pytest.raises(Refusal, match="has no match in week"):
        GAME.preview(Season(2).book(), "WOM", Dice(b""))


def test_real_teams_keep_their_players_and_are_fitted_to_the_rules():
    guards = [row(f"Guard {letter}son", "BBB", "G") for letter in "ABCDEFGH"]
    season = Season(2, players=[sheet(*team("AAA", 17), *guards)])
    assert (list(season.state.clubs), faults(season)) == (["AAA", "BBB"], [])
    assert not season.state.draft_week
    assert sum(one.name.startswith("Guard") for one in season.state.roster("BBB")) == 8
    assert (len(season.state.roster("BBB")), len(season.state.free_agents())) == (8, 5)


def test_the_other_limits_of_a_roster():
    twins = squad(1, card(1, "PG", name="Sam Ames"), card(2, "SG", name="Sam Ames"))
    assert fault(twins, ShowdownOptions()) == "two versions of Sam Ames"
    assert "13 players" in fault(squad(1, size=13), ShowdownOptions(cap=9000))
    top_heavy = squad(1, card(1, "PG", cost=2410), card(8, "SF", cost=50), size=8)
    assert fault(top_heavy, ShowdownOptions()) is None
    assert "costliest five at 4,010" in fault(top_heavy, ShowdownOptions(top_five_cap=4000))
    guards = [card(n, "PG/SG") for n in range(1, 9)]
    assert fault(guards, ShowdownOptions()) == "nobody free to play SF, PF and C"
    assert fault(guards, ShowdownOptions(positionless=True)) is None


def test_the_game_master_can_change_a_card_but_not_break_the_cap():
    state = Season(2).state
    was = state.roster("WOM")[0]
    GAME.adjust(state, Adjustment("player", "WOM", was.name, changes={"defense": "17"}))
    assert (state.cards[was.id].defence, state.cards[was.id].chart) == (17, was.chart)
    for changes in ({"cost": "5000"}, {"offence": "0"}, {"height": "7"}):
        with pytest.raises(Refusal):
            GAME.adjust(state, Adjustment("player", "WOM", was.name, changes=changes))
    assert state.cards[was.id].cost == was.cost


@pytest.mark.parametrize("rules", ["basic", "advanced"])
def test_the_rulebook_has_this_leagues_rules_and_no_others(rules):
    options = ShowdownOptions(rules=rules, cap=4400)
    tables = GAME.rule_tables(options)
    text = rulebook("showdown", msgspec.to_builtins(options), tables, GAME.usage, GAME.credit)
    assert "at most 4,400" in text
    assert "not connected with" in text
    assert ("### Double teams" in text) == (rules == "advanced")
