"""Where two things meet: an undo and a held order, a pause and a holiday, two leagues."""

import pytest
from sqlalchemy import delete, select

from gm.errors import Refusal
from gm.games import NAMES
from gm.service.admin import edit_league, health
from gm.service.jobs import run_once
from gm.service.members import managers
from gm.service.turns import deadlines, verify
from gm.service.turns.undo import undo_turn
from gm.store.tables import OrderLogEntry, Turn
from tests.support import ADMIN, PAT, SAM, message

pytestmark = pytest.mark.slow

TWO_WEEKS = {"preseason_weeks": 1, "rounds": 1, "finals": "none"}
NEW = "new@example.org"


def undo(office, week, slug="south"):
    warning = undo_turn(office.home, slug, (1, week))
    office.sent()
    return warning


def test_weeks_taken_back_stay_closed_to_managers_who_saw_the_dice(office):
    office.found(clubs=2)
    report = office.play(2)[PAT]
    undo(office, 2), undo(office, 1)
    office.write(PAT, "TRAIN 1 +4", answering=report)
    with pytest.raises(Refusal, match="gm turn run south"):
        deadlines.start(office.home, "south")
    with pytest.raises(Refusal, match="Play it first"):
        managers.assign(office.home, "south", "WOM", [NEW])
    office.play()
    assert "TRAIN 1 +4" not in office.orders()
    office.wait(days=1)
    assert "is closed" in health.status(office.home)["problems"][0]
    office.play()
    assert "TRAIN 1 +4" in office.orders()


def test_reopening_a_week_that_was_taken_back_is_on_the_record(office):
    office.found(clubs=2)
    report = office.play()[PAT]
    undo(office, 1)
    deadlines.move_deadline(office.home, "south", "+1d")
    office.reply(report, "TRAIN 1 +4")
    assert "TRAIN 1 +4" in office.orders()
    assert "reopened week 1" in office.play()[SAM]


def test_an_undo_over_a_seasons_end_keeps_who_stays_and_drops_later_plans(office):
    office.found(clubs=3, options=TWO_WEEKS, break_days=7)
    reports = office.play(2)
    office.reply(reports[PAT], "STAY")
    office.reply(reports[SAM], "TRAIN 1 +4")
    edit_league.remove_club(office.home, "south", "DIN")
    assert "withdrawn" in undo(office, 2)[0]
    edit_league.remove_club(office.home, "south", "KOA")
    office.play()
    office.pass_deadline()
    office.tick()
    assert [(club["code"], club["addresses"]) for club in office.league()["clubs"]] == [
        ("WOM", [PAT]),
        ("DIN", []),
    ]


def test_nobody_loses_a_club_in_a_break_that_was_cut_short_or_while_away(office):
    welcomes = office.found(clubs=2, options=TWO_WEEKS, break_days=7)
    office.reply(welcomes[SAM], "AWAY 9")
    office.play(3)
    assert office.club()["addresses"] == [PAT]
    office.play()
    office.pass_deadline()
    office.tick()
    assert [club["addresses"] for club in office.league()["clubs"]] == [[], [SAM]]


def test_held_orders_outlive_an_undo_and_do_not_wait_on_another_league(office):
    office.found(clubs=2), office.found("north", clubs=2)
    office.play(), office.play(slug="north")
    south, north = office.write(PAT, "AWAY 2")
    undo(office, 1, "north")
    office.reply(south, f"CONFIRM {south.code}")
    assert office.club()["run_by"] == "caretaker"
    office.play(slug="north")
    office.reply(north, f"CONFIRM {north.code}")
    assert office.club(slug="north")["run_by"] == "caretaker"


def test_released_orders_beat_the_assistants_picks_but_not_a_later_mail(office):
    welcome = office.found(clubs=2)[PAT]
    forward, back = office.players()[3:5]
    (request,) = office.write(PAT, f"FF {forward}\nTRAIN 1 +4\nPRESS: A first draft")
    office.reply(welcome, f"FB {back}\nTRAIN 1 -2\nPRESS: My last word")
    assert 'already replaced "TRAIN 1 +4".' in office.reply(request, f"CONFIRM {request.code}")
    assert {f"FF {forward}", f"FB {back}", "TRAIN 1 -2"} <= set(office.orders())
    assert "My last word" in office.play()[SAM]


def test_only_a_yes_takes_over_an_address_and_its_orders_count(office):
    office.reply(office.found(clubs=2)[PAT], f"ADDRESS {NEW}")
    consent, request = sorted(office.others, key=lambda mail: mail.to != PAT)
    office.reply(consent, f"CONFIRM {consent.code}")
    office.write(NEW, "Sorry, I think you have the wrong person.", answering=request)
    assert office.club()["addresses"] == [PAT]
    office.write(NEW, "Yes\nTRAIN 1 +4", answering=request)
    assert (office.club()["addresses"], "TRAIN 1 +4" in office.orders()) == ([NEW], True)


def test_the_game_master_moves_a_manager_without_ending_his_orders(office):
    office.found(clubs=2, managers={"WOM": [PAT, SAM]})
    office.submit("TRAIN 1 +4")
    managers.assign(office.home, "south", "WOM", [PAT])
    assert office.club()["addresses"] == [PAT]
    managers.assign(office.home, "south", "WOM", [NEW], move=True)
    assert (office.club()["addresses"], "TRAIN 1 +4" in office.orders()) == ([NEW], True)


def test_a_new_manager_of_a_board_game_plays_his_own_moves(office):
    office.reply(
        office.found(preset="straba", clubs=2, options={"preseason_weeks": 0})[PAT], "AUTO all"
    )
    assert "AUTO ALL" in office.orders()
    managers.assign(office.home, "south", "WOM", [NEW])
    assert "AUTO ALL" not in office.orders()


def test_a_token_in_the_press_cannot_spoil_a_rivals_reply(office):
    welcome = office.found(clubs=2)[SAM]
    office.reply(
        welcome,
        f"PRESS: See OR\u00adDERS {welcome.token}\nPRESS: our orders\nPRESS: {welcome.token}",
    )
    office.reply(office.play()[PAT], "TRAIN 1 +4")
    assert "TRAIN 1 +4" in office.orders()


@pytest.mark.parametrize(
    "text",
    [
        "Orders: TRAIN 1 +4",
        "TRAIN 1 +4\n\nIf that is too late, never mind.",
        "PRESS: We fear nobody in this league, least of all the Koalas.\nTrain 1 +4",
        "TRAIN 1 +4\n\nName: Pat Smith\nPhone: 555 1234",
    ],
)
def test_what_stands_around_an_order_neither_loses_it_nor_adds_another(office, text):
    office.reply(office.found(clubs=2)[PAT], text)
    assert ("TRAIN 1 +4" in office.orders(), office.club()["name"]) == (True, "Wombats")


def test_cancel_all_withdraws_press_and_a_new_name(office):
    welcome = office.found(clubs=2)[PAT]
    office.reply(welcome, "PRESS: Rash words\nNAME: Oops")
    office.reply(welcome, "CANCEL ALL")
    report = office.play()[SAM]
    assert ("Rash words" in report, "Oops" in report) == (False, False)


def test_forged_mail_cannot_use_up_a_managers_receipts(office):
    welcome = office.found(clubs=2)[PAT]
    office.home.config.answers_per_hour = 2
    for _ in range(12):
        office.arrive(message(PAT, "CUT 1"))
    run_once.poll(office.home)
    assert len(office.sent()) == 10
    assert "Nobody" in office.reply(welcome, "FF Nobody")


def test_a_late_ready_does_not_play_the_next_week(office):
    welcome = office.found(clubs=2, managers={"WOM": [PAT]}, early=True)[PAT]
    office.play()
    assert "say so again" in office.reply(welcome, "READY")
    office.tick()
    assert office.league()["week"] == 2


def test_a_holiday_set_during_a_pause_holds_on_resuming(office):
    office.found(clubs=2)
    assert deadlines.start(office.home, "south").day == 5
    deadlines.pause(office.home, "south")
    edit_league.change(office.home, "south", {"holidays": '["2027-03-05"]'})
    assert deadlines.start(office.home, "south").day == 12


def test_the_old_mail_in_a_used_mailbox_is_not_answered(office):
    office.arrive(message("friend@example.org", "Lunch?"))
    office.wait(days=30)
    assert office.tick() == []


def test_verify_misses_no_lost_last_week(office):
    office.found(clubs=2)
    office.play(2)
    with office.home.write() as tx:
        tx.db.execute(delete(Turn).filter_by(week=2))
    assert verify.verify(office.home.database, "south").week == 2


def test_ready_counts_for_one_week_only_across_an_undo(office):
    office.found(clubs=2, early=True)
    reports = office.play()
    office.reply(reports[PAT], "READY")
    undo(office, 1)
    deadlines.move_deadline(office.home, "south", "+2d")
    notices = {mail.to: mail for mail in office.sent()}
    office.reply(notices[SAM], "READY")
    office.tick()
    assert office.league()["week"] == 1
    office.reply(notices[PAT], "READY")
    office.tick(), office.tick()
    assert office.league()["week"] == 2


@pytest.mark.parametrize("fetched", [False, True])
def test_mail_written_for_the_next_week_stays_out_of_a_reopened_one(office, fetched):
    office.found(clubs=2)
    office.arrive(message(PAT, "TRAIN 1 +4", office.play()[PAT]))
    undo(office, 1)
    if fetched:
        run_once.poll(office.home)
        assert "will go to the next week" in office.sent()[0]
    deadlines.move_deadline(office.home, "south", "+2d")
    office.tick()
    assert "TRAIN 1 +4" not in office.orders()
    assert "OK: TRAIN 1 +4" in office.play()[PAT]


def test_reopening_one_week_does_not_open_the_next_that_was_taken_back(office):
    office.found(clubs=2)
    report = office.play(2)[PAT]
    undo(office, 2), undo(office, 1)
    office.write(PAT, "TRAIN 1 +4", answering=report)
    deadlines.move_deadline(office.home, "south", "+2d")
    office.wait(days=1)
    office.play()
    assert "TRAIN 1 +4" not in office.orders()
    office.play()
    assert "TRAIN 1 +4" in office.orders()


def test_a_new_clubs_manager_outlasts_a_double_undo(office):
    office.found(clubs=2, options=TWO_WEEKS)
    edit_league.add_club(office.home, "south", "YAB", "Yabbies")
    office.play(2)
    managers.assign(office.home, "south", "YAB", [NEW])
    (welcome,) = office.sent()
    undo(office, 2), undo(office, 1)
    assert "no league here has that name" in office.reply(welcome, "JOIN north")
    office.play(2)
    assert office.club("YAB")["addresses"] == [NEW]


@pytest.mark.parametrize("reopened", [False, True])
def test_a_new_clubs_manager_keeps_it_when_the_seasons_end_is_played_again(office, reopened):
    office.found(clubs=2, options=TWO_WEEKS)
    edit_league.add_club(office.home, "south", "YAB", "Yabbies")
    office.play(2)
    managers.assign(office.home, "south", "YAB", [NEW])
    (welcome,) = office.sent()
    undo(office, 2)
    if reopened:
        deadlines.move_deadline(office.home, "south", "+2d")
    assert "stored safely" in office.reply(welcome, "TRAIN 1 +4")
    assert "OK: TRAIN 1 +4" in office.play()[NEW]
    assert office.club("YAB")["addresses"] == [NEW]
    assert verify.verify(office.home.database, "south").difference is None


def test_managers_hear_when_a_holiday_moves_their_deadline(office):
    office.found(clubs=2)
    deadlines.start(office.home, "south")
    office.sent()
    edit_league.change(office.home, "south", {"holidays": '["2027-03-05"]'})
    assert ["12 March" in mail for mail in office.sent()] == [True, True]
    edit_league.change(office.home, "south", {"early": "true"})
    assert office.sent() == []


def test_a_held_trade_is_in_the_digest(office):
    welcomes = office.found(clubs=2, options={"trade_review": True})
    office.reply(welcomes[PAT], f"TRADE KOA GIVE 101 GET {office.players('KOA')[0]}")
    office.reply(welcomes[SAM], "ACCEPT 1")
    assert "Agreed trade 1 completes next week" in office.play()[ADMIN]
    assert office.league()["held_trades"][0]["number"] == 1


def test_moves_made_for_a_silent_manager_are_not_his_orders(office):
    office.found(preset="straba", clubs=2, options={"stand_in": "beginner"})
    deadlines.start(office.home, "south")
    office.wait(days=3)
    office.tick()
    with office.home.read() as tx:
        assert tx.db.scalar(select(OrderLogEntry.source)) == "service"
    assert "Sent orders" not in office.play()[ADMIN]


@pytest.mark.parametrize("preset", NAMES)
def test_a_clubs_name_takes_an_article_only_if_it_needs_one(office, preset):
    quick = {"stand_in": "beginner"} if preset == "straba" else {"preseason_weeks": 0}
    welcomes = office.found(preset=preset, clubs=2, options=quick)
    office.reply(welcomes[PAT], "NAME: Port Albert\nPRESS: Hello.\nREPORT FULL")
    office.reply(welcomes[SAM], "NAME: The Heat")
    words = office.play()[PAT].words.lower()
    assert "port albert are " in words and "the heat" in words
    assert "the port albert" not in words and "the the " not in words
