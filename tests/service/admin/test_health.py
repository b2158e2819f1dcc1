"""`gm status`, and a league that moves to a home which is already reading its mail."""

import re

import pytest

from gm.service import doctor
from gm.service.admin import export, health
from gm.service.jobs import heartbeats, run_once
from gm.service.turns import deadlines
from tests.servers.imap import imap_server
from tests.servers.smtp import smtp_server
from tests.support import LEAGUE, PAT, Office, message


def test_a_daemon_that_stays_stopped_is_a_problem_after_ten_minutes(office):
    office.found(clubs=2)
    deadlines.start(office.home, "south")
    office.sent()
    assert health.status(office.home)["ok"]
    heartbeats.beat(office.home, "only", running=False)
    office.wait(minutes=9)
    assert health.status(office.home)["ok"]
    office.wait(minutes=1)
    assert "No daemon is running" in health.status(office.home)["problems"][0]


@pytest.mark.system
def test_a_probe_answers_nobody_and_a_league_can_then_move_in(office, tmp_path):
    raw = message(PAT, "TRAIN 1 +4", office.found(clubs=2)[PAT])
    office.receive(raw)
    export.export(office.home, "south", tmp_path / "south.gm", referee=False)
    recipients = []

    def come_back(sent):
        recipients.append(sent.recipient)
        box.append(sent.raw)

    with imap_server() as box, smtp_server(on_message=come_back) as sink:
        box.append(raw)
        new = Office(tmp_path / "new", f"{box.toml()}\n{sink.toml()}")
        assert all(finding.ok for finding in doctor.examine(new.home, probe=True))
        export.import_league(new.home, tmp_path / "south.gm")
        run_once.poll(new.home)
        assert health.status(new.home)["queued"] == 0
    assert recipients == [LEAGUE]
    assert "TRAIN 1 +4" in new.orders()
    new.home.close()


@pytest.mark.system
def test_a_probe_is_known_again_when_the_provider_replaces_its_message_id(tmp_path):
    def come_back(sent):
        raw, count = re.subn(rb"(?im)^Message-ID:\s*<.*>", b"Message-ID: <1@example.net>", sent.raw)
        assert count == 1
        box.append(raw)

    with imap_server() as box, smtp_server(on_message=come_back) as sink:
        office = Office(tmp_path, f"{box.toml()}\n{sink.toml()}")
        found = {one.check: one.ok for one in doctor.examine(office.home, probe=True)}
    office.home.close()
    assert found["probe"]


def test_orders_that_reach_the_new_home_before_its_league_are_read_again(office, tmp_path):
    welcome = office.found(clubs=2)[PAT]
    export.export(office.home, "south", tmp_path / "south.gm", referee=False)
    new = Office(tmp_path / "new")
    assert "no club" in new.reply(welcome, "TRAIN 1 +4")
    export.import_league(new.home, tmp_path / "south.gm")
    assert "OK: TRAIN 1 +4" in new.tick()[0]
    new.home.close()
