"""Backups and exports bring back everything, and a referee's holds nothing private."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import PAT, Mail, message

LEAGUE = f"""game = "sparf"
size = 2
options = {{preseason_weeks = 0, finals = "none"}}
clubs = [{{code = "WOM", name = "Wombats", manager = "{PAT}"}}]
"""


@pytest.fixture(scope="module")
def first_played(tmp_path_factory):
    return tmp_path_factory.mktemp("played") / "old"


@pytest.fixture
def played(gm, first_played):
    """A league one week into its second season, with an order in force. Later tests get a copy."""
    Path("south.toml").write_text(LEAGUE)
    if first_played.exists():
        shutil.copytree(first_played, "old")
        return gm
    gm("init old")
    for line in ("league new south --from south.toml", "mail send", "turn run south --weeks 3"):
        gm(f"{line} --home old")
    gm("orders submit south WOM - --home old", b"TRAIN 1 +4")
    shutil.copytree("old", first_played)
    return gm


def carries_on_alike(gm):
    """The new home takes a reply to the old one's mail, and plays the same week."""
    (welcome,) = (Mail(file.read_bytes()) for file in Path("old/mail/out/new").iterdir())
    reply = message(PAT, "TRAIN 2 -2", welcome)
    for home in ("old", "new"):
        gm(f"mail ingest --home {home}", reply)
        gm(f"turn run south --home {home}")
    assert "TRAIN 2 -2" in gm("orders show south WOM --home new").out
    return (
        gm("verify south --json --home new").json() == gm("verify south --json --home old").json()
    )


def test_a_backup_restores_into_a_new_folder(played):
    Path("old/templates").mkdir()
    Path("old/templates/mine.j2").write_text("mine")
    played("backup all.zip --home old")
    assert "--force" in played("backup all.zip --home old", code=1).err
    played("restore all.zip --home new")
    assert carries_on_alike(played)
    assert Path("new/templates/mine.j2").read_text() == "mine"


def test_restoring_over_leagues_needs_a_yes_and_keeps_what_was_there(played):
    played("backup all.zip --home old")
    played("turn run south --home old")
    assert "--yes" in played("restore all.zip --home old", code=1).err
    played("restore all.zip --home old --yes")
    assert played("league show south --json --home old").json()["week"] == 2
    (kept,) = Path("old/backups").iterdir()
    assert played(f"verify {kept} --json").json()["replayed"] == 4


def test_a_cut_off_backup_changes_nothing(played):
    played("backup all.zip --home old")
    Path("all.zip").write_bytes(Path("all.zip").read_bytes()[:5000])
    assert "Nothing was changed" in played("restore all.zip --home old --yes", code=1).err
    assert played("verify south --json --home old").json()["replayed"] == 3


def test_an_export_moves_a_league_into_a_home_that_has_others(played):
    played("export south south.gm --home old")
    played("init new")
    played("league new first --from south.toml --home new")
    played("import south.gm --home new")
    assert "--as" in played("import south.gm --home new", code=1).err
    assert carries_on_alike(played)


def test_a_referees_export_holds_finished_seasons_and_no_secret(played):
    played("export south referee.gm --referee --home old")
    assert played("verify referee.gm --json").json()["replayed"] == 2
    with closing(sqlite3.connect("old/gm.sqlite")) as db:
        secrets = db.execute(
            "SELECT secret, key FROM leagues, turns WHERE turns.season = 2"
        ).fetchone()
    content = Path("referee.gm").read_bytes()
    assert not [secret for secret in (*secrets, PAT.encode()) if secret in content]
    assert "cannot be played on" in played("import referee.gm --as copy --home old", code=1).err
