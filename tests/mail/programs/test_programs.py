"""Real mail programs answer today's weekly letter, with a signature that looks like orders."""

import re
from contextlib import ExitStack
from functools import cache

import lxml.html
import pytest

from gm.service.moderation.mail_log import mail_log
from tests.mail.programs.mutt import mutt
from tests.mail.programs.roundcube import roundcube
from tests.mail.programs.thunderbird import thunderbird
from tests.servers.smtp import smtp_server
from tests.support import PAT, Mail, Office

pytestmark = pytest.mark.system

SIGNATURE = "Pat Jones\nName: Pat Jones\nPress: media@acme.test\nCut Price Tyres, 555 0100"
PROGRAMS = {"mutt": mutt, "thunderbird": thunderbird, "roundcube": roundcube}
COMPOSERS = [("mutt", "plain")]
COMPOSERS += [(name, kind) for name in ("thunderbird", "roundcube") for kind in ("html", "plain")]


class Desk:
    """Pat's programs, each started once, and a 12-club SPARF league in mid-season."""

    def __init__(self, stack, folders):
        self.sink = stack.enter_context(smtp_server())
        self.office = Office(folders.mktemp("league") / "home")
        stack.callback(self.office.home.close)
        self.office.found(clubs=12, managers={"WOM": [PAT]})
        for _ in range(6):
            self.letter = self.office.play()[PAT]
            self.office.reply(self.letter, "STAY")
        self.price = 30_000

        @cache
        def program(name):
            folder, port = folders.mktemp(name), self.sink.server.port
            return stack.enter_context(PROGRAMS[name](folder, port, "Pat Jones", PAT, SIGNATURE))

        self.program = program

    def collect(self):
        """Take in what was just sent. Gives that mail, its receipt, and what the log says."""
        raw = self.sink.wait_for(1).pop().raw
        self.office.wait(hours=1)
        (receipt,) = self.office.receive(raw)
        log = [row for row in mail_log(self.office.home, 4) if row["direction"] == "in"]
        return Mail(raw), receipt, max(log, key=lambda row: row["id"])["why"]


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with ExitStack() as stack:
        yield Desk(stack, tmp_path_factory)


@pytest.mark.parametrize("place", ["above", "below", "form"])
@pytest.mark.parametrize(("name", "kind"), COMPOSERS)
def test_a_reply_gives_the_typed_orders_and_no_others(desk, name, kind, place):
    desk.price += 1000
    bids = [f"BID {one['id']} {desk.price}" for one in desk.office.league()["free_agents"][:2]]
    desk.program(name).reply(desk.letter.raw, place, bids, html=kind == "html")
    sent, receipt, outcome = desk.collect()
    assert "Cut Price Tyres" in sent
    assert (sent.message.get_body(("html",)) is not None) == (kind == "html")
    assert outcome.startswith("WOM: 2 accepted, 0 refused"), receipt
    assert set(bids) <= set(desk.office.orders())


def test_the_form_starts_by_line_150_of_roundcubes_plain_quote(desk):
    desk.program("roundcube").reply(desk.letter.raw, "above", ["Thanks"], html=False)
    sent, _, outcome = desk.collect()
    line = sent.text[: sent.text.index(desk.letter.token)].count("\n") + 1
    print(f"The form starts on line {line}.")
    assert line <= 150
    assert "0 accepted" in outcome


def test_a_link_opened_in_thunderbird_is_accepted_as_it_stands(desk):
    page = lxml.html.fromstring(desk.letter.message.get_body(("html",)).get_content())
    links = page.xpath("//a[starts-with(@href, 'mailto:')][contains(@href, 'body=')]/@href")
    desk.program("thunderbird").send_link(str(links[0]))
    _, receipt, outcome = desk.collect()
    assert re.match(r"WOM: [1-9]\d* accepted, 0 refused", outcome), receipt
