"""What a release offered and what it stored must work in every later one."""

import json
import shutil
import zipfile
from contextlib import closing

import pytest
from sqlalchemy import inspect

from gm.games.sparf.players.player import BRACKETS, SKILLS
from gm.service.admin import export
from gm.service.admin.archive import write_archive
from gm.service.home import Home
from gm.service.outbound import stored_reports
from gm.service.turns import verify
from gm.store import schema
from gm.store.database import Database
from gm.store.tables import Base
from tests.formats.in_flight.game_master import GameMaster
from tests.formats.in_flight.rows import assert_whole, rows_of
from tests.formats.pin import FORMATS, holds, interface, published, shown
from tests.support import PAT

HOMES = sorted(FORMATS.glob("*/*-home.zip"))
DYNASTIES = sorted(FORMATS.glob("*/dynasty.zip"))


def beside(home, ending):
    return home.with_name(home.name.replace("home.zip", ending))


def allow_corrected_brackets(now, then):
    """SPARF 1.0 misread Table 1, and called most skills one bracket lower than they are."""
    names = list(reversed(BRACKETS))
    for player, was in zip(now, then, strict=True):
        for skill in SKILLS:
            assert names.index(player[skill]) - names.index(was.pop(skill)) in (0, 1)


def test_every_released_command_flag_key_and_order_line_is_still_there():
    pinned = {
        name for file in FORMATS.glob("*/interface.txt") for name in file.read_text().splitlines()
    }
    assert len(HOMES) >= 5
    assert "gm turn run --week" in pinned
    assert pinned - interface() == set()


def test_the_newest_pinned_home_uses_every_column_that_came_after_1_0(tmp_path):
    shutil.unpack_archive(max(DYNASTIES), tmp_path)
    newest, first = rows_of(tmp_path / "gm.sqlite"), Database.sqlite(tmp_path / "first.sqlite")
    schema.migrate(first, "0001")
    old = inspect(first.engine).get_multi_columns()
    first.close()
    unused = [
        str(column)
        for name, table in Base.metadata.tables.items()
        for column in table.c
        if column.name not in [was["name"] for was in old.get((None, name), [])]
        if not any(row.get(column.name) for row in newest.get(name, []))
    ]
    assert unused == []


@pytest.mark.parametrize("pinned", DYNASTIES, ids=lambda file: file.parent.name)
def test_a_released_dynasty_opens_whole_and_its_questions_can_be_answered(tmp_path, pinned):
    shutil.unpack_archive(pinned, tmp_path)
    record = json.loads(pinned.with_suffix(".json").read_text())
    then = rows_of(tmp_path / "gm.sqlite")
    with closing(Home(tmp_path)) as home:
        assert_whole(rows_of(tmp_path / "gm.sqlite"), then)
        now = shown(home)
    assert set(record["shown"].pop("status")) <= set(now["status"])
    assert holds(now, record["shown"])
    master = GameMaster(tmp_path, record["moment"])
    master.gm("mail poll")
    for reply, words in record["replies"]:
        answers = master.receive(reply.encode()).values()
        assert any(words in answer for answer in answers), answers
    master.gm("turn run south --weeks 2")
    assert master.json("verify south")["redacted"] == 1


@pytest.mark.parametrize("way", ["home", pytest.param("export", marks=pytest.mark.slow)])
@pytest.mark.parametrize("pinned", HOMES, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_a_released_league_opens_whole_verifies_and_plays_on(office, tmp_path, pinned, way):
    if way == "home":
        office.home.close()
        with zipfile.ZipFile(pinned) as bundle:
            bundle.extractall(office.folder)
        office.home = Home(office.folder, office.home.clock)
    else:
        export.import_league(office.home, beside(pinned, "export.gm"))
    then = json.loads(beside(pinned, "shown.json").read_text())
    now = shown(office.home)
    assert set(then.pop("status")) <= set(now["status"])
    if pinned.match("1.0/sparf-*"):
        allow_corrected_brackets(now["league"]["free_agents"], then["league"]["free_agents"])
    assert holds(now, then)
    assert "Wombats" in stored_reports.report(office.home, "south", "WOM", 1, 1)[0].text

    if way == "home":
        offered = published(office, tmp_path / "site")
        for file, names in json.loads(beside(pinned, "published.json").read_text()).items():
            assert [name for name in offered[file] if name in names] == names

    office.wait(hours=1)
    assert "Queued under the old version." in office.sent()[0]
    (receipt,) = office.receive(beside(pinned, "reply.eml").read_bytes())
    assert "You are ready" in receipt
    assert "Written under the old version." in office.play()["fan@example.org"]
    if way == "home":
        assert office.play(3)[PAT].form
        assert office.league()["season"] == 2
        assert write_archive(office.home, "south", tmp_path / "site") == []
    verdict = verify.verify(office.home.database, "south")
    assert verdict.difference is None
    assert verdict.replayed + verdict.older_rules == (6 if way == "home" else 3)
