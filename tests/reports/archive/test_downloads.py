import csv
import json
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from icalendar import Calendar

from gm.reports.archive import write_site
from tests.reports import samples
from tests.reports.archive.leagues import Quoits, chronicle

FORMULA = '=HYPERLINK("x", "Zoë")'
ODD = "Q&A <b>;\x07 x,\r\nEND:VEVENT"
ATOM = {"": "http://www.w3.org/2005/Atom"}


@pytest.fixture(scope="module")
def history():
    game = Quoits({"WOM": "@Wombats", "KOA": "Koalas & <Co>"}, names={102: FORMULA}, rounds=2)
    return chronicle(game.seasons(2), name=ODD, archive_url="https://example.org/south")


@pytest.fixture(scope="module")
def site(history, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_site(folder, history)
    return folder


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def events(site):
    return Calendar.from_ical((site / "deadlines.ics").read_bytes()).walk("VEVENT")


def test_the_results_file_has_every_score(history, site):
    played = [
        (season, week, match.home.club, match.home.score, match.away.score, match.winner)
        for season, week, _ in history.weeks
        for match in history.week_context(season, week).public.matches
    ]
    keys = ("season", "week", "home", "home_score", "away_score", "winner")
    listed = json.loads((site / "data/results.json").read_bytes())
    assert [tuple(row[key] for key in keys) for row in listed] == played
    assert [int(row["home_score"]) for row in rows(site / "data/results.csv")] == [
        match[3] for match in played
    ]


def test_lines_add_up_to_seasons_and_seasons_to_careers(site):
    def ringers(pattern):
        found = [row for path in site.glob(pattern) for row in rows(path)]
        return sum(int(row["R"]) for row in found if row["player"] == "103")

    lines = ringers("seasons/*/lines-throwing.csv")
    assert lines == ringers("seasons/*/totals-throwing.csv") == ringers("data/careers-*.csv") > 0


def test_no_cell_is_a_formula_and_json_keeps_the_name_as_it_is(site):
    cells = {cell for path in site.rglob("*.csv") for row in rows(path) for cell in row.values()}
    assert {f"'{FORMULA}", "'@Wombats"} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    careers = json.loads((site / "data/careers-throwing.json").read_bytes())
    assert FORMULA in [row["name"] for row in careers]


def test_the_feed_has_each_week_newest_first_whatever_the_names(history, site):
    feed = ElementTree.parse(site / "feed.xml")
    entries = feed.findall("entry", ATOM)
    assert feed.findtext("title", namespaces=ATOM).startswith("Q&A <b>; x,")
    assert len({entry.findtext("id", namespaces=ATOM) for entry in entries}) == len(history.weeks)
    assert entries[0].findtext("title", namespaces=ATOM) == "Season 2: Grand final"
    link = entries[0].find("link", ATOM).get("href")
    assert link == "https://example.org/south/seasons/2/week-4.html"
    assert "Koalas & <Co>" in "".join(entries[0].find("content", ATOM).itertext())


def test_the_calendar_has_the_deadline_whatever_the_league_is_called(site):
    (event,) = events(site)
    assert event.decoded("dtstart") == samples.DEADLINE
    assert event["summary"].endswith("END:VEVENT: orders due for Round 2")


def test_a_deadline_keeps_its_identity_when_it_moves_and_when_a_week_passes(history, tmp_path):
    before, after = history.until(2), history.until(3)
    before.deadlines = [("Round 1", samples.DEADLINE), ("Round 2", samples.DEADLINE + timedelta(7))]
    after.deadlines = [("Round 2", samples.DEADLINE + timedelta(9))]
    write_site(tmp_path, before)
    first, second = events(tmp_path)
    write_site(tmp_path, after)
    (moved,) = events(tmp_path)
    assert first["uid"] != second["uid"] == moved["uid"]
    assert moved.decoded("dtstart") == after.deadlines[0][1]
