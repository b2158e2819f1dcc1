"""The daemon's ticks, on a clock that the tests wind on."""

from datetime import datetime, timedelta

import pytest

from gm.mail.transport.errors import MailError
from gm.service.admin import edit_league, health
from gm.service.turns import deadlines, play
from tests.support import ADMIN, PAT, SAM, message

NO_PRESEASON = {"preseason_weeks": 0}


def started(office, slug="south", **more):
    welcomes = office.found(slug, **more)
    deadlines.start(office.home, slug)
    office.sent()
    return welcomes.get(PAT)


def deadline(office):
    return datetime.fromisoformat(office.league()["deadline"])


def test_a_new_league_waits_to_be_started(office):
    office.found()
    office.wait(weeks=3)
    assert (office.tick(), office.league()["week"]) == ([], 1)


def test_a_week_is_played_at_its_deadline_in_its_own_zone(office):
    started(office, timezone="Australia/Melbourne")
    assert office.league()["deadline"] == "2027-03-05T18:00:00+11:00"
    office.pass_deadline(seconds=-3)
    office.tick()
    assert office.league()["week"] == 1
    office.tick()
    assert (office.league()["week"], deadline(office).day) == (2, 12)


def test_after_downtime_one_week_is_played_and_mail_counts_by_its_arrival(office):
    welcome = started(office)
    in_time, late = office.players()[:2]
    office.pass_deadline(minutes=-1)
    office.arrive(message(PAT, f"CUT {in_time}", welcome))
    office.wait(minutes=2)
    office.arrive(message(PAT, f"CUT {late}", welcome, Date="Mon, 01 Mar 2027 09:00:00 +0000"))
    office.wait(days=26)
    sent = office.tick() + office.tick() + office.tick()
    assert office.league()["week"] == 2
    assert deadline(office) - office.now > timedelta(days=3.5)
    assert in_time not in office.players()
    assert f"CUT {late}" in office.orders()
    assert "deadline" in sent[-1].text.splitlines()[0]


def test_mail_within_the_grace_still_counts(office):
    welcome, victim = started(office, grace_minutes=30), office.players()[0]
    office.pass_deadline(minutes=29)
    office.arrive(message(PAT, f"CUT {victim}", welcome))
    office.tick()
    assert office.league()["week"] == 1
    office.wait(minutes=1)
    office.tick()
    assert victim not in office.players()


def test_a_turn_is_held_while_the_mailbox_is_out_of_reach(office, monkeypatch):
    welcome, victim = started(office), office.players()[0]
    office.arrive(message(PAT, f"CUT {victim}", welcome))

    def unreachable(cursor):
        raise MailError("The server does not answer.")

    with monkeypatch.context() as patch:
        patch.setattr(office.home.inbox, "fetch", unreachable)
        office.pass_deadline(hours=1)
        (told,) = office.tick() + office.tick()
        assert (told.to, "held" in told.subject, office.league()["week"]) == (ADMIN, True, 1)
        assert not health.status(office.home)["ok"]
    office.wait(seconds=office.home.config.poll_interval)  # Two failures have doubled the wait.
    office.tick()
    assert victim not in office.players()
    assert health.status(office.home)["ok"]


def test_one_leagues_failure_stops_no_other_and_late_mail_is_acknowledged(office, monkeypatch):
    welcome, real = started(office, clubs=2), play.play
    started(office, "north", managers={})

    def fragile(game, snapshot, inputs, key):
        assert not inputs.control, "a fault in the rules"
        return real(game, snapshot, inputs, key)

    with monkeypatch.context() as patch:
        patch.setattr(play, "play", fragile)
        office.pass_deadline()
        assert "could not be played" in office.tick()[0].subject
        assert (office.league()["week"], office.league("north")["week"]) == (1, 2)
        office.arrive(message(PAT, "READY", welcome))
        office.wait(minutes=6)
        assert ["stored safely" in mail for mail in office.tick()] == [True]
    office.wait(minutes=6)
    office.tick()
    assert office.league()["week"] == 2


def test_a_paused_league_takes_orders_and_resumes_with_a_fair_deadline(office):
    welcome = started(office)
    deadlines.pause(office.home, "south")
    assert "paused" in office.sent()[0]
    office.wait(days=10)
    assert "You are ready" in office.reply(welcome, "READY")
    office.tick()
    assert (deadlines.start(office.home, "south").day, office.league()["week"]) == (19, 1)
    assert deadlines.extend(office.home, "south", "2d").day == 21


def test_a_new_holiday_moves_the_open_deadline(office):
    started(office)
    edit_league.change(office.home, "south", {"holidays": "[2027-03-05]"})
    assert deadline(office).day == 12


@pytest.mark.parametrize("early", [True, False])
def test_a_week_may_be_played_early_once_all_are_ready(office, early):
    welcomes = office.found(early=early)
    deadlines.start(office.home, "south")
    office.reply(welcomes[PAT], "READY")
    office.tick()
    assert office.league()["week"] == 1
    office.reply(welcomes[SAM], "Ready!")
    office.tick(), office.tick()
    assert office.league()["week"] == 1 + early


def test_a_reminder_goes_once_to_those_with_a_match_who_sent_nothing(office):
    welcome = started(office, options={"preseason_weeks": 1})
    office.pass_deadline(hours=-23)
    assert office.tick() == []
    office.pass_deadline()
    office.tick()
    office.reply(welcome, "Thanks")
    office.pass_deadline(hours=-25)
    assert office.tick() == []
    office.wait(hours=2)
    reminder, roll = office.tick() + office.tick()
    assert (reminder.to, bool(reminder.form), roll.to) == (SAM, True, ADMIN)


def test_silence_brings_a_caretaker_and_a_warning_and_then_costs_the_club(office):
    office.found(options={"preseason_weeks": 2}, silent_weeks=4)
    office.play(3)
    assert office.club()["run_by"] == "manager"
    reports = office.play()
    assert "a caretaker is in charge" in reports[PAT]
    office.reply(reports[SAM], "Sorry, still here")
    assert [office.club(code)["run_by"] for code in ("WOM", "KOA")] == ["caretaker", "manager"]
    assert "We heard nothing from you for 4 weeks" in office.play(2)[PAT]
    assert [office.club(code)["run_by"] for code in ("WOM", "KOA")] == ["computer", "manager"]


def test_in_the_break_managers_are_asked_whether_they_stay(office):
    started(office, options=NO_PRESEASON | {"rounds": 1, "finals": "none"}, break_days=21)
    office.pass_deadline()
    reports = {mail.to: mail for mail in office.tick()}
    assert "Are you staying" in reports[PAT]
    assert deadline(office) - office.now > timedelta(days=21)
    office.reply(reports[PAT], "STAY")
    office.pass_deadline()
    office.tick()
    assert [office.club(code)["run_by"] for code in ("WOM", "KOA")] == ["manager", "computer"]


def test_the_daemon_keeps_the_archive_current(office, tmp_path):
    started(office, clubs=2, options=NO_PRESEASON)
    office.daemon.archive = tmp_path / "site"
    office.daemon.publish()
    pages = set((tmp_path / "site" / "south").rglob("*.html"))
    office.play()
    office.daemon.publish()
    assert pages < set((tmp_path / "site" / "south").rglob("*.html"))
