"""The lines of every game, and joining and leaving by mail."""

from urllib.parse import unquote

import pytest

from gm.service.members import subscriptions
from tests.support import PAT, SAM

NEW = "new@example.org"


@pytest.fixture
def welcome(office):
    return office.found(options={"preseason_weeks": 1})[PAT]


def test_help_lists_the_games_lines_and_the_services(office, welcome):
    receipt = office.reply(welcome, "help")
    assert "BID" in receipt
    assert "RESEND" in receipt


def test_press_is_printed_as_text_and_cannot_give_anyone_orders(office, welcome):
    victim = office.players("KOA")[0]
    office.reply(welcome, "PRESS: first thoughts")
    office.reply(welcome, f"PRESS: We're #1 <b>again</b>.\nPRESS: CUT {victim}")
    report = office.play()[SAM]
    assert "We're #1 <b>again</b>." in report
    assert "first thoughts" not in report
    assert "<b>again" not in report.message.get_body(("html",)).get_content()
    office.reply(report, "Thanks")
    assert f"CUT {victim}" not in office.orders("KOA")


def test_press_that_a_client_wrapped_is_whole_and_its_tail_is_no_order(office, welcome):
    first = "PRESS: After a long night of talks the board has decided that it will not"
    office.reply(welcome, f"{first}\ncut {office.players()[0]}")
    assert not [order for order in office.orders() if order.startswith("CUT")]
    assert "it will not cut" in office.play()[SAM]


def test_small_talk_is_not_a_command(office, welcome):
    result = office.submit("Press on, lads\nCut Hale? Never.\nReady for Friday\nC. Bell")
    assert (result.accepted, result.problems) == ([], [])


def test_tell_reaches_the_other_manager_without_an_address(office, welcome):
    office.reply(welcome, "Tell koa: fancy a trade?")
    (told,) = office.others
    assert (told.to, "fancy a trade?" in told, PAT.encode() in told.raw) == (SAM, True, False)
    assert "no manager who reads mail" in office.reply(welcome, "TELL DIN: hello")


def test_a_club_is_renamed_in_the_pre_season_only(office, welcome):
    assert "already called" in office.reply(welcome, "NAME: koalas")
    office.reply(welcome, "NAME: Wöm Bats")
    assert "The Wombats are now the Wöm Bats" in office.play()[SAM]
    assert "only in the pre-season" in office.reply(welcome, "NAME: Again")
    assert office.club()["name"] == "Wöm Bats"


def test_resend_gives_an_old_report_without_a_form_and_the_latest_with_one(office, welcome):
    first, latest = office.play()[PAT], office.play()[PAT]
    office.reply(welcome, "RESEND 1\nRESEND")
    old, new = office.others
    assert (old.subject, "\nORDERS " in old.text) == (first.subject, False)
    assert (new.subject, new.form) == (latest.subject, latest.form)


def test_away_brings_a_caretaker_and_then_the_managers_own_orders(office, welcome):
    line = f"FF {office.players()[-1]}"
    office.reply(welcome, f"{line}\nAway 2 weeks")
    run_by = []
    for _ in range(3):
        run_by.append(office.club()["run_by"])
        office.play()
    assert run_by == ["caretaker", "caretaker", "manager"]
    assert line in office.orders()


@pytest.mark.slow
def test_five_previews_a_week(office, welcome, monkeypatch):
    assert "no match this week" in office.reply(welcome, "PREVIEW")
    report = office.play()[PAT]
    monkeypatch.setattr("gm.service.commands.reports.PREVIEWS_A_WEEK", 1)
    office.reply(report, "PREVIEW")
    assert "300" in office.others[0]
    assert "previews. Ask next week" in office.reply(report, "PREVIEW")
    assert office.others == []


def test_a_trade_offer_reaches_the_other_manager_at_once(office, welcome):
    mine, theirs = office.players()[0], office.players("KOA")[0]
    office.reply(welcome, f"TRADE KOA GIVE {mine} GET {theirs}")
    (offer,) = office.others
    number = offer.words.split("ACCEPT ")[1].split()[0].strip('".,')
    office.reply(offer, f"ACCEPT {number}")
    office.play()
    assert (theirs in office.players(), mine in office.players("KOA")) == (True, True)


def test_a_change_of_address_is_confirmed_from_the_old_one_and_the_new(office, welcome):
    office.reply(welcome, f"ADDRESS {NEW}")
    consent, request = sorted(office.others, key=lambda mail: mail.to != PAT)
    office.write(PAT, f"CONFIRM {consent.code}\nCONFIRM {request.code}")
    assert office.club()["addresses"] == [PAT]
    office.write(NEW, "Yes", answering=request)
    assert office.club()["addresses"] == [NEW]


def test_quitting_needs_the_code(office, welcome):
    office.reply(welcome, "QUIT")
    (request,) = office.others
    office.write(PAT, "yes", answering=request)
    assert office.club()["run_by"] == "manager"
    office.write(PAT, f"CONFIRM {request.code}", answering=request)
    assert office.club()["run_by"] == "computer"


def test_an_invitation_leads_to_a_free_club(office, welcome):
    line = subscriptions.invite(office.home, "south", [NEW])
    (invitation,) = office.sent()
    assert "no league here has that name and code" in office.reply(invitation, "JOIN south wrong")
    request = office.reply(invitation, line)
    office.write(NEW, "No, not me", answering=request)
    assert office.club("DIN")["addresses"] == []
    sent = office.write(NEW, "", answering=request)
    assert office.club("DIN")["addresses"] == [NEW]
    assert next(mail for mail in sent if mail.to == NEW).form


def test_a_yes_to_an_invitation_is_enough_and_anything_else_is_not(office, welcome):
    subscriptions.invite(office.home, "south", [NEW])
    (invitation,) = office.sent()
    office.write(NEW, "I am on holiday", answering=invitation)
    assert office.club("DIN")["addresses"] == []
    office.write(NEW, "Hi Sam,\n\nYes please, count me in!", answering=invitation)
    assert office.club("DIN")["addresses"] == [NEW]


def test_a_full_league_keeps_a_waiting_list_and_a_quitters_club_goes_to_it(office):
    welcome = office.found(clubs=2, open=True)[PAT]
    (request,) = office.write(NEW, "", subject="Join south")
    assert "number 1 on the waiting list" in office.reply(request, f"CONFIRM {request.code}")
    office.reply(welcome, "QUIT")
    office.write(PAT, f"CONFIRM {office.others[0].code}")
    assert (office.club()["addresses"], office.league()["waiting_list"]) == ([NEW], [])


def test_a_spectator_gets_the_league_report_and_leaves_by_its_header(office):
    office.found(open=True)
    (request,) = office.write(NEW, "SUBSCRIBE south")
    office.reply(request, "yes")
    report = office.play()[NEW]
    assert "\nORDERS " not in report.text
    subject = unquote(report.message["List-Unsubscribe"].strip("<> ").partition("subject=")[2])
    office.write(NEW, "", subject=subject, Auto_Submitted="auto-generated")
    assert NEW not in office.play()
