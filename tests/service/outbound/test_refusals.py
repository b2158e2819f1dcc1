"""A refusal or a bounce is blamed on the recipient only when the server says so."""

import pytest
from sqlalchemy import select

from gm.mail.transport.errors import MailError
from gm.service.admin import health
from gm.service.inbound.fetch import MAILBOX
from gm.service.jobs import due_turns, run_once
from gm.service.outbound import delivery
from gm.service.outbound.alerts import note_trouble
from gm.store.tables import Follower
from tests.servers.smtp import PROVIDER_REFUSALS, smtp_server
from tests.support import ADMIN, LEAGUE, PAT, SAM

FAN = "fan@example.org"


@pytest.fixture
def league(office):
    office.found(clubs=2)
    with office.home.write() as tx:
        tx.db.add(Follower(league_id=1, kind="spectator", address=FAN, token="fantoken"))
    return office


@pytest.fixture
def sink(league):
    """Three reports and a digest are waiting."""
    list(run_once.play_weeks(league.home, "south", 1))
    with smtp_server() as sink:
        league.home.config.smtp = sink.server
        del league.home.sender
        yield sink


def spectators(office):
    with office.home.read() as tx:
        return list(tx.db.scalars(select(Follower.address)))


def is_flagged(status):
    return any("bouncing" in warning for warning in status["warnings"])


def recipients(sink):
    return sorted(message.recipient for message in sink.messages)


@pytest.mark.system
def test_a_refusal_of_our_account_holds_the_mail_and_shows_in_the_status(league, sink):
    for command, answer in PROVIDER_REFUSALS:
        sink.fail(command, *[answer] * 4)
        with pytest.raises(MailError):
            delivery.deliver(league.home, at_once=True, insist=True)
        status = health.status(league.home)
        assert (status["ok"], status["queued"], is_flagged(status)) == (False, 4, False)
        assert answer in status["problems"][0]
    league.wait(hours=1)
    delivery.deliver(league.home)
    assert recipients(sink) == [FAN, ADMIN, PAT, SAM]
    assert health.status(league.home)["ok"]
    assert spectators(league) == [FAN]


@pytest.mark.system
def test_a_server_that_keeps_refusing_is_not_offered_the_whole_queue(league, sink):
    sink.fail("DATA", *["451 4.7.0 Slow down"] * 3)
    with pytest.raises(MailError, match="Slow down"):
        delivery.deliver(league.home)
    assert sink.messages == []


@pytest.mark.system
def test_one_message_that_is_never_taken_blocks_no_other_and_is_not_forgotten(league, sink):
    sink.fail("DATA", "554 5.7.1 Looks like spam")
    assert delivery.deliver(league.home).sent == 3
    league.wait(days=8)
    sink.fail("DATA", "554 5.7.1 Looks like spam")
    with pytest.raises(MailError):
        delivery.deliver(league.home)
    assert delivery.deliver(league.home).sent == 1
    assert b"Looks like spam" in sink.messages[-1].raw
    assert "Looks like spam" in "".join(health.status(league.home)["problems"])


@pytest.mark.system
def test_the_greeting_is_a_full_name_and_a_spectator_is_told_how_to_stop(league, sink, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "pi")
    delivery.deliver(league.home)
    assert sink.greetings == {"example.org"}
    assert all(b"List-Id: <south.example.org>" in message.raw for message in sink.messages)
    assert [m.recipient for m in sink.messages if b"UNSUBSCRIBE south" in m.raw] == [FAN]


def test_a_spectator_can_do_as_the_report_says(league):
    league.reply(league.play()[FAN], "UNSUBSCRIBE south")
    assert spectators(league) == []


def bounce(mail, status, words, sender="MAILER-DAEMON@mx.test"):
    return (
        f"From: {sender}\nReturn-Path: <{sender}>\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
        f"--b\n\nSorry: {status}.\n--b\nContent-Type: message/delivery-status\n\n"
        f"Reporting-MTA: dns; mx.test\n\nFinal-Recipient: rfc822; {mail.to}\nAction: failed\n"
        f"Status: {status}\nDiagnostic-Code: smtp; {words}\n\n"
        f"--b\nContent-Type: message/rfc822\n\n{mail.raw.decode()}\n--b--\n"
    ).encode()


@pytest.mark.parametrize(
    ("status", "words", "dropped", "flagged", "ours"),
    [
        ("5.1.1", "550 No such user", True, True, False),
        ("5.2.2", "552 Over quota", False, False, False),
        ("4.4.1", "Connection timed out", False, True, False),
        ("5.7.26", "550 Unauthenticated email is not accepted", False, False, True),
        ("5.1.8", "550 Access denied", False, False, True),
    ],
)
def test_a_bounce_is_read_by_its_status(league, status, words, dropped, flagged, ours):
    reports = league.play()
    league.arrive(bounce(reports[FAN], status, words))
    league.arrive(bounce(reports[PAT], status, words))
    run_once.poll(league.home)
    found = health.status(league.home)
    assert (spectators(league) == [], is_flagged(found)) == (dropped, flagged)
    assert (words in "".join(found["problems"])) is ours
    delivery.deliver(league.home)
    league.wait(minutes=61)
    assert delivery.deliver(league.home).sent == (2 if ours else 0)
    assert [mail.to for mail in league.sent() if words in mail] == [ADMIN]


def test_gmails_word_that_a_limit_stopped_a_message_queues_it_again_but_not_for_ever(league):
    report = league.play()[PAT]
    copies = 0
    for number in range(6):
        notice = (
            f"From: mailer-daemon@googlemail.com\nMessage-ID: <{number}@google.test>\n"
            f"In-Reply-To: {report.message['Message-ID']}\n\n"
            "You have reached a limit for sending mail. Your message was not sent.\n"
        )
        copies += sum(mail.raw == report.raw for mail in league.receive(notice.encode()))
    assert copies == 3
    assert "limit for sending" in "".join(health.status(league.home)["problems"])


def test_an_alert_fires_though_the_servers_words_keep_changing(office):
    for minute in range(0, 80, 10):
        note_trouble(office.home, MAILBOX, f"Try later (request {minute})")
        due_turns.hold_turns(office.home, f"Try later (request {minute})")
        office.wait(minutes=10)
    assert [mail.subject for mail in office.sent()] == ["The mailbox cannot be reached"]


@pytest.mark.system
def test_failed_mail_is_requeued_and_queued_mail_is_dropped(gm, tmp_path):
    with smtp_server() as sink:
        gm("init . --provider maildir")
        (tmp_path / "gm.toml").write_text(f'address = "{LEAGUE}"\n{sink.toml()}')
        gm("league new south --clubs 2")
        gm(f"league invite south {PAT} {SAM}")
        assert "Say what to drop" in gm("mail drop", code=1).err
        assert gm(f"mail drop --address {SAM} --json").json() == {"dropped": [2]}
        sink.fail("RCPT", "550 5.1.1 No such user")
        assert gm("mail send --now --json").json() == {"sent": 0, "failed": 1, "queued": 0}
        assert gm("mail requeue --json").json() == {"requeued": [1]}
        assert "has not failed: it is queued" in gm("mail requeue 2 1", code=1).err
        gm("mail send")
        assert recipients(sink) == [PAT]
        gm("mail requeue out:2")
        gm("mail send")
        assert recipients(sink) == [PAT, SAM]
        assert "it is sent" in gm("mail drop 2", code=1).err
