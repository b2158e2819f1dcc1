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
    assert 'Not read as an order: "CUT 103"' in receipt


def test_the_terminal_says_how_to_take_a_suggestion_for_a_computers_club(office):
    office.found(managers={})
    said = by_hand.enter_orders(office.home, "south", "WOM", "get rid of 103", keep=True)
    assert "submit the order as it is printed" in said.answers[0]
    assert office.submit(said.result.suggestions[0].order).accepted == ["CUT 103"]
