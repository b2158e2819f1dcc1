"""A backup brought back into a league that has moved on."""

from datetime import UTC, datetime

import pytest

from gm.daemon import Daemon
from gm.errors import Refusal
from gm.service.admin import backup as transfer
from gm.service.admin import edit_league, restore
from gm.service.jobs import heartbeats
from gm.service.members import managers
from gm.service.turns import deadlines
from tests.support import PAT, SAM, Office, message


@pytest.fixture
def backup(office, tmp_path):
    """Of a running league, whose first deadline passed a long time ago by the real clock."""
    office.now = datetime(2020, 3, 2, tzinfo=UTC)
    office.welcome = office.found(clubs=2)[PAT]
    deadlines.start(office.home, "south")
    office.sent()
    transfer.backup(office.home, tmp_path / "all.zip")
    return tmp_path / "all.zip"


def test_orders_since_the_backup_are_read_again_and_an_overdue_week_waits(office, backup):
    office.reply(office.welcome, "TRAIN 1 +4")
    office.pass_deadline(seconds=1)
    office.tick()
    restored = restore.restore(office.folder, backup, overwrite=True)
    kept, waits = restored.warnings
    assert kept.startswith("1 message") and "week 1 is closed" in waits
    office.tick()
    assert (office.league()["week"], "TRAIN 1 +4" in office.orders()) == (1, True)
    assert "restored the league from a backup" in office.play()[SAM]


@pytest.mark.slow
@pytest.mark.parametrize("times", [1, 2])
def test_each_order_since_the_backup_goes_to_its_own_week_again(office, backup, times):
    edit_league.announce(office.home, "south", "Hello", at_once=True)
    mail = office.sent()[0]
    for effort in ("+4", "+2", "-2"):
        office.reply(mail, f"TRAIN 1 {effort}")
        mail = office.play()[PAT]
    for _ in range(times):
        restore.restore(office.folder, backup, overwrite=True)
    for week, effort in enumerate(("+4", "+2", "-2"), 1):
        office.tick()
        assert (office.league()["week"], f"TRAIN 1 {effort}" in office.orders()) == (week, True)
        assert office.play()[SAM].subject.startswith("Corrected: ")
    assert office.league()["clock"] == "running"


def test_in_a_new_home_replies_to_unknown_mail_are_all_held_and_can_be_confirmed(
    office, backup, tmp_path
):
    edit_league.announce(office.home, "south", "Hello", at_once=True)
    hello = office.sent()[0]
    new = Office(tmp_path / "new")
    restore.restore(new.folder, backup, overwrite=False)
    new.now = office.now
    for number in range(12):
        new.wait(hours=2)
        new.arrive(message(PAT, f"FF {101 + number}", hello))
    new.wait(days=7)
    *_, last = requests = new.tick()
    assert len(requests) == 12
    new.write(PAT, f"CONFIRM {last.code}", answering=last)
    deadlines.move_deadline(new.home, "south", "+2d")
    new.tick()
    assert "FF 112" in new.orders()
    new.home.close()


def test_a_week_that_was_extended_since_the_backup_stays_open(office, backup):
    office.pass_deadline(hours=1)
    deadlines.extend(office.home, "south", "3d")
    office.reply(office.welcome, "TRAIN 1 +4")
    deadline = office.league()["deadline"]
    restore.restore(office.folder, backup, overwrite=True)
    office.tick()
    assert (office.league()["deadline"], "TRAIN 1 +4" in office.orders()) == (deadline, True)


def test_a_restore_names_the_managers_and_the_moves_that_it_loses(office, tmp_path):
    office.found(
        preset="straba", clubs=2, managers={"WOM": [PAT]}, options={"stand_in": "beginner"}
    )
    transfer.backup(office.home, tmp_path / "all.zip")
    managers.assign(office.home, "south", "KOA", [SAM])
    deadlines.start(office.home, "south")
    office.wait(days=2)
    office.tick()
    manager, moves = restore.restore(office.folder, tmp_path / "all.zip", overwrite=True).warnings
    assert f"KOA was managed by {SAM}" in manager and "will be refused" in moves


def test_nothing_is_restored_while_any_daemon_runs(office, backup):
    office.now = datetime.now(UTC)
    Daemon(office.home).send()
    heartbeats.beat(office.home, "another", running=False)
    with pytest.raises(Refusal, match="daemon is running"):
        restore.restore(office.folder, backup, overwrite=True)


def test_a_new_folder_never_takes_over_the_database_of_the_old_one(tmp_path):
    office = Office(tmp_path / "home", f'database = "sqlite:///{tmp_path}/shared.sqlite"')
    office.found(clubs=2)
    transfer.backup(office.home, tmp_path / "all.zip")
    office.play()
    for _ in range(2):
        with pytest.raises(Refusal, match="another home is using"):
            restore.restore(tmp_path / "new", tmp_path / "all.zip", overwrite=True)
    assert office.league()["week"] == 2
    office.home.close()
