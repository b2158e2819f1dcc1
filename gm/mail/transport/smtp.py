"""Sends mail through an SMTP server. One message goes to one recipient."""

import asyncio
import socket
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import aiosmtplib

from gm.mail.message.addresses import only_address
from gm.mail.message.refusals import cause_of
from gm.mail.transport.errors import MailError, NotTaken, Undelivered
from gm.mail.transport.login import Login
from gm.mail.transport.settings import Server, tls_context

_PORTS = {"tls": 465, "starttls": 587, "none": 25}
_CLOSING = 421
_REFUSALS = (
    aiosmtplib.SMTPSenderRefused,
    aiosmtplib.SMTPRecipientRefused,
    aiosmtplib.SMTPDataError,
)
_PRIVATE_NAMES = (".local", ".localdomain", ".lan", ".internal")


def greeting_name(server: Server, address: str) -> str:
    """A full host name for EHLO: `helo`, this machine's if it has one, or the league's domain."""
    machine = socket.gethostname().lower()
    is_full = "." in machine and not machine.endswith(_PRIVATE_NAMES)
    domain = address.partition("@")[2]
    if server.helo or is_full:
        return server.helo or machine
    return domain if "." in domain else f"{machine.partition('.')[0]}.localdomain"


class SmtpSender:
    """Holds one connection: opened when first needed, and again after it is lost."""

    def __init__(self, server: Server, home: Path, address: str = "") -> None:
        self._server = server
        self._name = greeting_name(server, address)
        self._port = server.port or _PORTS[server.security]
        self._login = Login("SMTP", server, self._port, home)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._client: aiosmtplib.SMTP | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._client is not None:
            with suppress(MailError):
                self._run(self._client.quit())
        self._hang_up()

    def check(self) -> None:
        """Connects and logs in, sending nothing."""
        with self:
            self.connect()

    def connect(self) -> None:
        self._run(self._connected())

    def send(self, sender: str, recipient: str, raw: bytes) -> None:
        """Send one message. It may have gone despite a MailError, so retry the same bytes."""
        if only_address(recipient) is None:
            raise Undelivered(f"{recipient!r} is not an email address. Correct it.", permanent=True)
        self._run(self._send(sender, recipient, raw))

    def _run(self, work: Coroutine[Any, Any, object]) -> None:
        try:
            self._loop = self._loop or asyncio.new_event_loop()
            self._loop.run_until_complete(work)
        except Undelivered:
            raise
        except Exception as error:
            self._hang_up()
            raise self._login.failed(error) from None

    def _hang_up(self) -> None:
        client, loop, self._client, self._loop = self._client, self._loop, None, None
        if client is not None:
            if isinstance(client.transport, asyncio.Transport):
                client.transport.abort()
            client.close()
        if loop is not None:
            loop.run_until_complete(asyncio.sleep(0))
            loop.close()

    async def _connected(self) -> aiosmtplib.SMTP:
        if self._client is not None and self._client.is_connected:
            return self._client
        server = self._server
        secret = self._login.secret() if server.user else ""
        self._client = client = aiosmtplib.SMTP(
            hostname=server.host,
            port=self._port,
            local_hostname=self._name,
            timeout=server.timeout,
            use_tls=server.security == "tls",
            # Left as None, the password would go in clear to a server that offers no STARTTLS.
            start_tls=server.security == "starttls",
            tls_context=None
            if server.security == "none"
            else tls_context(server, self._login.home),
        )
        await client.connect()
        try:
            if server.user and server.oauth:
                await client.ehlo()
                await client.auth_xoauth2(server.user, secret)
            elif server.user:
                await client.login(server.user, secret)
        except aiosmtplib.SMTPAuthenticationError as error:
            raise self._login.refused(f"{error.code} {error.message}") from None
        return client

    async def _send(self, sender: str, recipient: str, raw: bytes) -> None:
        """Not by `sendmail`, which goes through the message once more to declare its size."""
        client = await self._connected()
        try:
            await client.mail(sender)
            await client.rcpt(recipient)
            await client.data(raw)
        except _REFUSALS as error:
            with suppress(ConnectionError, aiosmtplib.SMTPResponseException):
                await client.rset()
            raise self._refusal(recipient, error) from None

    def _refusal(self, recipient: str, error: aiosmtplib.SMTPResponseException) -> MailError:
        """No list of refusals is complete, so all is ours that does not blame the recipient."""
        answer = self._login.quote(f"{error.code} {error.message}")
        cause, for_now = cause_of(answer), error.code < 500
        refused = f"{self._login.title} refused the mail to {recipient} ({answer})."
        if isinstance(error, aiosmtplib.SMTPRecipientRefused) and error.code != _CLOSING:
            if cause in ("no such address", "recipient busy"):
                return Undelivered(refused, permanent=cause == "no such address" and not for_now)
        elif isinstance(error, aiosmtplib.SMTPDataError) and error.message.startswith("5.1.1 "):
            return Undelivered(refused, permanent=not for_now)
        return NotTaken(
            f"{refused} If this lasts, check address, the log-in under {self._login.table} and "
            "the provider's limits.",
            temporary=for_now and error.code != _CLOSING,
        )
