"""`gm` as a process of its own.

with serving(home) as daemon:
    until(lambda: "played" in daemon.log)
"""

import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

GM = [sys.executable, "-m", "gm"]


def until(condition, seconds=90):
    """Wait for the condition to hold, and give its value."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"it did not happen within {seconds} s"
        time.sleep(0.02)
    return value


@dataclass
class Serving:
    process: subprocess.Popen
    log_file: Path

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def played(self):
        """Such as "south: played season 1, week 2", for each week that this daemon played."""
        return [line.split(" INFO ")[1] for line in self.log.splitlines() if ": played " in line]


@contextmanager
def serving(home, command=GM):
    """The daemon, stopped by SIGTERM at the end of the block. Its log lasts as long as `home`."""
    with tempfile.NamedTemporaryFile(dir=home, suffix=".log", delete=False) as output:
        process = subprocess.Popen([*command, "serve", "--home", str(home)], stderr=output)
    try:
        yield Serving(process, Path(output.name))
    finally:
        process.terminate()
        try:
            process.wait(60)
        finally:
            process.kill()
