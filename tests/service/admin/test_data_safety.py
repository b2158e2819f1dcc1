"""Damaged data, scheduled backups, pruned mail, and a mailbox that has been answered before."""

import random
import sqlite3
import zipfile
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import select

from gm.errors import Refusal
from gm.service.admin import backup, export, health, housekeeping, restore
from gm.service.home import Home, create_home
from gm.service.jobs import run_once
from gm.service.outbound import stored_reports
from gm.service.turns import deadlines, undo, verify
from gm.store.tables import Outgoing, Received
from tests.servers.imap import imap_server
from tests.support import ADMIN, LEAGUE, PAT, SAM, Office, message

PAGE = 4096


def zero_page(file, number):
    with file.open("r+b") as stream:
        stream.seek(number * PAGE)
        stream.write(bytes(PAGE))


def last_page_of_a_long_value(file):
    """It points to no other, so SQLite's own check does not mind zeros in it."""
    whole = file.read_bytes()
    for number in reversed(range(len(whole) // PAGE)):
        page = whole[number * PAGE :][:PAGE]
        if page[:4] == bytes(4) and page.count(0) < PAGE / 10:
            return number
    raise AssertionError("no value is that long")


@pytest.mark.parametrize("which", [lambda file: 1, last_page_of_a_long_value], ids=["root", "tail"])
def test_a_damaged_database_replaces_no_backup_and_can_be_restored_in_place(office, gm, which):
    office.found(clubs=2)
    office.play()
    office.home.close()
    home, file = f"--home {office.folder}", office.folder / "gm.sqlite"
    gm(f"backup good.zip {home}")
    good = (office.folder.parent / "good.zip").read_bytes()
    zero_page(file, which(file))
    assert "damaged" in gm(f"backup good.zip --force {home}", code=1).err
    assert (office.folder.parent / "good.zip").read_bytes() == good
    failed = gm(f"doctor {home}", code=1)
    assert "damaged" in failed.out + failed.err
    assert "--yes" in gm(f"restore good.zip {home}", code=1).err
    assert "damaged.sqlite" in gm(f"restore good.zip --yes {home}").out
    gm(f"doctor {home}")


def test_an_emptied_database_is_refused_and_not_taken_for_a_new_one(office, gm):
    office.found(clubs=2)
    home = f"--home {office.folder}"
    gm(f"backup good.zip {home}")
    office.home.close()
    (office.folder / "gm.sqlite").write_bytes(b"")
    for command in ("status", "backup good.zip --force"):
        assert "0 bytes" in gm(f"{command} {home}", code=1).err
    gm(f"restore good.zip --yes {home}")
    assert office.league()["week"] == 1


def test_a_damaged_zip_or_export_gets_a_plain_refusal(office, tmp_path):
    office.found(clubs=2)
    bundle, exported, bad = tmp_path / "b.zip", tmp_path / "e.gm", tmp_path / "bad"
    backup.backup(office.home, bundle)
    export.export(office.home, "south", exported, referee=False)
    whole, dice = bundle.read_bytes(), random.Random(1)
    with zipfile.ZipFile(bundle) as opened:
        settings_at = opened.getinfo("gm.toml").header_offset + 45
    holes = [settings_at, len(whole) - 22, *dice.sample(range(60, settings_at - 60), 8)]
    copies = [b"", whole[:-30], *(whole[:at] + b"\xff" * 8 + whole[at + 8 :] for at in holes)]
    copies.append(exported.read_bytes()[:-PAGE])
    zero_page(exported, last_page_of_a_long_value(exported))
    for copy in [*copies, exported.read_bytes()]:
        bad.write_bytes(copy)
        with pytest.raises(Refusal, match="is damaged"):
            restore.restore(tmp_path / "new", bad, overwrite=False)
    assert not (tmp_path / "new").exists()


def test_an_old_sqlite_is_refused_by_name(office, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refusal, match=r"needs SQLite 3\.35"):
        Home(office.folder)


def test_init_turns_on_backups_and_pruning_which_a_home_without_the_keys_lacks(office, gm):
    gm("init new --provider gmail")
    with closing(Home(office.folder.parent / "new")) as new:
        assert (new.config.backup_hours, new.config.keep_mail_days) == (24, 90)
        assert new.config.authserv_id == "mx.google.com"
    office.write("kim@example.org", "Hello")
    office.wait(days=999)
    housekeeping.keep_house(office.home)
    assert not (office.folder / "backups").exists()
    assert not any(row.pruned for row in rows(office, Received))


def test_the_daemon_keeps_the_last_few_backups_and_all_of_them_once_one_fails(office, tmp_path):
    office.home.config.backup_hours, office.home.config.keep_backups = 24, 2
    office.found(clubs=2)
    for _ in range(7):
        office.daemon.keep_house()
        office.wait(hours=12)
    kept = sorted((office.folder / "backups").iterdir())
    assert [file.name[:8] for file in kept] == ["20270303", "20270304"]
    restore.restore(tmp_path / "new", kept[-1], overwrite=False)

    with closing(sqlite3.connect(office.folder / "gm.sqlite")) as db, db:
        db.execute("UPDATE outbox SET raw = x'00'")
    office.wait(hours=12)
    office.daemon.keep_house()
    assert sorted((office.folder / "backups").iterdir()) == kept
    assert [(mail.to, mail.subject) for mail in office.sent()] == [(ADMIN, "A backup failed")]
    assert health.status(office.home)["problems"][0].startswith("Backups")


def rows(office, table):
    with office.home.read() as tx:
        return tx.db.scalars(select(table).order_by(table.id)).all()


def test_pruning_harms_no_order_report_undo_or_reply(office):
    office.home.config.keep_mail_days = 30
    welcome = office.found(clubs=2)[PAT]
    first = message(PAT, "TRAIN 1 +2", welcome)
    (old_receipt,) = office.receive(first)
    office.write("spam@example.org", "Buy now")
    latest = office.play()[PAT]
    deadlines.move_deadline(office.home, "south", "2027-06-01 18:00")
    office.sent()
    report = stored_reports.report(office.home, "south", None, 1, 1)[0].text
    office.wait(days=8)
    housekeeping.prune_mail(office.home)
    assert [row.pruned for row in rows(office, Received)] == [False, True]
    office.wait(days=30)
    housekeeping.prune_mail(office.home)
    kept = {(row.kind, row.recipient) for row in rows(office, Outgoing) if not row.pruned}
    assert kept == {(kind, to) for kind in ("report", "deadline") for to in (PAT, SAM)}
    with office.home.read() as tx:
        assert not any(b"TRAIN" in raw for raw in tx.db.scalars(select(Received.raw)))

    assert office.receive(first) == []
    assert "TRAIN 1 +4" in office.reply(latest, "TRAIN 1 +4").form
    assert "TRAIN 1 +2" in old_receipt.form
    assert {"TRAIN 1 +4", "TRAIN 2 -2"} <= set(office.reply(old_receipt, "TRAIN 2 -2").form)
    assert stored_reports.report(office.home, "south", None, 1, 1)[0].text == report
    undo.undo_turn(office.home, "south", (1, 1))
    assert "TRAIN 1 +2" in office.orders()
    office.play()
    assert verify.verify(office.home.database, "south").difference is None


@pytest.mark.system
@pytest.mark.parametrize("moved", [True, False], ids=["moved league", "new home"])
def test_a_used_mailbox_is_not_answered_again(tmp_path, moved):
    with imap_server() as box:
        old = Office(tmp_path / "old", box.toml())

        def deliver(*raws):
            old.wait(minutes=5)
            box.append(*raws, arrived=old.now)

        welcome = old.found(clubs=2)[PAT]
        deliver(message(PAT, "TRAIN 1 +2", welcome))
        deliver(message("kim@example.org", "HELP"), message("lee@example.org", "SUBSCRIBE south"))
        run_once.poll(old.home)
        assert len(old.sent()) == 3
        export.export(old.home, "south", tmp_path / "south.gm", referee=False)
        deliver(message(PAT, "TRAIN 2 -2", welcome))

        old.now += timedelta(hours=1)
        new = create_home(tmp_path / "new", f'address = "{LEAGUE}"\n{box.toml()}', old.home.clock)
        if moved:
            export.import_league(new, tmp_path / "south.gm")
        deliver(message("max@example.org", "HELP"))
        run_once.poll(new)
        with new.read() as tx:
            answered = tx.db.scalars(select(Outgoing.recipient).filter_by(status="queued")).all()
        assert answered == ([PAT, "max@example.org"] if moved else ["max@example.org"])
        old.home.close()
        new.close()
