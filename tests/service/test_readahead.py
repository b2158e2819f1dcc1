"""A long queue of mail is read ahead by a second process, which can change no outcome."""

import pytest

from gm.service import intake, message, readahead
from tests.support import PAT, SAM, Mail
from tests.support import message as mail


@pytest.fixture
def readings(monkeypatch):
    """The senders of the mails that the daemon reads for itself. Any two make a long queue."""
    made, read_reply = [], message.read_reply
    monkeypatch.setattr(readahead, "LONG_QUEUE", 2)
    monkeypatch.setattr(
        message, "read_reply", lambda one, *rest: made.append(one.sender) or read_reply(one, *rest)
    )
    return made


def two_mails(office):
    welcomes = office.found(clubs=2)
    for address, order in ((PAT, "TRAIN 1 +2"), (SAM, "TRAIN 2 -2")):
        office.arrive(mail(address, order, welcomes[address]))
    office.tick()
    return "TRAIN 1 +2" in office.orders() and "TRAIN 2 -2" in office.orders("KOA")


def test_the_daemon_uses_what_was_read_ahead(office, readings):
    assert (two_mails(office), readings) == (True, [])


def test_it_reads_for_itself_if_the_second_process_fails(office, readings, monkeypatch):
    monkeypatch.setattr("sys.executable", "false")
    assert (two_mails(office), readings) == (True, [PAT, SAM])


def test_a_reading_made_before_the_mail_that_it_quotes_was_answered_is_not_used(office, readings):
    first = mail(PAT, "TRAIN 1 +2", office.found(clubs=2)[PAT])
    for raw in (first, mail(PAT, "TRAIN 2 -2", Mail(first))):
        intake.ingest(office.home, raw, "pipe")
    for number, ahead in list(readahead.read_ahead(office.home, [1, 2])):
        assert ahead
        intake.read_one(office.home, number, ahead)
    assert readings == [PAT]
    assert {"TRAIN 1 +2", "TRAIN 2 -2"} <= set(office.orders())
