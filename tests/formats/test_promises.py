"""What a release offered and what it stored must work in every later one."""

import json
import zipfile

import pytest

from gm.games.sparf.players.player import BRACKETS, SKILLS
from gm.service.admin import export
from gm.service.admin.archive import write_archive
from gm.service.home import Home
from gm.service.outbound import stored_reports
from gm.service.turns import verify
from tests.formats.pin import FORMATS, interface, published, shown
from tests.support import PAT

HOMES = sorted(FORMATS.glob("*/*-home.zip"))


def beside(home, ending):
    return home.with_name(home.name.replace("home.zip", ending))


def holds(now, then):
    """Whether all that was shown then is shown now. Keys may have been added since."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list) and then and isinstance(then[0], dict):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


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


@pytest.mark.parametrize("way", ["home", "export"])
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
