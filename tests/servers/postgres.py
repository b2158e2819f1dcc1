"""A PostgreSQL cluster of its own, on loopback.

with postgres_server() as cluster:
    url = cluster.new_database()        # for `database` in gm.toml
"""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

from tests.servers.loopback import HOST, free_port


def program(name):
    """Debian keeps the server's programs off the path, in a folder for each version."""
    versions = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([*versions, os.environ["PATH"]]))
    assert found, "PostgreSQL is missing: install postgresql"
    return found


@dataclass
class Cluster:
    port: int
    made: int = 0

    def url(self, name):
        return f"postgresql://gm@{HOST}:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        self.made += 1
        self.execute(f"CREATE DATABASE league{self.made}")
        return self.url(f"league{self.made}")

    def drop_connections(self):
        """As a restart of the server would."""
        self.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname LIKE 'league%'"
        )

    def answers(self):
        try:
            self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def postgres_server():
    """Its own time zone is not UTC, so that a time which leans on it shows."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder, account = Path(name), {}
        if os.getuid() == 0:  # PostgreSQL will not run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        data, log, cluster = folder / "data", folder / "log", Cluster(free_port())
        initdb = [program("initdb"), "-D", data, "-U", "gm", "-A", "trust", "-E", "UTF8"]
        initdb += ["--no-locale", "--no-sync"]
        subprocess.run(initdb, cwd=folder, check=True, stdout=subprocess.DEVNULL, **account)
        command = [program("postgres"), "-D", data, "-h", HOST, "-p", str(cluster.port), "-k", ""]
        command += ["-c", "timezone=Australia/Melbourne"]
        with log.open("wb") as output:
            server = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output, **account)
        try:
            give_up = time.monotonic() + 90
            while not cluster.answers():
                assert server.poll() is None, f"PostgreSQL stopped: {log.read_text()}"
                assert time.monotonic() < give_up, f"PostgreSQL did not start: {log.read_text()}"
                time.sleep(0.05)
            yield cluster
        finally:
            server.send_signal(signal.SIGQUIT)
            server.wait()
