"""Homes that release 1.0 left in flight, as a game master who upgrades meets them."""

import sqlite3
from contextlib import closing

import pytest

from gm.games import NAMES, game_named
from gm.store import schema
from tests.formats.in_flight import checks
from tests.formats.in_flight.homes import OldHome
from tests.formats.in_flight.rows import assert_whole, format_of, renumbered, rows_of
from tests.support import ADMIN, PAT, message

slow = pytest.mark.slow
QUICK_FOR_SPARF = [pytest.param(name, marks=() if name == "sparf" else slow) for name in NAMES]


@pytest.fixture
def game():
    return "sparf"


@pytest.fixture
def old(game, tmp_path):
    return OldHome(game, tmp_path)


def change(old, statement, *values):
    with closing(sqlite3.connect(old.database)) as file, file:
        file.execute(statement, values)


@pytest.mark.parametrize("game", QUICK_FOR_SPARF)
def test_it_opens_whole_and_is_backed_up_first(old):
    checks.opens_whole(old)


@pytest.mark.parametrize("game", QUICK_FOR_SPARF)
def test_its_old_reports_print_as_they_did(old):
    assert {line: old.master.gm(line) for line in old.record["reports"]} == old.record["reports"]


@slow
@pytest.mark.parametrize("game", NAMES)
def test_it_carries_on_as_1_0_did(old):
    checks.carries_on_as_1_0_did(old, old.folder)


@slow
@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize(
    "move", [checks.its_backup_restores_whole, checks.its_exports_import_whole]
)
def test_it_moves_whole_to_a_new_home(old, tmp_path, move):
    move(old, tmp_path / "new")
    if old.game == "sparf":
        checks.carries_on_as_1_0_did(old, tmp_path / "new")


def test_unsent_mail_goes_once_as_it_was_written(old):
    checks.unsent_mail_goes_once_as_it_was_written(old)


@slow
def test_mail_that_1_0_stored_is_not_taken_in_again(old):
    stored = rows_of(old.database)["inbox"]
    for row in stored:
        old.master.arrive(b"Received: by another server\n" + row["raw"])
    old.master.gm("mail poll")
    assert len(rows_of(old.database)["inbox"]) == len(stored) + 1  # One was in the mailbox.


@slow
def test_a_kill_loses_nothing(old):
    checks.a_kill_loses_nothing(old, in_the_backup="copying pages")


@slow
def test_processes_that_open_it_at_once_upgrade_it_once(old):
    checks.processes_that_open_it_at_once_upgrade_it_once(old)


def test_it_is_not_upgraded_under_a_running_daemon_of_1_0(old):
    beat = f"{old.master.now:%Y-%m-%d %H:%M:%S.%f}"
    change(old, "INSERT INTO marks VALUES ('heartbeat:0a1b2c3d', 'running', ?)", beat)
    assert "A daemon of an earlier sparf-gm is running" in old.master.gm("league list", code=1)
    assert format_of(rows_of(old.database)) == "0001"
    old.master.wait(minutes=2)
    assert "south" in old.master.gm("league list")


@slow
def test_an_upgrade_that_keeps_failing_keeps_one_private_backup(old):
    change(old, "ALTER TABLE managers ADD COLUMN full_report")
    then = rows_of(old.database)
    for _ in range(2):
        assert "duplicate column" in old.master.gm("league list", code=1)
    (backup,) = (old.folder / "backups").iterdir()
    assert backup.stat().st_mode & 0o777 == 0o600
    assert rows_of(backup) == rows_of(old.database) == then


@slow
@pytest.mark.parametrize("damaged", [False, True])
def test_its_backup_is_restored_in_place(old, damaged):
    then = renumbered(rows_of(old.database))
    if damaged:
        with old.database.open("rb+") as file:
            file.seek(old.database.stat().st_size // 4)
            file.write(bytes(200_000))
    assert "What was here before" in old.master.gm(f"restore {old.backup()} --yes")
    now = rows_of(old.database)
    now["items"] = [row for row in now["items"] if "restored the league" not in row["text"]]
    assert_whole(now, then, but=["revision"])
    assert format_of(now) == schema.known_revisions()[-1]


def test_verify_says_what_it_checked_of_weeks_under_the_old_rules(old):
    said = old.master.gm(f"verify {old.files / 'referee.gm'}")
    assert "3 week(s), up to season 1, week 3, were played under an earlier release's" in said
    assert "Not checked: that those orders and dice give those results" in said
    assert "every one agrees" not in said


@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        ("UPDATE orders SET club = 'KOA'", "the orders that it played are not those in the log"),
        ("UPDATE turns SET key = x'00' WHERE week = 1", "its key is not the league's key"),
        ("UPDATE turns SET state = inputs WHERE week = 1", "does not match the digest"),
    ],
)
def test_verify_does_check_those_things(old, statement, finding):
    change(old, statement)
    assert finding in old.master.gm("verify south", code=1)


@slow
def test_its_site_and_its_override_are_still_used(old):
    site = old.folder / "site" / "south"
    pages = {file for file in site.rglob("*") if file.is_file() and ".index" not in file.parts}
    old.master.gm(f"archive south {site}")
    assert [page for page in pages if not page.exists()] == []
    old.master.gm("turn undo south --yes")
    assert any("Week 2 is off!" in mail for mail in old.master.sent())
    old.master.gm("league delete south --yes")
    assert not site.exists()


@slow
@pytest.mark.parametrize(
    ("game", "source", "adopted"),
    [
        ("sparf", "sparf-small", {"pins", "tags", "trade_market", "fair_trades"}),
        (
            "sparf",
            "sparf-dynasty",
            {"pins", "tags", "trade_market", "fair_trades", "draft", "talent", "facilities"},
        ),
        ("showdown", "", {"trades"}),
        ("baseball", "", {"trades"}),
        (
            "replay",
            "",
            {
                *("trades", "team_home_court", "turnover_breaks"),
                *("block_rebounds", "rare_play_book", "column_2_defence"),
            },
        ),
    ],
)
def test_new_options_are_off_until_adopted_and_then_start_with_a_season(old, source, adopted):
    master, then = old.master, old.record["steps"]["the outbox is sent"]["east"]["options"]
    default = game_named(old.game).options_type()
    before = master.json("league show east")
    assert all(
        before["options"][name] == getattr(default, name)
        for name in before["options"].keys() - then.keys()
    )
    master.gm(f"league adopt east --from '{source}'")
    master.gm(f"turn run east --weeks {before['weeks'] - before['week']}")
    assert master.json("league show east")["options"] == before["options"]
    master.gm("turn run east")
    options = master.json("league show east")["options"]
    assert {name for name in options if options[name] != before["options"][name]} == adopted
    master.gm(f"turn run east --weeks {before['weeks'] + 1}")
    assert master.json("verify east")["ok"]


def test_overrides_written_for_1_0_hide_nothing_that_a_manager_must_decide(office):
    (office.home.overrides / "mail" / "notes").mkdir(parents=True)
    (office.home.overrides / "mail" / "receipt.j2").write_text("Noted. {{ ui.form(desk.form) }}")
    (office.home.overrides / "mail/notes/confirm.j2").write_text("Subscribe with {{ code }}.")
    welcome = office.found(clubs=2)[PAT]
    receipt = office.reply(welcome, f"Release {office.club()['players'][2]['name']}")
    assert "Noted." in receipt
    assert "Suggestion 1: CUT" in receipt
    office.reply(receipt, "yes")
    assert "CUT 103" in office.orders()
    sent = office.receive(message(PAT, "ADDRESS pat@example.net", welcome))
    assert any("asked that pat@example.net manage the Wombats" in mail for mail in sent)


def test_adopting_leaves_what_the_game_master_chose(old):
    old.master.gm("league set south tags=1")
    assert "tags" not in old.master.gm("league adopt south")
    coming = old.master.json("league show south")["next_season"]["options"]
    assert (coming["tags"], coming["rounds"], coming["pins"]) == (1, 4, True)
    assert "no new option" in old.master.gm("league adopt south")
    assert "that game's presets" in old.master.gm("league adopt south --from replay", code=1)


@slow
def test_an_undo_by_mail_of_a_week_of_the_old_rules_warns_before_it_is_confirmed(old):
    usage = old.master.receive(message(ADMIN, "HELP"))[ADMIN]
    assert "may end differently" in old.master.receive(message(ADMIN, "UNDO west", usage))[ADMIN]


@slow
def test_taking_back_a_week_of_the_old_rules_comes_with_a_warning(old, gm, monkeypatch):
    asked = []
    monkeypatch.setattr("gm.cli.turn.agreed", lambda question, yes: asked.append(question) or yes)
    assert "may end differently" in gm(f"turn undo west --yes --home {old.folder}").err
    gm(f"turn run west --home {old.folder}")
    assert gm(f"turn undo west --yes --home {old.folder}").err == ""
    assert ["may end differently" in question for question in asked] == [True, False]
