"""The feed, the calendar and the CSV, opened by parsers that had no part in writing them."""

import codecs
import io
import json
import subprocess
from datetime import UTC, datetime, timedelta

import feedparser
import pytest
import vobject

from gm.reports.archive import write_site
from gm.service.admin.archive import write_archive
from gm.service.turns import deadlines
from tests.reports import samples
from tests.reports.archive.leagues import Quoits, chronicle

LEAGUE = "Zoë's Q&A; north, south and " + "é" * 20
PLAYER = 'Łukasz "Peg", Jr'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    game = Quoits({"WOM": "Wombats, United", "KOA": "Koalas & <Co>"}, names={101: PLAYER}, rounds=2)
    folder = tmp_path_factory.mktemp("site")
    write_site(
        folder, chronicle(game.seasons(1), name=LEAGUE, archive_url="https://example.org/s/")
    )
    return folder


def events(site):
    raw = (site / "deadlines.ics").read_bytes()
    assert all(len(line) <= 75 and b"\n" not in line for line in raw.split(b"\r\n"))
    calendar = vobject.readOne(raw.decode(), validate=True)
    assert (calendar.version.value, bool(calendar.prodid.value)) == ("2.0", True)
    assert all(event.dtstamp.value.utcoffset() == timedelta() for event in calendar.vevent_list)
    return {event.uid.value: event for event in calendar.vevent_list}


def sequences(site):
    return {uid: int(event.sequence.value) for uid, event in events(site).items()}


def test_feedparser_reads_the_feed(site):
    feed = feedparser.parse(io.BytesIO((site / "feed.xml").read_bytes()))
    assert (feed.bozo, feed.version, feed.feed.title) == (False, "atom10", LEAGUE)
    latest = feed.entries[0]
    assert (len(feed.entries), latest.title) == (5, "Season 1: Grand final")
    assert latest.link == "https://example.org/s/seasons/1/week-4.html"
    assert "Koalas &amp; &lt;Co&gt;" in latest.content[0].value
    assert datetime(*latest.updated_parsed[:6], tzinfo=UTC) == samples.DEADLINE + timedelta(weeks=4)


def test_vobject_reads_the_calendar(site):
    (event,) = events(site).values()
    assert event.summary.value == f"{LEAGUE}: orders due for Round 2"
    assert event.dtstart.value == samples.DEADLINE


@pytest.mark.system
def test_php_reads_each_csv_file_as_its_json_has_it(site):
    script = """$file = fopen($argv[1], "r"); fread($file, 3); $rows = [];
        while ($row = fgetcsv($file, null, ",", '"', "")) $rows[] = $row;
        echo json_encode($rows);"""
    cells = set()
    for path in site.rglob("*.csv"):
        assert path.read_bytes().startswith(codecs.BOM_UTF8)
        columns, *rows = json.loads(subprocess.check_output(["php", "-r", script, str(path)]))
        assert {len(row) for row in rows} == {len(columns)}
        cells.update(*rows)
        if (twin := path.with_suffix(".json")).exists():
            assert [dict(zip(columns, row, strict=True)) for row in rows] == [
                {key: "" if value is None else str(value) for key, value in record.items()}
                for record in json.loads(twin.read_bytes())
            ]
    assert {PLAYER, "Wombats, United"} <= cells


def test_a_moved_deadline_gets_a_higher_sequence_and_a_paused_calendar_is_not_empty(
    office, tmp_path
):
    def published(name="site"):
        assert write_archive(office.home, "south", tmp_path / name) == []
        return sequences(tmp_path / name)

    office.found(preset="straba", clubs=2)
    deadlines.start(office.home, "south")
    first = published()
    moved, *later = first
    office.wait(hours=1)
    due = deadlines.extend(office.home, "south", "1h")
    second = published()
    event = events(tmp_path / "site")[moved]
    assert (event.dtstart.value, event.dtstamp.value) == (due, office.now)
    assert second[moved] > first[moved]
    assert [second[uid] for uid in later] == [first[uid] for uid in later] != []
    assert published("new folder")[moved] > first[moved]

    deadlines.pause(office.home, "south")
    published()
    (note,) = events(tmp_path / "site").values()
    assert note.summary.value.endswith("the next deadline is not set")
    deadlines.start(office.home, "south")
    assert published()[moved] > second[moved]
