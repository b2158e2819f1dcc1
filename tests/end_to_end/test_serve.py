"""The real daemon process, between real IMAP and SMTP servers on loopback."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers.imap import imap_server
from tests.servers.loopback import PASSWORD
from tests.servers.smtp import smtp_server
from tests.support import LEAGUE, PAT, Mail, message

pytestmark = pytest.mark.system


def test_orders_go_in_by_mail_and_their_effects_come_back_in_the_report(gm):
    with imap_server() as box, smtp_server(security="starttls", login=True) as sink:
        Path("gm.toml").write_text(
            f'address = "{LEAGUE}"\npoll_seconds = 0.2\n{box.toml()}\n{sink.toml()}'
        )
        assert gm("doctor --json").json()["ok"]
        gm("league new south --clubs 2")
        gm(f"club assign south WOM {PAT}")
        before = gm("club show south WOM --json").json()["players"]
        star, spare = before[0], before[-1]
        daemon = subprocess.Popen(
            [sys.executable, "-m", "gm", "serve"], stderr=subprocess.PIPE, text=True
        )
        try:
            welcome = Mail(sink.wait_for(1)[0].raw)
            orders = f"GROUP 1 {star['name']}\nTRAIN 1 +2 KICK 7\nCUT {spare['id']}"
            box.append(message(PAT, orders, welcome))
            receipt = Mail(sink.wait_for(2)[1].raw)
            assert "TRAIN 1 +2 KICK 7" in receipt.form
            gm("league deadline south +2s")
            report = Mail(sink.wait_for(4)[3].raw)
            assert gm("status --json").json()["daemon"]
        finally:
            daemon.send_signal(signal.SIGTERM)
            log = daemon.communicate(timeout=60)[1]
    assert daemon.returncode == 0
    assert not [secret for secret in (PASSWORD, welcome.token, "Traceback") if secret in log]
    row = next(line for line in report.text.splitlines() if line.startswith(str(star["id"])))
    assert f"{star['kick'] + 7}" in row
    assert "+7" in row
    assert f"cut {spare['name']}" in report
    assert gm("league show south --json").json()["week"] == 2
