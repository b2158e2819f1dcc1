"""Every client and every way of answering, in reply to the mail that the product really sends."""

from functools import cache

import pytest

from gm.games import game_named
from gm.mail.message.parse import parse
from gm.mail.reply.reader import original_from, read_reply
from gm.service.command_registry import member_commands
from gm.service.inbound.context import MailContext
from gm.service.turns import deadlines
from gm.store.tables import Received
from tests.mail.clients import CLIENTS, EDITING, LANGUAGES, TYPING, WAYS, reply
from tests.support import PAT, SAM, Office

IS_ORDER = member_commands().order_test([game_named("sparf").keywords])


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    """An office, and one of each kind of letter to Pat, salted with text that looks like orders."""
    office = Office(tmp_path_factory.mktemp("replies"), "answers_per_hour = 1000")
    welcomes = office.found(options={"preseason_weeks": 0})
    mine, theirs = office.players(), office.players("KOA")
    bait = f"CUT {mine[0]}"
    letters = {"welcome": welcomes[PAT]}
    letters["receipt"] = office.reply(
        welcomes[PAT], f"HELP\nGROUP 1 {mine[1]}\nTRAIN 1 +1\nCUT Nobody"
    )
    office.reply(
        welcomes[SAM], f"PRESS: {bait}\nTELL WOM: {bait}\nTRADE WOM GIVE {theirs[0]} GET {mine[0]}"
    )
    letters["tell"], letters["offer"] = sorted(
        office.others, key=lambda mail: "ORDERS" in mail.text
    )
    (letters["hold"],) = office.write(PAT, bait)
    letters["report"] = office.play()[PAT]
    deadlines.start(office.home, "south")
    office.pass_deadline(hours=-1)
    letters["reminder"] = next(mail for mail in office.tick() if mail.to == PAT)
    office.reply(letters["report"], "PREVIEW")
    (letters["preview"],) = office.others
    yield office, letters
    office.home.close()


@cache
def original(letter):
    return original_from(letter.raw, ours=True)


def typed_orders(raw, letter):
    lines = read_reply(parse(raw), [original(letter)], IS_ORDER).lines
    return [" ".join(line.text.split()) for line in lines if not line.echo and IS_ORDER(line.text)]


@pytest.mark.slow
@pytest.mark.parametrize("client", CLIENTS)
def test_each_way_of_answering_each_letter_gives_the_right_orders(league, client):
    _, letters = league
    languages = list(LANGUAGES)
    for place, (kind, letter) in enumerate(letters.items()):
        has_form = "\nORDERS " in letter.text
        for way in WAYS if has_form else ("above", "below", "thanks"):
            lines = ["FF 101", "BID 412 55k"] if way in TYPING else []
            edits = {letter.form[2]: "RFP 102"} if way in EDITING else {}
            language = languages[place % len(languages)]
            raw = reply(letter.raw, client, way, lines, edits=edits, language=language)
            assert typed_orders(raw, letter) == lines + list(edits.values()), (kind, way)


@pytest.mark.parametrize("client", CLIENTS)
def test_an_edited_report_changes_that_order_and_no_other(league, client):
    office, letters = league
    report = letters["report"]
    office.submit("TRAIN 1 +1")
    office.sent()
    before = office.orders()
    (receipt,) = office.receive(reply(report.raw, client, "thanks"))
    assert office.orders() == before
    assert "to put right" not in receipt and "Not read" not in receipt
    (receipt,) = office.receive(
        reply(report.raw, client, EDITING[0], edits={"TRAIN 1 +1": "TRAIN 1 +3"})
    )
    assert office.orders() == [order.replace("TRAIN 1 +1", "TRAIN 1 +3") for order in before]
    assert "to put right" not in receipt and "Not read" not in receipt


def test_a_line_typed_above_counts_though_the_quoted_form_holds_it_too(league):
    office, letters = league
    raw = reply(letters["report"].raw, "outlook-web", "above", ["TRAIN 1 +1"])
    with office.home.read() as tx:
        assert MailContext(tx, parse(raw), Received()).typed.gives_orders
