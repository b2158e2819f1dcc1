"""Homes that release 1.0 kept on PostgreSQL, and its SQLite homes moved there."""

import pytest

from gm.games import NAMES
from tests.formats.in_flight import checks
from tests.formats.in_flight.homes import ON_POSTGRESQL, OldHome
from tests.servers.postgres import postgres_server

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def cluster():
    with postgres_server() as cluster:
        yield cluster


@pytest.mark.parametrize("game", ON_POSTGRESQL)
def test_it_opens_whole_and_carries_on_as_1_0_did(game, tmp_path, cluster):
    old = OldHome(game, tmp_path, cluster)
    checks.opens_whole(old)
    checks.carries_on_as_1_0_did(old, old.folder)


@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize(
    "move", [checks.its_backup_restores_whole, checks.its_exports_import_whole]
)
def test_it_moves_whole_to_a_new_home(game, move, tmp_path, cluster):
    old = OldHome(game, tmp_path)
    move(old, tmp_path / "new", cluster.new_database())


def test_unsent_mail_goes_once_as_it_was_written(tmp_path, cluster):
    checks.unsent_mail_goes_once_as_it_was_written(OldHome("straba", tmp_path, cluster))


def test_a_kill_loses_nothing(tmp_path, cluster):
    checks.a_kill_loses_nothing(OldHome("straba", tmp_path, cluster), "INSERT INTO outbox")


def test_processes_that_open_it_at_once_upgrade_it_once(tmp_path, cluster):
    checks.processes_that_open_it_at_once_upgrade_it_once(OldHome("straba", tmp_path, cluster))
