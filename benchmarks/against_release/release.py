"""A release of the project that can be told to work: this checkout, or a commit in its history."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
WORKER = Path(__file__).with_name("worker.py")


@dataclass
class Release:
    name: str
    python: list[str]
    """The command that starts a Python which imports this release."""
    worker: subprocess.Popen

    def timed(self, job, *arguments):
        """The result of one of the worker's jobs, and its CPU seconds."""
        print(json.dumps([job, *arguments], default=str), file=self.worker.stdin, flush=True)
        answer = self.worker.stdout.readline()
        assert answer, f"{self.name} could not do this: {job} {arguments}"
        return json.loads(answer)

    def do(self, job, *arguments):
        return self.timed(job, *arguments)[0]

    def shown(self, home, slug):
        return json.loads(self.do("gm", "--home", home, "league", "show", slug, "--json"))


def _installed(commit, folder):
    """That commit's files, with a virtual environment of their own. Both are kept for next time."""
    tree = (folder / commit).resolve()
    python = tree / ".venv" / "bin" / "python"
    if not python.with_name("gm").exists():
        tree.mkdir(parents=True, exist_ok=True)
        files = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", tree], input=files, check=True)
        subprocess.run([sys.executable, "-m", "venv", tree / ".venv"], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "--editable", tree], check=True)
    return tree, python


@contextmanager
def _working(name, tree, python):
    # Both on one core, since a shared machine's cores are often not as quick as each other.
    command = ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0)))]
    command += ["env", "-u", "PYTHONDONTWRITEBYTECODE", f"PYTHONPATH={tree}", str(python), "-P"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, WORKER], **pipes) as worker:
        yield Release(name, command, worker)


@contextmanager
def old_and_new(commit, folder):
    with (
        _working(commit, *_installed(commit, folder)) as old,
        _working("this checkout", CHECKOUT, sys.executable) as new,
    ):
        yield old, new
