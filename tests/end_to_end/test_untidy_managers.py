"""What well-meaning people type. It is taken as meant, or the receipt says that it was not."""

import pytest

from tests.mail.clients import reply
from tests.support import PAT, SAM

BID = "BID 219 35000"


@pytest.fixture
def welcome(office):
    return office.found()[PAT]


def answer(office, mail, client, way, *lines, **edits):
    return next(
        m for m in office.receive(reply(mail.raw, client, way, lines, **edits)) if m.to == PAT
    )


def plan(office):
    return [order for order in office.orders() if order.startswith("STYLE")]


@pytest.mark.parametrize("client", ["outlook-desktop", "outlook-plain", "yahoo"])
def test_an_order_below_the_quote_counts_though_an_earlier_mail_held_it(office, welcome, client):
    receipt = answer(office, welcome, client, "above", "BID 219 35k")
    receipt = answer(office, receipt, client, "above", "BID 219 40k")
    answer(office, receipt, client, "below", "BID 219 35k")
    assert BID in office.orders()


def follow_up(office, own, client, way, *lines):
    raw = reply(own, client, way, lines, sender=PAT)
    office.receive(raw)
    return raw


@pytest.mark.parametrize("client", ["outlook-web", "outlook-plain", "yahoo"])
def test_an_order_below_his_own_mail_counts_though_the_welcome_in_it_has_the_same(
    office, welcome, client
):
    first = reply(welcome.raw, client, "thanks")
    office.receive(first)
    second = follow_up(office, first, client, "above", "STYLE long")
    office.reply(welcome, "STYLE flood")
    follow_up(office, second, client, "above", "FF 103")
    assert plan(office) == ["STYLE FLOOD"]
    follow_up(office, second, client, "below", "STYLE long")
    assert plan(office) == ["STYLE LONG"]


@pytest.mark.parametrize("way", ["above", "below"])
def test_a_five_may_be_typed_down_the_page_though_the_receipt_names_the_same(office, way):
    welcome = office.found(preset="showdown")[PAT]
    receipt = office.reply(welcome, "Q1 Hyland, Amato, Skehan, Herzog, Saxon")
    five = ("Q3 PG Hamid", "SG Amato", "SF Skehan", "PF Herzog", "C Saxon")
    receipt = answer(office, receipt, "outlook-web", way, *five)
    assert f"OK: {', '.join(five)}" in receipt and "Not read" not in receipt


def test_a_postscript_after_a_farewell_is_taken(office, welcome):
    office.reply(welcome, "Cheers,\nPat\nP.S. BID 219 35k")
    assert BID in office.orders()


def test_a_list_of_numbers_goes_on_after_a_blank_line(office, welcome):
    office.reply(welcome, "GROUP 1 101 102,\n\n103 104 105 106")
    assert "GROUP 1 101, 102, 103, 104, 105, 106" in office.orders()


def test_a_typed_plan_replaces_the_old_one_though_the_form_was_edited_too(office, welcome):
    receipt = office.reply(welcome, "STYLE flood")
    forward = next(line for line in receipt.form if line.startswith("FF "))
    edited = reply(receipt.raw, "mutt", "edited", edits={forward: "FF 103"})
    head, _, body = edited.partition(b"\r\n\r\n")
    office.receive(head + b"\r\n\r\nSTYLE long\r\n" + body)
    assert (plan(office), "FF 103" in office.orders()) == (["STYLE LONG"], True)


def test_a_plan_line_added_to_the_form_joins_the_others(office, welcome):
    receipt = office.reply(welcome, "STYLE flood IF lead>=6")
    answer(office, receipt, "gmail", "edited", edits={"END": "STYLE long\nEND"})
    assert plan(office) == ["STYLE FLOOD IF LEAD>=6", "STYLE LONG"]


@pytest.mark.parametrize("client", ["iphone", "outlook-desktop", "mutt"])
def test_a_sentence_may_mention_the_token(office, welcome, client):
    sentence = f"Here are my orders ({welcome.token}) for this week."
    receipt = answer(office, welcome, client, "above", sentence, "BID 219 35k")
    assert BID in office.orders() and "to put right" not in receipt


def test_a_line_added_to_the_form_is_never_passed_over_in_silence(office, welcome):
    receipt = answer(office, welcome, "gmail", "edited", edits={"END": "BDI 219 35k\nEND"})
    assert 'BID 219 35k (you wrote "BDI 219 35k")' in receipt


def test_a_move_may_go_on_the_line_below_its_numbers_in_the_form(office):
    welcome = office.found(preset="straba", managers={"KOA": [PAT], "WOM": [SAM]})[PAT]
    edits = {welcome.form[0]: f"{welcome.form[0]}\nf10>f14"}
    assert "OK: Move 1, f10>f14" in answer(office, welcome, "gmail", "edited", edits=edits)


def test_a_deleted_line_is_remarked_on_beside_another_change(office, welcome):
    receipt = office.reply(welcome, "CUT 106")
    edits = {receipt.form[-1]: "", receipt.form[1]: "FF 103"}
    assert "cancels nothing" in answer(office, receipt, "gmail", "edited", edits=edits)


def test_a_change_to_the_quoted_receipt_is_remarked_on(office, welcome):
    raw = reply(office.reply(welcome, "BID 219 35k").raw, "mutt", "thanks")
    (receipt,) = office.receive(raw.replace(b"OK: BID 219 35k", b"OK: BID 219 45k"))
    assert "in the quoted text but outside the form" in receipt


def test_a_wrapped_sentence_cuts_nobody(office, welcome):
    chat = "I thought about it for a long time and in the end decided that I will not CUT 106"
    receipt = answer(office, welcome, "gmail-plain", "above", chat)
    assert "CUT 106" not in office.orders() and "rest of the long line" in receipt


def test_lines_that_are_nearly_orders_are_pointed_out(office, welcome):
    typed = "STYLE flood\nand lead>=20\nFarm219\nTRAIN 1 +4\nMark 4 Kick 3\n\nLoan 106"
    receipt = office.reply(welcome, typed)
    assert '"and lead>=20": this is not part of the order above' in receipt
    assert "put a space after FARM" in receipt
    assert 'Not read as an order: "Mark 4 Kick 3" and "Loan 106"' in receipt


def test_a_signature_after_a_farewell_gives_no_order(office, welcome):
    receipt = office.reply(welcome, "BID 219 35k\n\nCheers,\nC Hyland\nPress: desk@example.org")
    assert "1 order taken" in receipt and "this is in your signature" in receipt


@pytest.mark.parametrize(
    "typed",
    [
        "GROUP1 101, 102",
        "GROUP 1 101, 102,",
        "GROUP 1 101, 102,\n\nSent from my iPhone",
        "GROUP 1 101, 102\n\nIf so, thanks",
        "GROUP 1 101, 102\n\nIf this is not for you, tell <postmaster@example.org>",
        "GROUP 1 101, 102\nPat, on 0412 101 102",
        "GROUP 1 101, 102\nPat <3",
    ],
)
def test_what_follows_a_good_order_does_not_spoil_it(office, welcome, typed):
    receipt = office.reply(welcome, typed)
    assert "GROUP 1 101, 102" in office.orders()
    assert "Not read" not in receipt and "to put right" not in receipt
