"""A finished game in the archive."""

import re
import shutil

import pytest

from gm.games.straba import GAME
from gm.league.competition.season import Club
from gm.reports.archive import write_site
from tests.reports.archive.leagues import chronicle, played

CLUBS = [Club("WOM", "Wom'bats <b>"), Club("KOA", "Koalas")]


@pytest.fixture
def game(tmp_path):
    """The page of a game, and the game's frames."""
    publics = list(played(GAME, CLUBS, 1, rounds=1, finals="none", stand_in="beginner"))
    write_site(tmp_path, chronicle(publics, game="straba"))
    (match,) = publics[1].matches
    return tmp_path / f"seasons/1/week-1-{match.fixture.key}.html", match.detail.frames


def test_without_a_script_the_page_has_the_final_position_and_every_move(game):
    page, frames = game
    html = page.read_text()
    assert html.count('<g class="piece') == 10
    assert html.count("data-frame=") == len(frames)
    assert "bats <b>" not in html
    high, low = sorted((frames[-1].home_score, frames[-1].away_score), reverse=True)
    assert re.search(rf"Game over\. (Won by|Drawn)[^<]*, {high}-{low}\.", html)


@pytest.mark.system
def test_a_reader_steps_through_the_game(game):
    from playwright.sync_api import sync_playwright

    path, frames = game
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(path.as_uri())

        def assert_shows(frame):
            drawn = page.eval_on_selector_all(
                ".piece",
                """pieces => pieces.map(piece => {
                    const {e, f} = piece.transform.baseVal[0].matrix;
                    const ball = piece.classList.contains("carrier") ? "*" : "";
                    return "abcdefghijk"[e - 0.5] + (19.5 - f) + ball;
                })""",
            )
            assert " ".join(drawn) == f"{frame.home} {frame.away}"
            assert frame.move in page.inner_text(".straba .caption")
            assert ("Game over" in page.inner_text(".straba .caption")) == (frame is frames[-1])

        assert_shows(frames[0])
        page.click("[data-step=next]")
        page.keyboard.press("ArrowRight")
        assert_shows(frames[2])
        page.click("[data-step=event]")
        assert_shows(next(frame for frame in frames if frame.move and frame.text))
        page.click("[data-frame='5']")
        page.click("[data-step=back]")
        assert_shows(frames[4])
        page.click("[data-step=last]")
        assert_shows(frames[-1])
