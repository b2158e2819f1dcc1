"""Knowing a manager and his thread, whatever his provider and ours do to the mail."""

import json
import re
from email import message_from_bytes, policy

import pytest

from gm.service.members import subscriptions
from gm.service.members.agreement import answer_in
from tests.support import PAT, Mail, message

KIM = "kim@example.org"


def bid(office):
    return f"BID {office.league()['free_agents'][0]['id']} 90000"


def with_replaced_id(mail, *, references=True):
    raw = re.sub(rb"(?m)^Message-ID: <.*>", b"Message-ID: <1@provider.test>", mail.raw)
    return Mail(raw if references else raw.replace(b"\nReferences:", b"\nX-Lost:"))


def reaction(mail, emoji):
    sent = message_from_bytes(message(mail.to, emoji, mail), policy=policy.default)
    content = json.dumps({"emoji": emoji, "version": 1})
    sent.add_alternative(content, "vnd.google.email-reaction+json")
    return bytes(sent)


@pytest.fixture
def invitation(office):
    office.found()
    subscriptions.invite(office.home, "south", [KIM])
    return office.sent()[0]


def has_joined(office):
    return any(KIM in office.club(club["code"])["addresses"] for club in office.league()["clubs"])


@pytest.mark.parametrize(
    ("stored", "sender", "same"),
    [
        ("pat.jones+footy@gmail.com", "patjones@googlemail.com", True),
        ("patjones@googlemail.com", "Pat.Jones+x@gmail.com", True),
        ("pat.jones@example.org", "patjones@example.org", False),
    ],
)
def test_gmails_spellings_are_one_mailbox(office, stored, sender, same):
    welcome = office.found(managers={"WOM": [stored]})[stored]
    office.write(sender, bid(office), answering=welcome)
    assert (bid(office) in office.orders()) == same


def test_another_address_is_added_by_a_code_that_only_the_club_is_told(office):
    welcome = office.found()[PAT]
    (notice,) = office.write(KIM, bid(office), answering=welcome)
    assert notice.to == PAT
    office.write(KIM, "yes", answering=welcome)
    assert office.club()["addresses"] == [PAT]
    office.write(KIM, f"CONFIRM {notice.code}\n{bid(office)}", answering=notice)
    assert bid(office) in office.orders()


def test_a_reply_with_no_quote_counts_though_our_message_id_was_replaced(office):
    seen = with_replaced_id(office.found()[PAT]).message
    thread = f"{seen['References']} {seen['Message-ID']}"
    office.write(PAT, bid(office), In_Reply_To=seen["Message-ID"], References=thread)
    assert bid(office) in office.orders()


@pytest.mark.parametrize("references", [True, False])
def test_an_unclear_answer_gets_a_question_and_then_a_yes_joins(office, invitation, references):
    seen = with_replaced_id(invitation, references=references)
    _to_the_master, question = office.write(KIM, "How long does it take?", answering=seen)
    assert "Would you like to manage a club" in question
    assert not has_joined(office)
    office.write(KIM, "Count me in", answering=with_replaced_id(question, references=references))
    assert has_joined(office)


@pytest.mark.parametrize(
    ("answer", "texts"),
    [
        ("yes", "Hi Sam, I'm in!|Sure, why not|Yes! When do we start?|Sounds fun, sign me up"),
        ("no", "No thanks|Count me out|Yeah, nah|Sounds great, but not this year"),
        ("doubt", "Not sure|Don't count me in|OK, but what does it cost?|Sounds fun. I can't."),
        ("doubt", "Sounds fun! How long does a season take?|OK. What does it cost?"),
        ("yes", "Sounds fun!|OK|Sounds fun, I'm in. How long does a season take?"),
        ("nothing", "I'm in Spain|Thanks"),
    ],
)
def test_what_an_answer_says(answer, texts):
    assert {text: answer_in([text]) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), answer
    )


def test_a_reaction_gets_no_answer_and_a_thumbs_up_accepts_an_invitation(office, invitation):
    office.receive(reaction(invitation, "😂"))
    assert not has_joined(office)
    welcome = next(one for one in office.receive(reaction(invitation, "👍🏽")) if one.to == KIM)
    assert has_joined(office)
    assert office.receive(reaction(welcome, "🎉")) == []


@pytest.mark.parametrize("header", [{"Precedence": "bulk"}, {"List_Id": "<relay.test>"}])
def test_a_proven_reply_counts_through_a_relay_but_a_robots_does_not(office, header):
    welcome = office.found()[PAT]
    assert office.write(PAT, bid(office), **header) == []
    assert office.write(PAT, "I am away until May.", answering=welcome, **header) == []
    robot = header | {"Auto_Submitted": "auto-replied"}
    assert office.write(PAT, bid(office), answering=welcome, **robot) == []
    office.write(PAT, bid(office), answering=welcome, **header)
    assert bid(office) in office.orders()
