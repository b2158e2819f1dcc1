"""SPARF's team sheet on a phone, from a real letter to the league's receipt."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from gm.games.sparf.engine.positions import POSITIONS
from gm.reports.context import SheetLink
from gm.reports.emails import MailRenderer
from gm.service.orders import by_hand
from gm.service.outbound.sheet_link import sheet_link
from tests.accessibility import serious_faults
from tests.reports.played import Played
from tests.reports.sheet.links import HOST, PAGE, carried_by, link_carrying, link_in
from tests.support import LEAGUE, PAT

pytestmark = pytest.mark.system

NASTY = "<img src=x onerror=alert(1)>"
TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select")]
  .filter((one) => one.offsetWidth && Math.min(one.offsetWidth, one.offsetHeight) < 44)
  .map((one) => one.outerHTML)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture
def link(office, phone, site):
    """Every test has the same league, so its archive is written once."""
    office.found(options={"preseason_weeks": 0})
    letter = office.play()[PAT]
    phone.site = site
    if not any(site.iterdir()):
        phone.publish()
    return link_in(letter)


def spot(page, position):
    return page.get_by_role("button", name=re.compile(f"^{position}, "))


def number_of(tile):
    return tile.get_attribute("data-drag")


def test_a_lineup_a_group_and_a_bid_are_accepted_and_nothing_else(office, phone, link):
    before, page = office.orders(), phone.open(link)
    reserve = page.get_by_role("button", name="Reserve 1")
    forward = number_of(reserve)
    spot(page, "FF").tap()
    reserve.tap()

    phone.tap("Training")
    group = page.get_by_role("region", name="Group 1").locator("[data-drag]")
    trainee = page.get_by_role("region", name="Group 2").locator("[data-drag]").first
    members = [*map(number_of, group.all()), number_of(trainee)]
    trainee.tap()
    phone.tap("Move to group 1")

    phone.tap("Market")
    view = carried_by(link)["view"]
    phone.tap(re.compile(r"^Bid \$"))
    page.get_by_role("spinbutton").fill("61")
    left = view["money"] - 62_000
    expect(page.locator("#purse")).to_contain_text(f"${left:,}" if left % 1000 else "k left")

    mail, receipt = phone.send()
    assert mail.to == LEAGUE and len(mail.orders) == 3
    assert "3 orders taken" in receipt and "Not taken" not in receipt
    assert set(office.orders()) - set(before) == {
        f"FF {forward}",
        f"GROUP 1 {', '.join(members)}",
        f"BID {view['market'][0][0]} 61000",
    }
    assert set(before) - set(office.orders()) == {"LINEUP AUTO", "TRAIN AUTO"}
    assert not any("#" in url or "?" in url for url in phone.asked_for)


def test_a_finger_drags_a_player_and_the_draft_outlasts_a_reload(office, phone, link):
    page = phone.open(link)
    forward, back = number_of(spot(page, "FF")), number_of(spot(page, "CHB"))
    phone.drag(spot(page, "FF"), spot(page, "CHB"))
    expect(spot(page, "CHB")).to_have_attribute("data-drag", forward)
    page.reload()
    expect(spot(page, "FF")).to_have_attribute("data-drag", back)
    assert carried_by(link)["token"] not in page.evaluate("JSON.stringify(localStorage)")
    phone.send()
    assert {f"FF {back}", f"CHB {forward}"} < set(office.orders())


def test_the_assistants_reshuffle_around_a_pin_can_be_refused(office, phone, link):
    page = phone.open(link)
    side = {at: number_of(spot(page, at)) for at in POSITIONS}
    spot(page, "CHF").tap()
    phone.tap("Bring in")
    side["CHF"] = number_of(spot(page, "CHF"))
    phone.tap("Pin the others")
    assert {at: number_of(spot(page, at)) for at in POSITIONS} == side
    _, receipt = phone.send()
    names = dict(zip(*carried_by(link)["view"]["players"][:2], strict=True))
    assert receipt.form[:18] == [f"{at} {names[int(side[at])]}" for at in POSITIONS]


def test_a_change_after_sending_is_measured_from_what_was_sent(office, phone, link):
    before, page = office.orders(), phone.open(link)
    phone.tap("Market")
    phone.tap(re.compile(r"^Bid \$"))
    phone.send()
    page.reload()
    phone.tap("Yes, I sent it")
    phone.tap("Withdraw")
    assert phone.ready_mail().orders[0].startswith("CANCEL BID")
    office.write(PAT, phone.ready_mail().body)
    assert office.orders() == before


def test_the_keyboard_does_it_all_and_copy_gives_the_same_mail(office, phone, link):
    page = phone.open(link)
    pocket = number_of(spot(page, "LFP"))
    spot(page, "LFP").focus()
    for key in ("Enter", "Escape", "Enter", "Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#said")).to_contain_text("to FF")
    expect(spot(page, "LFP")).to_be_focused()
    body = phone.ready_mail().body
    for name in ("See or copy 2 orders", "Copy"):
        page.get_by_role("button", name=name, exact=True).press("Enter")
    expect(page.locator("#copied")).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.splitlines() == body.splitlines()
    office.write(PAT, copied)
    assert f"FF {pocket}" in office.orders()


def test_a_rest_a_tag_a_drill_a_farm_draw_a_cut_and_a_plan(office, phone, link):
    page = phone.open(link)
    spot(page, "C").tap()
    phone.tap("Rest")
    spot(page, "FB").tap()
    phone.tap(re.compile("^Tag "))
    for name in ("Training", "Cycle", re.compile("^kick"), "Market", "Sign", "Cut", "Plan"):
        phone.tap(name)
    page.get_by_label("What").select_option("Bring on a reserve")
    page.get_by_label("When").select_option("From half time")
    page.get_by_label("If", exact=True).select_option("Trailing by 12 or more")
    phone.tap("Add to the plan")
    mail, receipt = phone.send()
    keywords = [line.split()[0] for line in mail.orders]
    assert keywords == ["REST", "TAG", "GROUP", "TRAIN", "SUB", "FARM", "CUT"]
    assert "7 orders taken" in receipt and "TRAIN 1 CYCLE KICK" in receipt.form
    assert mail.orders[4].endswith(" IF QUARTER>=3 TRAIL>=12")


def test_a_mail_too_long_for_a_link_is_left_to_copy(phone, link):
    carried = carried_by(link)
    players = carried["view"]["players"]
    players[1] = [name + "é" * 70 for name in players[1]]
    carried["view"]["numbered"] = []
    page = phone.open(link_carrying(carried))
    for one, other in (("FF", "FB"), ("C", "RW"), ("LW", "CHF")):
        spot(page, one).tap()
        spot(page, other).tap()
    expect(page.get_by_role("link", name="Send")).to_have_count(0)
    phone.tap("See or copy 6 orders")
    expect(page.get_by_role("dialog")).to_contain_text("too long for a Send link")


def test_it_says_when_the_link_is_cut_short_or_missing(phone, link):
    altered = link[:500] + link[501:504][::-1] + "A" + link[504:]
    for bad in (link[:-1], link[:900], link[:900] + link[-4:], altered):
        expect(phone.open(bad).get_by_role("alert")).to_contain_text("cut short")
    expect(phone.open(PAGE).get_by_role("alert")).to_contain_text("link in your letter")
    assert serious_faults(phone.page) == []


def test_it_says_when_its_week_has_passed_by_the_site_or_by_the_clock(office, phone, link):
    expect(phone.open(link).get_by_role("alert")).to_have_text("")
    carried = carried_by(link) | {"deadline": (office.now + timedelta(days=30)).timestamp()}
    phone.page.clock.set_fixed_time(office.now + timedelta(days=31))
    expect(phone.open(link_carrying(carried)).get_by_role("alert")).to_contain_text("has passed")
    phone.page.clock.set_fixed_time(office.now)
    office.play()
    phone.site = office.folder / "site"
    phone.publish()
    expect(phone.open(link).get_by_role("alert")).to_contain_text("has passed")


def test_whatever_is_in_the_link_stays_text(phone, link):
    carried = carried_by(link) | {"club": NASTY, "label": NASTY, "address": "a@b.org?bcc=c@d.org"}
    view = carried["view"]
    view["opponent"] = NASTY
    for part in ("players", "farm", "market", "rivals"):
        view[part][1] = [f"{NASTY}\nRESIGN" for _ in view[part][1]]
    page = phone.open(link_carrying(carried))
    spot(page, "FF").tap()
    spot(page, "C").tap()
    for tab in ("Training", "Market", "Plan", "Lineup"):
        phone.tap(tab)
        expect(page.locator("img")).to_have_count(0)
    expect(page.locator("h1")).to_have_text(NASTY)
    assert len(phone.ready_mail().orders) == 2


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_from_a_folder_no_tab_has_a_serious_fault_or_a_small_target(office, phone, link, scheme):
    phone.page.emulate_media(color_scheme=scheme)
    page = phone.open(by_hand.issue_sheet(office.home, "south", "WOM", phone.site / "south"))
    steps = {
        "Lineup": re.compile("^FF, "),
        "Training": re.compile("gain"),
        "Market": re.compile(r"^Bid \$"),
        "Plan": "Add to the plan",
    }
    faults = []
    for tab, name in steps.items():
        phone.tap(tab)
        phone.tap(name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        faults += page.evaluate(TOO_SMALL) + serious_faults(page)
    phone.tap("See or copy")
    faults += serious_faults(page)
    assert not faults, "\n".join(faults)


def test_the_short_letter_is_still_short_with_the_link_in_it(phone):
    league = Played(clubs=12, preseason_weeks=0, pins=True, tags=2)
    for _ in range(6):
        league.play()
    renderer = MailRenderer().week(league.week_context())
    for club in league.codes:
        orders, view = league.club_orders(club), league.game.sheet(league.book, club)
        orders.sheet = SheetLink("team sheet", sheet_link(HOST, league.info, orders, view))
        advice = league.suggested(club, explain=True)
        letter = renderer.short(league.views.clubs[club], orders, advice)
        assert orders.sheet.url in letter.text and len(letter.text.splitlines()) <= 220
        phone.page.set_content(letter.html)
        assert phone.page.evaluate("document.documentElement.scrollHeight") <= 4500
