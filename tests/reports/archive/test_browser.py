"""The site in headless Chromium, opened from its folder."""

import re
import shutil
from itertools import islice

import pytest
from playwright.sync_api import expect, sync_playwright

from gm.games import NAMES, game_named
from gm.league.bulletin import PressItem
from gm.league.rosters.fictional_names import with_generated
from gm.reports.archive import write_site
from tests.reports import samples
from tests.reports.archive.leagues import Chronicle, Quoits, chronicle, played, rulebook_of
from tests.reports.archive.reading import broken_links

pytestmark = pytest.mark.system

PHONE = {"width": 375, "height": 700}
NASTY = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """A phone. The test fails on any console error, or any request that is not for a file."""
    faults = []
    page = browser.new_page(viewport=PHONE, offline=True)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda asked: asked.url.startswith("file:") or faults.append(asked.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture(scope="module")
def site_of(tmp_path_factory):
    """A real game's site, two rounds into its second season."""
    sites = {}

    def site(name):
        if name not in sites:
            game = game_named(name)
            weeks = played(game, with_generated([], 4), 2, preseason_weeks=1, rounds=3)
            history = chronicle([next(weeks)], game=name, game_title=game.title, credit=game.credit)
            history.rulebook = rulebook_of(game)
            for public in weeks:
                history.add(public)
                if public.standings.season == 2 and public.standings.label == "Round 2":
                    break
            sites[name] = tmp_path_factory.mktemp(name)
            assert write_site(sites[name], history) == []
        return sites[name]

    return site


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """The widest league there can be, with names that do not break and names that bite."""
    clubs = {f"W{letter}WW": f"Wagga{letter}" + "w" * 24 for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"}
    names = {102: "Zoë O'Łąka-Smith", 103: NASTY, 202: "Wolfeschlegelsteinhausenbergerdorff Jr"}
    game = Quoits(clubs, games=3, names=names, rounds=2, finals="knockout8")
    history = Chronicle(samples.league(name="Wooloomooloo" * 4))
    for public in islice(game.seasons(1), 7):
        history.add(public, press=[PressItem("WAWW", "Go" * 99)], announcements=["Ho" * 99])
    folder = tmp_path_factory.mktemp("awkward")
    write_site(folder, history)
    return folder


def one_of_each_kind(site):
    """The first and the last of each kind of page, in each season."""
    kinds = {}
    for path in sorted(site.rglob("*.html")):
        name = path.relative_to(site).as_posix()
        kinds.setdefault(re.sub(r"[\dA-Z]+(?![\d/])", "", name), []).append(path)
    return sorted({path for paths in kinds.values() for path in (paths[0], paths[-1])})


def too_wide(page, site):
    wide = []
    for path in one_of_each_kind(site):
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            wide.append(path.relative_to(site).as_posix())
    return wide


def search(page, words):
    page.get_by_role("searchbox").fill(words)
    page.get_by_role("searchbox").press("Enter")
    page.wait_for_url("**/search.html?*")
    return page.locator("#search-results a")


def test_a_fan_clicks_from_the_front_page_to_a_match_a_player_and_his_club(page, site_of):
    page.goto((site_of("sparf") / "index.html").as_uri())
    page.locator(".result .more a").first.click()
    expect(page.locator(".scoreboard")).to_contain_text(re.compile(r"\d+\.\d+ \(\d+\)"))
    expect(page.get_by_role("img", name="The margin through the match")).to_be_visible()
    expect(page.locator(".oval svg a")).to_have_count(36)

    name = page.locator(".stats tbody a").first.inner_text()
    page.locator(".oval svg a").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.get_by_role("img", name="Disposals").first).to_be_visible()

    page.locator(".head .kicker a").click()
    expect(page.get_by_role("region", name="The squad")).to_contain_text(name)


def test_the_bracket_leads_to_the_grand_final(page, site_of):
    page.goto((site_of("sparf") / "seasons/1/index.html").as_uri())
    expect(page.get_by_role("img", name="Ladder positions")).to_be_visible()
    premiers = page.locator(".pennant .club").inner_text()
    page.locator(".bracket a", has_text="Grand final").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"{premiers} beat")


def test_a_search_from_any_page_finds_a_name_without_its_accents(page, awkward):
    page.goto((awkward / "seasons/1/week-2.html").as_uri())
    found = search(page, "olaka ZOE")
    expect(found).to_have_text(["Zoë O'Łąka-Smith"])
    found.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Zoë O'Łąka-Smith")


def test_the_search_follows_the_typing_and_keeps_names_as_text(page, awkward):
    page.goto((awkward / "index.html").as_uri())
    expect(search(page, NASTY)).to_have_text([NASTY])
    page.get_by_role("searchbox").fill("wbww")
    expect(page.locator("#search-results a")).to_have_text([re.compile("^WaggaB")])
    page.get_by_role("searchbox").fill("nobody")
    expect(page.get_by_role("status")).to_have_text("Nothing found for “nobody”.")


def test_a_heading_sorts_the_statistics_most_first_and_then_least(page, site_of):
    page.goto((site_of("sparf") / "seasons/1/players.html").as_uri())
    for falling in (True, False):
        page.get_by_role("button", name="G", exact=True).click()
        goals = [int(text) for text in page.locator("tbody td:nth-child(4)").all_text_contents()]
        assert goals == sorted(goals, reverse=falling)
        assert goals[0] != goals[-1]


def test_the_page_goes_dark_when_the_reader_does(page, awkward):
    page.goto((awkward / "index.html").as_uri())
    for scheme, dark in (("light", False), ("dark", True)):
        page.emulate_media(color_scheme=scheme)
        paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (int(re.findall(r"\d+", paper)[0]) < 128) == dark


@pytest.mark.parametrize("game", NAMES)
def test_each_games_site_fits_a_phone_with_no_broken_link_or_error(page, site_of, game):
    assert broken_links(site_of(game)) == []
    assert too_wide(page, site_of(game)) == []


def test_the_longest_names_do_not_push_a_page_sideways(page, awkward):
    assert too_wide(page, awkward) == []
