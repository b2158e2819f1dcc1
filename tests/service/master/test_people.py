"""A game master looks after his people, and their orders, by mail."""

import pytest

from gm.service.outbound import bounces
from tests.support import ADMIN, PAT, SAM

KIM, LEE, NORA = "kim@example.org", "lee@example.org", "nora@example.org"


def addresses(office):
    return {
        club["code"]: club["addresses"] for club in office.league()["clubs"] if club["addresses"]
    }


def invited(office):
    return [mail.to for mail in office.others if "JOIN south" in mail]


@pytest.mark.parametrize(
    "typed",
    [
        f"Invite {KIM} and {LEE}.",
        f"INVITE south {KIM}\n{LEE}\nKIM@example.org",
        f'INVITE south\n\n"Smith, Kim","{KIM}"\nLee Jones;{LEE}\n\nAlex, alex@work.example',
        f"INVITE south:\nName\tEmail\nKim\t{KIM}\nLee\t{LEE}",
    ],
)
def test_a_pasted_list_of_friends_is_invited_once_each(office, secret, typed):
    office.reply(secret, typed)
    assert invited(office) == [KIM, LEE]


def test_a_manager_is_not_invited_again_and_people_shows_who_has_come(office, secret):
    answer = office.reply(secret, f"INVITE south {PAT} {KIM} {LEE}")
    assert (invited(office), f"{PAT} already manages WOM" in answer) == ([KIM, LEE], True)
    sent = office.write(KIM, "Yes! When do we start?", answering=office.others[0])
    joined, question = (mail for mail in sent if mail.to == ADMIN)
    assert joined.subject.endswith(f"{KIM} has joined, and manages DIN")
    assert f"The manager of the Dingoes (DIN), {KIM}, writes" in question
    managing, _, waiting = office.reply(secret, "people").words.partition("Invited to south")
    assert f"Dingoes (DIN): {KIM} - Emus (EMU): the computer" in managing
    assert (LEE in waiting, KIM in waiting) == (True, False)


def test_a_bouncing_address_is_mended_as_its_alert_says(office, welcomes, confirmed):
    office.reply(welcomes[PAT], "TRAIN 8 +3")
    with office.home.write() as tx:
        bounces.flag(tx, PAT, "550 no such user", certain=True)
    (alert,) = office.sent()
    assert '"MOVE south WOM"' in alert
    assert '"MOVE south"' in office.reply(alert, "STATUS")
    question = office.reply(alert, f"MOVE south WOM {KIM}")
    assert (f"no longer at {PAT}" in question, addresses(office)["WOM"]) == (True, [PAT])
    office.reply(question, f"CONFIRM {question.code}")
    assert (addresses(office)["WOM"], "TRAIN 8 +3" in office.orders()) == ([KIM], True)
    confirmed(alert, f"ASSIGN south kim {KIM}, {LEE}")
    assert (addresses(office)["WOM"], "TRAIN 8 +3" in office.orders()) == ([KIM, LEE], True)


def test_a_free_club_is_given_at_once_and_none_is_taken_unconfirmed(office, secret, confirmed):
    office.reply(secret, f"ASSIGN south EMU {KIM}\nASSIGN south WOM {LEE}\nRELEASE south KOA")
    assert addresses(office) == {"WOM": [PAT], "KOA": [SAM], "EMU": [KIM]}
    confirmed(secret, f"ASSIGN south WOM {LEE}")
    assert "KOA is now managed by the computer" in confirmed(secret, "RELEASE south Koalas")
    assert addresses(office) == {"WOM": [LEE], "EMU": [KIM]}


def test_a_lost_letter_is_replaced_and_a_leaked_one_is_ended(office, welcomes, secret):
    office.reply(secret, "RESEND south pat")
    (fresh,) = office.others
    office.reply(fresh, "TRAIN 8 +3")
    office.reply(secret, "REVOKE south WOM")
    office.reply(fresh, "TRAIN 8 +1")
    assert "TRAIN 8 +3" in office.orders()
    assert "is paused" in office.reply(secret, "PAUSE south")


def test_orders_entered_for_a_friend_are_his_and_on_the_record(office, confirmed):
    welcome = office.found(managers={"WOM": [ADMIN], "KOA": [SAM]})[ADMIN]
    own = office.orders()
    question = office.reply(
        welcome, "ENTER south KOA:\n\nTRAIN 8 +3\n\nPRESS: South is ours; go\nFF Nobody"
    )
    assert '"TRAIN 8 +3" - "PRESS: South is ours; go"' in question
    assert "TRAIN 8 +3" not in office.orders("KOA")
    answer = office.reply(question, f"CONFIRM {question.code}")
    assert 'For KOA: "FF Nobody"' in answer
    assert ("TRAIN 8 +3" in office.orders("KOA"), office.orders()) == (True, own)
    assert ["The game master entered these orders" in mail for mail in office.others] == [True]
    report = office.play()[SAM]
    assert ("entered orders for the Koalas" in report, "ours; go" in report) == (True, True)


def test_no_orders_are_entered_for_the_computer(office, secret):
    answer = office.reply(secret, "ENTER south EMU: TRAIN 8 +3")
    assert 'EMU has no manager. To give it one, use "ASSIGN south"' in answer


def test_orders_that_were_held_are_found_in_the_log_and_applied(office, secret, confirmed):
    office.found("north", managers={"WOM": [KIM]}, master=NORA)
    office.write(PAT, "TRAIN 8 +3")
    log = office.reply(secret, "LOG south pat")
    assert ("showed no secret" in log, "gm mail" in log, "+3" in log) == (True, False, False)
    command = "APPLY" + log.words.split('"APPLY')[1].split('"')[0]
    (noras,) = office.write(NORA, "HELP")
    refusal = office.reply(noras, command.replace("south", "north"))
    assert ('"LOG north" lists them' in refusal, PAT in refusal) == (True, False)
    assert "now counts for week 1" in confirmed(log, command)
    assert "TRAIN 8 +3" in office.orders()


def test_the_roll_says_whom_to_chase(office):
    office.found(options={"preseason_weeks": 0})
    (roll,) = office.write(ADMIN, "", subject="roll")
    assert f"Koalas (KOA): {SAM}" in roll


def test_he_is_told_of_each_entered_line_that_was_not_taken(office, secret, confirmed):
    answer = confirmed(secret, "ENTER south WOM:\nTRAIN 8 +3\nI'd like to cut Nobody")
    assert "I'd like to cut Nobody" in answer


def test_an_address_that_is_named_to_be_left_out_gets_nothing(office, secret):
    before = addresses(office)
    for typed in (
        f"Invite {KIM} but not {LEE}",
        f"ASSIGN south EMU to {KIM} instead of {LEE}",
        f"MOVE south WOM from {PAT} to {KIM}",
    ):
        assert "give only the addresses that you want" in office.reply(secret, typed)
        assert (office.others, addresses(office)) == ([], before)


def test_he_is_told_of_a_command_that_he_entered_as_of_an_order(office, secret, confirmed):
    answer = confirmed(secret, "ENTER south WOM: TELL KOA: good luck")
    assert ("For WOM: TELL KOA: good luck" in answer, "nothing was done" in answer) == (True, False)
    answer = confirmed(secret, "ENTER south WOM:\nAWAY 2\nTRAIN 8 +3")
    assert (answer.words.count("For WOM: AWAY 2"), answer.words.count("TRAIN 8 +3")) == (1, 1)
