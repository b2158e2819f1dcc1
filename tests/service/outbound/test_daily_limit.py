"""Junk and chatter take no room from reports, and some mail is never answered."""

import pytest

from benchmarks.flood import flood
from gm.service.admin import health
from gm.service.jobs import run_once
from gm.service.outbound import delivery
from gm.service.outbound.alerts import alert
from tests.servers.smtp import smtp_server
from tests.support import ADMIN, PAT, SAM, message

STRANGER = "someone@elsewhere.test"


@pytest.mark.slow
def test_after_a_day_of_junk_every_report_goes_in_the_first_send(tmp_path):
    sent = flood(tmp_path, spams=40, joins=10, tells=20, limit=30, clubs=4, rounds=4)
    assert (sent["reports"], sent["digests"], sent["receipts"]) == (4, 1, 1)
    assert sent["to strangers"] == 3
    assert sent["in all"] <= 30


@pytest.mark.system
def test_mail_goes_in_order_of_importance(office):
    welcomes = office.found(clubs=2)
    office.arrive(message(STRANGER, "Hello"))
    office.arrive(message(PAT, "TELL KOA: good luck", welcomes[PAT]))
    list(run_once.play_weeks(office.home, "south", 1))
    with office.home.write() as tx:
        alert(tx, "test", "Trouble", "Words")
    with smtp_server() as sink:
        office.home.config.smtp = sink.server
        del office.home.sender
        delivery.deliver(office.home)
    order = [mail.recipient for mail in sink.messages]
    assert order == [ADMIN, PAT, SAM, ADMIN, PAT, SAM, STRANGER]


def test_spam_leaves_room_for_a_friend_to_join(office):
    office.found(clubs=4, open=True)
    office.home.config.daily_limit = 40
    answers = [office.write(f"seller{n}@spam.test", "Watches") for n in range(5)]
    assert sum(mail.to != ADMIN for sent in answers for mail in sent) == 2
    assert "CONFIRM" in office.write(STRANGER, "JOIN south")[0]


def test_joins_count_against_the_hourly_cap_when_there_is_no_daily_limit(office, monkeypatch):
    monkeypatch.setattr("gm.service.outbound.rate_limits.UNPROVEN_ANSWERS", 3)
    office.found(clubs=2, open=True)
    assert sum(len(office.write(f"j{n}@spam.test", "JOIN south")) for n in range(5)) == 3


def test_a_limit_that_the_reports_nearly_fill_still_lets_receipts_out(office):
    office.found(clubs=2)
    office.home.config.daily_limit = 6
    office.wait(days=2)
    assert "TRAIN 8" in office.reply(office.play()[PAT], "TRAIN 8 +1")
    office.home.config.daily_limit = 2
    assert "Raise it" in health.status(office.home)["warnings"][0]


@pytest.mark.parametrize(
    ("sender", "headers"),
    [
        (STRANGER, {"X_Spam_Flag": "YES"}),
        (PAT, {"X_Spam_Status": "Yes, score=12"}),
        (STRANGER, {"Authentication_Results": "mx.test; dmarc=fail header.from=elsewhere.test"}),
        (PAT, {"Authentication_Results": "mx.test; dmarc=fail header.from=example.org"}),
        ("postmaster@elsewhere.test", {"Return_Path": "<postmaster@elsewhere.test>"}),
        ("post_master@elsewhere.test", {"Return_Path": "<post_master@elsewhere.test>"}),
        (STRANGER, {"Return_Path": "<MAILER-DAEMON@elsewhere.test>"}),
    ],
)
def test_spam_forgeries_and_postmasters_are_never_answered(office, sender, headers):
    office.found(clubs=2, open=True)
    assert office.write(sender, "JOIN south", **headers) == []
    assert office.write(sender, "Hello", **headers) == []


def test_a_spam_flag_does_not_lose_orders_that_show_the_clubs_secret(office):
    welcome = office.found(clubs=2)[PAT]
    [receipt] = office.write(PAT, "TRAIN 8 +1", answering=welcome, X_Spam_Flag="YES")
    assert "TRAIN 8 +1" in receipt
