import random

from hypothesis import given
from hypothesis import strategies as st

from gm.mail.message.fingerprint import fingerprint
from tests.mail.clients import CLIENTS, reply
from tests.mail.mangling import damaged, quoted, take_in
from tests.mail.samples import HELP, HOLD, RECEIPT, REPORT, TEXT_REPORT, letter, orders_in

SENT = [REPORT, TEXT_REPORT, RECEIPT, HELP, HOLD]


def test_no_quoting_or_wrapping_of_our_mail_changes_any_order():
    for seed in range(400):
        dice = random.Random(seed)
        sent, typed = dice.choice(SENT), dice.choice([[], ["FF Harding", "CUT Hale"]])
        assert orders_in(quoted(sent, dice, typed), sent) == typed, seed


def test_damaged_replies_never_crash_intake():
    replies = [reply(REPORT, client, "attached", ["FF Bell"]) for client in CLIENTS]
    for seed in range(100):
        dice = random.Random(seed)
        take_in(damaged(dice.choice(replies), dice))


@given(st.binary(), st.sampled_from(["text/plain", "text/html", "multipart/report; boundary=b"]))
def test_arbitrary_bytes_never_crash_intake(content, content_type):
    take_in(content)
    take_in(letter(content, content_type))


@given(st.lists(st.from_regex(r"[ -~]{0,20}", fullmatch=True), max_size=5))
def test_line_endings_and_relays_leave_the_fingerprint_alone(lines):
    raw = letter("\n".join(lines), headers="Message-ID: <1@client.test>\n")
    relayed = b"Received: by a.test\r\n" + raw.replace(b"\n", b"\r\n") + b"\r\n"
    assert fingerprint(relayed) == fingerprint(raw)
