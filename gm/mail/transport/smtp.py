"""Sends mail through an SMTP server. One message goes to one recipient."""

import asyncio
import re
import socket
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import aiosmtplib

from gm.mail.message.addresses import only_address
from gm.mail.transport.errors import MailError, Undelivered
from gm.mail.transport.login import Login
from gm.mail.transport.settings import Server, tls_context

_PORTS = {"tls": 465, "starttls": 587, "none": 25}
_CLOSING = 421
_LOG_IN_FIRST = (530, 534, 535, 538)
# A 5xx answer that is about our account or a quota, so the same mail can go once that is mended.
_OUR_ACCOUNT = (
    "5.4.5",
    "sending limit",
    "sending quota",
    "submissionquota",
    "sendasdenied",
    "sender address rejected",
    "client host rejected",
    "authentication required",
)
_NO_RELAY = re.compile(r"relay(?:ing)? (?:access )?(?:denied|not)|unable to relay", re.IGNORECASE)


class SmtpSender:
    """Holds one connection: opened when first needed, and again after it is lost."""

    def __init__(self, server: Server, home: Path) -> None:
        self._server = server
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
            local_hostname=socket.gethostname(),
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
        client = await self._connected()
        try:
            await client.sendmail(sender, [recipient], raw)
        except aiosmtplib.SMTPRecipientsRefused as error:
            raise self._refusal(recipient, error.recipients[0]) from None
        except (aiosmtplib.SMTPSenderRefused, aiosmtplib.SMTPDataError) as error:
            raise self._refusal(recipient, error) from None

    def _refusal(self, recipient: str, error: aiosmtplib.SMTPResponseException) -> MailError:
        answer = self._login.quote(f"{error.code} {error.message}")
        too_big = error.code == 552
        if (
            error.code in (_CLOSING, *_LOG_IN_FIRST)
            or any(sign in answer.lower() for sign in _OUR_ACCOUNT)
            or (isinstance(error, aiosmtplib.SMTPSenderRefused) and not too_big)
        ):
            return MailError(
                f"{self._login.title} takes no mail from us for now ({answer}). If this lasts, "
                f"check address, the log-in under {self._login.table} and the provider's limits."
            )
        # A refusal to relay may hold for some recipients only, and is our fault, not theirs.
        return Undelivered(
            f"{self._login.title} refused the mail to {recipient} ({answer}).",
            permanent=500 <= error.code < 600 and not _NO_RELAY.search(answer),
        )
