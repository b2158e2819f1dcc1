"""The storage tests on a real PostgreSQL, moving data to and from it, and two daemons on it."""

import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest
from sqlalchemy import select, text

from gm.errors import Refusal
from gm.service.admin import health, restore
from gm.service.home import Home, wall_clock
from gm.service.turns import deadlines, verify
from gm.service.turns.undo import undo_turn
from gm.store.tables import Base, Received
from tests.servers.daemon import serving, until
from tests.servers.imap import imap_server
from tests.servers.loopback import free_port
from tests.servers.postgres import postgres_server
from tests.servers.smtp import smtp_server
from tests.service.moderation import conftest as moderation
from tests.service.moderation import test_end_and_delete as ending
from tests.service.moderation import test_forget as forgetting
from tests.service.moderation import test_release as releasing
from tests.store import test_schema as storage
from tests.support import PAT, SAM, Mail, Office, message

pytestmark = pytest.mark.system

NO_PRESEASON = {"preseason_weeks": 0}
# The real daemon, but it hangs in its first turn, with the league claimed, until it is killed.
# With one worker, it claims no other league meanwhile.
STUCK_IN_A_TURN = """
import sys, time
from gm import daemon
from gm.cli import main
from gm.service.turns import play

def hang(*arguments):
    print("in a turn", file=sys.stderr, flush=True)
    time.sleep(600)

play._compute, daemon._WORKERS = hang, 1
main()
"""


@pytest.fixture(scope="module")
def cluster():
    with postgres_server() as cluster:
        yield cluster


@pytest.fixture
def open_office(cluster, tmp_path):
    """Makes a home on either engine."""
    with ExitStack() as stack:

        def make(name, engine="postgresql", config=""):
            database = f'database = "{cluster.new_database()}"\n' * (engine == "postgresql")
            office = Office(tmp_path / name, database + config)
            stack.callback(office.home.close)
            assert office.home.database.engine.name == engine
            return office

        yield make


@pytest.fixture
def office(open_office):
    return open_office("home")


upgrade, run = storage.upgrade, moderation.run


@pytest.mark.parametrize(
    "test",
    [
        storage.test_the_migrations_make_the_tables_that_the_code_uses,
        storage.test_two_writers_lose_no_update,
        storage.test_a_time_keeps_its_instant,
        storage.test_a_write_that_need_not_wait_for_the_disk_is_kept_and_leaves_the_next_durable,
        storage.test_foreign_keys_are_on,
        storage.test_a_claim_has_one_holder_at_a_time,
    ],
)
def test_storage_behaves_as_on_sqlite(office, test):
    test(office)


@pytest.mark.parametrize(
    "test",
    [
        storage.test_a_migration_is_backed_up_first_and_loses_no_row,
        storage.test_a_migration_that_fails_changes_nothing,
    ],
)
def test_upgrades_behave_as_on_sqlite(office, upgrade, test):
    test(office, upgrade)


@pytest.mark.parametrize(
    "test",
    [
        forgetting.test_no_spelling_of_the_address_is_left_anywhere,
        releasing.test_the_log_names_league_and_club_and_filters_by_them,
        releasing.test_held_orders_whose_week_has_passed_are_released_once,
        ending.test_ending_at_once_says_farewell_and_can_be_taken_back,
    ],
)
def test_moderation_behaves_as_on_sqlite(office, run, test):
    test(office, run)


def test_the_backup_from_before_a_migration_can_be_restored(office, upgrade, open_office):
    upgrade("pass")
    (backup,) = (office.folder / "backups").iterdir()
    rescued = open_office("rescued")
    restore.restore(rescued.folder, backup, overwrite=False)
    assert (rescued.club(), rescued.league()) == (office.club(), office.league())


def every_row(office):
    with office.home.database.connect(write=False) as connection:
        tables = Base.metadata.sorted_tables
        return [connection.execute(select(t).order_by(*t.primary_key)).all() for t in tables]


def test_a_database_from_a_newer_version_is_refused_untouched(office):
    office.found(clubs=2)
    with office.home.write() as tx:
        tx.db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = every_row(office)
    with pytest.raises(Refusal, match="newer sparf-gm"):
        Home(office.folder)
    assert every_row(office) == before


@pytest.mark.parametrize("odd", [b"\x00", b"\xff\xfe", b"\xed\xa0\x80", b"=?utf-8?q?=00?="])
def test_odd_bytes_in_a_mail_cost_no_order_and_are_kept(office, odd):
    welcome = office.found(clubs=2)[PAT]
    lines = "TRAIN 1 +2\nPRESS: Up ODD Wombats\nTELL KOA: an ODD word\nCONFIRM ODD\nJOIN ODD"
    raw = message(PAT, lines, welcome).replace(b"Subject: Re:", b"Subject: ODD Re:")
    raw = raw.replace(b"Message-ID: <", b"Message-ID: <ODD").replace(b"ODD", b"a" + odd + b"b")
    office.receive(raw)
    office.receive(message(SAM, "", subject="UNSUBSCRIBE ODD").replace(b"ODD", b"a" + odd + b"b"))
    assert "TRAIN 1 +2" in office.orders()
    assert "Wombats" in office.play()[SAM]
    assert health.status(office.home)["problems"] == []
    with office.home.read() as tx:
        assert tx.db.scalar(select(Received.raw).order_by(Received.id)) == raw


def test_the_server_looks_out_for_a_daemon_whose_machine_has_died(office):
    with office.home.write() as tx:
        assert tx.db.scalar(text("SHOW tcp_keepalives_idle")) == "30"


def test_checking_orders_keeps_nothing(office, gm):
    office.found(clubs=2)
    before = every_row(office)
    gm(f"orders check south WOM - --home {office.folder}", b"TRAIN 1 +2")
    assert every_row(office) == before


def season_by_mail(office):
    """With a week taken back and played again on the way. Gives the replay's verdict."""
    mail = office.found(options=NO_PRESEASON)
    deadlines.start(office.home, "south")
    while (league := office.league())["season"] == 1:
        order = f"TRAIN 1 +{league['week'] % 3 + 1}"
        assert order in office.reply(mail[PAT], order).form
        office.reply(mail[SAM], "PRESS: We will be back.")
        office.pass_deadline()
        mail = {one.to: one for one in office.tick()}
        if league["week"] == 2:
            undo_turn(office.home, "south", (1, 2), "A late team sheet")
            office.submit("TRAIN 2 -2")
            mail = office.play()
            deadlines.start(office.home, "south")
    return verify.verify(office.home.database, "south")


def test_a_season_by_mail_comes_out_the_same_on_both_engines(open_office):
    verdict = season_by_mail(open_office("postgresql"))
    assert (verdict.difference, verdict.replayed > 6) == (None, True)
    assert verdict == season_by_mail(open_office("sqlite", "sqlite"))


@pytest.mark.parametrize("engines", [("sqlite", "postgresql"), ("postgresql", "sqlite")], ids=str)
@pytest.mark.parametrize("commands", [("backup", "restore"), ("export south", "import")], ids=str)
def test_a_league_moves_between_engines_and_carries_on_alike(open_office, gm, engines, commands):
    old, new = (open_office(engine, engine) for engine in engines)
    old.found(clubs=2, options=NO_PRESEASON)
    report = old.play()[PAT]
    old.reply(report, "TRAIN 1 +4")
    gm(f"{commands[0]} moved --home {old.folder}")
    gm(f"{commands[1]} moved --home {new.folder}")
    new.now = old.now
    assert new.league() == old.league()
    for office in (old, new):
        assert {"TRAIN 1 +4", "TRAIN 2 -2"} <= set(office.reply(report, "TRAIN 2 -2").form)
        office.play()
    assert verify.verify(new.home.database, "south") == verify.verify(old.home.database, "south")


def test_a_server_that_is_down_is_named_without_the_password_and_piped_mail_waits(gm):
    url = f"postgresql://gm:hunter2@127.0.0.1:{free_port()}/league"
    Path("gm.toml").write_text(f'address = "league@example.org"\ndatabase = "{url}"')
    error = gm("mail ingest", message(PAT, "TRAIN 1 +2"), code=75).err
    assert "The database failed" in error
    assert "hunter2" not in error


@pytest.fixture
def shared(open_office, tmp_path):
    """Two homes, as on two machines, with one database and one mail account."""
    with imap_server() as box, smtp_server() as sink:
        office = open_office("first", config=f"poll_seconds = 0.2\n{box.toml()}\n{sink.toml()}")
        office.home.clock, office.sent = wall_clock, list
        office.box, office.sink, office.twin = box, sink, tmp_path / "second"
        office.twin.mkdir()
        (office.twin / "gm.toml").write_text((office.folder / "gm.toml").read_text())
        yield office


def test_two_daemons_share_the_leagues_and_do_everything_once(shared):
    slugs = [f"league{number}" for number in range(6)]
    for slug in slugs:
        shared.found(slug, managers={"WOM": [f"{slug}@example.org"]}, options=NO_PRESEASON)
    sink, each = shared.sink, len(slugs)
    with serving(shared.folder) as first, serving(shared.twin) as second:
        until(lambda: "serving" in first.log and "serving" in second.log)
        welcomes = [Mail(one.raw) for one in sink.wait_for(each)]
        for week in (1, 2, 3):
            shared.box.append(*(message(mail.to, f"TRAIN 1 +{week}", mail) for mail in welcomes))
            for slug in slugs:
                deadlines.move_deadline(shared.home, slug, "now")
            sink.wait_for(each + week * each * 3)  # A receipt, a report and a digest.
            assert all(f"TRAIN 1 +{week}" in shared.orders(slug=slug) for slug in slugs)
    assert first.played
    assert second.played
    weeks = [f"{slug}: played season 1, week {week}" for slug in slugs for week in (1, 2, 3)]
    assert sorted(first.played + second.played) == weeks
    assert Counter(one.recipient for one in sink.messages)["league0@example.org"] == 7
    assert len({one.raw for one in sink.messages}) == len(sink.messages) == each * 10
    assert "ERROR" not in first.log + second.log
    assert {verify.verify(shared.home.database, slug).replayed for slug in slugs} == {3}


def test_a_daemon_takes_over_from_one_that_is_killed_in_a_turn(shared):
    shared.found("south", clubs=2)
    deadlines.move_deadline(shared.home, "south", "now")
    with serving(shared.folder, [sys.executable, "-c", STUCK_IN_A_TURN]) as first:
        until(lambda: "in a turn" in first.log)
        shared.found("north", clubs=2)
        deadlines.move_deadline(shared.home, "north", "now")
        with serving(shared.twin) as second:
            assert until(lambda: second.played) == ["north: played season 1, week 1"]
            first.process.kill()
            until(lambda: len(second.played) == 2)
            until(lambda: health.status(shared.home)["queued"] == 0)
    assert (first.played, shared.league()["week"]) == ([], 2)
    assert len({one.raw for one in shared.sink.messages if one.recipient == PAT}) == 4


def test_a_daemon_carries_on_after_the_server_drops_its_connections(shared, cluster):
    shared.found(clubs=2)
    with serving(shared.folder) as daemon:
        shared.sink.wait_for(2)
        cluster.drop_connections()
        deadlines.move_deadline(shared.home, "south", "now")
        assert until(lambda: daemon.played) == ["south: played season 1, week 1"]
