"""What deploy/ holds: the systemd unit, the Postfix pipe, and what the container file copies."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from gm.service.home import wall_clock
from gm.service.jobs.pipe import pipe_trouble
from tests.servers.daemon import until
from tests.support import PAT, message

ROOT = Path(__file__).parents[2]
UNIT = ROOT / "deploy" / "sparf-gm.service"
INSTALLED = f"{Path(sys.executable).parent}:{os.defpath}"


def analyze(*words):
    return subprocess.run(["systemd-analyze", *words], capture_output=True, text=True, timeout=120)


@pytest.mark.system
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    """A misspelt key is only a warning, so nothing may be said of the unit at all."""
    verified = analyze("verify", UNIT)
    assert (verified.returncode, UNIT.name in verified.stderr) == (0, False), verified.stderr
    misspelt = tmp_path / UNIT.name
    misspelt.write_text(UNIT.read_text().replace("ProtectHome", "ProtectHouse"))
    assert UNIT.name in analyze("verify", misspelt).stderr


@pytest.mark.system
def test_systemd_rates_the_unit_as_hardened():
    rated = analyze("security", "--offline=yes", "--threshold=20", UNIT)
    assert rated.returncode == 0, rated.stdout[-200:] + rated.stderr


@pytest.mark.system
def test_the_units_command_serves_and_stops_cleanly(gm):
    gm("init")
    command = shlex.split(re.search(r"^ExecStart=(.*)", UNIT.read_text(), re.MULTILINE)[1])
    with subprocess.Popen(command, env={"PATH": INSTALLED, "GM_HOME": str(Path.cwd())}) as daemon:
        try:
            until(lambda: gm("status --json").json()["daemon"])
        finally:
            daemon.terminate()
    assert (daemon.returncode, gm("status --json").json()["daemon"]) == (0, False)


def pipe(home, raw, path=INSTALLED):
    command = [ROOT / "deploy" / "postfix" / "ingest", home]
    return subprocess.run(command, input=raw, env={"PATH": path}, capture_output=True).returncode


@pytest.mark.slow
def test_the_pipe_takes_orders(office):
    welcome = office.found(clubs=2)[PAT]
    raw = b"Return-Path: <pat@example.org>\n" + message(PAT, "TRAIN 1 +2", welcome)
    assert pipe(office.folder, raw) == 0
    assert "TRAIN 1 +2" in office.orders()


def test_the_pipe_has_postfix_keep_a_message_that_cannot_be_stored(tmp_path):
    assert pipe(tmp_path / "unmounted", message(PAT, "TRAIN 1 +2")) == 75


def test_the_pipe_has_postfix_keep_a_message_while_the_program_is_broken(tmp_path):
    (tmp_path / "sparf-gm").symlink_to(shutil.which("false"))
    assert pipe(tmp_path, message(PAT, "TRAIN 1 +2"), str(tmp_path)) == 75


def test_the_daemon_hears_of_a_broken_program_until_the_pipe_works_again(office, tmp_path):
    office.home.clock = wall_clock
    (tmp_path / "sparf-gm").symlink_to(shutil.which("false"))
    pipe(office.folder, message(PAT, "HELP"), f"{tmp_path}:/usr/bin:/bin")
    assert "ended with status 1" in pipe_trouble(office.home)
    assert (pipe(office.folder, message(PAT, "HELP")), pipe_trouble(office.home)) == (0, None)


def test_the_container_is_built_from_all_that_the_wheel_holds():
    copied = re.findall(r"^COPY (?!--)(.*) \S+$", (ROOT / "deploy/Containerfile").read_text(), re.M)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel, about = project["tool"]["hatch"]["build"]["targets"]["wheel"], project["project"]
    needed = {*wheel["packages"], *wheel["force-include"], about["readme"], *about["license-files"]}
    assert set(" ".join(copied).split()) == {"pyproject.toml", *needed}
