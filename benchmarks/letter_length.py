"""How long the short letter is, over every club and week of a 12-club season of each game.

    python -m benchmarks.letter_length [GAME...]

Terms are explained, as in a manager's first weeks, which is when the letter is longest. Heights
are Chromium's, at 390 px wide.
"""

import shutil
import sys
from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from benchmarks.measure import Figures
from gm.reports.context import Letter
from gm.reports.emails import MailRenderer
from tests.reports.played import Played
from tests.reports.samples import TOKEN

TALLEST_OF = 12
"""Only the letters with the most lines are laid out in the browser."""


def season_of_letters(game: str) -> Iterator[Letter]:
    league, mail = Played(game, clubs=12), MailRenderer()
    while not league.views.public.standings.season_over:
        league.play()
        week = mail.week(league.week_context())
        for club in league.codes:
            advice = league.suggested(club, explain=True)
            yield week.short(league.views.clubs[club], league.club_orders(club), advice)


def main() -> None:
    figures = Figures()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 844})
        for game in sys.argv[1:] or ["sparf"]:
            letters = sorted(season_of_letters(game), key=lambda one: -one.text.count("\n"))
            forms = [one.text.splitlines().index(f"ORDERS {TOKEN}") + 1 for one in letters]
            heights = []
            for letter in letters[:TALLEST_OF]:
                page.set_content(letter.html)
                heights.append(page.evaluate("document.documentElement.scrollHeight"))
            figures.add(
                f"{game}: most lines in {len(letters)} letters",
                letters[0].text.count("\n"),
                high=220,
            )
            figures.add(f"{game}: the latest line at which the form starts", max(forms), high=70)
            figures.add(f"{game}: the tallest, px", max(heights), high=4500)
    figures.finish()


if __name__ == "__main__":
    main()
