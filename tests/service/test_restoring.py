"""A backup brought back into a league that has moved on."""

from datetime import UTC, datetime

import pytest

from gm.daemon import Daemon
from gm.league.errors import Refusal
from gm.service import clock, heartbeats, restoring, steering, transfer
from tests.support import PAT, SAM, Office


@pytest.fixture
def backup(office, tmp_path):
    """Of a running league, whose first deadline passed a long time ago by the real clock."""
    office.now = datetime(2020, 3, 2, tzinfo=UTC)
    office.welcome = office.found(clubs=2)[PAT]
    clock.start(office.home, "south")
    office.sent()
    transfer.backup(office.home, tmp_path / "all.zip")
    return tmp_path / "all.zip"


def test_orders_since_the_backup_are_read_again_and_an_overdue_week_waits(office, backup):
    office.reply(office.welcome, "TRAIN 1 +4")
    office.pass_deadline(seconds=1)
    office.tick()
    restored = restoring.restore(office.folder, backup, overwrite=True)
    kept, waits = restored.warnings
    assert kept.startswith("1 message") and "week 1 is past its deadline" in waits
    office.tick()
    assert (office.league()["week"], "TRAIN 1 +4" in office.orders()) == (1, True)
    assert "restored the league from a backup" in office.play()[SAM]


def test_a_reply_to_mail_that_the_backup_lacks_can_still_be_confirmed(office, backup):
    steering.announce(office.home, "south", "Hello", at_once=True)
    office.reply(office.sent()[0], "TRAIN 1 +4")
    restoring.restore(office.folder, backup, overwrite=True)
    (request,) = office.tick()
    clock.move_deadline(office.home, "south", "+2d")
    office.reply(request, f"CONFIRM {request.code}")
    assert "TRAIN 1 +4" in office.orders()


def test_nothing_is_restored_while_any_daemon_runs(office, backup):
    office.now = datetime.now(UTC)
    Daemon(office.home).send()
    heartbeats.beat(office.home, "another", running=False)
    with pytest.raises(Refusal, match="daemon is running"):
        restoring.restore(office.folder, backup, overwrite=True)


def test_a_new_folder_never_takes_over_the_database_of_the_old_one(tmp_path):
    office = Office(tmp_path / "home", f'database = "sqlite:///{tmp_path}/shared.sqlite"')
    office.found(clubs=2)
    transfer.backup(office.home, tmp_path / "all.zip")
    office.play()
    for _ in range(2):
        with pytest.raises(Refusal, match="another home is using"):
            restoring.restore(tmp_path / "new", tmp_path / "all.zip", overwrite=True)
    assert office.league()["week"] == 2
    office.home.close()
