"""Offers and YES, and a receipt that accounts for every line."""

import pytest

from tests.mail.clients import reply
from tests.support import PAT


@pytest.fixture
def welcome(office):
    return office.found()[PAT]


@pytest.fixture
def names(office, welcome):
    return [player["name"].split()[-1] for player in office.club()["players"]]


def test_a_sentence_that_loses_a_player_waits_for_yes(office, welcome, names):
    receipt = office.reply(welcome, f"Release {names[2]}")
    assert f'CUT {names[2]} (you wrote "Release {names[2]}")' in receipt
    assert "CUT 103" not in office.orders()
    office.reply(receipt, "yes please")
    assert "CUT 103" in office.orders()


def test_yes_with_numbers_takes_only_those(office, welcome, names):
    receipt = office.reply(welcome, f"FF {names[0]}x\nFB {names[1]}x\nC {names[2]}x")
    assert "none was taken" in office.reply(receipt, "YES 1 4")
    office.reply(receipt, "YES 1 3")
    assert {"FF 101", "C 103"} <= {*office.orders()}
    assert "FB 102" not in office.orders()


def test_yes_takes_the_suggestions_of_the_receipt_that_it_answers(office, welcome, names):
    first = office.reply(welcome, f"FF {names[0]}x")
    second = office.reply(welcome, f"FB {names[1]}x")
    office.reply(office.reply(second, "STATUS"), "YES")
    office.reply(first, "YES")
    assert "FF 101" in office.orders()
    assert "FB 102" not in office.orders()


def test_an_offer_lapses_when_a_later_order_fills_its_slot(office, welcome, names):
    receipt = office.reply(welcome, f"FF {names[0]}x")
    office.reply(welcome, "FF 102")
    assert "has lapsed" in office.reply(receipt, "YES")
    assert "FF 102" in office.orders()


def test_an_offer_lapses_at_the_deadline(office, welcome, names):
    receipt = office.reply(welcome, f"Release {names[2]}")
    office.play()
    assert "lapsed at their deadline" in office.reply(receipt, "YES")
    assert "CUT 103" not in office.orders()


def test_an_offered_plan_line_joins_those_that_came_with_it(office, welcome, names):
    receipt = office.reply(welcome, f"STYLE long\nSWAP {names[0]}x, 102 IF trail>=18")
    office.reply(receipt, "YES")
    assert {"STYLE LONG", "SWAP 101, 102 IF TRAIL>=18"} <= {*office.orders()}


def test_the_terminal_offers_and_takes_as_mail_does(office, names):
    result = office.submit(f"put {names[0]} at full forward\nrelease {names[2]}")
    assert result.accepted == ["FF 101"]
    assert [one.standard for one in result.suggestions] == ["CUT 103"]
    assert office.submit("YES").accepted == ["CUT 103"]


def test_an_order_in_the_subject_is_offered(office, names):
    [receipt] = office.write(PAT, "", subject=f"FF {names[0]}")
    assert "It was in the subject" in receipt
    assert "FF 101" not in office.orders()
    office.reply(receipt, "YES")
    assert "FF 101" in office.orders()


def test_plain_words_with_no_secret_are_held(office, names):
    [request] = office.write(PAT, f"put {names[0]} at full forward")
    assert f"put {names[0]} at full forward" in request
    assert "FF 101" not in office.orders()
    office.reply(request, f"CONFIRM {request.code}\nand {names[1]} to full back")
    assert {"FF 101", "FB 102"} <= {*office.orders()}


def test_every_line_that_was_not_understood_is_quoted_without_a_number(office, welcome, names):
    lines = [f"something clever with {name}" for name in names[:8]]
    receipt = office.reply(welcome, "\n".join([*lines, "FF Nobody"]))
    assert all(f'"{line}"' in receipt for line in (*lines, "FF Nobody"))
    assert "Line " not in receipt


@pytest.mark.parametrize("client", ["gmail", "outlook-plain"])
def test_a_sentence_below_the_quote_counts(office, welcome, names, client):
    typed = [f"put {names[0]} at full forward"]
    office.receive(reply(welcome.raw, client, "below", typed, sender=PAT))
    assert "FF 101" in office.orders()


def test_a_lone_yes_to_a_letter_takes_nothing_and_offers_its_decisions(office, welcome):
    report = office.play()[PAT]
    before = office.orders()
    receipt = office.reply(report, "Yes please")
    assert office.orders() == before
    office.reply(receipt, "yes")
    (bid,) = [order for order in office.orders() if order.startswith("BID")]
    assert f'Reply with "{bid.removesuffix("000")}k"' in report
    assert "Suggestion" not in office.reply(report, "yes\nFF 103")


def test_a_yes_to_a_trade_offer_is_offered_only_that_trade(office, welcome):
    office.sent()
    office.submit(f"TRADE WOM GIVE {office.players('KOA')[0]} GET 103", "KOA")
    (offer,) = [mail for mail in office.sent() if mail.to == PAT]
    receipt = office.reply(offer, "yes")
    assert "Suggestion 1: ACCEPT 1" in receipt and "Suggestion 2" not in receipt


@pytest.mark.slow
def test_a_yes_to_the_question_whether_he_stays_is_told_that_he_does(office):
    office.found(clubs=2, break_days=7)
    report = office.play()[PAT]
    while "Are you staying" not in report:
        office.reply(report, "STATUS")
        report = office.play()[PAT]
    receipt = office.reply(report, "YES")
    assert "stays yours" in receipt and "Not taken" not in receipt


def test_a_hedged_yes_takes_nothing_and_is_not_itself_offered(office, welcome, names):
    receipt = office.reply(welcome, f"Release {names[2]}")
    answer = office.reply(receipt, "yes but not yet")
    assert ("was not a plain yes" in answer, "Suggestion 1" in answer) == (True, False)
    assert "CUT 103" not in office.orders()
    office.reply(receipt, "YES")
    assert "CUT 103" in office.orders()
