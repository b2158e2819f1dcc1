import shutil

import pytest
from playwright.sync_api import sync_playwright

from gm.games import NAMES
from gm.reports.emails import MailRenderer
from tests.reports.links import Tap, html_of
from tests.reports.played import Played
from tests.reports.samples import TOKEN
from tests.support import LEAGUE, PAT

pytestmark = pytest.mark.system


@pytest.mark.parametrize("game", NAMES)
def test_the_weekly_mail_fits_a_phone_and_its_form_copies_line_for_line(browser, game):
    league = Played(game, preseason_weeks=0)
    league.play()
    club = league.codes[0]
    orders = league.club_orders(club)
    letter = MailRenderer().week(league.week_context()).weekly(league.views.clubs[club], orders)
    page = browser.new_page(viewport={"width": 375, "height": 800})
    page.set_content(letter.html)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    form = [f"ORDERS {TOKEN}", *(" ".join(line.split()) for line in orders.form.lines), "END"]
    assert "\n".join(form) in page.inner_text("body")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def on_a_phone(browser, html):
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.set_content(html)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    return page


@pytest.mark.parametrize("game", NAMES)
def test_the_short_letter_is_a_few_screens_and_the_first_holds_the_decisions(browser, game):
    quick = {"stand_in": "beginner", "target": 3} if game == "straba" else {}
    league = Played(game, clubs=12, preseason_weeks=0, **quick)
    for _ in range(6 if game == "sparf" else 1):
        league.play()
    club = league.codes[0]
    advice = league.suggested(club, explain=True)
    renderer = MailRenderer().week(league.week_context())
    letter = renderer.short(league.views.clubs[club], league.club_orders(club), advice)
    page = on_a_phone(browser, letter.html)
    assert page.evaluate("document.documentElement.scrollHeight") <= 4500
    assert page.get_by_text("Your orders as they stand").bounding_box()["y"] <= 844


def test_a_tapped_link_gives_a_mail_that_is_accepted_as_it_stands(browser, office):
    office.found(options={"preseason_weeks": 0})
    page = on_a_phone(browser, html_of(office.play()[PAT]))
    opened = []
    session = page.context.new_cdp_session(page)
    session.send("Page.enable")
    session.on("Page.frameRequestedNavigation", lambda event: opened.append(event["url"]))
    page.get_by_role("link", name="BID").first.click(no_wait_after=True)
    for _ in range(100):
        if opened:
            break
        page.wait_for_timeout(50)
    tap = Tap.of(opened[0])
    (receipt,) = office.write(PAT, tap.body, subject=tap.subject)
    assert tap.to == LEAGUE and "1 order taken" in receipt and tap.orders[0] in receipt.form
