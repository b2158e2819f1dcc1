import shutil

import pytest
from playwright.sync_api import sync_playwright

from gm.games import NAMES
from gm.reports.emails import MailRenderer
from tests.reports.played import Played
from tests.reports.samples import TOKEN

pytestmark = pytest.mark.system


@pytest.mark.parametrize("game", NAMES)
def test_the_weekly_mail_fits_a_phone_and_its_form_copies_line_for_line(game):
    league = Played(game, preseason_weeks=0)
    league.play()
    club = league.codes[0]
    orders = league.club_orders(club)
    letter = MailRenderer().week(league.week_context()).weekly(league.views.clubs[club], orders)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 375, "height": 800})
        page.set_content(letter.html)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        form = [f"ORDERS {TOKEN}", *(" ".join(line.split()) for line in orders.form.lines), "END"]
        assert "\n".join(form) in page.inner_text("body")
