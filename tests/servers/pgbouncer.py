"""A PgBouncer on loopback, in front of a test's own PostgreSQL.

with pgbouncer(cluster, "transaction") as pooled:
    url = pooled.url("league1")
"""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.servers.daemon import until
from tests.servers.loopback import HOST, free_port
from tests.servers.postgres import Cluster


@contextmanager
def pgbouncer(cluster, mode):
    """Its server connections take turns, so nothing can lean on getting the same one twice."""
    program = shutil.which("pgbouncer", path=f"/usr/sbin{os.pathsep}{os.environ['PATH']}")
    assert program, "PgBouncer is missing: install pgbouncer"
    pooled = Cluster(free_port())
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder) / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host={HOST} port={cluster.port} user=gm\n"
            f"[pgbouncer]\nlisten_addr = {HOST}\nlisten_port = {pooled.port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\nserver_round_robin = 1\n"
        )
        account = ["--user", "nobody"] if os.getuid() == 0 else []
        server = subprocess.Popen([program, "--quiet", *account, settings])
        try:
            until(pooled.answers, 20)
            yield pooled
        finally:
            server.kill()
            server.wait()
