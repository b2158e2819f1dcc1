from itertools import product

import pytest
from msgspec import structs

from gm.games.sparf import GAME
from gm.games.sparf.ai.characters import CHARACTERS
from gm.games.sparf.economy.market import asking_price
from gm.league.dice import Dice
from tests.games.sparf.league import Trial


def advice(league, club="KOA"):
    return GAME.advise(league.book(), club, Dice.from_seed(3))


def test_the_computer_trains_bids_and_gives_orders_that_a_person_could():
    league = Trial(preseason_weeks=1)
    keywords, efforts = set(), set()
    for _ in range(6):
        for club in league.control:
            lines = league.order(club, *advice(league, club)).accepted
            keywords |= {line.split()[0] for line in lines}
        efforts |= {session.effort for session in league.play().clubs["KOA"].detail.training}
    assert {"FF", "GROUP", "TRAIN", "BID", "CUT"} <= keywords
    assert {4, -4} <= efforts


def test_it_sees_nothing_of_other_clubs_secrets():
    league = Trial(2, preseason_weeks=0)
    league.play()
    before = advice(league)
    league.order("WOM", "FF 101", f"BID {league.views.public.detail.market[0].player.id} 90k")
    with league.editing() as state:
        state.teams["WOM"].balance = 0
        for player in state.teams["WOM"].players:
            player.mark, player.fatigue = 99, 9
        for lot in state.market:
            lot.player.kick = next(
                n
                for n in range(1, 101)
                if structs.replace(lot.player, kick=n).brackets == lot.player.brackets
            )
    assert advice(league) == before


def test_it_reads_the_opponents_scouting_report():
    league = Trial(2, preseason_weeks=0)
    league.play()

    def marker_of(star):
        with league.editing() as state:
            team = state.teams["WOM"]
            team.scouted = [
                structs.replace(
                    p,
                    **dict.fromkeys(
                        ("scramble", "kick"), "supreme" if p.position == star else "poor"
                    ),
                    mark="poor",
                )
                for p in team.scouted
            ]
        (line,) = [
            line for line in league.result("KOA", *advice(league)).accepted if line[:4] == "RBP "
        ]
        return league.player("KOA", int(line[4:]))

    assert marker_of("LFP").defense > marker_of("RFP").defense


def test_characters_give_different_orders_for_the_same_club():
    league = Trial(2, preseason_weeks=0)
    league.play()
    plans = set()
    for character in range(len(CHARACTERS)):
        with league.editing() as state:
            state.teams["KOA"].character = character
        plans.add(tuple(advice(league)))
    assert len(plans) == len(CHARACTERS)


def test_it_draws_on_the_farm_when_it_runs_short():
    league = Trial(2, control="computer", squad_size=18)
    league.play()
    assert len(league.ids("KOA")) == 21


@pytest.fixture
def league():
    league = Trial(2, preseason_weeks=8, starting_balance=500_000)
    league.control["KOA"] = "computer"
    return league


def by_talent(league, club):
    players = league.state.teams[club].players
    return [p.id for p in sorted(players, key=lambda p: 8 * p.age - p.total)]


def accepts(league, terms):
    league.entries = []
    league.order("WOM", f"TRADE KOA {terms}")
    return any(line.startswith("ACCEPT") for line in advice(league))


def test_it_accepts_a_trade_that_clearly_helps_it(league):
    star, spare = by_talent(league, "WOM")[0], by_talent(league, "KOA")[-1]
    assert accepts(league, f"GIVE {star} GET {spare}")
    league.play()
    assert star in league.ids("KOA")


def test_it_will_not_give_a_star_for_a_heap_of_spares_or_for_small_change(league):
    star, spares = by_talent(league, "KOA")[0], by_talent(league, "WOM")[-4:]
    assert not accepts(league, f"GIVE {' '.join(map(str, spares))} GET {star}")
    assert not accepts(league, f"GIVE 50k GET {star}")
    league.play()
    assert "rejected it, as they would want" in league.fate("WOM", "TRADE").outcome


def test_it_will_not_take_an_old_or_broken_player_at_face_value(league):
    star, theirs = by_talent(league, "WOM")[0], by_talent(league, "KOA")[17]
    assert accepts(league, f"GIVE {star} GET {theirs}")
    for change in ({"age": "7"}, {"no_training": "3"}, {"fatigue": "30"}):
        league.adjustments = []
        league.adjust("player", "WOM", subject=str(star), changes=change)
        assert not accepts(league, f"GIVE {star} GET {theirs}")


def test_no_player_can_be_signed_and_sold_on_to_it_at_a_profit(league):
    sold = 0
    for skill, share in product((20, 29, 39, 59, 89), (0.3, 1)):
        with league.editing() as state:
            player = state.teams["WOM"].players[0]
            player.age, player.mark, player.scramble, player.defense, player.kick = 0, *[skill] * 4
        price = int(share * asking_price(player.brackets))
        if accepts(league, f"GIVE 101 GET ${price}"):
            assert share < 1
            sold += 1
    assert sold >= 2


def test_no_run_of_lopsided_offers_leaves_a_rival_richer(league):
    def wealth():
        team = league.state.teams["WOM"]
        return team.balance + sum(asking_price(player.brackets) for player in team.players)

    luck, deals = Dice.from_seed(2).stream("offers"), 0
    for _ in range(60):
        sides = [
            [str(n) for n in luck.shuffled(league.ids(club))[: luck.die(2)]]
            for club in ("WOM", "KOA")
        ]
        luck.choice(sides).append(f"{luck.choice([1, 5, 20, 90])}k")
        terms = f"GIVE {', '.join(sides[0])} GET {', '.join(sides[1])}"
        if not league.result("WOM", f"TRADE KOA {terms}").problems and accepts(league, terms):
            before, (offer,) = wealth(), league.book().offers_to("KOA")
            with league.editing() as state:
                GAME.trade_rules(state).move(offer)
            league.entries = []
            assert wealth() < before
            deals += 1
    assert deals >= 2


def test_a_caretaker_starts_afresh_and_the_managers_orders_return_with_him():
    league = Trial(2, preseason_weeks=0, rounds=6)
    league.order("WOM", "FF 101", "GROUP 1 others", "TRAIN 1 +1", "STYLE flood")
    league.order("KOA", "TRADE WOM GIVE 130, 50k GET 126")
    league.play()
    standing = league.in_force("WOM")
    league.control["WOM"] = "caretaker"
    assert league.book().warnings("WOM") == []
    report = league.play().clubs["WOM"]
    assert "manager" not in {session.by for session in report.detail.training}
    assert report.fates == []
    assert league.in_force("WOM") == standing


def test_a_caretaker_spends_only_to_keep_22_players_and_honours_that_weeks_orders():
    league = Trial(2, control="caretaker", squad_size=21)
    league.order("WOM", "GROUP 1 101", "TRAIN 1 +2")
    assert league.play().clubs["WOM"].detail.training[0].ids == [101]
    league.play()
    assert (len(league.ids("WOM")), league.balance("WOM")) == (22, 79_000)


def test_a_person_who_takes_over_from_the_computer_inherits_no_orders():
    league = Trial(2, control="computer", preseason_weeks=0)
    league.play()
    assert league.in_force("WOM") == ["LINEUP AUTO", "TRAIN AUTO"]
