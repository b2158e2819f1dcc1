"""Runs inside one release: each line of JSON names a job, and gets its result and its CPU time.

It uses only what every release has: `gm.cli.main`, and that release's own `benchmarks.managers`.
"""

import io
import json
import sys
import time
from contextlib import closing, redirect_stdout
from pathlib import Path

from benchmarks import managers
from gm.cli import main
from gm.service.home import Home


def gm(*words):
    with redirect_stdout(io.StringIO()) as printed:
        try:
            main(list(words))
        except SystemExit as end:
            assert not end.code, f"gm {' '.join(words)} failed"
    return printed.getvalue()


def found(folder, *arguments):
    with closing(Home(Path(folder))) as home:
        managers.found(home, *arguments)


def advice(folder, slug):
    with closing(Home(Path(folder))) as home:
        return managers.advice(home, slug)


JOBS = {"gm": gm, "found": found, "advice": advice}

if __name__ == "__main__":
    for line in sys.stdin:
        job, *arguments = json.loads(line)
        start = time.process_time()
        result = JOBS[job](*arguments)
        print(json.dumps([result, time.process_time() - start]), flush=True)
