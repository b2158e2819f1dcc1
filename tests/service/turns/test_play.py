"""A week happens once, whole, and can be taken back and proved."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import msgspec
import pytest
from sqlalchemy import select, update

from gm.errors import Refusal
from gm.league.game import Adjustment
from gm.service.admin import edit_league
from gm.service.inbound import fetch
from gm.service.jobs import run_once
from gm.service.outbound import stored_reports
from gm.service.turns import play, reports, verify
from gm.service.turns.undo import undo_turn
from gm.store.tables import OrderLogEntry, Turn
from tests.support import ADMIN, PAT, SAM, message

SHORT = {"preseason_weeks": 0, "rounds": 3, "finals": "none"}


@pytest.fixture
def welcome(office):
    return office.found(options=SHORT)[PAT]


def verdict(office):
    return verify.verify(office.home.database, "south")


def test_a_turn_sends_one_report_to_each_manager_and_a_digest(office, welcome):
    list(run_once.play_weeks(office.home, "south", 1))
    sent = office.sent()
    assert [mail.to for mail in sent] == [PAT, SAM, ADMIN]
    assert max(len(line) for mail in sent for line in mail.text.splitlines()) <= 72
    assert verdict(office).digest[:12] in sent[0].words


def test_a_week_cannot_be_played_twice(office, welcome):
    play.run_turn(office.home, "south", (1, 1))
    with pytest.raises(Refusal, match="Week 1 of south is not open"):
        play.run_turn(office.home, "south", (1, 1))
    assert office.league()["week"] == 2


def test_a_turn_that_fails_at_the_last_moment_leaves_nothing(office, welcome, monkeypatch):
    monkeypatch.setattr(play.managers, "fill_vacancies", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        office.play()
    assert (office.league()["week"], office.sent(), verdict(office).replayed) == (1, [], 0)


@pytest.mark.parametrize("read_at_once", [True, False])
def test_orders_that_come_in_while_a_week_is_computed_are_played(
    office, welcome, monkeypatch, read_at_once
):
    victim, real = office.players()[0], reports.send_digest

    def interrupted(*arguments):
        monkeypatch.setattr(reports, "send_digest", real)
        fetch.ingest(office.home, message(PAT, f"CUT {victim}", welcome), "pipe")
        if read_at_once:
            fetch.read_stored(office.home)

    monkeypatch.setattr(reports, "send_digest", interrupted)
    office.play()
    assert victim not in office.players()
    assert verdict(office).replayed == 1


def test_a_dry_run_keeps_nothing_and_does_not_show_the_real_result(office, welcome):
    trials = [play.dry_run(office.home, "south").matches for _ in range(2)]
    assert (office.league()["week"], office.sent()) == (1, [])
    assert play.run_turn(office.home, "south", (1, 1)).matches not in trials
    assert trials[0] != trials[1]


def test_a_week_taken_back_plays_the_same_and_is_marked_a_correction(office, welcome):
    office.reply(welcome, f"FF {office.players()[-1]}")
    first = play.run_turn(office.home, "south", (1, 1))
    after = office.club()
    undo_turn(office.home, "south", (1, 1), "A slip of mine.")
    assert ["taken back" in mail.subject for mail in office.sent()] == [True, True]
    again = play.run_turn(office.home, "south", (1, 1))
    assert (again.matches, office.club()) == (first.matches, after)
    report = office.sent()[0]
    assert "correct" in report.subject.lower()
    assert "took back week 1" in report


@pytest.mark.slow
def test_orders_sent_after_an_undone_week_are_checked_again_for_their_own(office, welcome):
    report = office.play()[PAT]
    gone, stays = office.players()[:2]
    office.reply(report, f"CUT {gone}\nFF {stays}")
    undo_turn(office.home, "south", (1, 1))
    assert f"FF {stays}" not in office.orders()
    office.sent()
    assert "stored safely" in office.reply(report, "READY")
    office.submit(f"CUT {gone}")
    office.sent()
    list(run_once.play_weeks(office.home, "south", 1))
    sent = office.sent()
    report, recheck, receipt = (mail for mail in sent if mail.to == PAT)
    (digest,) = (mail for mail in sent if mail.to == ADMIN)
    assert report.subject.startswith("Corrected: ") and digest.subject.startswith("Corrected: ")
    assert "entered orders for the Wombats after the week was taken back" in report
    assert f'"CUT {gone}": ' in recheck
    assert "You are ready" in receipt
    assert f"FF {stays}" in office.orders()
    office.play()
    assert (verdict(office).replayed, verdict(office).difference) == (2, None)


@pytest.mark.slow
def test_the_last_week_of_a_season_can_be_taken_back_with_its_changes(office, welcome):
    edit_league.add_club(office.home, "south", "new", "Newts")
    edit_league.remove_club(office.home, "south", "KOA")
    edit_league.change(office.home, "south", {"coaches": "5"})
    assert office.league()["options"]["coaches"] == 8
    assert "has left the league" in office.play(3)[SAM]
    first = office.league()
    undo_turn(office.home, "south", (1, 3))
    assert (office.league()["season"], office.league()["week"]) == (1, 3)
    office.play()
    assert office.league() == first
    assert [club["code"] for club in first["clubs"]] == ["WOM", "DIN", "EMU", "NEW"]
    assert first["options"]["coaches"] == 5
    assert verdict(office).difference is None


def test_adjustments_and_announcements_are_published_and_replayed(office, welcome):
    player, before = office.players()[0], office.club()["balance"]
    edit_league.adjust(
        office.home, "south", Adjustment("fine", "wom", amount=7000, reason="Brawling")
    )
    edit_league.adjust(
        office.home, "south", Adjustment("player", "WOM", str(player), changes={"kick": "77"})
    )
    edit_league.announce(office.home, "south", "Pies are off.")
    assert (office.club()["balance"], office.club()["players"][0]["kick"]) == (before - 7000, 77)
    report = office.play()[SAM]
    assert "Brawling" in report
    assert "Pies are off." in report
    assert (verdict(office).replayed, verdict(office).difference) == (1, None)


def test_an_old_report_needs_no_rules(office, welcome, monkeypatch):
    first = office.play()[PAT]
    office.play()
    monkeypatch.setattr("gm.league.week.play", None)
    letter, _ = stored_reports.report(office.home, "south", "WOM", 1, 1)
    assert letter.subject == first.subject


def forge_state(db, turn):
    turn.state = turn.state.replace(b'"balance":', b'"balance":1', 1)


def forge_result(db, turn):
    view = stored_reports.public_view(turn)
    view.matches[0].home.score += 6
    turn.public_view = msgspec.json.encode(view)


def forge_log(db, turn):
    db.execute(update(OrderLogEntry).values(record=["TRAIN AUTO"]))


def forge_key(db, turn):
    turn.key = bytes(32)


def forge_report(db, turn):
    turn.club_views = turn.club_views.replace(b"WOM", b"wom")


def damage(db, turn):
    turn.inputs = b"{"


@pytest.mark.slow
@pytest.mark.parametrize(
    "forge", [forge_state, forge_result, forge_log, forge_key, forge_report, damage]
)
def test_verify_names_the_first_week_that_was_tampered_with(office, welcome, forge):
    office.play()
    office.submit(f"FF {office.players()[-1]}")
    office.play(2)
    with office.home.write() as tx:
        forge(tx.db, tx.db.scalar(select(Turn).filter_by(week=2)))
    found = verdict(office)
    assert (found.season, found.week, found.replayed) == (1, 2, 1)


def test_weeks_played_under_older_rules_are_checked_by_digest_alone(office, welcome, monkeypatch):
    office.play()
    monkeypatch.setattr(type(verify.game_named("sparf")), "rules_version", 99)
    office.play()
    found = verdict(office)
    assert (found.older_rules, found.replayed, found.difference) == (1, 1, None)


def test_a_broken_override_loses_no_turn_and_the_game_master_is_told(office, welcome):
    (office.home.overrides / "mail").mkdir(parents=True)
    (office.home.overrides / "mail" / "weekly.j2").write_text("{% if %}")
    office.reply(welcome, "REPORT FULL")
    assert office.play()[PAT].form
    assert "weekly.j2" in office.tick()[0]


def test_a_slow_week_holds_up_no_other_league(office, welcome, monkeypatch):
    office.found("north", managers={})
    real, thinking, other_played = play.play, Event(), Event()

    def slow_at_first(*arguments):
        if not thinking.is_set():
            thinking.set()
            assert other_played.wait(10)
        return real(*arguments)

    monkeypatch.setattr(play, "play", slow_at_first)
    monkeypatch.setattr(play, "_LONGEST_WAIT_SECONDS", 0.01)
    with ThreadPoolExecutor() as worker:
        slow = worker.submit(play.run_turn, office.home, "south", (1, 1))
        assert thinking.wait(10)
        play.run_turn(office.home, "north", (1, 1))
        other_played.set()
        assert slow.result().coming.week == 2
