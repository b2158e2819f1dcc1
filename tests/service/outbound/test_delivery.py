"""The outbox, against a real SMTP server."""

import pytest
from msgspec.structs import replace

from gm.mail.transport.errors import MailError
from gm.service.admin import edit_league, health
from gm.service.inbound import fetch
from gm.service.jobs import run_once
from gm.service.outbound import delivery
from tests.servers.loopback import free_port
from tests.servers.smtp import KEEP_AND_HANG_UP, smtp_server
from tests.support import ADMIN, PAT, SAM, message

pytestmark = pytest.mark.system


@pytest.fixture
def sink(office):
    """Pat and Sam each have one message waiting."""
    office.found(clubs=2)
    edit_league.announce(office.home, "south", "Hello", at_once=True)
    with smtp_server() as sink:
        office.home.config.smtp = sink.server
        del office.home.sender
        yield sink


def recipients(sink):
    return [message.recipient for message in sink.messages]


def test_a_temporary_failure_holds_up_nobody_else_and_is_retried_with_back_off(office, sink):
    sink.fail("RCPT", "451 Later", None, "451 Later")
    waits = []
    while PAT not in recipients(sink):
        delivery.deliver(office.home)
        waits.append(len(sink.messages))
        office.wait(seconds=5)
    assert (waits, recipients(sink)) == ([1, 1, 1, 2], [SAM, PAT])


def test_a_message_that_may_have_arrived_is_sent_again_unchanged(office, sink):
    sink.fail("DATA", KEEP_AND_HANG_UP)
    with pytest.raises(MailError):
        delivery.deliver(office.home)
    assert not health.status(office.home)["ok"]
    delivery.deliver(office.home, at_once=True)
    first, second = (message.raw for message in sink.messages if message.recipient == PAT)
    assert first == second
    assert health.status(office.home)["ok"]


def test_a_refusal_for_good_flags_the_address_and_tells_the_game_master(office, sink):
    sink.fail("RCPT", "550 5.1.1 No such user")
    assert delivery.deliver(office.home).failed == 1
    delivery.deliver(office.home)
    assert recipients(sink) == [SAM, ADMIN]
    assert PAT in health.status(office.home)["warnings"][0]


def test_the_daily_limit_puts_mail_off_and_loses_none(office, sink):
    office.home.config.daily_limit = 6  # Two welcomes have gone, and four are kept for a turn.
    assert delivery.deliver(office.home, at_once=True).queued == 2
    office.wait(hours=23)
    assert delivery.deliver(office.home).sent == 0
    office.wait(hours=2)
    delivery.deliver(office.home)
    assert recipients(sink) == [PAT, SAM]


def test_mail_keeps_its_order_through_an_outage(office, sink):
    office.home.config.smtp = replace(sink.server, port=free_port())
    with pytest.raises(MailError):
        delivery.deliver(office.home)
    edit_league.announce(office.home, "south", "Goodbye", at_once=True)
    office.home.config.smtp = sink.server
    del office.home.sender
    delivery.deliver(office.home)
    assert [b"Hello" in message.raw for message in sink.messages] == [True, True, False, False]


def test_receipts_pass_a_long_run_of_reports_but_do_not_stop_it(office):
    welcome = office.found(clubs=2)[PAT]
    office.found("north", clubs=2, managers={"WOM": [f"{n}@example.org" for n in range(5)]})
    list(run_once.play_weeks(office.home, "north", 5))

    def reply_during_the_third(mail):
        sink.messages.append(mail)
        if len(sink.messages) == 3:
            for effort in range(-3, 4):
                office.arrive(message(PAT, f"TRAIN 8 {effort:+}", welcome))
            fetch.fetch(office.home)
            fetch.read_stored(office.home)

    with smtp_server(on_message=reply_during_the_third) as sink:
        office.home.config.smtp = sink.server
        del office.home.sender
        delivery.deliver(office.home)
    places = [place for place, to in enumerate(recipients(sink)) if to == PAT]
    assert (places, len(sink.messages)) == ([10, 11, 12, 13, 14, 20, 21], 37)
