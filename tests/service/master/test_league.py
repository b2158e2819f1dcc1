"""A game master checks, changes and ends his league by mail, in the words that a phone types."""

import pytest

from gm.service.admin import edit_league, housekeeping
from gm.service.command_registry import Sender, commands_of
from gm.service.master.remedies import for_a_letter
from gm.service.outbound.alerts import note_trouble
from tests.docs.pages import commands
from tests.mailto import tap
from tests.support import ADMIN, PAT, SAM, Office, message

pytestmark = pytest.mark.slow

NORA = "nora@example.org"


def test_status_gives_the_last_backup_and_keeps_the_machines_troubles_for_the_admin(tmp_path):
    office = Office(tmp_path, "backup_hours = 24")
    office.found()
    office.found("north", managers={}, master=NORA)
    (calm,) = office.write(ADMIN, "Status")
    assert ("All is well" in calm, "has made no backup" in calm) == (True, True)
    housekeeping.back_up_if_due(office.home)
    note_trouble(office.home, "IMAP", "the password was refused")
    office.play()
    undo = office.reply(calm, "UNDO")
    status = office.reply(office.reply(undo, f"CONFIRM {undo.code}"), "STATUS south")
    assert "made and checked on Monday 1 March, 09:00 UTC" in status
    assert 'week 1 is closed. Play it with "RUN south"' in status
    assert "the password was refused" in status
    assert "All is well" in office.write(NORA, "STATUS")[0]
    office.home.close()


def test_set_takes_settings_now_and_options_for_next_season(office, secret):
    office.reply(secret, 'Set Early=True, deadline=Sunday 8pm name="Friends 2" coaches=6')
    office.reply(secret, "SET south holidays=2027-12-20..2028-01-03\nSET south grace_minutes 5")
    league = office.league()
    keys = ("early", "deadline", "name", "holidays", "grace_minutes")
    values = [True, "Sunday 8pm", "Friends 2", ["2027-12-20..2028-01-03"], 5]
    assert [league["settings"][key] for key in keys] == values
    assert (league["options"]["coaches"], league["next_season"]["options"]["coaches"]) == (8, 6)
    listed = office.reply(secret, "SET south")
    assert ("early=true" in listed, " coaches=6" in listed) == (True, True)
    assert "Did you mean coaches?" in office.reply(secret, "SET south coachs=5")


def test_the_league_is_handed_on_only_once_he_confirms(office, secret):
    question = office.reply(secret, f"SET south master={NORA}")
    assert office.league()["settings"]["master"] is None
    office.reply(question, f"CONFIRM {question.code}")
    assert office.league()["settings"]["master"] == NORA


def test_a_code_does_not_pass_to_the_league_that_has_become_his_only_one(office, secret):
    office.found("north", master=NORA)
    run = office.reply(secret, "RUN")
    for slug, master in (("south", NORA), ("north", ADMIN)):
        edit_league.change(office.home, slug, {"master": master})
    assert "name a league of yours" in office.reply(run, f"CONFIRM {run.code}")
    assert [office.league(slug)["week"] for slug in ("south", "north")] == [1, 1]


def test_a_week_is_taken_back_corrected_and_played_again(office, secret, confirmed):
    office.play()
    answer = confirmed(secret, "UNDO south: a mistyped roster")
    assert 'Play it with "RUN south", or reopen it to orders with "DEADLINE south WHEN".' in (
        office.reply(answer, "RESUME south")
    )
    assert '"RESUME south"' not in office.reply(answer, "ROLL south")
    before = office.club()["balance"]
    office.reply(
        answer, "FINE south WOM 10k: late\nFINE south WOM -4k\nCORRECT south WOM 101 kick=31"
    )
    assert (office.club()["balance"], office.club()["players"][0]["kick"]) == (before - 6000, 31)
    confirmed(answer, "RUN south")
    assert any(mail.to == SAM and "late" in mail and "Correction" in mail for mail in office.others)


def test_rude_press_is_seen_and_removed_before_the_report(office, welcomes, secret):
    office.reply(welcomes[PAT], "PRESS: Sam is a drongo")
    listed = office.reply(secret, "PRESS south")
    assert 'Number 1, by WOM (for the next report): "Sam is a drongo"' in listed
    assert '"PRESS south" lists them' in office.reply(listed, "PRESS south REMOVE 9")
    office.reply(listed, "Press south remove 1: rude")
    report = office.play()[SAM]
    assert ("drongo" in report, "The reason: rude" in report) == (False, True)


def test_a_league_is_ended_and_brought_back(office, secret, confirmed):
    assert '"END south NOW"; to play on, "END south CANCEL"' in confirmed(secret, "END south")
    assert office.league()["last_season"]
    confirmed(secret, "END south now")
    assert [mail.to for mail in office.others if "farewell" in mail.subject] == [PAT, SAM]
    assert 'bring it back: "END south CANCEL"' in office.reply(secret, "RESUME south")
    assert 'Carry on with: "RESUME south"' in office.reply(secret, "END south CANCEL")
    assert office.league()["clock"] == "paused"


def test_he_must_name_the_league_only_if_he_has_several(office, secret):
    office.reply(secret, "Hi,\nresume\nextend a week\nAnnounce: South Africa won")
    assert office.league()["deadline"].startswith("2027-03-12")
    assert office.league()["pending_changes"] == ["South Africa won"]
    office.found("north")
    assert "after PAUSE: north or south" in office.reply(secret, "PAUSE")


@pytest.mark.parametrize(
    "talk",
    [
        "Fine by me. Set to go?",
        "I am not sure yet whether we will have to\npause.",
        "ANNOUNCE south: At Christmas we will.\npause\nfine south Melbourne 10k\nEND OF TERM",
    ],
)
def test_a_command_word_in_his_talk_is_no_command(office, secret, talk):
    answer = office.reply(secret, talk)
    assert (office.league()["clock"], "Not done" in answer) == ("waiting", False)
    assert '"VETO south 17"' not in answer


def test_the_orders_of_a_master_who_plays_stay_his_clubs(office):
    welcome = office.found(managers={"WOM": [ADMIN], "KOA": [SAM]})[ADMIN]
    spare = office.players()[-1]
    sent = office.write(
        ADMIN, f"PRESS: South is ours\n\nRELEASE {spare}\nSTATUS\nEND", answering=welcome
    )
    assert ["Its secret: MASTER" in mail for mail in sent] == [False]
    assert "South is ours" in office.play()[SAM]


def test_a_managers_words_in_a_list_give_no_command_when_they_are_quoted(office, welcomes, secret):
    office.reply(welcomes[PAT], "NAME: Pause south\nPRESS: " + "FINE south KOA 10k: ha. " * 20)
    before = office.league()
    letter = office.reply(secret, "PRESS south\nPEOPLE south\nSET south\nSTATUS south\nLOG south")
    (answer,) = office.receive(
        message(ADMIN, letter.text, In_Reply_To=letter.message["Message-ID"])
    )
    assert ("gave no command" in answer, office.league()) == (True, before)


def test_each_mail_command_names_a_real_command_of_the_shell():
    named = {one.shell.partition(" --")[0] for one in commands_of(Sender.MASTER) if one.shell}
    assert named <= {path for path, _ in commands()}


@pytest.mark.parametrize(
    "text", ["Use gm league invite south --new-code.", "gm turn run --no-poll", "Run gm doctor."]
)
def test_a_remedy_that_mail_cannot_give_stays_a_command_of_the_shell(text):
    assert for_a_letter(text, "south") == text


def test_the_digest_has_a_link_to_the_weeks_press(office, welcomes):
    office.reply(welcomes[PAT], "PRESS: Sam is a drongo")
    digest = office.play()[ADMIN]
    assert "Read this week's press, by WOM" in digest
    assert "Number 1, by WOM (published)" in office.receive(tap(digest, "PRESS south"))[0]


def test_a_short_line_in_small_letters_is_a_command_if_it_names_a_club_or_a_figure(office, secret):
    before = office.club()["balance"]
    answer = office.reply(secret, "Resend sam\nfine pat 5k: rude\n\ndeadline 12 March at 8pm")
    assert (office.club()["balance"], f"has gone to {SAM}" in answer) == (before - 5000, True)
    assert office.league()["deadline"].startswith("2027-03-12T20:00")


def test_his_last_answer_of_the_hour_says_that_it_is(tmp_path):
    office = Office(tmp_path, "answers_per_hour = 2")
    office.found()
    (secret,) = office.write(ADMIN, "HELP")
    answers = [office.reply(secret, "ROLL") for _ in range(2)]
    assert ["all the answers that one hour allows" in one for one in answers] == [False, True]
    assert office.write(ADMIN, "PAUSE", answering=secret) == []
    assert office.league()["clock"] == "paused"
    office.home.close()


def test_a_command_below_a_reason_or_an_announcement_is_not_published_with_it(office, secret):
    office.reply(secret, "Fine pat 5k: rude\nresume\nAnnounce: We are off.\nset early=true")
    league = office.league()
    assert (league["clock"], league["settings"]["early"]) == ("running", True)
    assert [text.split()[-1] for text in league["pending_changes"]] == ["rude", "off."]


def test_the_last_digest_of_a_season_says_that_another_follows(office):
    options = {"preseason_weeks": 0, "rounds": 2, "finals": "none"}
    office.found(clubs=2, managers={}, options=options)
    digests = [office.play()[ADMIN] for _ in range(2)]
    assert ["season 2 follows by itself" in one for one in digests] == [False, True]


def test_the_league_is_handed_on_only_after_a_question_however_the_key_is_spelt(office, secret):
    assert "in your place?" in office.reply(secret, f"SET south options.master={NORA}")
    assert office.league()["settings"]["master"] is None


def test_a_secret_that_is_pasted_into_a_setting_is_not_published(office, secret):
    token = secret.words.rpartition("MASTER ")[2]
    office.reply(secret, f"SET south contact=Ask Alex {token}")
    assert office.league()["settings"]["contact"] == "Ask Alex [removed]"
