"""The site in headless Chromium, opened from its folder."""

import re
import shutil
from itertools import islice

import pytest
from playwright.sync_api import expect, sync_playwright

from gm.games import NAMES, game_named
from gm.games.sparf.players.player import BRACKETS
from gm.league.bulletin import PressItem
from gm.league.rosters.fictional_names import with_generated
from gm.reports.archive import FrontDoor, Listing, Round, write_league_index, write_site
from gm.reports.rulebook import rules_of
from tests.accessibility import serious_faults
from tests.reports import samples
from tests.reports.archive.leagues import Chronicle, Quoits, chronicle, played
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
            history.rulebook = rules_of(game, game.options_type())
            for public in weeks:
                history.add(public)
                if public.standings.season == 2 and public.standings.label == "Round 2":
                    break
            history.league.usage = list(game.usage)
            history.door = FrontDoor(["EMU"], "league@example.org", "Ask pat@example.org")
            coming = public.coming
            history.rounds_ahead = [
                Round(coming.week + n, "Round 9", coming.fixtures) for n in (0, 1)
            ]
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


def test_back_returns_to_the_search_as_it_was_refined(page, awkward):
    page.goto((awkward / "index.html").as_uri())
    search(page, "wagga")
    page.get_by_role("searchbox").fill("zoe")
    page.locator("#search-results a").click()
    page.go_back()
    page.reload()
    expect(page.get_by_role("searchbox")).to_have_value("zoe")
    expect(page.locator("#search-results a")).to_have_text(["Zoë O'Łąka-Smith"])


def test_a_skill_sorts_by_rank_with_the_unknown_last(page, site_of):
    page.goto((site_of("sparf") / "clubs/club-WOM.html").as_uri())
    for best_first in (True, False):
        page.get_by_role("button", name="Mark", exact=True).click()
        shown = page.locator(".squad tbody td:nth-child(3)").all_text_contents()
        known = [word for word in shown if word != "–"]
        assert shown[: len(known)] == sorted(known, key=BRACKETS.get, reverse=best_first)
        assert len(set(known)) > 3


def test_a_phones_first_screen_has_the_deadline_and_an_injury_needs_no_scrolling(page, site_of):
    site = site_of("sparf")
    hurt = next(path for path in site.glob("clubs/club-*") if "Injured:" in path.read_text("utf-8"))
    for path in (site / "index.html", hurt):
        page.goto(path.as_uri())
        expect(page.get_by_text("Friday 5 March").first).to_be_in_viewport(ratio=1)
    for injury in page.get_by_text("Injured:").all():
        box = injury.bounding_box()
        assert box["x"] + box["width"] <= PHONE["width"]


SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, summary")]
.filter((target) => {
    const { width, height } = target.getBoundingClientRect();
    const words = target.closest("p, figcaption, .prose li")?.cloneNode(true);
    words?.querySelectorAll("a").forEach((link) => link.remove());
    const inline = getComputedStyle(target).display === "inline";
    const inASentence = inline && /\\w/.test(words?.textContent ?? "");
    return width && !inASentence && Math.min(width, height) < 43.9;
}).map((target) => target.outerHTML.slice(0, 120))"""


def each_kind_opened(page, site):
    """Visits one page of each kind, from the first season, which has finals and honours."""
    kinds = {}
    for path in sorted(site.rglob("*.html"), reverse=True):
        name = path.relative_to(site).as_posix()
        kind = re.sub(r"[\dA-Z]+", "", name)
        if kind not in kinds or ("seasons/1/" in name and "seasons/1/" not in kinds[kind]):
            kinds[kind] = name
    for name in [*kinds.values(), "seasons/2/week-4.html"]:
        page.goto((site / name).as_uri() + "?q=a")
        page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
        yield name


@pytest.mark.parametrize("game", NAMES)
def test_axe_finds_no_serious_fault_and_a_finger_can_hit_every_target(page, site_of, game):
    faults = {
        name: found[:3]
        for name in each_kind_opened(page, site_of(game))
        if (found := page.evaluate(SMALL_TARGETS) + serious_faults(page))
    }
    assert faults == {}


def test_axe_finds_no_serious_fault_on_a_wide_dark_screen(page, site_of):
    page.set_viewport_size({"width": 1200, "height": 800})
    page.emulate_media(color_scheme="dark")
    pages = each_kind_opened(page, site_of("sparf"))
    assert {name: found[:3] for name in pages if (found := serious_faults(page))} == {}


def test_the_list_of_leagues_leads_to_each_and_passes_axe(page, tmp_path):
    leagues = [Listing(slug, slug.title(), "Quoits", 1, FrontDoor()) for slug in ("north", "south")]
    for league in leagues:
        write_site(tmp_path / league.slug, chronicle([Quoits().week_zero()], name=league.name))
    write_league_index(tmp_path, leagues)
    page.goto((tmp_path / "index.html").as_uri())
    assert page.evaluate(SMALL_TARGETS) + serious_faults(page) == []
    page.get_by_role("link", name="South").click()
    expect(page).to_have_title("South")
