"""Runs a release's `gm` at a chosen moment, in this process or under another release's Python.

As a script it reads a request from each line of its input, and imports only the installed `gm`.
"""

import io
import json
import os
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from datetime import datetime
from functools import cache
from pathlib import Path
from unittest.mock import patch

import typer.main


def this_release(folder, moment, words):
    """Gives the exit status and the output. Besides gm's commands, `words` may be one of `JOBS`."""
    from gm.cli import main
    from gm.service.home import Home

    now, out, err = datetime.fromisoformat(moment), io.StringIO(), io.StringIO()
    with patch("gm.service.home.datetime", now=lambda _: now):
        if words[0] in JOBS:
            home = Home(Path(folder))
            answer = JOBS[words[0]](home, *words[1:])
            home.close()
            return 0, answer, ""
        try:
            with redirect_stdout(out), redirect_stderr(err):
                main(["--home", folder, *words])
        except SystemExit as ended:
            return ended.code, out.getvalue(), err.getvalue()


def _tick(home):
    """One round of the daemon's work."""
    from gm.daemon import Daemon

    Daemon(home).play()


def _fetch_in_1_0(home):
    """Store the mailbox and answer nothing, like a daemon that is stopped between the two."""
    from gm.service import intake

    intake.fetch(home)


def _advice_in_1_0(home, slug, club):
    """The orders that a computer manager would send."""
    from gm.service.openweek import OpenWeek

    from gm.league.dice import Dice

    with home.read() as tx:
        week = OpenWeek.named(tx, slug)
    return "\n".join(week.game.advise(week.desk, club, Dice(b"advice")))


JOBS = {"tick": _tick, "fetch": _fetch_in_1_0, "advice": _advice_in_1_0}


@contextmanager
def release_under(python):
    """Like `this_release`, for the release that is installed for another Python."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([python, __file__], env=environment, **pipes) as process:

        def run(*request):
            print(json.dumps(request), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield run


if __name__ == "__main__":
    typer.main.get_command = cache(typer.main.get_command)  # It takes longer than most commands.
    for line in sys.stdin:
        print(json.dumps(this_release(*json.loads(line))), flush=True)
