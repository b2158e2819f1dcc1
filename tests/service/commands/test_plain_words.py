"""Plain words by mail, where what counts is the answer or the orders in force."""

from gm.service.orders import by_hand
from tests.support import PAT


def surnames(office, code="WOM"):
    return [player["name"].split()[-1] for player in office.club(code)["players"]]


def asked(office, text):
    return by_hand.enter_orders(office.home, "south", "WOM", text, keep=False)


def test_a_question_that_changes_nothing_is_answered_like_its_command(office):
    office.found()
    report = office.play()[PAT]
    rival = surnames(office, "KOA")[1]
    questions = {
        "LADDER": ["LADDER?", "Who's top of the ladder?", "Nice win. Where are we on the ladder?"],
        "FIXTURES": ["who do we play next?"],
        "MARKET": ["What's on the market?"],
        "SCOUT KOA": ["tell me about the Koalas"],
        f"SHOW {rival}": [f"show me {rival}", f"Who is {rival}?"],
    }
    for command, wordings in questions.items():
        (answer,) = asked(office, command).sections
        for wording in wordings:
            said = asked(office, wording)
            assert (said.sections, said.result.problems) == ([answer], []), wording
    assert "Not read as an order" not in office.reply(report, "LADDER?")
    assert not asked(office, "The ladder is a lie").sections


def test_yes_takes_the_cycle_that_a_wearing_order_is_offered(office):
    welcome = office.found()[PAT]
    receipt = office.reply(welcome, "GROUP 1 101, 102\nTRAIN 1 +4 MARK 4 KICK 3")
    assert "TRAIN 1 CYCLE" in receipt
    office.reply(receipt, "yes")
    assert "TRAIN 1 CYCLE MARK 4 KICK 3" in office.orders()


def test_a_tag_is_read_in_any_wording(office):
    office.found(clubs=2, options={"tags": 1})
    office.play(3)
    ours, theirs = surnames(office)[0], surnames(office, "KOA")[0]
    exact = office.submit(f"TAG {theirs} WITH {ours}").accepted
    assert len(exact) == 1
    for wording in (
        "{0} to tag {1}",
        "shadow {1} using {0}",
        "{0} runs with {1}",
        "put {0} on {1}",
    ):
        assert office.submit(wording.format(ours, theirs)).accepted == exact, wording
    assert not office.submit(f"{ours} tagged {theirs} last week").accepted
    office.submit(f"stop tagging {theirs}")
    assert exact[0] not in office.orders()


def test_an_order_that_the_next_line_takes_back_is_quoted_and_not_taken(office):
    receipt = office.reply(office.found()[PAT], "CUT 103\nactually no")
    assert "CUT 103" not in office.orders()
    assert '"CUT 103" was not taken, because you went on to write "actually no"' in receipt
    assert "Not read" not in receipt and "game master" not in receipt


def test_yes_takes_an_order_as_the_next_line_amended_it(office):
    receipt = office.reply(office.found()[PAT], "FF 103\nsorry, I meant full back")
    assert receipt.text.count("YES") == 1
    assert 'It changes "FF 103"' in receipt and "went on to write" not in receipt
    office.reply(receipt, "yes")
    assert "FB 103" in office.orders() and "FF 103" not in office.orders()


def test_a_later_mail_that_only_says_undo_is_told_that_the_order_stands(office):
    receipt = office.reply(office.reply(office.found()[PAT], "CUT 103"), "oops, undo that")
    assert "nothing has been withdrawn" in receipt and "CUT 103" in office.orders()


def test_a_later_mail_may_change_the_only_bid_without_naming_the_player(office):
    office.found()
    report = office.play()[PAT]
    first, second = (one["id"] for one in office.league()["free_agents"][:2])
    receipt = office.reply(office.reply(report, f"BID {first} 40k"), "actually make that 45k")
    assert f"Suggestion 1: BID {first} 45k" in receipt
    office.submit(f"BID {second} 40k")
    assert not asked(office, "make that 45k").result.suggestions


def test_an_order_for_a_player_whom_nobody_knows_is_never_passed_over_in_silence(office):
    office.found()
    for text, name in {
        "put Zybek at full forward": "Zybek",
        "Release Zybek": "Zybek",
        "Hi, could you move Tom Zybek to the ruck please": "Tom Zybek",
    }.items():
        (problem,) = asked(office, text).result.problems
        assert problem.message.startswith(f"the Wombats have no {name}.")
    for text in ("release zybek", "Zybek at full forward", "put tom zybek in the centre"):
        (warning,) = asked(office, text).result.warnings
        assert f'Not read as an order: "{text}"' in warning
    for chat in ("Take Care", "keep smiling", "get Dave to call me", "Thanks heaps Dave"):
        result = asked(office, chat).result
        assert (result.problems, result.warnings) == ([], []), chat


def test_a_suggestion_says_which_words_had_no_effect(office):
    office.found()
    (offer,) = asked(office, "put 103 at full forward and Zybek in the ruck").result.suggestions
    assert offer.reason == 'Nothing was made of "Zybek in the ruck".'


def test_the_market_shows_whom_other_clubs_have_listed(office):
    welcome = office.found()[PAT]
    assert "Up for offers" not in office.reply(welcome, "MARKET")
    listed = office.club("KOA")["players"][3]
    office.submit(f"LIST {listed['id']} 41k", "KOA")
    receipt = office.reply(welcome, "MARKET")
    assert "Up for offers" in receipt and listed["name"].split()[-1] in receipt


def test_a_club_that_has_not_been_seen_is_scouted_by_its_names(office):
    receipt = office.reply(office.found()[PAT], "scout the Koalas")
    assert all(f"({number})" in receipt for number in office.players("KOA"))


def test_the_terminal_says_how_to_take_a_suggestion_for_a_computers_club(office):
    office.found(managers={})
    said = by_hand.enter_orders(office.home, "south", "WOM", "get rid of 103", keep=True)
    assert "submit the order as it is printed" in said.answers[0]
    assert office.submit(said.result.suggestions[0].order).accepted == ["CUT 103"]
