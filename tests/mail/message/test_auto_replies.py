import pytest

from gm.mail.message.parse import parse
from tests.mail.samples import REPORT, letter

REPORT_ID = parse(REPORT).message_id


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Auto-Submitted: auto-replied", "automatic"),
        ("Auto-Submitted: Auto-Generated; owner-email=x", "automatic"),
        ("X-Apple-Action: VACATION", "automatic"),
        ("X-Autoreply: yes", "automatic"),
        ("Precedence: auto_reply", "automatic"),
        ("Subject: Automatic reply: Wombats", "automatic"),
        ("Subject: =?utf-8?q?R=C3=A9ponse_automatique=C2=A0=3A?= Wombats", "automatic"),
        ("Return-Path: <>\nAuto-Submitted: auto-replied", "automatic"),
        ("Return-Path: <>", "bounce"),
        ("List-Id: <footy.example.org>", "list"),
        ("Precedence: bulk", "list"),
        ("Auto-Submitted: no (typed by hand)", "person"),
        ("X-Auto-Response-Suppress: All", "person"),
        ("Subject: Out of office next week, so AWAY 2", "person"),
    ],
)
def test_robots_are_told_from_people(header, kind):
    assert parse(letter("FF Bell", headers=f"{header}\n")).kind == kind


def test_our_own_mail_is_automatic_so_two_daemons_fall_silent():
    assert parse(REPORT).kind == "automatic"


def test_a_postmaster_may_manage_a_club():
    raw = b"Return-Path: <postmaster@pat.test>\nFrom: postmaster@pat.test\n\nFF Bell"
    assert parse(raw).kind == "person"
    assert parse(raw.partition(b"\n")[2]).kind == "bounce"


def notice(action, status):
    return (
        "From: Mail System <MAILER-DAEMON@mx.test>\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
        "--b\n\nSorry.\n--b\nContent-Type: message/delivery-status\n\n"
        "Reporting-MTA: dns; mx.test\n\n"
        f"Final-Recipient: rfc822; Pat@example.org\nAction: {action}\nStatus: {status}\n\n"
        f"--b\nContent-Type: message/rfc822\n\n{REPORT.decode()}\n--b--\n"
    ).encode()


def given_up(mail):
    return [failure.address for failure in mail.failures if failure.address]


def test_a_bounce_names_the_address_and_our_mail_and_is_not_read():
    mail = parse(notice("failed", "5.1.1"))
    assert (mail.kind, given_up(mail)) == ("bounce", ["pat@example.org"])
    assert mail.mentioned_ids == [REPORT_ID]
    assert (mail.tokens, mail.body.rows) == ([], [])


def test_a_warning_of_delay_flags_nobody():
    mail = parse(notice("delayed", "4.4.1"))
    assert (mail.kind, given_up(mail)) == ("bounce", [])


def test_a_bounce_in_plain_words_is_understood():
    head = "From: MAILER-DAEMON\nX-Failed-Recipients: pat@example.org\n\nNo such user.\n\n"
    mail = parse(head.encode() + REPORT)
    assert (given_up(mail), mail.mentioned_ids) == (["pat@example.org"], [REPORT_ID])


def test_a_read_receipt_is_no_bounce():
    raw = letter("Read.", "multipart/report; report-type=disposition-notification")
    assert parse(raw).kind == "automatic"
