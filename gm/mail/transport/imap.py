"""Fetches raw mail from an IMAP folder, oldest first."""

import imaplib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any

from imap_tools.errors import MailboxFolderSelectError, MailboxLoginError
from imap_tools.mailbox import BaseMailBox, MailBox, MailBoxStartTls, MailBoxUnencrypted

from gm.mail.message.limits import MAX_BYTES
from gm.mail.transport.arrival import Arrival, headers_only
from gm.mail.transport.errors import MailError
from gm.mail.transport.idle import KeptConnection
from gm.mail.transport.login import Login
from gm.mail.transport.settings import Server, tls_context

_UID = re.compile(rb"\bUID (\d+)")
_SIZE = re.compile(rb"\bRFC822\.SIZE (\d+)")
_INTERNALDATE = re.compile(rb'\bINTERNALDATE " ?(\d+)-(\w+)-([^"]+)"')


class ImapInbox:
    """Reads a folder without changing it: a person may be reading the same mailbox."""

    def __init__(self, server: Server, home: Path) -> None:
        self._server = server
        self._port = server.port or (993 if server.security == "tls" else 143)
        self._login = Login("IMAP", server, self._port, home)
        self.name = f"imap://{server.user}@{server.host.lower()}/{server.folder}"
        self._stay = False
        self._kept: KeptConnection | None = None

    @contextmanager
    def staying_connected(self) -> Iterator[None]:
        """Within the block, one connection serves every read, and one thread must make them."""
        self._stay = True
        try:
            yield
        finally:
            kept, self._kept, self._stay = self._kept, None, False
            if kept:
                kept.close()

    def has_news(self) -> bool:
        """Whether the server has spoken since the last read. One without IDLE never has."""
        return self._kept is not None and self._kept.has_news()

    def check(self) -> None:
        with self._folder():
            pass

    def fetch(self, cursor: str | None) -> Iterator[tuple[Arrival, str]]:
        """Each message after `cursor`, with the cursor to store beside it."""
        with self._folder() as client:
            validity = int(client.response("UIDVALIDITY")[1][-1])
            if not int(client.response("EXISTS")[1][-1] or 0):
                return
            known_validity, _, last = (cursor or "").partition(":")
            taken = int(last) if known_validity == str(validity) and last.isdecimal() else 0
            for uid, size, arrived in self._listing(client, taken):
                raw = self._download(client, uid, "HEADER" if size > MAX_BYTES else "")
                if raw is None:
                    continue
                oversize = max(size, len(raw)) > MAX_BYTES
                key = f"{self._server.folder}/{validity}/{uid}"
                raw = headers_only(raw) if oversize else raw
                yield Arrival(key, raw, arrived, oversize), f"{validity}:{uid}"

    def _ask(self, client: imaplib.IMAP4, uids: str, items: str) -> list[Any]:
        status, answer = client.uid("FETCH", uids, items)
        if status != "OK":
            raise MailError(
                f"{self._login.title} would not hand over UID {uids} "
                f"({self._login.quote(answer[-1])}). If this lasts, move that message out of "
                f"{self._server.folder}."
            )
        return answer

    def _listing(self, client: imaplib.IMAP4, taken: int) -> list[tuple[int, int, datetime]]:
        """The UID, size and arrival time of each message after the UID `taken`.

        `N:*` names the newest message even if it is below N, and news of flags may be mixed in.
        """
        found = {}
        for row in self._ask(client, f"{taken + 1}:*", "(UID RFC822.SIZE INTERNALDATE)"):
            if not isinstance(row, bytes):
                continue
            uid, size, date = _UID.search(row), _SIZE.search(row), _INTERNALDATE.search(row)
            if uid and (size or date) and int(uid[1]) > taken:
                found[int(uid[1])] = int(size[1]) if size else 0, _arrival_time(date)
        return [(uid, *found[uid]) for uid in sorted(found)]

    def _download(self, client: imaplib.IMAP4, uid: int, section: str) -> bytes | None:
        """The message, or None if somebody has deleted it since it was listed."""
        answer = self._ask(client, str(uid), f"(BODY.PEEK[{section}])")
        for item in answer:
            if isinstance(item, tuple):
                return bytes(item[1])
        if any(b'] ""' in item for item in answer if item):
            return b""
        client.noop()
        if any(listed == uid for listed, _, _ in self._listing(client, uid - 1)):
            raise MailError(
                f"{self._login.title} lists UID {uid} but sent nothing for it. If this lasts, "
                f"move that message out of {self._server.folder}."
            )
        return None

    @contextmanager
    def _folder(self) -> Iterator[imaplib.IMAP4]:
        """The folder, opened afresh. Only a connection that has served well is kept."""
        connection = None
        try:
            connection = self._revive() or self._open()
            connection.box.folder.set(self._server.folder, readonly=True)
            yield connection.box.client
            with suppress(Exception):
                if self._stay:
                    connection.rest()
                    self._kept, connection = connection, None
                else:
                    connection.box.logout()
        except MailboxFolderSelectError:
            raise MailError(
                f"{self._login.title} cannot open the folder {self._server.folder}. "
                f"Check folder under {self._login.table}."
            ) from None
        except Exception as error:
            raise self._login.failed(error) from None
        finally:
            if connection is not None:
                connection.close()

    def _revive(self) -> KeptConnection | None:
        """The kept connection, if it still answers. Servers drop them, and that is no fault."""
        kept, self._kept = self._kept, None
        if kept is None:
            return None
        try:
            kept.wake()
        except (OSError, imaplib.IMAP4.error):
            kept.close()
            return None
        return kept

    def _open(self) -> KeptConnection:
        if not self._server.user:
            raise MailError(f"The IMAP user is missing. Set user under {self._login.table}.")
        secret = self._login.secret()
        box = self._connect()
        try:
            self._log_in(box, self._server.user, secret)
            return KeptConnection(box)
        except Exception:
            with suppress(OSError):
                box.client.shutdown()
            raise

    def _connect(self) -> BaseMailBox:
        server = self._server
        if server.security == "none":
            return MailBoxUnencrypted(server.host, self._port, server.timeout)
        kind = MailBox if server.security == "tls" else MailBoxStartTls
        context = tls_context(server, self._login.home)
        return kind(server.host, self._port, server.timeout, ssl_context=context)

    def _log_in(self, box: BaseMailBox, user: str, secret: str) -> None:
        try:
            if self._server.oauth:
                # A refusal comes as a second challenge, which must be answered with nothing.
                answers = iter([f"user={user}\1auth=Bearer {secret}\1\1".encode()])
                box.client.authenticate("XOAUTH2", lambda _: next(answers, b""))
            elif (user + secret).isascii():
                box.login(user, secret, initial_folder=None)
            else:
                box.login_utf8(user, secret, initial_folder=None)
        except imaplib.IMAP4.abort:
            raise
        except MailboxLoginError as error:
            raise self._login.refused(error.command_result[1][-1]) from None
        except imaplib.IMAP4.error as error:
            raise self._login.refused(error) from None


def _arrival_time(date: re.Match[bytes] | None) -> datetime:
    """INTERNALDATE in UTC. A date that makes no sense must not hold up the mail behind it."""
    if date:
        with suppress(ValueError, OverflowError):
            when = parsedate_to_datetime(b" ".join(date.groups()).decode())
            return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
    return datetime.now(UTC)
