"""The examples of the rules, played out with loaded dice."""

import pytest

from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.plan import Buzzer, Double, Five, Guard, Players
from gm.games.showdown.players.cards import card_from
from gm.games.showdown.players.roster import fault
from tests.games.showdown.league import card, line, match, squad

BROWN = card(3, "SF", 14, 12, quarters=3, rates=(4.1, 0.3, 1))
HARRIS = card(23, "SF", 14, 13, quarters=3, rates=(4.8, 0.7, 2))
STARTERS = {"PG": 1, "SG": 2, "SF": 3, "PF": 4, "C": 5}
VISITORS = {place: number + 20 for place, number in STARTERS.items()}


def first_quarter(game):
    return game.play_period(game.home).turns


def brown_meets_harris():
    plan = [Five("Q1", STARTERS), Players("ORDER", (3,))]
    return first_quarter(
        match(
            squad(1, BROWN),
            squad(21, HARRIS),
            [15, 18],
            plan,
            [Five("Q1", VISITORS)],
            rules="basic",
        )
    )


def test_brown_rolls_15_and_reads_row_16():
    brown = brown_meets_harris()[0]
    assert (brown.player.card, brown.bonuses[0]) == (BROWN, 1)
    assert (brown.points, brown.assists, brown.rebounds) == (5, 0, 1)


def test_harris_rolls_18_reads_row_20_and_sets_up_a_team_mate():
    _, harris, home_next, away_next, _, away_after = brown_meets_harris()[:6]
    assert (harris.player.card, harris.bonuses[0]) == (HARRIS, 2)
    assert (harris.points, harris.assists, harris.rebounds) == (7, 1, 3)
    assert [turn.bonuses[0] for turn in (home_next, away_next, away_after)] == [0, 1, 0]


def test_winning_the_boards_17_to_15_adds_two():
    home = [card(n, p, rates=(4, 1, 5 if p == "C" else 3)) for p, n in STARTERS.items()]
    away = [card(n, p, rates=(4, 1, 3)) for p, n in VISITORS.items()]
    game = match(home, away, rules="basic")
    period = game.play_period(game.home)
    assert (period.rebounds, period.score) == ((17, 15), (22, 20))


def test_brown_is_7_and_6_in_the_fourth_and_4_and_3_in_overtime():
    plan = [Five(period, {"SF": 3}) for period in ("Q1", "Q2", "Q3", "Q4", "OT")]
    game = match(squad(1, BROWN), home_plan=plan)
    turns = [t for _ in range(5) for t in first_quarter(game) if t.player.card == BROWN]
    ratings = [(turn.player.offence, turn.player.defence) for turn in turns]
    assert ratings == [(14, 12), (14, 12), (14, 12), (7, 6), (4, 3)]


@pytest.mark.parametrize(("rules", "row"), [("basic", 9), ("advanced", 6)])
def test_a_bad_matchup_counts_only_in_the_advanced_game(rules, row):
    weak = card(1, "PG", offence=10, rates=(12.5, 0, 0))
    plan = [Five("Q1", STARTERS), Players("ORDER", (1,))]
    theirs = [Five("Q1", VISITORS), Guard(21, "PG")]
    game = match(
        squad(1, weak), squad(21, card(21, "PG", defence=13)), [9], plan, theirs, rules=rules
    )
    assert first_quarter(game)[0].points == weak.chart[row - 1].points == row + 4


def test_naturals_of_20_20_and_1_leave_plus_4_plus_8_and_plus_4():
    rolls = [roll for natural in (20, 20, 1, 10) for roll in (natural, *[10] * 9)]
    plan = [Five("Q1", STARTERS), Players("ORDER", (1,))]
    game = match(rolls=rolls, home_plan=plan, rules="basic", assist_bonus=False)
    assert [first_quarter(game)[0].bonuses[0] for _ in range(4)] == [0, 4, 8, 4]


def test_sixth_men_are_halved_and_face_each_other():
    home, away = squad(1, card(6, "PG", 13, 11)), squad(21, card(30, "C", 10, 9))
    plans = [Five("Q1", {"SIXTH": 6})], [Five("Q1", {"SIXTH": 30})]
    ours, theirs = first_quarter(match(home, away, (), *plans, assist_bonus=False))[-2:]
    assert [(t.player.offence, t.player.defence) for t in (ours, theirs)] == [(7, 6), (5, 5)]
    assert (ours.bonuses, theirs.bonuses) == ((2, 2, 2), (-1, -1, -1))


def test_a_doubled_star_scores_less_passes_more_and_leaves_a_man_open():
    home = squad(1, card(1, "PG", offence=16), card(4, "PF", offence=10))
    defence = [Five("Q1", VISITORS), Guard(21, 1), Guard(24, 4), Double(1, 24)]
    away = squad(21, card(21, "PG", defence=13))
    turns = first_quarter(
        match(home, away, (), [Five("Q1", STARTERS)], defence, assist_bonus=False)
    )
    bonuses = {turn.player.card.id: turn.bonuses for turn in turns}
    assert (bonuses[1], bonuses[4]) == ((-1, 7, 3), (2, -2, -2))


def level_after_four(*buzzer_rolls):
    """Mirrored sides. The home side wins the jump, and the roll for the last possession."""
    home, away = squad(1, card(1, "PG", offence=16)), squad(21, card(21, "PG", offence=16))
    rolls = [11, 10, *[10] * 40, 11, 10, *buzzer_rolls]
    plans = [Five("Q1", STARTERS), Buzzer(1, 1)], [Five("Q1", VISITORS), Buzzer(21, 21)]
    return match(home, away, rolls, *plans, rules="basic", assist_bonus=False).play()


def test_16_against_12_wins_at_the_buzzer_with_a_16():
    game = level_after_four(16)
    assert (len(game.periods), game.home.score - game.away.score) == (4, 2)


def test_a_15_at_the_buzzer_means_overtime_with_a_new_jump_ball():
    game = level_after_four(15, 3, 18, 19)
    assert [shot.made for shot in game.periods[3].shots] == [False]
    assert (len(game.periods), game.periods[4].opener) == (5, game.away)


def test_a_1_at_the_buzzer_hands_over_the_attempt_again_and_again():
    game = level_after_four(1, 1, 1, 16)
    assert [shot.side.club for shot in game.periods[3].shots] == ["HOM", "AWY", "HOM", "AWY"]
    assert game.away.score - game.home.score == 2


@pytest.mark.parametrize(
    ("attacker", "defender", "penalty"),
    [("SF", "PG", 2), ("C", "PG/SG", 4), ("PG", "PG/SG", 0), ("PF", "PG/SG", 2), ("C", "SF/PF", 1)],
)
def test_guarding_out_of_position_gives_points_away(attacker, defender, penalty):
    theirs = [Five("Q1", {"PG": 21}), Guard(21, 1)]
    home, away = squad(1, card(1, attacker)), squad(21, card(21, defender))
    game = match(
        home, away, (), [Five("Q1", {"SG": 1})], theirs, positionless=True, assist_bonus=False
    )
    turn = next(turn for turn in first_quarter(game) if turn.player.card.id == 1)
    assert turn.bonuses == (penalty,) * 3


def test_eight_players_at_5000_are_legal_but_not_5010_or_seven():
    eight = squad(1, card(1, "PG", cost=2200), size=8)
    assert fault(eight, ShowdownOptions()) is None
    assert "10 over the cap" in fault(squad(1, card(1, "PG", cost=2210), size=8), ShowdownOptions())
    assert "7 players" in fault(eight[:7], ShowdownOptions())


def test_a_stat_line_becomes_a_card():
    made = card_from(line(games=10, minutes=360, pts=180, orb=20, drb=70, ast=36, stl=12, blk=8))
    assert (made.offence, made.defence, made.quarters, made.cost) == (12, 12, 3, 620)
    assert made.row(16) == (7, 1, 3)
