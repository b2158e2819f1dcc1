"""Every way of answering, from every mail program."""

import pytest

from gm.league.orders.lines import join_wrapped
from tests.mail.clients import CLIENTS, EDITING, LANGUAGES, TYPING, reply
from tests.mail.samples import (
    FORM,
    HELP,
    HOLD,
    KEYWORDS,
    RECEIPT,
    REPORT,
    TEXT_REPORT,
    orders_in,
    orders_of,
    reading,
)

pytestmark = pytest.mark.parametrize("client", CLIENTS)

SENT = {"report": REPORT, "text": TEXT_REPORT, "receipt": RECEIPT, "help": HELP, "hold": HOLD}
# Each of these but the first also stands somewhere in the mail that is quoted.
TYPED = ["CHF Bell", "FF Harding", "BID 412 55k", "CUT Hale", "CONFIRM 7k2m9q", "HELP"]


@pytest.mark.parametrize("way", TYPING)
def test_typed_lines_count_even_if_the_quote_holds_them_too(client, way):
    for name, sent in SENT.items():
        found = reading(reply(sent, client, way, TYPED), sent)
        assert (orders_of(found), found.warnings) == (TYPED, []), name


def test_thanks_changes_nothing(client):
    for name, sent in SENT.items():
        found = reading(reply(sent, client, "thanks"), sent)
        assert (orders_of(found), found.warnings) == ([], []), name
        assert len(found.lines) <= 3, name


@pytest.mark.parametrize("way", EDITING)
def test_only_the_edited_lines_of_a_form_count(client, way):
    edits = {
        "C Ames": "C Ame",
        "RESERVES 101, 102": "RESERVES 10, 1102",
        FORM[7]: FORM[7].replace("+", "-"),
        "BID 530 20k": "BID 530 20k\nBID 412 55k",
    }
    for sent in (REPORT, TEXT_REPORT, RECEIPT):
        found = reading(reply(sent, client, way, edits=edits), sent)
        changed = ["C Ame", "RESERVES 10, 1102", edits[FORM[7]], "BID 412 55k"]
        assert (orders_of(found), found.warnings) == (changed, [])


@pytest.mark.parametrize("way", EDITING)
def test_an_edited_match_plan_comes_with_its_untouched_lines(client, way):
    edits = {FORM[10]: "IF quarter>=3 trail<=12"}
    lines = join_wrapped(reading(reply(REPORT, client, way, edits=edits)).lines, KEYWORDS)
    assert [
        (line.text, line.echo) for line in lines if line.text.startswith(("ST", "SW", "SU"))
    ] == [
        (FORM[8], True),
        ("SWAP Fairweather, Gillespie IF quarter>=3 trail<=12", False),
        (FORM[11], True),
    ]


@pytest.mark.parametrize("language", list(LANGUAGES)[1:])
def test_the_language_of_the_program_makes_no_difference(client, language):
    found = reading(reply(REPORT, client, "below", TYPED, language=language))
    assert (orders_of(found), found.warnings) == (TYPED, [])


def test_a_long_typed_line_stays_whole(client):
    lines = [
        "PRESS: "
        + "The Wombats are going all the way this year, whatever the Koalas say. " * 3
        + "Go",
        "SWAP Fairweather, Gillespie IF quarter>=4 trail>=18 fatigue>=6 lead<=100 minute>=20",
        "FF Müller",
    ]
    assert orders_in(reply(REPORT, client, "above", lines)) == lines


@pytest.mark.parametrize("way", ["above", "below", "edited", "copied"])
def test_a_follow_up_does_not_give_the_earlier_orders_again(client, way):
    first = reply(REPORT, client, way, ["FF Bell", "CUT Hale"], edits={"FF Harding": "FF Bell"})
    for place in ("above", "below"):
        second = reply(first, client, place, ["C Dunn", "CUT Hale"], sender="pat@example.org")
        assert orders_in(second, own=[first]) == ["C Dunn", "CUT Hale"], place


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_quote_of_a_mail_we_do_not_know_gives_no_order(client, language):
    found = reading(reply(REPORT, client, "above", ["C Dunn"], language=language), RECEIPT, HELP)
    assert orders_of(found) == ["C Dunn"]
    assert found.warnings
