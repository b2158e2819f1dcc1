"""An aiosmtpd sink on loopback. It keeps what it is sent and relays nothing.

with smtp_server(security="starttls", login=True) as sink:
    sink.fail("RCPT", "451 Try later")      # the next RCPT; or HANG_UP, or KEEP_AND_HANG_UP
    SmtpSender(sink.server, home)           # or write sink.toml() into gm.toml
    sink.wait_for(1)[0].raw
"""

import base64
import logging
import tempfile
import time
import warnings
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from gm.mail.transport.settings import Server
from tests.servers.loopback import (
    HOST,
    PASSWORD,
    USER,
    Certificates,
    free_port,
    password_file,
    toml_table,
)

HANG_UP = "hang up"
KEEP_AND_HANG_UP = "keep the message, then hang up"
PROVIDER_REFUSALS = [
    ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException RefuseQuota"),
    ("DATA", "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"),
    ("DATA", "551 5.7.1 Not authorised to send from this header address"),
    ("DATA", "554 Message rejected: Email address is not verified"),
    ("DATA", "554 5.7.1 Reached address outgoing limits"),
    ("RCPT", "550 Email account league@example.org is sending too many emails"),
    ("RCPT", "504 5.5.2 <pi>: Helo command rejected: need fully-qualified hostname"),
    ("RCPT", "451 4.7.1 Rate limit exceeded"),
    ("MAIL", "550 5.4.5 Daily user sending limit exceeded"),
]
"""Answers that are about our account, and not about the recipient."""


@dataclass
class Received:
    sender: str
    recipient: str
    raw: bytes


class Sink:
    """`on_message`, if set, is called with each Received in place of keeping it."""

    def __init__(self, server, on_message=None):
        self.server = server
        self.messages = []
        self.on_message = on_message or self.messages.append
        self.logins = []
        self.failures = 0
        self.greetings = set()
        self.access_tokens = set()
        self._script = {"MAIL": [], "RCPT": [], "DATA": []}

    def fail(self, command, *answers):
        """Gives these answers to the next uses of MAIL, RCPT or DATA."""
        self._script[command] += answers

    @property
    def scripted(self):
        """Whether any such answers are still to be given."""
        return any(self._script.values())

    def wait_for(self, count, seconds=60):
        give_up = time.monotonic() + seconds
        while len(self.messages) < count:
            assert time.monotonic() < give_up, f"{len(self.messages)} of {count} messages came"
            time.sleep(0.02)
        return self.messages

    def toml(self):
        return toml_table("smtp", self.server)

    def _scripted(self, command, connection):
        answer = self._script[command].pop(0) if self._script[command] else None
        self.failures += answer is not None
        if answer in (HANG_UP, KEEP_AND_HANG_UP):
            connection.transport.abort()
        return answer

    async def handle_MAIL(self, connection, session, envelope, address, options):
        if answer := self._scripted("MAIL", connection):
            return answer
        envelope.mail_from = address
        self.greetings.add(session.host_name)
        return "250 OK"

    async def handle_RCPT(self, connection, session, envelope, address, options):
        if answer := self._scripted("RCPT", connection):
            return answer
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, connection, session, envelope):
        answer = self._scripted("DATA", connection)
        if answer in (None, KEEP_AND_HANG_UP):
            for recipient in envelope.rcpt_tos:
                self.on_message(Received(envelope.mail_from, recipient, envelope.content))
        return answer or "250 OK"

    def check_password(self, connection, session, envelope, mechanism, given):
        self.logins.append(given.password.decode())
        right = (given.login.decode(), given.password.decode()) == (USER, PASSWORD)
        return AuthResult(success=right, handled=False)

    async def auth_XOAUTH2(self, connection, arguments):
        user, bearer, *_ = base64.b64decode(arguments[1]).decode().split("\1")
        token = bearer.removeprefix("auth=Bearer ")
        self.logins.append(token)
        right = user == f"user={USER}" and token in self.access_tokens
        if not right:
            await connection.challenge_auth('{"status":"401"}')
        return AuthResult(success=right, handled=False)


@contextmanager
def smtp_server(security="none", login=False, port=None, on_message=None, certificate_for=HOST):
    logging.getLogger("mail.log").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as name, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="aiosmtpd")
        folder = Path(name)
        certificates = None if security == "none" else Certificates.made_in(folder, certificate_for)
        server = Server(
            HOST,
            port or free_port(),
            security,
            user=USER if login else None,
            password_file=password_file(folder) if login else None,
            ca_file=certificates and str(certificates.ca_file),
        )
        sink = Sink(server, on_message)
        controller = Controller(
            sink,
            hostname=HOST,
            port=server.port,
            server_hostname="sink.test",
            ready_timeout=60,
            ssl_context=certificates.server_context() if security == "tls" else None,
            tls_context=certificates.server_context() if security == "starttls" else None,
            authenticator=sink.check_password,
            auth_required=login,
            auth_require_tls=security == "starttls",
        )
        controller.start()
        try:
            yield sink
        finally:
            controller.stop()
