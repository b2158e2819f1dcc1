import pytest

from gm.games.sparf.economy.finance import pay, share_gate
from gm.games.sparf.economy.market import FARM_PRICE
from gm.games.sparf.views.details import Gate
from tests.games.sparf.league import Trial


def market_league(**options):
    """No matches for twelve weeks, so that only dealings move money. Two lots ask $10k."""
    league = Trial(**{"preseason_weeks": 12} | options)
    with league.editing() as state:
        for lot, number in zip(state.market, (901, 902), strict=False):
            lot.player.id, lot.asking = number, 10_000
    return league


@pytest.fixture
def league():
    return market_league()


def listed(league):
    return {agent.player.id: agent for agent in league.views.public.detail.market}


def set_balance(league, club, balance):
    with league.editing() as state:
        pay(state, state.teams[club], balance - state.teams[club].balance, "Test")


def test_the_highest_bidder_pays_a_thousand_over_the_next_and_the_fee(league):
    league.order("WOM", "BID 901 55k")
    league.order("KOA", "BID 901 40k")
    league.play()
    assert [entry.amount for entry in league.report("WOM").ledger] == [-41_000, -1000]
    assert (league.balance("WOM"), league.balance("KOA")) == (58_000, 100_000)
    assert "outbid" in league.fate("KOA", "BID 901").outcome
    assert "$41k" in league.news("Signings")[0]


def test_a_lone_bidder_pays_the_asking_price(league):
    league.order("WOM", "BID 901 55k")
    league.play()
    assert league.balance("WOM") == 89_000


def test_a_player_won_in_week_two_can_be_named_for_week_four(league):
    league.play()
    league.order("WOM", "BID 901 90k")
    league.play()
    assert [arrival.id for arrival in league.report("WOM").arrivals] == [901]
    assert 901 not in league.ids("WOM")
    assert "joins next week" in league.refusal("WOM", "FF 901")
    league.play()
    assert league.views.public.coming.week == 4
    league.order("WOM", "FF 901", "GROUP 1 901")


def tie(league):
    league.order("WOM", "BID 901 40k")
    league.order("KOA", "BID 901 40k")
    league.order("DIN", "BID 901 20k")
    league.play()


def test_clubs_tied_at_the_top_go_to_a_run_off_among_themselves(league):
    tie(league)
    assert (listed(league)[901].asking, listed(league)[901].run_off) == (40_000, ["WOM", "KOA"])
    assert "BID 901 40000" in league.in_force("KOA")
    assert "only the Wombats and the Koalas" in league.refusal("DIN", "BID 901 90k")
    assert "starts from $40k" in league.refusal("KOA", "BID 901 39k")
    assert "stands" in league.refusal("KOA", "CANCEL BID 901")
    league.order("KOA", "BID 901 70k")
    league.play()
    assert (league.balance("WOM"), league.balance("KOA")) == (100_000, 58_000)


@pytest.mark.parametrize(("higher", "lower"), [("WOM", "KOA"), ("KOA", "WOM")])
def test_a_second_tie_goes_to_the_club_lower_on_the_ladder(league, higher, lower):
    tie(league)
    with league.editing() as state:
        state.competition.standings[higher].points = 4
    league.play()
    assert (league.balance(higher), league.balance(lower)) == (100_000, 59_000)


def test_between_level_clubs_a_second_tie_goes_to_a_draw():
    winners = set()
    for seed in range(8):
        league = market_league(seed=seed)
        tie(league)
        league.play()
        winners |= {club for club in ("WOM", "KOA") if league.report(club).arrivals}
    assert winners == {"WOM", "KOA"}


def test_a_departed_managers_run_off_bid_is_withdrawn(league):
    tie(league)
    league.adjust("vacate", "WOM")
    league.play()
    assert (league.balance("WOM"), league.balance("KOA")) == (100_000, 59_000)


def test_the_dearest_auction_comes_first_and_later_bids_shrink(league):
    league.order("WOM", "BID 901 50k", "BID 902 90k")
    league.order("KOA", "BID 902 69k", "BID 901 30k")
    league.play()
    assert league.balance("WOM") == 29_000
    assert "shrank to the $28k" in league.fate("WOM", "BID 901").outcome
    assert league.balance("KOA") == 70_000


def test_a_club_that_cannot_pay_the_asking_price_and_fee_cannot_buy(league):
    set_balance(league, "WOM", 10_999)
    league.order("WOM", "BID 901 50k", f"FARM {league.report('WOM').farm[0].id}")
    league.play()
    assert league.balance("WOM") == 10_999
    assert [fate.done for fate in league.views.clubs["WOM"].fates] == [False, False]


def test_the_roster_limit_counts_arrivals():
    league = market_league(squad_size=44)
    league.order("WOM", "BID 901 20k", "BID 902 10k")
    league.play()
    assert "roster was full" in league.fate("WOM", "BID 902").outcome
    league.order("WOM", f"FARM {league.report('WOM').farm[0].id}")
    league.play()
    assert "roster was full" in league.fate("WOM", "FARM").outcome
    assert len(league.ids("WOM")) == 45


def test_a_player_whom_nobody_wants_for_four_weeks_leaves(league):
    league.play(3)
    assert listed(league)[901].weeks_left == 1
    league.play()
    assert 901 not in listed(league)
    assert len(listed(league)) == 8


@pytest.mark.parametrize("season_ends", [False, True])
def test_cut_in_week_two_he_cannot_return_before_week_six(season_ends):
    league = Trial(2, preseason_weeks=2 if season_ends else 9, rounds=1, finals="none")
    league.play()
    league.order("WOM", "CUT 101")
    league.play()
    assert listed(league)[101].cut_by == "WOM"
    for _ in range(3):
        assert "too recently" in league.refusal("WOM", "BID 101 90k")
        league.play()
    league.order("WOM", "BID 101 90k")
    assert league.play().clubs["WOM"].detail.arrivals[0].id == 101


def test_no_cut_takes_a_club_below_22_and_only_its_fee_overdraws(league):
    set_balance(league, "WOM", 0)
    result = league.send("WOM", *(f"CUT {number}" for number in range(101, 106)))
    assert len(result.accepted) == 4
    assert "under 22 players" in result.problems[0].message
    league.play()
    assert (len(league.ids("WOM")), league.balance("WOM")) == (22, -4000)


def test_a_farm_player_costs_20k_and_the_fee_and_is_ready_next_week(league):
    hand = league.report("WOM").farm[0]
    league.order("WOM", f"FARM {hand.name}")
    league.play()
    assert league.balance("WOM") == 100_000 - FARM_PRICE - 1000
    assert league.player("WOM", hand.id).age == 0


def test_a_drained_farm_offers_weaker_players_until_it_is_rested():
    league = Trial(2, preseason_weeks=12, starting_balance=900_000)

    def newest():
        hand = league.report("WOM").farm[-1]
        return (hand.mark + hand.scramble + hand.defense + hand.kick) / 4

    rested = newest()
    for _ in range(4):
        league.order("WOM", f"FARM {league.report('WOM').farm[0].id}")
        league.play()
    drained = newest()
    league.play(22)
    assert drained + 6 < min(rested, newest())


def test_a_gate_of_200k_leaves_80k_at_home_and_sends_50k_to_the_visitors(league):
    state = league.state
    fund = state.fund
    share_gate(state, Gate("WOM", "KOA", 200_000))
    assert (state.teams["WOM"].balance, state.teams["KOA"].balance) == (180_000, 150_000)
    assert (state.fund - fund, state.fans) == (50_000 + 20_000, -200_000)


def test_the_gate_follows_popularity_and_never_the_days_result():
    def gate(popularity=50, skill=None):
        league = Trial(2, preseason_weeks=0)
        with league.editing() as state:
            for team in state.teams.values():
                team.popularity = popularity
            for player in state.teams["WOM"].players if skill else ():
                player.mark = player.scramble = player.defense = player.kick = skill
        return league.play().public.detail.gates[0].takings

    assert gate(20) < gate() < gate(80)
    assert gate(skill=90) == gate(skill=6)


def test_winning_raises_popularity_and_gates_average_200k():
    league = Trial(6, finals="none", preseason_weeks=0)
    (match, *_) = league.play().public.matches
    assert league.report(match.winner).popularity > 50
    assert league.report(match.fixture.opponent(match.winner)).popularity < 50
    gates = [gate.takings for _ in range(9) for gate in league.play().public.detail.gates]
    assert sum(gates) / len(gates) == pytest.approx(200_000, rel=0.05)
