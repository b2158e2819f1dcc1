import pytest

from gm.errors import Refusal
from tests.games.sparf.league import Trial

OFFER = "TRADE KOA GIVE 101, 10k GET 130"


@pytest.fixture
def league():
    return Trial(preseason_weeks=8)


def owner(league, number):
    return next(club for club in league.control if number in league.ids(club))


def test_an_offer_reaches_the_other_manager_at_once_with_the_offered_players_skills(league):
    (notice,) = league.order("WOM", OFFER).notices
    offer = notice.detail
    assert (notice.club, offer.number, offer.event, offer.mine) == ("KOA", 1, "offered", False)
    assert [(row.id, row.mark) for row in offer.players] == [(101, league.player("WOM", 101).mark)]
    assert offer.you_get.endswith("(101) and $10k")
    assert [row.id for row in league.book().outlook("WOM").offers[0].players] == [101]
    assert league.book().outlook("DIN").offers == []
    assert "no offer 1 is open to you" in league.refusal("DIN", "ACCEPT 1")


def test_a_trade_accepted_the_same_week_completes_with_a_fee_each(league):
    league.order("WOM", OFFER)
    (notice,) = league.order("KOA", "ACCEPT 1").notices
    assert (notice.club, notice.detail.event) == ("WOM", "accepted")
    league.play()
    assert (owner(league, 101), owner(league, 130)) == ("KOA", "WOM")
    assert (league.balance("WOM"), league.balance("KOA")) == (89_000, 109_000)
    assert all(part in league.news("Trades")[0] for part in ("(101)", "$10k", "(130)"))


def test_a_traded_player_plays_for_his_old_club_that_week_and_cannot_be_spoiled():
    league = Trial(2, preseason_weeks=0, rounds=4)
    league.order("WOM", OFFER, "FF 101", "GROUP 1 others", "TRAIN 1 +4")
    league.order("KOA", "ACCEPT 1")
    league.play()
    assert league.views.public.detail.scouting["WOM"][1].id == 101
    (alone,) = [session for session in league.report("WOM").training if 101 in session.ids]
    assert (alone.coach, alone.effort, sum(alone.change)) == (0, 0, 3)


def test_an_offer_stays_open_for_two_deadlines(league):
    league.order("WOM", OFFER)
    league.play()
    assert league.order("WOM", *league.book().form("WOM")).notices == []
    assert league.result("KOA", "ACCEPT 1").accepted == ["ACCEPT 1"]
    assert "trade offer 1" in league.views.clubs["KOA"].attention[0]
    league.play()
    assert "lapsed" in league.fate("WOM", "TRADE").outcome
    assert "no offer 1" in league.refusal("KOA", "ACCEPT 1")


def test_a_rejection_ends_the_offer_and_the_later_answer_counts(league):
    league.order("WOM", OFFER)
    league.order("KOA", "ACCEPT 1")
    assert league.order("KOA", "REJECT 1").notices[0].detail.event == "rejected"
    league.play()
    assert owner(league, 101) == "WOM"
    assert "rejected" in league.fate("WOM", "TRADE").outcome
    assert league.report("KOA").offers == []


def test_changed_terms_get_a_new_number_so_nobody_accepts_what_he_has_not_seen(league):
    league.order("WOM", OFFER)
    league.order("KOA", "ACCEPT 1")
    notices = league.order("WOM", "TRADE KOA GIVE 101 GET 130, 131").notices
    assert [(n.detail.number, n.detail.event) for n in notices] == [
        (1, "withdrawn"),
        (2, "offered"),
    ]
    assert "ACCEPT 1" not in league.in_force("KOA")
    league.play()
    assert owner(league, 130) == "KOA"
    assert "withdrew" in league.fate("KOA", "ACCEPT 1").outcome


@pytest.mark.parametrize("cancel", ["CANCEL TRADE KOA", "CANCEL TRADE 1", "CANCEL ALL"])
def test_a_withdrawn_offers_number_is_never_used_again(league, cancel):
    league.order("WOM", OFFER)
    assert league.order("WOM", cancel).notices[0].detail.event == "withdrawn"
    league.play()
    assert league.order("WOM", OFFER).notices[0].detail.number == 2


def test_an_order_released_late_cannot_make_an_acceptance_mean_another_offer(league):
    held = league.result("DIN", "TRADE KOA GIVE 160 GET 131")
    league.order("WOM", OFFER)
    league.order("KOA", "ACCEPT 1")
    league.entries.insert(0, type(league.entries[0])(0, "DIN", held.record))
    league.play()
    assert (owner(league, 130), owner(league, 131)) == ("WOM", "KOA")


@pytest.mark.parametrize(
    ("orders", "cause"),
    [(["TRADE KOA GIVE 101, 100k GET 130"], "could not pay"), ([OFFER, "CUT 101"], "being cut")],
)
def test_a_trade_that_cannot_complete_whole_moves_nothing(league, orders, cause):
    league.order("WOM", *orders)
    league.order("KOA", "ACCEPT 1")
    assert "trade 1" in league.book().warnings("WOM")[0]
    league.play()
    assert (owner(league, 130), league.balance("KOA")) == ("KOA", 100_000)
    assert cause in league.fate("KOA", "ACCEPT 1").outcome


def test_a_player_offered_to_two_clubs_goes_under_the_older_offer(league):
    league.order("WOM", "TRADE DIN GIVE 101 GET 160", OFFER)
    league.order("KOA", "ACCEPT 2")
    league.order("DIN", "ACCEPT 1")
    league.play()
    assert (owner(league, 101), owner(league, 130)) == ("DIN", "KOA")
    assert not league.fate("KOA", "ACCEPT 2").done


def test_a_trade_keeps_both_rosters_within_their_limits(league):
    assert "fewer than 22" in league.refusal("WOM", "TRADE KOA GIVE 101 102 103 104 105")
    assert "more than 45" in Trial(squad_size=45).refusal("WOM", "TRADE KOA GIVE 101")


def test_a_traded_player_cannot_come_back_early_by_way_of_a_third_club(league):
    league.order("WOM", OFFER)
    league.order("KOA", "ACCEPT 1")
    league.play()
    league.order("KOA", "TRADE DIN GIVE 101")
    league.order("DIN", "ACCEPT 2")
    league.play()
    for _ in range(2):
        assert "cannot return to the Wombats" in league.refusal("DIN", "TRADE WOM GIVE 101")
        league.play()
    league.order("DIN", "TRADE WOM GIVE 101")


def test_trades_close_at_half_way_and_reopen_in_the_pre_season():
    league = Trial(2, preseason_weeks=1, rounds=4, finals="none")
    league.play(2)
    league.order("WOM", "TRADE KOA GIVE 10k GET 130")
    league.play()
    assert "lapsed" in league.fate("WOM", "TRADE").outcome
    assert "deadline has passed" in league.refusal("WOM", OFFER)
    league.finish_season()
    league.order("WOM", f"TRADE KOA GIVE {league.ids('WOM')[0]}")


@pytest.fixture
def held():
    league = Trial(preseason_weeks=8, trade_review=True)
    league.order("WOM", OFFER)
    league.order("KOA", "ACCEPT 1")
    league.play()
    return league


def test_a_trade_held_for_review_is_published_and_completes_a_week_later(held):
    assert "unless the game master vetoes" in held.news("Trades")[0]
    assert (owner(held, 101), held.report("KOA").offers[0].event) == ("WOM", "held")
    assert "already agreed" in held.refusal("WOM", "CUT 101")
    held.play()
    assert (owner(held, 101), held.balance("WOM")) == ("KOA", 89_000)


def test_the_game_master_can_veto_a_held_trade(held):
    with pytest.raises(Refusal, match="Held this week: 1"):
        held.adjust("veto", "", subject="2")
    assert held.adjust("veto", "", subject="1").startswith("Agreed trade 1 is vetoed")
    held.play()
    assert (owner(held, 101), held.balance("WOM")) == ("WOM", 100_000)
    assert "vetoed" in held.fate("KOA", "ACCEPT 1").outcome


def test_a_departed_managers_offers_and_standing_orders_end(league):
    league.order("WOM", OFFER, "FF 102")
    league.play()
    league.adjust("vacate", "WOM")
    assert league.in_force("WOM") == ["LINEUP AUTO", "TRAIN AUTO"]
    assert "no offer 1" in league.refusal("KOA", "ACCEPT 1")
