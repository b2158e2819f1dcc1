"""What is composed is read back by the email package, which had no part in writing it."""

import email
import email.policy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm.errors import Refusal
from gm.mail.message.compose import compose, new_message_id
from tests.mail.samples import SENT_AT


def composed(**changes):
    fields = {
        "sender": "league@example.org",
        "sender_name": "Game Master",
        "recipient": "pat@example.org",
        "subject": "Week 5",
        "message_id": "<1@example.org>",
        "date": SENT_AT,
        "text": "Hello\n",
    }
    raw = compose(**fields | changes)
    assert raw.isascii()
    assert max(map(len, raw.split(b"\n"))) <= 998
    message = email.message_from_bytes(raw, policy=email.policy.default)
    assert not any(part.defects for part in message.walk())
    return message


def test_a_report_has_text_html_and_attachments():
    page = "<p>Müller = 1</p>" * 500 + "\n"
    files = [
        ("scouting.txt", "text/plain", "Müller\n".encode()),
        ('Zoë "1".png', "image/png", b"\0"),
    ]
    message = composed(text="Müller \n.\nEND\n", html=page, attachments=files)
    assert message.get_body(("plain",)).get_content() == "Müller \n.\nEND\n"
    assert message.get_body(("html",)).get_content() == page
    found = [(part.get_filename(), part.get_content()) for part in message.iter_attachments()]
    assert found == [("scouting.txt", "Müller\n"), ('Zoë "1".png', b"\0")]
    assert (message["Date"].datetime, message["Message-ID"]) == (SENT_AT, "<1@example.org>")


@pytest.mark.parametrize("content", [b'{\n "a": 1\n}\n', b"x" * 2000, "From Zoë \n.\n=41".encode()])
@pytest.mark.parametrize("media_type", ["text/plain", "application/json"])
def test_a_file_of_lines_arrives_whole_without_base64(content, media_type):
    (file,) = composed(attachments=[("club", media_type, content)]).iter_attachments()
    assert file.get_payload(decode=True) == content
    assert file["Content-Transfer-Encoding"] != "base64"


def test_robots_are_told_not_to_answer():
    assert composed()["Auto-Submitted"] == "auto-generated"
    assert composed(is_reply=True)["Auto-Submitted"] == "auto-replied"


def test_a_receipt_stays_in_its_thread_however_long_the_ids():
    parent = f"<{'A' * 150}@outlook.test>"
    older = [f"<{number}@x>" for number in range(100)]
    message = composed(in_reply_to=parent, references=[*older, "<bad\nid>"])
    assert dict(message.raw_items())["In-Reply-To"] == parent
    own = message["Message-ID"]
    assert message["References"].split() == [older[0], *older[-17:], own, parent]


def test_a_spectator_can_unsubscribe():
    link = "mailto:league@example.org?subject=UNSUBSCRIBE%20south"
    assert composed(unsubscribe=link)["List-Unsubscribe"] == f"<{link}>"


@pytest.mark.parametrize("text", ['Zoë, "the" Boss', 'A "B" \\ <c@d>', "=?utf-8?q?x?="])
def test_names_and_subjects_arrive_as_written(text):
    message = composed(sender_name=text, subject=f"{text} {text} {text} {text}")
    [address] = message["From"].addresses
    assert (address.display_name, address.addr_spec) == (text, "league@example.org")
    assert message["Subject"] == f"{text} {text} {text} {text}"


@given(st.text(st.characters(codec=None)), st.sampled_from(["\n", "\r\n", "\r", "\x85", "\n\n"]))
def test_nothing_that_a_manager_writes_becomes_a_header(text, line_break):
    text += f"{line_break}Bcc: kim@example.org"
    fields = dict.fromkeys(["subject", "sender_name", "in_reply_to", "text"], text)
    message = composed(**fields, references=[text], attachments=[(text, text, b"")])
    assert not any("Bcc" in part for part in message.walk())
    assert [address.addr_spec for address in message["From"].addresses] == ["league@example.org"]


def test_a_recipient_must_be_one_address():
    with pytest.raises(Refusal):
        composed(recipient="pat@example.org, kim@example.org")


def test_message_ids_cannot_be_guessed():
    ids = {new_message_id("example.org") for _ in range(100)}
    assert len(ids) == 100
    assert all(len(id_.removesuffix("@example.org>")) > 32 for id_ in ids)
