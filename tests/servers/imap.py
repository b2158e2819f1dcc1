"""pymap on loopback, with one empty account.

with imap_server() as box:
    box.append(raw)
    ImapInbox(box.server, home)     # or write box.toml() into gm.toml
"""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from gm.mail.transport.settings import Server
from tests.servers.loopback import HOST, PASSWORD, USER, Mailbox, free_port, password_file, running

# pymap's own password hash would cost half a second at every log-in.
_PYMAP = """
import pymap.config, pymap.main, pysasl.hashing
pymap.config.BuiltinHash = pysasl.hashing.Cleartext
pymap.main.main()
"""


@contextmanager
def imap_server(port=None):
    port = port or free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = [
            *(sys.executable, "-c", _PYMAP),
            *("--host", HOST, "--port", str(port), "--no-tls", "--pid-file", str(folder / "pid")),
            *("--no-service", "managesieve", "--no-service", "admin"),
            *("dict", "--demo-user", USER, "--demo-password", PASSWORD),
        ]
        with running(command, port, folder / "log"):
            yield Mailbox(Server(HOST, port, "none", USER, password_file=password_file(folder)))
