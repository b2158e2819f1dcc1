"""The daemon on a troubled host: a clock that jumps, a pipe that fails, and slow leagues."""

import os
from threading import Event

import pytest

from gm.daemon import Daemon
from gm.games.straba.orders import mail_match
from gm.service.admin import health
from gm.service.jobs import clock_jumps, pipe
from gm.service.turns import deadlines, play
from tests.support import ADMIN, PAT, SAM, message


@pytest.fixture
def welcome(office):
    welcome = office.found(clubs=2)[PAT]
    deadlines.start(office.home, "south")
    office.tick()
    return welcome


def test_a_clock_stepped_back_does_not_stop_polling(office, welcome):
    office.step_clock(minutes=-50)
    office.arrive(message(PAT, "READY", welcome))
    assert ["You are ready" in mail for mail in office.tick()] == [True]


def test_a_tick_a_year_ahead_plays_no_week_and_strands_no_order(office, welcome):
    office.step_clock(days=365)
    office.arrive(message(PAT, "TRAIN 1 +2", welcome))
    (told,) = office.tick() + office.tick()
    assert (told.to, "gm turn trust-clock" in told, office.league()["week"]) == (ADMIN, True, 1)
    assert "It jumped from 2027-03-01" in health.status(office.home)["problems"][0]
    office.step_clock(days=-365)
    office.tick()
    assert "TRAIN 1 +2" in office.orders()
    assert health.status(office.home)["ok"]
    office.pass_deadline()
    office.tick()
    assert office.league()["week"] == 2


def test_a_start_a_year_ahead_holds_turns_until_the_game_master_trusts_the_clock(office, welcome):
    office.daemon.send()
    office.wait(days=365)
    for _restart in range(2):
        office.daemon = Daemon(office.home, steady=lambda: office.now.timestamp())
        office.tick()
    assert office.league()["week"] == 1
    clock_jumps.trust_clock(office.home)
    office.tick()
    assert office.league()["week"] == 2


def test_a_turn_waits_for_mail_that_the_pipe_could_not_store(office, welcome, gm):
    victim, settings = office.players()[0], office.folder / "gm.toml"
    raw, sound = message(PAT, f"CUT {victim}", welcome), settings.read_text()
    settings.write_text(sound + 'database = "sqlite:///no/such/folder"')
    gm(f"mail ingest --home {office.folder}", raw, code=75)
    settings.write_text(sound)
    (note,) = (office.folder / "mail" / "unstored").iterdir()
    os.utime(note, (office.now.timestamp(),) * 2)

    office.pass_deadline(hours=1)
    (told,) = office.tick() + office.tick()
    assert (told.to, "the pipe cannot" in told.subject, office.league()["week"]) == (ADMIN, True, 1)
    assert "could not be stored" in health.status(office.home)["problems"][0]
    assert "--no-poll" in gm(f"turn run south --home {office.folder}", code=1).err
    pipe.store_piped(office.home, raw)
    office.tick()
    assert victim not in office.players()
    assert health.status(office.home)["ok"]


@pytest.mark.parametrize("slow", ["turn", "move"])
def test_one_leagues_slow_work_holds_up_no_receipt_in_another(office, welcome, monkeypatch, slow):
    quick = {"target": 1, "computer": "beginner", "stand_in": "beginner"}
    office.found("board", "straba", 2, {"WOM": [SAM], "KOA": ["kim@example.org"]}, quick)
    deadlines.start(office.home, "board")
    if slow == "turn":
        deadlines.move_deadline(office.home, "board", "now")
    else:
        office.wait(hours=25)
    owner, name = (play, "play") if slow == "turn" else (mail_match, "choose_move")
    real, thinking, answered, in_time = getattr(owner, name), Event(), Event(), []

    def think(*arguments):
        thinking.set()
        in_time.append(answered.wait(10))
        return real(*arguments)

    monkeypatch.setattr(owner, name, think)
    with office.daemon.working_aside():
        office.tick()
        assert thinking.wait(10)
        office.arrive(message(PAT, "READY", welcome))
        assert "You are ready" in office.tick()[0]
        answered.set()
    assert all(in_time)
    assert {SAM, "kim@example.org"} <= {mail.to for mail in office.sent()}
