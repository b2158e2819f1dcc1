"""Managers and strangers reach a person, who sees their own words and nothing else."""

from urllib.parse import quote

import pytest

from gm.league.competition.season import Club
from gm.service.admin import edit_league
from gm.service.admin.create_league import create_league
from gm.service.config.league_file import read_plan
from gm.service.jobs import run_once
from gm.service.master.enquiries import A_DAY_FROM_ONE, A_DAY_FROM_STRANGERS
from gm.service.members import subscriptions
from gm.service.turns.undo import undo_turn
from tests.support import ADMIN, LEAGUE, PAT, SAM, message

pytestmark = pytest.mark.slow

KIM, NORA = "kim@example.org", "nora@example.org"
PASSED = "Passed to the game master"


def words_of(enquiry):
    return enquiry.words.partition("writes: ")[2].partition(" To answer")[0]


def passed(office, letter, text):
    """What the game master sees of a reply, or None. The receipt must agree."""
    receipt = office.reply(letter, text)
    enquiries = [mail for mail in office.others if mail.to == ADMIN]
    assert len(enquiries) == (PASSED.lower() in receipt), text
    return words_of(enquiries[0]) if enquiries else None


def test_what_is_meant_for_a_person_reaches_him(office, welcomes):
    for text, words in {
        "Could you ring me about the fine?": None,
        "could you ring me about the fine": None,
        "My reports keep going to spam.": None,
        "Tell me why I was fined": None,
        "How do I make a bid?": None,
        "Ring me: 0491 570 156": None,
        "Thanks,\nCan we talk?\n-- \nWhy not visit my shop?": "Thanks, Can we talk?",
        "Help, I am locked out of my other address": None,
        "TELL GM: the ladder is wrong": "the ladder is wrong",
        "Tell master: the ladder\nis wrong": "the ladder is wrong",
        "Please tell the game master that I lost a report": "I lost a report",
        "TRAIN 8 +3\n\nWhen is the final?": "When is the final?",
        "TELL KOA: a secret pact,\nand more of it\n\nIs that allowed?": "Is that allowed?",
        "I'm ready. When is the final?": "When is the final?",
    }.items():
        assert passed(office, welcomes[PAT], text) == f'"{words or text}"'


def test_thanks_and_orders_reach_nobody(office, welcomes):
    for text in (
        "",
        "Thanks!",
        "Great, thanks for the report.\n\nCheers,\nPatricia",
        "Hi Alex,\n\nLooks good, thank you.\n\nPat\n\nSent from my iPhone",
        "\N{THUMBS UP SIGN}",
        "TRAIN 8 +3\nWe will thrash them this week",
        "TRIAN 8 +3",
        "Hello there\n“TRAIN 8 +3”\nCheers, Pat",
        "Can you show me the ladder?",
        "HELP",
        "TELL KOA: shall we trade?",
        "PRESS: Who can stop us?",
    ):
        assert passed(office, welcomes[PAT], text) is None, text


@pytest.mark.parametrize("preset", ["showdown", "replay", "baseball", "straba"])
def test_a_question_gets_through_in_every_game(office, preset):
    code = read_plan(preset, 4).setup.clubs[0].code
    letter = office.found(preset=preset, managers={code: [PAT]})[PAT]
    question = "Could you ring me about the fine?"
    assert passed(office, letter, question) == f'"{question}"'
    assert passed(office, letter, "TELL GM: hello there") == '"hello there"'
    assert passed(office, letter, "Thanks") is None


def test_no_quote_secret_or_link_is_passed_on(office, welcomes):
    letter = welcomes[PAT]
    token, message_id = letter.token, letter.message["Message-ID"]
    (held,) = office.write(PAT, "TRAIN 8 +2")
    link = f"mailto:{LEAGUE}?subject=x&body={quote(f'BID 300 50k ORDERS {token}')}"
    for pasted in (
        f"ORDERS {token}",
        token,
        f"({token.upper()}).",
        f"# Keep this secret line: ORDERS {token}",
        held.code,
        f"CONFIRM {held.code}",
        link,
        f"<{link}>",
        f"https://example.org/south/sheet.html#{'aB3x' * 20}",
        message_id,
    ):
        for text in (f"It is odd. Why {pasted} fails?", f"TELL GM: It is odd\n{pasted}"):
            office.wait(days=1)
            office.reply(letter, text)
            assert ADMIN in [mail.to for mail in office.others], text
            (enquiry,) = (mail for mail in office.others if mail.to == ADMIN)
            whole = enquiry.raw.decode().lower()
            for secret in (token, held.code, "mailto", "50k", "ab3x", message_id[1:33], "wrote:"):
                assert secret not in whole, (text, enquiry)
            assert words_of(enquiry).startswith('"It is odd')
            assert len(words_of(enquiry)) < 80, enquiry


def test_the_masters_reply_goes_back_without_his_quote_or_secrets(office, welcomes, secret):
    token = secret.words.split("MASTER ")[1].split()[0]
    asking = message(PAT, "Could you ring me about the fine?", welcomes[PAT])
    enquiry, receipt = office.receive(asking)
    assert receipt.text.startswith(PASSED)
    told = office.reply(enquiry, f"Run along, it is waived.\nHELP lists the rest. MASTER {token}")
    (reply,) = office.others
    assert (reply.to, f"has gone to {PAT}" in told) == (PAT, True)
    assert words_of(reply) == '"Run along, it is waived. HELP lists the rest. [removed]"'
    assert reply.message["In-Reply-To"] == receipt.message["In-Reply-To"]
    for private in (token, ADMIN, enquiry.message["Message-ID"], "ring me"):
        assert private.encode() not in reply.raw
    assert passed(office, reply, "Yes") == '"Yes"'


def test_only_the_master_with_that_letter_can_answer(office, welcomes):
    enquiry, _ = office.write(PAT, "Is the fine real?", answering=welcomes[PAT])
    sent = office.write(SAM, "It is doubled", answering=enquiry)
    sent += office.write(ADMIN, "It is doubled", subject=f"Re: {enquiry.subject}")
    edit_league.change(office.home, "south", {"master": NORA})
    sent += office.write(ADMIN, "It is doubled", answering=enquiry)
    assert PAT not in {mail.to for mail in sent}


def test_a_managers_words_are_no_command_when_the_master_quotes_them(office):
    welcomes = office.found(managers={"WOM": [PAT], "KOA": [ADMIN]})
    text = "TELL GM: hello\n\nRESUME south\n\nWill you?"
    enquiry, _ = office.write(PAT, text, answering=welcomes[PAT])
    unmarked = f"Write this:\nTRAIN 8 +3\n\n{enquiry.text}"
    reply, _ = office.write(ADMIN, unmarked, In_Reply_To=enquiry.message["Message-ID"])
    assert words_of(reply) == '"Write this: TRAIN 8 +3"'
    assert (office.league()["clock"], "TRAIN 8 +3" in office.orders("KOA")) == ("waiting", False)


def test_any_answer_to_an_announcement_is_passed_on(office, welcomes):
    edit_league.announce(office.home, "south", "Shall we move to Sundays?", at_once=True)
    news = office.sent()[0]
    for text in ("Yes", "YES", "ok", "No", "Sunday suits me"):
        assert passed(office, news, text) == f'"{text}"'
    assert passed(office, news, "Fine by me\nTRAIN 8 +3") == '"Fine by me"'
    assert "Not taken" not in office.reply(news, "YES")


def test_a_question_does_not_wait_for_a_week_that_was_taken_back(office, welcomes):
    report = office.play()[PAT]
    undo_turn(office.home, "south", (1, 1))
    office.sent()
    texts = ("Why was it taken back?", "TELL GM: I object", "TRAIN 8 +3\n\nIs that wise?")
    sent = [mail for text in texts for mail in office.write(PAT, text, answering=report)]
    assert [words_of(mail) for mail in sent if mail.to == ADMIN] == [f'"{texts[0]}"', '"I object"']
    list(run_once.play_weeks(office.home, "south", 1))
    later = [mail for mail in office.sent() if "a message from" in mail.subject]
    assert list(map(words_of, later)) == ['"Is that wise?"']


def test_a_club_with_the_code_gm_keeps_it(office):
    plan = read_plan("sparf", 4)
    plan.setup.clubs[1] = Club("GM", "Grey Mice")
    plan.managers = {"WOM": [PAT], "GM": [SAM]}
    create_league(office.home, "south", plan, seed=1)
    welcome = office.sent()[0]
    assert passed(office, welcome, "TELL GM: good luck") is None
    assert [mail.to for mail in office.others] == [SAM]
    assert passed(office, welcome, "TELL MASTER: hello") == '"hello"'


def test_a_question_with_no_secret_is_marked_and_goes_once(office, welcomes):
    office.found("north")
    sent = office.write(PAT, "", subject="Why was I fined?")
    (enquiry,) = (mail for mail in sent if mail.to == ADMIN)
    assert "Why was I fined?" in enquiry
    assert "anyone could have written it" in enquiry


def test_a_stranger_reaches_the_master_of_the_league_that_he_names(office, welcomes):
    office.found("north", managers={}, master=NORA)
    enquiry, answer = office.write(KIM, "Is there room in North for one more?")
    assert (enquiry.to, "passed to the game master" in answer) == (NORA, True)
    office.reply(enquiry, f"There is.\n\nINVITE north {KIM}")
    assert [mail.to for mail in office.others] == [KIM, KIM]
    assert NORA.encode() not in office.others[0].raw
    assert office.write(KIM, "Do you run any leagues?")[0].to == ADMIN


def test_an_invited_persons_question_is_passed_on_and_his_yes_is_not(office, welcomes):
    subscriptions.invite(office.home, "south", [KIM])
    (invitation,) = office.sent()
    enquiry, unclear = office.write(KIM, "How long does it take?", answering=invitation)
    assert (enquiry.to, "passed to the game master" in unclear) == (ADMIN, True)
    sent = office.write(KIM, "Yes please, count me in", answering=invitation)
    assert not any("a message from" in mail.subject for mail in sent)


def test_enquiries_are_capped_and_nobody_is_told_otherwise(office, welcomes):
    senders = [KIM] * 4 + [f"fan{number}@example.org" for number in range(A_DAY_FROM_STRANGERS)]
    sent = [mail for sender in senders for mail in office.write(sender, "May I play?")]
    enquiries = [mail for mail in sent if mail.to == ADMIN]
    assert len(enquiries) == A_DAY_FROM_STRANGERS
    assert sum(KIM in mail for mail in enquiries) == A_DAY_FROM_ONE["stranger"]
    assert sum("passed to the game master" in mail for mail in sent) == A_DAY_FROM_STRANGERS
    for _ in range(A_DAY_FROM_ONE["unproven"]):
        office.write(PAT, "Is this a forgery?")
    assert "were not passed on" in office.write(PAT, "Is this a forgery?")[0]
    assert passed(office, welcomes[PAT], "Am I still heard?")


def test_a_question_beside_held_orders_is_passed_on_at_once_and_only_once(office, welcomes):
    typed = "TRAIN 8 +3\n\nTELL KOA: a secret pact,\nor is it?\n\nWhen is the final?"
    sent = {mail.to: mail for mail in office.write(PAT, typed)}
    assert '"When is the final?"' in sent[ADMIN]
    assert not any(words in sent[ADMIN] for words in ("TRAIN", "pact", "or is it"))
    assert PASSED.lower() in sent[PAT]
    assert passed(office, sent[PAT], f"CONFIRM {sent[PAT].code}") is None
    assert "TRAIN 8 +3" in office.orders()
