from gm.games.sparf.engine.positions import rating
from tests.reports.played import Played


def decisions(league, club="WOM"):
    return league.suggested(club).decisions


def about(league, words, club="WOM"):
    return [one for one in decisions(league, club) if words in one.what]


def test_a_much_better_fit_player_out_of_the_side_is_mentioned_until_he_is_in_or_hurt():
    league = Played(preseason_weeks=0)
    assert not about(league, "out of the side")
    side = league.book.selection("WOM").lineup
    league.send("WOM", [f"LBP {side['RBP'].id}"])  # Without pins, this fixes all 18.
    star = next(p for p in league.book.state.teams["WOM"].players if p not in side.values())
    star.change((40, 40, 40, 40))
    (decision,) = about(league, f"{star.name} is out of the side")
    assert f"{rating(star, decision.lines[0].split()[0]):.0f} against" in decision.why
    star.no_playing = 1
    assert not about(league, star.name)
    star.no_playing = 0
    league.send("WOM", decision.lines)
    assert star in league.book.selection("WOM").lineup.values()
    assert not about(league, star.name)


def test_an_offer_is_a_decision_with_both_answers_until_it_is_answered():
    league = Played()
    wanted = league.book.state.teams["WOM"].players[0]
    league.send("KOA", [f"TRADE WOM GIVE 1k GET {wanted.id}"])
    first = decisions(league)[0]
    assert (first.lines, first.otherwise) == (["REJECT 1"], ["ACCEPT 1"])
    league.send("WOM", first.lines)
    assert not about(league, "offer a trade")


def test_a_wearing_drill_is_offered_its_cycle():
    league = Played()
    league.send("WOM", ["GROUP 1 101, 102", "TRAIN 1 +4 KICK 7"])
    league.play()
    assert about(league, "Ease off")[0].lines == ["TRAIN 1 CYCLE KICK 7"]


def test_a_suggested_bid_is_affordable_and_far_above_the_asking_price_for_a_good_player():
    league = Played(starting_balance=300_000)
    lot = league.book.state.market[0]
    lot.player.change((25, 25, 25, 25))
    (decision,) = about(league, f"{lot.player.name} is worth a bid")
    league.send("WOM", decision.lines)
    assert 200_000 < league.book.instructions("WOM").bids[lot.player.id] < 300_000
    assert league.book.warnings("WOM") == [] and not about(league, "worth a bid")


def test_suggestions_do_not_move_with_what_other_clubs_keep_secret():
    league = Played(preseason_weeks=0)
    before = league.suggested("WOM")
    league.send("KOA", [f"BID {lot.player.id} 90k" for lot in league.book.state.market])
    rivals = league.book.state.teams["KOA"]
    rivals.balance = 0
    for player in rivals.players:
        player.change((9, 9, 9, 9))
    for lot in league.book.state.market:
        known = lot.player.brackets
        lot.player.change((1, 1, 1, 1))
        if lot.player.brackets != known:
            lot.player.change((-1, -1, -1, -1))
    assert league.suggested("WOM") == before


def test_a_replay_coach_who_benches_a_starter_is_offered_the_best_five():
    league = Played("replay", preseason_weeks=0)
    starters = [starter.id for starter in league.book.outlook("WOM").starters]
    reserve = next(c for c in league.book.state.clubs["WOM"].fit() if c.id not in starters)
    league.send("WOM", [f"LINEUP PG {reserve.id}"])
    league.send("WOM", decisions(league)[0].lines)
    assert [starter.id for starter in league.book.outlook("WOM").starters] == starters


def test_a_baseball_managers_own_policy_is_not_second_guessed():
    league = Played("baseball", preseason_weeks=0, rounds=6)
    for _ in range(4):
        if about(league, "two out"):
            break
        league.play()
    assert about(league, "two out")
    league.send("WOM", ["SEND MIN 16"])
    assert not about(league, "two out")


def test_a_showdown_player_who_must_rest_is_not_put_on_their_star():
    league = Played("showdown", preseason_weeks=0, real_use="on")
    club, advised = next((c, d) for c in league.codes for d in about(league, "Put ", c))
    stopper = league.book.reader(club).own.find(advised.lines[0].split()[1])
    league.book.state.clubs[club].ahead[stopper] = 10_000
    assert advised.lines not in [one.lines for one in decisions(league, club)]
