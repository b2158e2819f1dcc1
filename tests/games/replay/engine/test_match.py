"""Whole games, the deck that they are played with, and the cards."""

from collections import Counter
from functools import cache
from itertools import islice
from statistics import correlation

import pytest
from msgspec.structs import replace

from benchmarks.replay import CHECKLIST
from gm.errors import Refusal
from gm.games._basketball.fictional import fictional_squad
from gm.games.replay import GAME
from gm.games.replay.engine import match
from gm.games.replay.engine.deck import MODES, deal_pairs, deck
from gm.games.replay.engine.side import Team
from gm.games.replay.orders.plan import Plan
from gm.games.replay.players.squads import make_squads
from gm.games.replay.simulate import lab_league
from gm.games.replay.views.boxscore import totals
from gm.league.dice import Dice
from tests.games.replay.engine.sides import AWAY, HOME, table, team

DICE = Dice.from_seed(1)


@cache
def season():
    """Eight fictional teams, each at home to each of the others twice."""
    teams, lines = lab_league(DICE)
    pairs = [(home, away) for home in teams for away in teams if home is not away] * 2
    return [match.play_match(*pair, DICE.stream(n)) for n, pair in enumerate(pairs)], lines


@cache
def rough_games():
    """Hotheads with no time-outs to spare, whose coaches try everything."""
    cards = {n: {"technical": 0, "ejectable": True, "three_fouls": 2} for n in (*HOME, *AWAY)}
    home = ["TIMEOUT yes", "REST 101 H1 none", "REST 101 H2 none", "GUARD 102 ON best"]
    away = ["TIMEOUT yes", "REBOUND sag IF lead>=5", "FASTBREAK no"]
    teams = team(HOME, home, cards, pace=2), team(AWAY, away, cards)
    return [match.play_match(*teams, DICE.stream("rough", n)) for n in range(20)]


def close_finish(number):
    """The last two readings of a game, with the home side three behind."""
    court = table(period=4, clock=16, lead=-3, home=["CALL3 no"])
    court.pairs, court.home.timeouts = deal_pairs(DICE.stream("finish", number)), 0
    match.play_period(court, court.away if number % 4 else court.home)
    return court


def test_every_mechanic_occurs():
    courts = (*season()[0], *rough_games(), *map(close_finish, range(150)))
    seen = {play for court in courts for play in court.seen}
    assert set(CHECKLIST) - seen == set()


def test_every_box_score_adds_up():
    for court in (*season()[0], *rough_games()):
        assert court.home.score != court.away.score
        for side in (court.home, court.away):
            box, theirs = totals(side), totals(side.rival)
            assert side.score == sum(side.periods) == 2 * box["FG"] + box["3P"] + box["FT"]
            assert box["AST"] <= box["FG"] and box["STL"] <= theirs["TOV"]
            seconds = sum(man.seconds for man in side.men.values())
            assert seconds == 5 * (2880 + 300 * (court.period - 4))
            assert len({man.card.id for man in side.five}) == 5
            assert side.timeouts >= 0


def test_scoring_follows_the_stat_lines():
    courts, lines = season()
    points, seconds = Counter(), Counter()
    for court in courts:
        for number, man in (court.home.men | court.away.men).items():
            points[number] += man.points
            seconds[number] += man.seconds
    regulars = [line for line in lines.values() if line.minutes_a_game >= 20]
    real = [line.pts / line.minutes for line in regulars]
    assert correlation(real, [points[line.id] / seconds[line.id] for line in regulars]) >= 0.9
    assert 92 <= points.total() / (2 * len(courts)) <= 108


def test_a_quarter_has_90_readings_an_overtime_38_and_the_tip_decides_who_opens(monkeypatch):
    readings = []
    monkeypatch.setattr(match, "last_gasp", lambda court: None)

    def idle(court, pressed):
        readings.append((court.period, court.clock, court.offence.home))
        court.home.score += court.period == 5

    monkeypatch.setattr(match, "reading", idle)
    tall = {205: {"defensive_boards": 20}}
    court = match.play_match(team(HOME), team(AWAY, cards=tall), DICE.stream("idle"))
    assert Counter(period for period, _, _ in readings) == {1: 90, 2: 90, 3: 90, 4: 90, 5: 38}
    assert (readings[0][1], readings[89][1], court.away.timeouts) == (720, 8, 4)
    assert [readings[90 * n][2] for n in range(5)] == [False, True, True, False, False]


def test_the_deck_has_balanced_dice_and_its_set_readings():
    cards = deck()
    assert set(Counter(card.roll for card in cards).values()) == {4}
    assert set(Counter((card.blue, card.gray) for card in cards).values()) == {4}
    assert Counter(card.stars for card in cards if card.position is not None) == {
        0: 75,
        1: 10,
        2: 5,
    }
    assert Counter(c.go_to for c in cards if c.position is None) == {1: 18, 2: 14, 3: 10, 0: 12}
    assert sum(card.free_throw_rebound.kind == "defender" for card in cards) == round(0.85 * 144)
    outlets = [sum(card.rebounds[mode].outlet for card in cards) for mode in MODES]
    attackers = [sum(card.rebounds[mode].kind == "attacker" for card in cards) for mode in MODES]
    assert (outlets, attackers) == ([24, 20, 48, 12], [18, 8, 24, 14])


def test_the_deck_is_reshuffled_and_one_roll_says_nothing_of_the_next():
    pairs = list(islice(deal_pairs(DICE.stream("deal")), 144 * 30))
    assert len({id(face) for _, face in pairs[:144]}) == 144
    assert pairs[:144] != pairs[144:288]
    after_66 = [pairs[n + 1][0].gray for n, (_, face) in enumerate(pairs[:-1]) if face.roll == 35]
    assert set(after_66) == {1, 2, 3, 4, 5, 6}


def test_a_player_with_no_attempts_or_no_minutes_still_gets_a_playable_card():
    lines = fictional_squad(DICE.stream("odd"), 101, 1)[:8]
    nothing = dict.fromkeys(lines[0].__struct_fields__[3:-1], 0)
    lines[0] = replace(lines[0], fg=lines[0].fg - lines[0].fg3, fg3=0, fg3a=0, ft=0, fta=0)
    lines[7] = replace(lines[7], **nothing)
    idle = [replace(line, id=line.id + 100, positions=("C",), **nothing) for line in lines]
    squads = make_squads({"ODD": lines, "IDL": idle})
    assert not any("3" in cell or "^" in cell for cell in squads["ODD"].cards[0].grid)
    teams = [Team(code, squad.team, squad.cards, Plan()) for code, squad in squads.items()]
    assert match.play_match(*teams, DICE.stream("odd game")).away.score > 50


def test_the_lab_plays_the_sides_that_it_is_given():
    game = next(GAME.simulate(1, "squad=2, stall=yes", "squad=2,fullcourt=no", DICE))
    assert game["home"]["fga"] + game["away"]["fga"] < 160
    assert game["home"]["players"][0]["id"] == game["away"]["players"][0]["id"]
    assert game["home"]["score"] == sum(player["points"] for player in game["home"]["players"])


@pytest.mark.parametrize(("spec", "remedy"), [("skill=25", "Use squad"), ("pace=9", "0, 1 or 2")])
def test_the_lab_explains_a_side_that_it_cannot_read(spec, remedy):
    with pytest.raises(Refusal, match=remedy):
        next(GAME.simulate(1, spec, "", DICE))
