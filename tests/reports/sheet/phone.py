"""A phone with a touch screen, whose only web site is the league's archive."""

from playwright.sync_api import expect

from gm.service.admin.archive import write_archive
from tests.reports.links import Tap
from tests.reports.sheet.links import HOST
from tests.support import PAT


class Phone:
    def __init__(self, browser, office, **settings):
        self.office, self.site = office, office.folder / "site"
        self.faults, self.asked_for, self.opened = [], [], []
        self.context = browser.new_context(
            viewport={"width": 390, "height": 844},
            has_touch=True,
            is_mobile=True,
            permissions=["clipboard-read", "clipboard-write"],
            **settings,
        )
        self.context.route(lambda url: not url.startswith("file:"), self._serve)
        self.page = page = self.context.new_page()
        page.clock.set_fixed_time(office.now)
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.session = self.context.new_cdp_session(page)
        self.session.send("Page.enable")
        self.session.on("Page.frameRequestedNavigation", lambda to: self.opened.append(to["url"]))

    def _serve(self, route):
        self.asked_for.append(route.request.url)
        if route.request.url.startswith(HOST):
            route.fulfill(path=self.site / route.request.url.removeprefix(HOST))
        else:
            self.faults.append(route.request.url)
            route.abort()

    def publish(self):
        assert write_archive(self.office.home, "south", self.site / "south") == []

    def open(self, link):
        self.page.goto("about:blank")
        self.page.goto(link)
        expect(self.page.locator("#sheet > *, #notices > *").first).to_be_attached()
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 390
        return self.page

    def tap(self, name):
        self.page.get_by_role("button", name=name).first.tap()

    def drag(self, source, target):
        """Rest a finger on one element, and slide it to another."""
        source.scroll_into_view_if_needed()
        (x, y), (to_x, to_y) = (
            (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            for box in (source.bounding_box(), target.bounding_box())
        )
        self._touch("touchStart", (x, y))
        self.page.wait_for_selector(".ghost")
        for step in range(1, 6):
            self._touch("touchMove", (x + (to_x - x) * step / 5, y + (to_y - y) * step / 5))
        self._touch("touchEnd")

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def ready_mail(self):
        """The mail that Send would open."""
        return Tap.of(self.page.get_by_role("link", name="Send").get_attribute("href"))

    def send(self):
        """Tap Send, and post what opens. Gives that mail, and its receipt."""
        self.page.get_by_role("link", name="Send").tap(no_wait_after=True)
        expect(self.page.get_by_text("Has the mail gone?")).to_be_visible()
        mail = Tap.of([url for url in self.opened if url.startswith("mailto:")][-1])
        sent = self.office.write(PAT, mail.body, subject=mail.subject)
        return mail, next(one for one in sent if one.to == PAT)
