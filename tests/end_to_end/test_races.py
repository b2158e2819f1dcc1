"""`gm turn run` and the daemon, as two processes that go for the same week on SQLite."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers.daemon import serving, until
from tests.support import PAT, Mail

pytestmark = pytest.mark.system

# The real command, but once it has computed a week it waits for its rival to have done the same.
# Both then go to keep it at the same moment, which chance alone would seldom bring about.
NECK_AND_NECK = """
import os, time
from pathlib import Path
from gm.cli import main
from gm.service.turns import play

def compute(*arguments, compute=play._compute):
    computed = compute(*arguments)
    Path(f"computed-{os.getpid()}").touch()
    give_up = time.monotonic() + 60
    while len(list(Path().glob("computed-*"))) < 2 and time.monotonic() < give_up:
        time.sleep(0.001)
    return computed

play._compute = compute
main()
"""


def test_a_turn_run_by_hand_that_races_the_daemon_plays_the_week_once(gm):
    gm("init")
    gm("league new south --clubs 2")
    gm(f"club assign south WOM {PAT}")
    gm("league deadline south now")
    racer = [sys.executable, "-c", NECK_AND_NECK]
    with serving(Path(), racer) as daemon:
        command = [*racer, "turn", "run", "south", "--week", "1"]
        by_hand = subprocess.run(command, capture_output=True, text=True, timeout=90)
        until(lambda: "serving" in daemon.log)
    assert len(list(Path().glob("computed-*"))) == 2
    if daemon.played:
        assert (by_hand.returncode, "Nothing was played" in by_hand.stderr) == (1, True)
    else:
        assert (by_hand.returncode, by_hand.stderr) == (0, "")
    assert (daemon.process.returncode, "ERROR" in daemon.log) == (0, False)
    assert gm("league show south --json").json()["week"] == 2
    assert gm("verify south --json").json()["replayed"] == 1
    gm("mail send")
    sent = [Mail(file.read_bytes()) for file in Path("mail/out/new").iterdir()]
    assert [mail.to for mail in sent].count(PAT) == 2, "a welcome and one report"
