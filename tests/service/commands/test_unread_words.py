"""Plain words in a quote or a signature give no order, and the receipt tells of them."""

import random
import re

import pytest
from sqlalchemy import select

from gm.store.tables import Received
from tests.support import PAT, message


@pytest.fixture
def welcome(office):
    return office.found(clubs=2)[PAT]


@pytest.fixture
def name(office, welcome):
    return office.club()["players"][2]["name"].split()[-1]


def accepted(office):
    with office.home.read() as tx:
        return tx.db.scalar(select(Received.outcome).order_by(Received.id.desc()))


def test_a_sentence_typed_into_a_quoted_line_is_told_of(office, welcome, name):
    quote = [f"> {line}" for line in welcome.text.splitlines()]
    middle = max(range(len(quote) // 2), key=lambda at: len(re.findall(r" [a-z]+", quote[at])))
    sentence = f"put {name} at full forward"
    for changed in (f"> {sentence}", f"{quote[middle]} {sentence}"):
        text = "\n".join([*quote[:middle], changed, *quote[middle + 1 :]])
        receipt = office.reply(welcome, text)
        assert "is in the quoted text but outside the form" in receipt
        assert "0 accepted" in accepted(office)
    assert "quoted text" not in office.reply(welcome, "\n".join(quote))


def test_a_sentence_in_a_signature_is_told_of(office, welcome, name):
    receipt = office.reply(welcome, f"Hello\n-- \nPat Jones\nPut {name} at full forward")
    assert f'"Put {name} at full forward": this is in your signature' in receipt
    assert "0 accepted" in accepted(office)
    assert "signature" not in office.reply(welcome, "Hello\n-- \nPat Jones\nAcme Tyres and Brakes")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_grave_order_at_the_edge_of_a_signature_waits_for_yes(office, welcome, name, gap):
    receipt = office.reply(welcome, f"Hello\n-- \nPat Jones{gap}CUT {name}\nFF 101")
    assert "FF 101" in office.orders()
    assert "CUT 103" not in office.orders()
    office.reply(receipt, "YES")
    assert "CUT 103" in office.orders()


def test_no_signature_gives_or_suggests_an_order_in_plain_words(office, welcome, name):
    mottoes = [
        f"{name} Centre",
        f"Put {name} at full forward",
        "Go Long",
        "Ready To Play",
        "I quit",
    ]
    mottoes += [f"Release {name}", "Team name: Acme", "Tell the Koalas we sent you", "Play Short"]
    openings = [
        "-- ",
        "-- \nPat Jones",
        "Cheers,\nPat Jones",
        "---\nPat Jones",
        "Sent from my iPad",
    ]
    for seed in range(12):
        dice = random.Random(seed)
        signature = [dice.choice(openings), *dice.sample(mottoes, dice.randint(1, 4))]
        office.wait(hours=1)
        raw = message(f"Pat Jones <{PAT}>", "\n".join(["Hello", "", *signature]), welcome)
        (receipt,) = office.receive(raw)
        assert "0 accepted" in accepted(office), seed
        assert "you wrote" not in receipt, seed
