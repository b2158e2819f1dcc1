"""A week's mail through a real Postfix: in by Dovecot's IMAP, and by the recipe in deploy/."""

import os
import pwd
import shutil
import smtplib
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from tests.servers.daemon import GM, serving, until
from tests.servers.dovecot import dovecot_server
from tests.servers.postfix import postfix_server
from tests.support import LEAGUE, message

pytestmark = [
    pytest.mark.system,
    pytest.mark.skipif(os.getuid() != 0, reason="only root can start Postfix"),
]

ROOT = Path(__file__).parents[2]
RECIPE = ROOT / "deploy" / "postfix"
UNNEEDED = ("gm", "playwright", "mypy", "pip", "psycopg_binary*", "site-packages", "test", "*.a")
PAT, ADMIN, GONE = "pat@players.test", "sam@players.test", "gone@example.org"


@pytest.fixture
def folder():
    """One with a short path, that Postfix's own users may enter."""
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as name:
        Path(name).chmod(0o755)
        yield Path(name)


def play_a_week(postfix, home, tables, command):
    def gm(line):
        words = [*command, *line.split(), "--home", str(home)]
        done = subprocess.run(words, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def letter(to, words):
        return until(lambda: [mail for mail in postfix.mail_for(to) if words in mail])[-1]

    with pytest.raises(smtplib.SMTPRecipientsRefused, match="Relay access denied"):
        postfix.submit(PAT, message(PAT, "Hello"), "someone@elsewhere.invalid")
    settings = f'address = "{LEAGUE}"\nadmin = "{ADMIN}"\npoll_seconds = 3600\n'
    (home / "gm.toml").write_text(settings + tables)
    gm("league new south --clubs 2")
    gm(f"club assign south WOM {PAT}")
    gm(f"club assign south KOA {GONE}")
    with serving(home, command) as daemon:
        postfix.submit(PAT, message(PAT, "TRAIN 8 +3", letter(PAT, "ORDERS")))
        assert letter(PAT, "TRAIN 8 +3").message["In-Reply-To"]
        # Postfix took the other welcome and then bounced it, in its own words.
        assert "5.1.1" in letter(ADMIN, f"{GONE} (south KOA)")
        gm("turn run south")
        assert letter(ADMIN, "WOM").subject.endswith("week 1 was played")
        until(lambda: len(postfix.mail_for(PAT)) == 3)
    report = postfix.mail_for(PAT)[-1].message
    assert (report["List-Id"], report["In-Reply-To"]) == ("<south.example.org>", None)
    assert "Traceback" not in daemon.log


def test_a_round_trip_by_imap(folder):
    (folder / "home").mkdir()
    with dovecot_server() as box:
        route = f"transport_maps = inline:{{ {LEAGUE}=lmtp:inet:[127.0.0.1]:{box.lmtp_port} }}\n"
        with postfix_server(folder / "postfix", route) as postfix:
            play_a_week(postfix, folder / "home", box.toml() + postfix.toml(), GM)


def install(folder):
    """A copy of the program that `nobody` can run, wherever this tree is. Postfix shuns root."""
    unneeded = shutil.ignore_patterns(*UNNEEDED)
    shutil.copytree(sysconfig.get_path("purelib"), folder / "app", ignore=unneeded)
    for name in ("gm", "templates", "leagues"):
        shutil.copytree(ROOT / name, folder / "app" / name)
    python, prefix = Path(sys.executable).resolve(), Path(sys.base_prefix).resolve()
    if not prefix.is_relative_to("/usr"):
        shutil.copytree(prefix, folder / "python", symlinks=True, ignore=unneeded)
        python = folder / "python" / python.relative_to(prefix)
    program = folder / "bin" / "sparf-gm"
    program.parent.mkdir()
    paths = f"PYTHONPATH={folder}/app LD_LIBRARY_PATH={folder}/python/lib"
    program.write_text(f'#!/bin/sh\ncd /\n{paths} exec {python} -m gm "$@"\n')
    script = (RECIPE / "ingest").read_text().replace("/opt/sparf-gm", str(folder))
    (folder / "ingest").write_text(script)
    for file in (program, folder / "ingest"):
        file.chmod(0o755)
    return program


def test_a_round_trip_by_the_pipe_recipe(folder):
    home, nobody = folder / "home", pwd.getpwnam("nobody")
    home.mkdir()
    shutil.chown(home, nobody.pw_uid, nobody.pw_gid)
    as_nobody = ["setpriv", f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}"]
    command = [*as_nobody, "--clear-groups", str(install(folder / "opt"))]
    master = (RECIPE / "master.cf").read_text().replace("user=sparf-gm", "user=nobody")
    master = master.replace("/opt/sparf-gm", str(folder / "opt"))
    master = master.replace("/var/lib/sparf-gm", str(home))
    with postfix_server(folder / "postfix", (RECIPE / "main.cf").read_text(), master) as postfix:
        play_a_week(postfix, home, postfix.toml(), command)
