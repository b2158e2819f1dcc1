"""A game master's commands by mail, and who else may send them."""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from unittest.mock import Mock

import pytest

from gm.service.admin import backup, edit_league, restore
from gm.service.admin.export import export
from gm.service.inbound import fetch
from gm.service.jobs import run_once
from gm.service.master.roll import roll_of
from gm.service.open_week import OpenWeek
from gm.service.outbound import bounces
from gm.service.turns import deadlines, play
from gm.service.turns.undo import last_played
from tests.mailto import links_in, tap
from tests.support import ADMIN, PAT, SAM, Office, message

NORA, KIM = "nora@example.org", "kim@example.org"
EVERY_COMMAND = """\
ROLL south
RESUME south
EXTEND south 2d
PAUSE south
ANNOUNCE south: I resign
INVITE south kim@example.org
TELL south WOM: you are fined
APPROVE south 1
VETO south 1
RUN south
UNDO south"""


def standing(office):
    """All that a command could change."""
    with office.home.read() as tx:
        items = [item.text for item in OpenWeek.named(tx, "south").items]
    return office.league(), items


def deadline(office):
    return datetime.fromisoformat(office.league()["deadline"])


def test_help_from_his_address_gives_a_first_secret_that_steers_the_clock(office, secret):
    assert (secret.to, '"EXTEND south 2d"' in secret) == (ADMIN, True)
    answer = office.reply(secret, "Resume south")
    assert {mail.to for mail in office.others} == {PAT, SAM}
    first = deadline(office)
    answer = office.reply(answer, "extend South by 2 days")
    assert deadline(office) == first + timedelta(days=2)
    answer = office.reply(answer, "PAUSE south")
    assert office.league()["clock"] == "paused"
    office.reply(answer, "DEADLINE south 2027-03-20 09:00")
    assert (deadline(office).day, office.league()["clock"]) == (20, "running")


def test_a_deadline_is_not_extended_again_when_a_restore_rereads_the_mail(office, secret, tmp_path):
    office.reply(secret, "RESUME south")
    backup.backup(office.home, tmp_path / "all.zip")
    office.reply(secret, "EXTEND south 2d")
    extended = deadline(office)
    office.home.close()
    restore.restore(office.folder, tmp_path / "all.zip", overwrite=True)
    (question,) = office.tick()
    assert (deadline(office), "restored from a backup" in question) == (extended, True)


def test_a_refused_command_names_its_cause_and_stops_no_other(office, secret):
    lines = "EXTEND south 2d\nPAUSE south for ever\nVETO south seven\n"
    lines += "UNDO south\nRESUME south\nEXTEND south soon"
    answer = office.reply(secret, lines + "\nAnd make the tea")
    for words in (
        "has no deadline to extend",
        "give that day with DEADLINE",
        "the trade's number",
        "has not played a week",
        "is not a length of time",
        'Not read as a command: "And make the tea"',
    ):
        assert words in answer
    assert office.league()["clock"] == "running"


def test_announce_invite_and_tell_take_whole_paragraphs_and_no_secret(office, secret):
    token = secret.words.split("MASTER ")[1].split()[0]
    office.reply(
        secret,
        f"ANNOUNCE south: No match on\nBoxing Day. {token}\n\nINVITE south Kim <{KIM}>\n"
        "TELL south Wombats: your fine is due",
    )
    assert [mail.to for mail in office.others if "No match on Boxing Day." in mail] == [PAT, SAM]
    assert [mail.to for mail in office.others if "your fine is due" in mail] == [PAT]
    assert [mail.to for mail in office.others if "JOIN south" in mail] == [KIM]
    report = office.play()[SAM]
    assert "No match on Boxing Day." in report
    for mail in (*office.others, report):
        assert token.encode() not in mail.raw
        assert secret.message["Message-ID"].encode() not in mail.raw


def test_every_link_of_the_digest_works_with_no_reply(office, welcomes):
    digest = office.play()[ADMIN]
    assert {line.split()[0] for line in links_in(digest)} >= {"ROLL", "PAUSE", "RUN", "UNDO"}
    first = deadline(office)
    office.receive(tap(digest, "EXTEND south 1d"))
    assert deadline(office) == first + timedelta(days=1)
    assert "Last heard" in office.receive(tap(digest, "ROLL south"))[0]
    assert "Hello all" in office.receive(tap(digest, "ANNOUNCE south:", adding=" Hello all"))[0]
    assert office.receive(tap(digest, "INVITE south", adding=f" {KIM}"))[0].to == KIM
    assert '"VETO south 17"' in office.receive(tap(digest, "HELP south"))[0]
    paused = office.receive(tap(digest, "PAUSE south"))[-1]
    assert (paused.to, office.league()["clock"]) == (ADMIN, "paused")
    (question,) = office.receive(tap(digest, "UNDO south"))
    office.receive(tap(question, f"CONFIRM {question.code}"))
    assert office.league()["week"] == 1


@pytest.mark.parametrize(("ruling", "record"), [("APPROVE", "approved"), ("VETO", "vetoed")])
def test_a_lopsided_trade_is_ruled_on_from_the_digest(office, ruling, record):
    welcomes = office.found()
    gift = ", ".join(map(str, office.players()[:3]))
    office.reply(welcomes[PAT], f"TRADE KOA GIVE {gift}, 90k GET {office.players('KOA')[-1]}")
    office.reply(welcomes[SAM], "ACCEPT 1")
    digest = office.play()[ADMIN]
    office.receive(tap(digest, f"{ruling} south 1", adding=": I asked them"))
    assert f"trade 1 is {record}" in office.play()[SAM]
    assert (101 in office.players("KOA")) == (ruling == "APPROVE")


def test_a_bounce_is_told_to_each_master_with_his_own_league_alone(office, welcomes):
    office.found("north", master=NORA)
    with office.home.write() as tx:
        bounces.flag(tx, PAT, "550 no such user", certain=True)
    told = {mail.to: ("south WOM" in mail, "north WOM" in mail) for mail in office.sent()}
    assert told == {ADMIN: (True, False), NORA: (False, True)}


def test_quoting_the_digest_or_the_help_gives_no_command(office, secret):
    digest, before = office.play()[ADMIN], standing(office)
    for letter in (digest, secret):
        assert "Done" not in office.reply(letter, "Thanks")
        unmarked = message(ADMIN, letter.text, In_Reply_To=letter.message["Message-ID"])
        assert "ARE YOU SURE" not in office.receive(unmarked)[0]
    assert standing(office) == before


def test_run_and_undo_name_their_week_and_happen_once(office, secret):
    first, second = office.reply(secret, "RUN south"), office.reply(secret, "run south")
    assert "Play week 1 of season 1 of south now" in first
    assert "a plain yes is not enough" in office.reply(first, "yes")
    assert office.league()["week"] == 1
    assert "Now playing week 1" in office.reply(first, f"CONFIRM {first.code}")
    assert [mail.to for mail in office.others] == [PAT, SAM, ADMIN]
    assert "nothing is waiting" in office.reply(first, f"CONFIRM {first.code}")
    assert "has moved on" in office.reply(second, f"CONFIRM {second.code}")
    assert "would apply to week 2" in office.reply(secret, "RUN south week 1")
    late = office.reply(secret, "UNDO south")
    office.play()
    assert "has moved on" in office.reply(late, f"CONFIRM {late.code}")
    undo, again = office.reply(secret, "UNDO south: a typo"), office.reply(secret, "UNDO south")
    assert "Take back week 2 of season 1" in undo
    office.reply(undo, f"CONFIRM {undo.code}\nCONFIRM {again.code}")
    assert office.league()["week"] == 2
    assert "took back week 2 on 01 March 2027. The reason: a typo" in office.play()[PAT]
    for old in (undo, again):
        assert "nothing is waiting" in office.reply(old, f"CONFIRM {old.code}")
    assert office.league()["week"] == 3


def test_undo_warns_of_earlier_rules_before_it_is_confirmed(office, secret):
    office.play()
    assert "earlier release's rules" not in office.reply(secret, "UNDO south")
    with office.home.write() as tx:
        last_played(tx, "south").rules_version -= 1
    assert "earlier release's rules" in office.reply(secret, "UNDO south")
    assert office.league()["week"] == 2


def test_a_run_from_before_an_undo_does_not_play_the_week_when_it_comes_again(office, secret):
    run = office.reply(secret, "RUN south")
    office.play()
    undo = office.reply(secret, "UNDO south")
    office.reply(undo, f"CONFIRM {undo.code}")
    assert "nothing is waiting" in office.reply(run, f"CONFIRM {run.code}")
    assert office.league()["week"] == 1


def test_a_confirmed_run_takes_the_orders_in_the_mailbox_and_outlasts_a_crash(
    office, welcomes, secret, monkeypatch
):
    run = office.reply(secret, "RUN south")
    office.arrive(message(PAT, "PRESS: Just in time", welcomes[PAT]))
    fetch.ingest(office.home, message(ADMIN, f"CONFIRM {run.code}", run), "-")
    with monkeypatch.context() as patch, pytest.raises(OSError, match="power"):
        patch.setattr(play, "run_turn", Mock(side_effect=OSError("power cut")))
        run_once.follow_up(office.home)
    assert any(mail.to == SAM and "Just in time" in mail for mail in office.tick())
    office.tick()
    assert office.league()["week"] == 2


def test_a_forged_sender_changes_nothing_and_learns_nothing(office, welcomes):
    office.play()
    before = standing(office)
    sent = office.write(ADMIN, EVERY_COMMAND + "\nCONFIRM abcdefghjk", Reply_To=KIM)
    assert ([mail.to for mail in sent], standing(office)) == ([ADMIN], before)


def test_his_own_mail_with_no_secret_is_done_once_he_confirms(office, welcomes):
    (question,) = office.write(ADMIN, "", subject="RESUME south")
    office.write(SAM, f"CONFIRM {question.code}")
    assert office.league()["clock"] == "waiting"
    office.write(ADMIN, f"CONFIRM {question.code}")
    assert office.league()["clock"] == "running"


def test_a_manager_with_a_forwarded_digest_changes_nothing(office, welcomes):
    digest, before = office.play()[ADMIN], standing(office)
    told, refused = office.write(PAT, EVERY_COMMAND, answering=digest)
    assert (told.to, refused.to, "REVOKE" in told) == (ADMIN, PAT, True)
    assert [mail.to for mail in office.receive(tap(digest, "PAUSE south", sender=PAT))] == [PAT]
    sent = office.write(PAT, EVERY_COMMAND, answering=welcomes[PAT])
    assert {mail.to for mail in sent} <= {PAT, ADMIN}
    assert standing(office) == before
    office.reply(told, "REVOKE south")
    assert "secret was revoked" in office.reply(digest, "PAUSE south")
    assert standing(office) == before


def test_he_hears_of_a_borrowed_letter_even_if_its_command_names_no_league(office, secret):
    told, refused = office.write(KIM, "RESUME", answering=secret)
    assert (told.to, refused.to, office.league()["clock"]) == (ADMIN, KIM, "waiting")
    assert told.subject == "Someone else has one of your letters"


def test_another_leagues_master_sees_and_steers_only_his_own(office, secret):
    office.found("north", managers={"WOM": [KIM]}, master=NORA)
    office.play()
    reports, before = office.play(slug="north"), standing(office)
    assert set(reports) == {KIM, NORA}
    (answer,) = office.write(NORA, EVERY_COMMAND + "\nHELP", answering=reports[NORA])
    assert answer.words.count("name a league of yours") == 11
    run = office.reply(secret, "RUN south")
    office.write(NORA, f"CONFIRM {run.code}", answering=run)
    assert standing(office) == before
    assert "south" not in office.reply(reports[NORA], "HELP").text.lower()
    assert "name a league of yours" in office.reply(secret, "PAUSE north")
    office.reply(reports[NORA], "PAUSE north")
    assert office.league("north")["clock"] == "paused"
    edit_league.change(office.home, "north", {"master": SAM})
    office.write(NORA, "RESUME north", answering=reports[NORA])
    assert office.league("north")["clock"] == "paused"


def test_a_leagues_alerts_go_to_its_own_master(office):
    office.found("north", managers={}, master=NORA, open=True)
    (request,) = office.write(KIM, "JOIN north")
    sent = office.write(KIM, "yes", answering=request)
    assert [mail.to for mail in sent if "has joined" in mail.subject] == [NORA]


def test_a_secret_lasts_eight_weeks_of_the_league(office):
    office.found(clubs=2, managers={})
    (first,), digest = office.write(ADMIN, "HELP"), office.play()[ADMIN]
    office.play(7)
    assert "more than eight league weeks old" in office.reply(first, "PAUSE south")
    assert "is paused" in office.reply(digest, "PAUSE south")
    office.play()
    assert "more than eight league weeks old" in office.reply(digest, "RESUME south")
    assert office.league()["clock"] == "paused"


def test_mail_that_fails_dmarc_waits_even_with_a_secret(tmp_path):
    office = Office(tmp_path, 'authserv_id = "mx.example.org"')
    office.found()
    (secret,) = office.write(ADMIN, "HELP")
    verdict = "mx.example.org; dmarc=fail header.from=example.org"
    (answer,) = office.write(
        ADMIN, "RESUME south", answering=secret, Authentication_Results=verdict
    )
    assert ("fails DMARC" in answer, office.league()["clock"]) == (True, "waiting")
    office.home.close()


def test_a_master_who_plays_does_both_from_one_address(office):
    welcome = office.found(managers={"WOM": [ADMIN], "KOA": [SAM]})[ADMIN]
    helps = office.write(ADMIN, "HELP")
    assert ['"PAUSE south"' in mail for mail in helps] == [True, False]
    assert '"PAUSE south"' not in office.reply(welcome, "HELP")
    sent = office.write(
        ADMIN,
        "TRAIN 8 +3\nRESUME south\nTELL KOA: good luck\nTELL south KOA: pay up",
        answering=welcome,
    )
    assert (office.league()["clock"], "TRAIN 8 +3" in office.orders()) == ("running", True)
    to_sam = [mail.words for mail in sent if mail.to == SAM]
    assert any('Wombats writes: "good luck"' in words for words in to_sam)
    assert any('game master writes: "pay up"' in words for words in to_sam)
    assert not any("Not read" in mail or "Not taken" in mail for mail in sent)
    run = office.reply(welcome, "RUN south\nI'm away for two weeks")
    assert roll_of(office.home, "south").clubs[0].away
    office.reply(run, f"CONFIRM {run.code}")
    assert office.league()["week"] == 2
    (held,) = office.write(ADMIN, "TRAIN 8 +2", answering=helps[0])
    office.reply(held, f"CONFIRM {held.code}")
    assert "TRAIN 8 +2" in office.orders()


def test_commands_beside_orders_that_wait_for_next_week_are_run_once(office):
    welcome = office.found(managers={"WOM": [ADMIN], "KOA": [SAM]})[ADMIN]
    deadlines.start(office.home, "south")
    office.pass_deadline(minutes=1)
    sent = office.write(ADMIN, "TELL south KOA: once\n\nTRAIN 8 +3", answering=welcome)
    sent += [*office.tick(), *office.tick()]
    assert sum(mail.to == SAM and '"once"' in mail for mail in sent) == 1
    assert (office.league()["week"], "TRAIN 8 +3" in office.orders()) == (2, True)


def test_the_roll_says_who_and_never_what(office, gm):
    managers = {"WOM": [PAT], "KOA": [SAM], "EMU": [KIM], "DIN": [NORA]}
    welcomes = office.found(clubs=6, managers=managers)
    office.reply(welcomes[PAT], "TRAIN 8 +3\nREADY")
    office.reply(welcomes[KIM], "AWAY 2")
    office.write(SAM, "TRAIN 8 +2")
    clubs = gm(f"league roll south --json --home {office.folder}").json()["clubs"]
    keys = ("sent_orders", "ready", "away", "held", "last_heard")
    assert {club["code"]: [key for key in keys if club[key]] for club in clubs} == {
        "WOM": ["sent_orders", "ready", "last_heard"],
        "KOA": ["held"],
        "EMU": ["away", "last_heard"],
        "DIN": [],
    }
    shown = gm(f"league roll south --home {office.folder}").out
    assert ("01 Mar 2027 09:00" in shown, "TRAIN" in shown) == (True, False)


def test_the_master_gets_the_roll_with_the_reminders_only_if_anyone_is_missing(office):
    welcomes = office.found(options={"preseason_weeks": 0})
    deadlines.start(office.home, "south")
    office.reply(welcomes[PAT], "TRAIN 8 +3")
    office.pass_deadline(hours=-23)
    reminder, roll = office.tick()
    assert (reminder.to, roll.to, "Still missing: KOA." in roll) == (SAM, ADMIN, True)
    assert b"TRAIN" not in roll.raw
    reports = office.play()
    office.reply(reports[PAT], "TRAIN 8 +2")
    office.reply(reports[SAM], "READY")
    office.pass_deadline(hours=-23)
    assert (office.tick(), roll_of(office.home, "south").missing) == ([], [])


def test_a_referees_export_does_not_name_the_master(office, tmp_path):
    office.found(clubs=2, managers={}, master=NORA, options={"preseason_weeks": 0})
    while office.league()["season"] == 1:
        office.play()
    export(office.home, "south", tmp_path / "south.gm", referee=True)
    with closing(sqlite3.connect(tmp_path / "south.gm")) as copy:
        (settings,) = copy.execute("SELECT settings FROM leagues").fetchone()
    assert b'"master":null' in settings
