from collections import Counter

import pytest

from gm.errors import Refusal
from gm.games._basketball.stat_lines import POSITIONS
from gm.games.showdown import GAME
from gm.games.showdown.engine.match import play_match
from gm.games.showdown.engine.side import Team
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.plan import PERIODS, Bench, Double, Five, Guard, Plan, Players
from gm.games.showdown.orders.rotation import Rotation
from gm.games.showdown.players.cards import LEAST_COST, card_from, chart_table, journeyman
from gm.games.showdown.simulate import lab_matches
from gm.games.showdown.views.boxscore import match_view
from gm.league.competition.fixtures import Fixture
from gm.league.dice import Dice
from tests.games.showdown.league import card, line, match, squad, when

FIVE = dict(zip(POSITIONS, range(1, 6), strict=True))
THEIRS = dict(zip(POSITIONS, range(21, 26), strict=True))


def every_quarter(places):
    return [Five(period, places) for period in PERIODS[:4]]


def quarters(game, count=1):
    return [game.play_period(game.home) for _ in range(count)]


def turn_of(period, number):
    return next((turn for turn in period.turns if turn.player.card.id == number), None)


def test_the_jump_winner_opens_the_first_and_fourth_and_a_tied_jump_is_rolled_again():
    game = match(rolls=[7, 7, 3, 12, 19]).play()
    assert [period.turns[0].side.club for period in game.periods] == ["AWY", "HOM", "HOM", "AWY"]
    assert [turn.side.club for turn in game.periods[0].turns] == ["AWY", "HOM"] * 6


def test_a_marker_waits_for_the_next_turn_survives_the_bench_and_lifts_all_three_rolls():
    plan = [
        Five("Q1", FIVE),
        Five("Q2", {"PG": 6, "SIXTH": 7}),
        Five("Q3", FIVE),
        Players("ORDER", (1,)),
    ]
    periods = quarters(match(rolls=[20], home_plan=plan, assist_bonus=False), 3)
    assert turn_of(periods[0], 1).bonuses == (0, 0, 0)
    assert turn_of(periods[1], 1) is None
    assert turn_of(periods[2], 1).bonuses == (4, 4, 4)


def test_only_the_scoring_roll_earns_a_marker():
    game = match(rolls=[10, 20, 20])
    quarters(game)
    assert not any(game.home.markers.values())


def test_a_cold_marker_subtracts_even_in_the_basic_game():
    plan = [Five("Q1", FIVE), Players("ORDER", (1,))]
    periods = quarters(match(rolls=[1], home_plan=plan, rules="basic", assist_bonus=False), 2)
    assert turn_of(periods[1], 1).bonuses[0] == -4


def test_the_assist_bonus_carries_into_the_next_quarter_and_lifts_only_the_scoring_roll():
    passer = card(6, "PG", rates=(4, 5, 2))
    periods = quarters(match(squad(1, passer), home_plan=[Five("Q1", FIVE | {"SIXTH": 6})]), 2)
    assert periods[1].turns[0].bonuses == (1, 0, 0)


def test_the_rebound_margin_can_break_a_tie_so_that_there_is_no_buzzer_beater():
    home = squad(1, card(5, "C", rates=(4, 1, 3)))
    game = match(home, rolls=[11, 10], rules="basic").play()
    assert (game.home.score - game.away.score, game.periods[-1].shots) == (4, [])


def test_a_hot_marker_does_not_help_at_the_buzzer():
    game = match(rolls=[20, 20, *[10] * 38, 11, 10, 16], rules="basic")
    shot = quarters(game, 4)[-1].shots[0]
    assert (game.home.markers[shot.shooter.card.id], shot.edge, shot.made) == (1, 0, False)


def test_overtime_repeats_without_sixth_men_until_somebody_wins():
    stalemate = [11, 10, 10, 11, 10]
    rolls = [11, 10, *[10] * 144, *stalemate, *[10] * 30, *stalemate, 19]
    game = match(rolls=rolls).play()
    assert [len(period.turns) for period in game.periods] == [12, 12, 12, 12, 10, 10]
    assert game.home.score > game.away.score


def test_a_sixth_man_is_not_tired_by_his_starts_and_adds_none():
    plan = [Five("Q1", FIVE), Five("Q2", FIVE), Five("Q3", {"SIXTH": 1}), Five("Q4", FIVE)]
    periods = quarters(match(squad(1, card(1, "PG", 16, quarters=1)), home_plan=plan), 4)
    assert [turn_of(period, 1).player.offence for period in periods] == [16, 8, 8, 4]


def test_a_defender_follows_the_hot_man_only_once_there_is_one():
    ours = [*every_quarter(FIVE), Players("ORDER", (1,))]
    game = match(rolls=[20], home_plan=ours, away_plan=[*every_quarter(THEIRS), Guard(25, "HOT")])
    periods = quarters(game, 2)
    assert [turn_of(period, 1).guard.card.id for period in periods] == [21, 25]
    assert len({turn.guard.card.id for turn in periods[1].turns}) == 12


def test_one_double_team_a_quarter_by_the_first_line_that_fits():
    doubles = [Double("C", 21, when("quarter>=2")), Double("PG", 25), Double("SG")]
    game = match(home_plan=every_quarter(FIVE), away_plan=[*every_quarter(THEIRS), *doubles])
    pairs = [
        [
            turn.player.card.id
            for job in ("doubled", "open")
            for turn in p.turns
            if getattr(turn, job)
        ]
        for p in quarters(game, 2)
    ]
    assert pairs == [[1, 5], [5, 1]]


def test_a_man_cannot_help_himself_double_team():
    theirs = [Five("Q1", THEIRS), Guard(21, "PG"), Double("PG", 21)]
    assert not any(turn.doubled for turn in quarters(match(away_plan=theirs))[0].turns)


def test_a_cold_player_is_benched_though_he_was_named():
    plan = [*every_quarter({"PG": 1}), Players("ORDER", (1,)), Bench(1, when("cold>=1"))]
    periods = quarters(match(rolls=[1], home_plan=plan), 4)
    assert [turn_of(period, 1) is not None for period in periods] == [True, False, False, False]


def rotation(cards, *plan, benched=(), **switches):
    return Rotation(cards, Plan(plan), ShowdownOptions(**switches), benched=benched).planned()


def test_the_only_center_cannot_be_benched():
    first = rotation(squad(1, size=9), benched=[5])[0]
    assert first.five["C"].id == 5
    assert "could not be benched" in first.repairs[0]


def test_the_computer_moves_a_swingman_so_that_nobody_tires():
    cards = [card(n + 1, POSITIONS[n % 5], quarters=2) for n in range(9)]
    cards += [card(10, "PF/C", quarters=2, rates=(9, 1, 2))]
    starts = Counter(one.id for lineup in rotation(cards) for one in lineup.five.values())
    assert set(starts.values()) == {2}


def test_eight_men_with_one_five_all_game_still_find_four_sixth_men():
    lineups = rotation(squad(1, size=8), *every_quarter(FIVE))
    assert len({lineup.sixth.id for lineup in lineups}) == 4
    assert sum(len(lineup.repairs) for lineup in lineups) == 1


def test_a_second_turn_as_sixth_man_is_mended_and_reported():
    first, second, *_ = rotation(squad(1), Five("Q1", {"SIXTH": 6}), Five("Q2", {"SIXTH": 6}))
    assert first.sixth.id == 6 != second.sixth.id
    assert second.repairs == ["N6 cannot be sixth man twice in a game."]


def test_five_centers_can_play_position_less_basketball():
    lineups = rotation([card(n, "C", quarters=3) for n in range(1, 9)], positionless=True)
    assert [len({one.id for one in lineup.five.values()}) for lineup in lineups] == [5] * 4


@pytest.mark.parametrize("positionless", [False, True])
def test_any_plan_becomes_a_legal_rotation(positionless):
    luck = Dice.from_seed(1).stream("plans")
    for _ in range(150):
        numbers = range(1, luck.between(8, 12) + 1)
        mains = [*POSITIONS, *(luck.choice(POSITIONS) for _ in numbers)]
        cards = [
            card(n, main + luck.choice(("", "/PG", "/PF")), quarters=luck.die(4))
            for n, main in zip(numbers, mains, strict=False)
        ]
        places = [luck.shuffled((*POSITIONS, "SIXTH"))[: luck.below(7)] for _ in range(4)]
        fives = [dict(zip(named, luck.shuffled(numbers), strict=False)) for named in places]
        benched = luck.shuffled(numbers)[: luck.choice((0, 1, 3, 12))]
        plan = map(Five, PERIODS, fives)
        assert_legal(
            rotation(cards, *plan, benched=benched, positionless=positionless), positionless
        )


def assert_legal(lineups, positionless):
    assert len({lineup.sixth.id for lineup in lineups}) == 4
    for lineup in lineups:
        assert len({lineup.sixth.id, *(one.id for one in lineup.five.values())}) == 6
        assert positionless or all(place in one.positions for place, one in lineup.five.items())


def close_games(count):
    """Low-scoring cards, so that level scores are common."""
    cards = [
        card(n + 1, POSITIONS[n % 5], 10 + n % 4, quarters=2, rates=(0.3, 1, 0.2)) for n in range(9)
    ]
    plan = Plan([Guard(1, "HOT"), Double("BEST"), Bench(2, when("cold>=1"))])
    home, away = (Team(club, cards, plan, ShowdownOptions()) for club in ("HOM", "AWY"))
    luck = Dice.from_seed(1).stream("close")
    return [play_match(home, away, luck) for _ in range(count)]


def test_a_run_of_games_shows_every_mechanic():
    seen = Counter()
    for game in close_games(150):
        seen["overtime"] += len(game.periods) > 4
        seen["second overtime"] += len(game.periods) > 5
        seen.update(type(line).__name__ for line, _ in game.home.used + game.away.used)
        for period in game.periods:
            seen["rebound bonus"] += any(period.rebound_points)
            seen.update("made" if shot.made else "missed" for shot in period.shots)
            seen["turnover"] += any(shot.turnover for shot in period.shots)
            for turn in period.turns:
                sixth = turn.player.place == "SIXTH"
                seen["sixth man"] += sixth
                seen["tired"] += turn.player.halvings > sixth
                seen["stacked"] += abs(turn.marker) > 1
                seen["cancelled"] += turn.marker * turn.step < 0
                seen["assisted"] += turn.assisted
                seen["doubled"] += turn.doubled
                seen["open"] += turn.open
                seen["bad matchup"] += turn.player.offence < turn.guard.defence
                seen["penalty"] += turn.guard.card.penalties.get(turn.player.position, 0) > 0
    assert [name for name, count in seen.items() if not count] == []
    assert {"made", "missed", "Guard", "Double", "Bench"} <= set(seen)


@pytest.mark.parametrize(
    ("switch", "figure"),
    [
        ("markers=false", "hot"),
        ("assist_bonus=false", "assist_bonuses"),
        ("rebound_bonus=false", "rebound_bonus"),
        ("sixth_man=false", "sixth_man_points"),
        ("double_teams=false", "double_teamed"),
        ("fatigue=false", "tired_turns"),
    ],
)
def test_each_switch_turns_off_its_own_rule_alone(switch, figure):
    games = list(GAME.simulate(6, f"quarters=1,{switch}", "", Dice.from_seed(1)))
    rules = (
        "hot",
        "assist_bonuses",
        "rebound_bonus",
        "sixth_man_points",
        "double_teamed",
        "tired_turns",
    )
    assert [rule for rule in rules if not any(game["home"][rule] for game in games)] == [figure]


@pytest.mark.parametrize(
    ("spec", "remedy"),
    [
        ("height=7", "Use offence, defence"),
        ("offence=99", "from 1 to 30"),
        ("rules=street", "basic or advanced"),
        ("offence", "Write it like offence=14"),
    ],
)
def test_the_lab_refuses_a_side_it_cannot_read(spec, remedy):
    with pytest.raises(Refusal, match=remedy):
        list(GAME.simulate(1, spec, "", Dice.from_seed(1)))


def test_a_box_score_its_quarters_and_its_moments_all_add_up():
    dice = Dice.from_seed(2)
    for game in lab_matches(10, "", "", dice):
        view = match_view(
            Fixture("HOME", "AWAY"), game, {"HOME": "Emus", "AWAY": "Koalas"}, dice.stream()
        )
        last = view.moments[-1]
        assert (last.home_score, last.away_score) == (view.home.score, view.away.score)
        for side, boards in zip((view.home, view.away), view.detail.rebounds.rows, strict=True):
            points = sum(one.values[1] for one in side.boxes[0].lines)
            assert points + boards[-1] == sum(map(int, side.periods)) == side.score


def test_a_chart_is_read_at_its_ends_and_printed_whole():
    made = card(1, "C", rates=(14.5, 0, 0))
    assert (made.row(-3).points, made.row(41).points) == (5, 34)
    assert chart_table(card(1, "C", rates=(1, 0, 0))).rows == [
        ["1-3", 0, 0, 0],
        ["4-17", 1, 0, 0],
        ["18-30", 2, 0, 0],
    ]


def test_two_lucky_minutes_do_not_make_a_star_and_none_at_all_still_make_a_card():
    assert card_from(line(games=1, minutes=2, pts=6)).offence == 11
    assert card_from(line()).quarters == 1
    assert journeyman(1, "Sam Ames", "C").cost == LEAST_COST
