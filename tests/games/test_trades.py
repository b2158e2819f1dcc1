"""Trading works alike in every game that has it."""

import pytest

from gm.errors import Refusal
from gm.league import week
from tests.games.trading import OPTIONS, Trading

every_game = pytest.mark.parametrize("name", OPTIONS)


def agree(league, line):
    number = league.order("WOM", line).notices[0].detail.number
    league.order("KOA", f"ACCEPT {number}")
    return number


def haggle(league):
    """Offer the Dingoes a poor deal for their best, and give back their counter-offer."""
    _, theirs = league.even_swap("WOM", "DIN")
    for ours in reversed(league.ranked("WOM")):
        line = f"TRADE DIN GIVE {ours} GET {theirs}"
        if not league.result("WOM", line).problems:
            result = league.order("WOM", line)
            (counter,) = league.book().offers_to("WOM")
            return result, counter
    raise AssertionError("No offer was legal.")


@every_game
def test_a_swap_completes_and_the_league_plays_on(name):
    league = Trading(name, preseason_weeks=0, rounds=6)
    ours, theirs = league.even_swap()
    for club in ("WOM", "KOA"):
        league.order(club, *league.game.advise(league.book(), club, league.book().dice))
    agree(league, f"TRADE KOA GIVE {ours} GET {theirs}")
    league.play()
    assert theirs in league.ids("WOM")
    assert ours in league.ids("KOA")
    assert league.fate("KOA", "ACCEPT 1").done
    (trade,) = league.game.to_json(league.state)["trades"]
    assert (trade["clubs"], trade["give"], trade["get"]) == (["WOM", "KOA"], [ours], [theirs])
    for club in ("WOM", "KOA"):
        league.order(club, *league.book().form(club))
    assert league.play().public.matches


@every_game
@pytest.mark.parametrize(("ruling", "moves"), [("approve", True), ("veto", False), (None, False)])
def test_a_gift_moves_only_if_the_game_master_approves(name, ruling, moves):
    league = Trading(name)
    gift, spare = league.ranked("WOM")[0], league.ranked("KOA")[-1]
    agree(league, f"TRADE KOA GIVE {gift} GET {spare if name == 'showdown' else 'nothing'}")
    assert "approval" in league.book().offer_views("KOA")[0].note
    league.play()
    (held,) = league.game.held_trades(league.state)
    assert held.needs_approval
    assert "favours the Koalas" in held.why
    league.play()
    assert gift in league.ids("WOM")
    if ruling:
        league.adjust(ruling, "", subject="1")
    league.play()
    assert (gift in league.ids("KOA")) == moves
    assert league.game.held_trades(league.state) == []
    with pytest.raises(Refusal, match="not held"):
        league.adjust("approve", "", subject="1")


@every_game
def test_a_computer_club_counters_at_once_and_keeps_its_word(name):
    league = Trading(name, 3)
    result, counter = haggle(league)
    assert f'"ACCEPT {counter.number}"' in result.changes[0]
    decisions = league.game.decisions(league.book(), "WOM")
    assert any(f"ACCEPT {counter.number}" in one.lines + one.otherwise for one in decisions)
    if name == "sparf":
        league.adjust("fine", "WOM", amount=-2_000_000)
    league.order("WOM", f"ACCEPT {counter.number}")
    league.play()
    assert set(counter.give) <= set(league.ids("WOM"))


@every_game
def test_the_log_replays_a_computers_answer_even_if_the_club_has_changed_hands(name):
    league = Trading(name, 3)
    _, counter = haggle(league)
    answered = league.in_force("DIN")
    league.control["DIN"] = "manager"
    assert league.in_force("DIN") == answered
    assert {"REJECT 1"} < set(answered)
    assert league.book().offers_to("WOM") == [counter]


@every_game
def test_nobody_can_type_a_computers_answer(name):
    league = Trading(name, 3)
    result, _ = haggle(league)
    league.entries.clear()
    assert league.result("WOM", *result.record).accepted == []


@pytest.mark.parametrize("name", ["showdown", "replay", "baseball"])
def test_a_league_without_the_option_has_no_trades_and_no_game_but_sparf_has_money(name):
    assert "no trades" in Trading(name, trades=False).refusal("WOM", "TRADE KOA GIVE 101")
    assert "no money" in Trading(name).refusal("WOM", "TRADE KOA GIVE 101, 10k")


@every_game
def test_a_listed_player_is_shown_to_others_until_his_club_takes_him_off(name):
    league = Trading(name)
    player = league.ids("WOM")[0]
    league.order("WOM", f"LIST {player}")
    league.play(2)
    assert f"LIST {player}" in league.in_force("WOM")
    assert [row[0] for row in league.book().outlook("KOA").listed.rows] == [player]
    league.order("WOM", f"CANCEL LIST {player}")
    assert league.book().outlook("KOA").listed is None


def test_a_listed_star_draws_a_bid_at_once_at_no_more_than_his_price():
    league = Trading("sparf", 4)
    league.adjust("player", "WOM", subject="101", changes=dict.fromkeys(("mark", "kick"), "70"))
    league.order("WOM", "LIST 101 30k")
    assert "LIST 101 30000" in league.in_force("WOM")
    (bid,) = league.book().offers_to("WOM")
    assert (bid.get, bid.cash) == ((101,), 30_000)
    league.order("WOM", f"ACCEPT {bid.number}")
    league.play()
    assert 101 in league.ids(bid.club)


def test_haggling_finds_no_better_price_than_the_first_counter_offer():
    league = Trading("sparf", 3)
    wanted = league.ranked("DIN")[20]
    league.order("WOM", f"TRADE DIN GIVE 1k GET {wanted}")
    price = -league.book().offers_to("WOM")[0].cash
    for sum_ in (price // 2000 * 1000, price - 1000):
        assert "reject" in league.order("WOM", f"TRADE DIN GIVE ${sum_} GET {wanted}").changes[0]
        assert league.book().offers_to("WOM")[0].cash == -price
    assert "accept" in league.order("WOM", f"TRADE DIN GIVE ${price} GET {wanted}").changes[0]
    assert league.book().offers_to("WOM") == []
    assert "busy" in league.order("KOA", f"TRADE DIN GIVE ${price} GET {wanted}").changes[0]


def test_small_gifts_add_up():
    league = Trading("sparf", starting_balance=1_000_000, preseason_weeks=12)
    for ours, theirs in zip(league.ranked("WOM")[8:], league.ranked("KOA")[8:], strict=True):
        agree(league, f"TRADE KOA GIVE {ours}, 35k GET {theirs}")
        league.play()
        if league.state.held:
            break
    assert len(league.state.traded) >= 2
    assert league.game.held_trades(league.state)[0].needs_approval


def test_being_traded_trains_nobody_and_shrinks_no_group():
    swapping, idle = Trading("sparf"), Trading("sparf")
    ours, theirs = swapping.even_swap()
    before = swapping.player("WOM", ours)
    agree(swapping, f"TRADE KOA GIVE {ours} GET {theirs}")
    swapping.play()
    idle.play()
    assert swapping.player("KOA", ours) == before
    for number in set(idle.ids("WOM")) - {ours}:
        assert swapping.player("WOM", number) == idle.player("WOM", number)


def test_a_week_with_computer_offers_replays_exactly():
    league = Trading("sparf", 8)
    league.order("WOM", f"LIST {league.ranked('WOM')[0]}")
    plays = [week.play(league.game, league.snapshot, league.inputs(), league.key) for _ in "ab"]
    assert plays[0].snapshot == plays[1].snapshot


@pytest.mark.parametrize(
    ("name", "keyword"), [("baseball", "LINEUP"), ("baseball", "ROTATION"), ("replay", "LINEUP")]
)
def test_a_standing_order_loses_only_the_player_who_was_traded(name, keyword):
    def named(club):
        (line,) = [line for line in league.in_force(club) if line.startswith(keyword)]
        return [int(word) for word in line.replace(",", " ").split() if word.isdigit()]

    league = Trading(name)
    before = named("WOM")
    agree(league, f"TRADE KOA GIVE {before[2]} GET {named('KOA')[2]}")
    league.play()
    assert set(before) - set(named("WOM")) == {before[2]}
    assert any("traded" in note for note in league.views.clubs["WOM"].attention)
