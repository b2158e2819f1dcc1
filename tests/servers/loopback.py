"""What the test servers share: a free port, certificates, and a process that is always stopped."""

import imaplib
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec
import trustme

from gm.mail.transport.settings import Server

HOST = "127.0.0.1"
USER = "league@example.org"
PASSWORD = "wombat-s3cret"


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


@dataclass
class Certificates:
    """A private authority in `ca_file`, and the key and chain that it gave to `name`."""

    ca_file: Path
    server_file: Path

    @classmethod
    def made_in(cls, folder, name=HOST):
        authority = trustme.CA()
        made = cls(folder / "ca.pem", folder / "server.pem")
        authority.cert_pem.write_to_path(made.ca_file)
        authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(made.server_file)
        return made

    def server_context(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.server_file)
        return context


def password_file(folder):
    path = folder / "password"
    path.write_text(PASSWORD + "\n")
    return str(path)


def toml_table(name, server):
    """The `[imap]` or `[smtp]` table of gm.toml, for a Server without OAuth."""
    values = msgspec.to_builtins(server).items()
    pairs = [f"{key} = {msgspec.json.encode(value).decode()}" for key, value in values if value]
    return "\n".join([f"[{name}]", *pairs, ""])


@contextmanager
def running(command, port, log):
    with log.open("ab") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        give_up = time.monotonic() + 90
        while not _answers(port):
            assert process.poll() is None, f"{command[0]} stopped: {log.read_text()}"
            assert time.monotonic() < give_up, f"{command[0]} did not start: {log.read_text()}"
            time.sleep(0.05)
        yield process
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@dataclass
class Mailbox:
    """An IMAP account: `server` is its settings, and the rest is what other people do to it."""

    server: Server

    @contextmanager
    def client(self):
        if self.server.security == "tls":
            trust = ssl.create_default_context(cafile=self.server.ca_file)
            client = imaplib.IMAP4_SSL(HOST, self.server.port, ssl_context=trust, timeout=60)
        else:
            client = imaplib.IMAP4(HOST, self.server.port, timeout=60)
        with client:
            client.login(USER, PASSWORD)
            yield client

    def append(self, *messages, arrived=None, folder="INBOX"):
        """Delivers raw messages. `arrived`, an aware datetime, becomes their INTERNALDATE."""
        with self.client() as client:
            for raw in messages:
                status, answer = client.append(folder, None, arrived, raw)
                assert status == "OK", answer

    def toml(self):
        return toml_table("imap", self.server)
