"""PostgreSQL as hosts really offer it: behind PgBouncer, and with timeouts for idle sessions."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from gm.errors import Refusal
from gm.service.admin import backup, health
from gm.service.home import Home
from gm.service.outbound import delivery
from gm.service.turns import verify
from tests.servers.pgbouncer import pgbouncer
from tests.servers.postgres import postgres_server
from tests.store import test_schema as storage
from tests.support import PAT, Office

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def cluster():
    with postgres_server() as cluster:
        yield cluster


def new_database(cluster):
    return cluster.new_database().rpartition("/")[2]


@pytest.mark.parametrize("mode", ["transaction", "session"])
def test_a_league_is_played_through_pgbouncer(cluster, tmp_path, mode):
    with pgbouncer(cluster, mode) as pooled:
        office = Office(tmp_path / "home", f'database = "{pooled.url(new_database(cluster))}"')
        with closing(office.home):
            letter = office.found(clubs=2)[PAT]
            for week in (1, 2, 3):
                office.reply(letter, f"TRAIN 1 +{week}")
                assert f"TRAIN 1 +{week}" in office.orders()
                letter = office.play()[PAT]
            storage.test_two_writers_lose_no_update(office)
            storage.test_a_claim_has_one_holder_at_a_time(office)
            backup.backup(office.home, tmp_path / "backup.zip")
            assert verify.verify(office.home.database, "south").replayed == 3
            assert health.status(office.home)["problems"] == []


def test_pgbouncer_in_statement_mode_is_refused_by_name(cluster, tmp_path):
    with pgbouncer(cluster, "statement") as pooled, pytest.raises(Refusal, match="PgBouncer"):
        Office(tmp_path / "home", f'database = "{pooled.url(new_database(cluster))}"')


def test_idle_timeouts_end_no_claim_so_two_senders_send_each_message_once(cluster, tmp_path):
    name = new_database(cluster)
    for timeout in ("idle_in_transaction_session_timeout", "idle_session_timeout"):
        cluster.execute(f"ALTER DATABASE {name} SET {timeout} = '300ms'")
    office = Office(tmp_path / "home", f'database = "{cluster.url(name)}"')
    office.sent = list
    office.found(managers={code: [f"{code}@example.org"] for code in ("WOM", "KOA", "DIN")})
    handed_over = []

    def slow_server(sender, recipient, raw):
        time.sleep(0.6)
        handed_over.append(raw)

    def send(_):
        with closing(Home(office.folder, office.home.clock)) as home:
            home.sender.send = slow_server
            delivery.deliver(home, at_once=True)

    with closing(office.home), ThreadPoolExecutor(2) as pool:
        list(pool.map(send, range(2)))
        assert len(handed_over) == len(set(handed_over)) == 3
        assert health.status(office.home)["queued"] == 0
