import textwrap

import pytest

from gm.games.sparf.game import Sparf
from gm.service.outbound import stored_reports
from tests.reports.links import html_of, links_in, taps_in
from tests.support import PAT, SAM

FULL_ONLY, SHORT_ONLY = "FOR THE RECORD", "YOUR ORDERS AS THEY STAND"


@pytest.fixture
def report(office):
    office.found(options={"preseason_weeks": 0, "rounds": 6})
    return office.play()[PAT]


@pytest.mark.slow
def test_the_letter_is_short_until_the_manager_asks_for_the_full_one(office, report):
    assert SHORT_ONLY in report and FULL_ONLY not in report
    assert FULL_ONLY in stored_reports.report(office.home, "south", "WOM", None, None)[0].text
    office.reply(report, "resend full")
    assert FULL_ONLY in office.others[0] and office.others[0].form == report.form
    assert SHORT_ONLY in office.play()[PAT]
    assert "1 order taken" in office.reply(report, "Report: full please")
    letters = office.play()
    assert FULL_ONLY in letters[PAT] and SHORT_ONLY in letters[SAM]
    office.reply(report, "RESEND week 1 SHORT")
    assert "Round 1" in office.others[0].subject and FULL_ONLY not in office.others[0]
    assert "write REPORT FULL or REPORT SHORT" in office.reply(report, "REPORT MEDIUM")
    office.reply(report, "REPORT SHORT")
    assert SHORT_ONLY in office.play()[PAT]


@pytest.mark.slow
def test_terms_are_explained_in_a_managers_first_three_letters(office, report):
    letters = [report, *(office.play()[PAT] for _ in range(3))]
    assert ["Fat is fatigue" in letter for letter in letters] == [True, True, True, False]


def test_a_fault_in_the_suggestions_costs_no_letter(office, report, monkeypatch, caplog):
    monkeypatch.setattr(Sparf, "decisions", lambda *_: 1 / 0)
    assert office.play()[PAT].form
    assert "suggestions for WOM" in caplog.text


def test_a_tapped_link_is_accepted_as_it_stands_but_not_from_another_address(office, report):
    tap = taps_in(html_of(report))[0]
    before = office.orders()
    office.write("stranger@example.org", tap.body, subject=tap.subject)
    assert office.orders() == before
    (receipt,) = office.write(PAT, f"{tap.body}\nSent from my iPhone", subject=tap.subject)
    assert "order taken" in receipt and "Worth a look" not in receipt
    assert office.orders() != before


def test_a_receipts_suggestion_is_taken_by_a_tap(office, report):
    player = office.club()["players"][0]
    receipt = office.reply(report, f"CUT {player['name']}x")
    (tap,) = taps_in(html_of(receipt))
    assert f"CUT {player['id']}" not in office.orders()
    office.write(PAT, tap.body, subject=tap.subject)
    assert f"CUT {player['id']}" in office.orders()


@pytest.mark.parametrize("marks", ["> ", ""])
@pytest.mark.parametrize("width", [20, 41, 72, 2000])
def test_a_quoted_link_is_never_an_order(office, report, marks, width):
    before, quote = office.orders(), report.text
    for link, tap in zip(links_in(html_of(report)), taps_in(html_of(report)), strict=True):
        shown = f'"{tap.orders[0]}"'
        quote = quote.replace(shown, "\n".join([shown, *textwrap.wrap(f"<{link}>", width)]), 1)
    assert "mailto:" in quote
    quoted = "\n".join(marks + line for line in quote.splitlines())
    office.write(PAT, f"Thanks\n\nOn Monday, the league wrote:\n{quoted}")
    assert office.orders() == before


def test_questions_are_answered_in_one_receipt_and_change_nothing(office, report):
    before, own = office.orders(), office.club()["players"][0]
    receipt = office.reply(
        report, f"Ladder\nFIXTURES\nmarket\nSCOUT the Koalas\nSHOW {own['name']}"
    )
    assert (office.others, office.orders()) == ([], before)
    assert "Pts Form" in receipt and "Round 6" in receipt and "SCOUTING: KOALAS" in receipt
    assert f"Mark: {own['mark']} Scramble: {own['scramble']}" in receipt
    listed = [agent["id"] for agent in office.league()["free_agents"]]
    listed += [player["id"] for player in office.club()["farm"]]
    assert sorted(int(tap.orders[0].split()[1]) for tap in taps_in(html_of(receipt))) == sorted(
        listed
    )


def test_a_rival_is_shown_in_brackets_and_his_farm_not_at_all(office, report):
    rival, farmed = office.club("KOA")["players"][0], office.club("KOA")["farm"][0]
    receipt = office.reply(report, f"SHOW {rival['id']}\nSHOW {farmed['id']}\nSCOUT Yaks")
    assert "He plays for the Koalas" in receipt
    assert f"Mark: {rival['mark']}" not in receipt and "Fatigue" not in receipt
    assert f"has no player {farmed['id']}" in receipt and "there is no club Yaks" in receipt


def test_a_question_needs_no_secret_and_one_mail_asks_only_so_many(office, report):
    (answer,) = office.write(PAT, "", subject="Ladder")
    assert answer.to == PAT and "THE LADDER" in answer
    receipt = office.reply(report, "\n".join(f"SHOW {n}" for n in office.players()[:10]))
    assert receipt.words.count("He plays for") == 8 and "Ask this in another" in receipt


def test_an_override_of_the_receipt_still_gives_the_answer(office, report):
    (office.home.overrides / "mail").mkdir(parents=True)
    (office.home.overrides / "mail" / "receipt.j2").write_text("Ours. {{ ui.form(desk.form) }}")
    receipt = office.reply(report, "LADDER")
    assert "Ours." in receipt and "THE LADDER" in receipt


@pytest.mark.parametrize("game", ["showdown", "replay", "baseball", "straba"])
def test_every_game_answers_what_it_has_and_says_what_it_lacks(office, game):
    welcome = office.found(preset=game)[PAT]
    players = office.players()
    receipt = office.reply(welcome, f"LADDER\nFIXTURES\nSCOUT KOA\nSHOW {[*players, 1][0]}")
    assert "THE LADDER" in receipt and "COMING UP" in receipt and "SCOUTING: KOALAS" in receipt
    assert ("He plays for the Wombats" if players else "no players to show") in receipt
    assert ("THE MARKET" if game == "showdown" else "has no market") in office.reply(
        welcome, "MARKET"
    )


@pytest.mark.parametrize(("game", "said"), [("baseball", True), ("sparf", False)])
def test_a_letter_in_the_finals_says_if_its_leaders_leave_them_out(office, game, said):
    office.found(preset=game, options={"preseason_weeks": 0, "rounds": 1, "finals": "top2"})
    for expected in (False, said):
        office.play()
        letter = stored_reports.report(office.home, "south", "WOM", None, None)[0].text
        assert "LEADERS" in letter
        assert ("count only the home-and-away rounds" in letter) == expected
