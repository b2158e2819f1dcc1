"""What a visitor is told of a real league, and what happens when he acts on it."""

from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from gm.errors import Refusal
from gm.service.admin import edit_league
from gm.service.admin.archive import write_archive
from gm.store import queries
from tests.reports.archive.reading import Page, broken_links
from tests.support import LEAGUE, Office

VISITOR = "lee@example.org"


def everything(site):
    found = (path for path in site.rglob("*") if path.is_file())
    return "".join(path.read_text("utf-8", "replace") for path in found)


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "home", 'archive = "site"\n')
    yield office
    office.home.close()


def published(office, name="south/index.html"):
    office.daemon.publish()
    return Page(office.folder / "site" / name)


@pytest.mark.parametrize(("line", "then"), [("JOIN", "Welcome"), ("SUBSCRIBE", "get the report")])
def test_an_open_leagues_ready_mails_work_as_they_stand(office, line, then):
    office.found(preset="straba", clubs=3, open=True)
    front = published(office)
    assert "is a league of STRABA (a basketball board game), played by email" in front.text
    assert "1 club is free , and run by the computer until someone joins. Dingoes" in front.text
    link = urlsplit(next(link for link in front.links if line in link))
    assert (link.scheme, unquote(link.path)) == ("mailto", LEAGUE)
    fields = parse_qs(link.query)
    (question,) = office.write(VISITOR, fields["body"][0], subject=fields["subject"][0])
    sent = office.write(VISITOR, "yes", answering=question)
    assert any(then in mail for mail in sent if mail.to == VISITOR)
    assert ("No club is free" in published(office).text) == (line == "JOIN")
    for private in ("pat@", "sam@", "lee@", office.home.config.admin):
        assert private not in everything(office.folder / "site")


def test_a_closed_league_shows_its_contact_line_and_no_other_address_or_code(office):
    office.found(preset="straba", clubs=2)
    assert "you need an invitation. Ask the game master" in published(office).text
    site = office.folder / "site"
    assert "example.org" not in everything(site)

    edit_league.change(office.home, "south", {"contact": "Ask <b>Jo</b> at jo@club.test"})
    for name in ("south/index.html", "south/how-to-play.html"):
        page = published(office, name)
        assert "Contact: Ask <b>Jo</b> at jo@club.test" in page.text
        assert "mailto:jo@club.test" in page.links
    assert "example.org" not in everything(site)
    with office.home.read() as tx:
        assert queries.league_named(tx.db, "south").invitation not in everything(site)

    edit_league.change(office.home, "south", {"contact": "5550123"})
    assert "Contact: 5550123" in published(office).text
    with pytest.raises(Refusal, match="contact is too long"):
        edit_league.change(office.home, "south", {"contact": "word " * 99})


def test_how_to_play_has_the_leagues_own_deadline_and_orders(office, tmp_path):
    office.found(clubs=2, deadline="Tuesday 07:30")
    write_archive(office.home, "south", tmp_path / "site")
    text = Page(tmp_path / "site/how-to-play.html").text
    assert "which is Tuesday 07:30, UTC time" in text
    assert "FF Harding Put him in that position" in text
    assert "Fixtures to come Round 1" in Page(tmp_path / "site/clubs/club-WOM.html").text


def test_a_home_with_several_leagues_lists_them_unless_it_has_a_page_of_its_own(office):
    office.found(preset="straba", clubs=2, name="South")
    index = office.folder / "site/index.html"
    published(office)
    assert not index.exists()

    office.found("north", "straba", clubs=2, managers={}, name="<North>", open=True)
    text = published(office, "index.html").text
    assert "<North> STRABA, in season 1 2 clubs are free. Anyone may join." in text
    assert "South STRABA, in season 1 No club is free. Joining is by invitation." in text
    assert broken_links(office.folder / "site") == []

    index.write_text("My own page")
    edit_league.change(office.home, "north", {"name": "Far North"})
    assert published(office, "index.html").text == "My own page"
