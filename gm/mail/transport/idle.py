"""An IMAP connection that is kept between reads, and hears of new mail by IDLE (RFC 2177)."""

import select
import ssl
import time
from contextlib import suppress

from imap_tools.mailbox import BaseMailBox

_RENEW_SECONDS = 9 * 60
"""Servers and routers drop a connection that has been silent for long."""
_SHORT_LIFE_SECONDS = 60


class KeptConnection:
    def __init__(self, box: BaseMailBox) -> None:
        self.box = box
        # Many servers name IDLE only after the log-in.
        self._can_idle = b"IDLE" in (box.client.capability()[1][-1] or b"").upper().split()
        self._opened = time.monotonic()
        self._idle_since: float | None = None
        self._news = False

    def rest(self) -> None:
        """Wait for mail, if the server can. It may have told of some during the last read."""
        if self._can_idle:
            self.box.client.noop()  # Some servers would not tell of it once IDLE has begun.
            self._can_idle = self._start_idling()
        self._news = self._can_idle and self.box.client.response("EXISTS")[1] != [None]

    def _start_idling(self) -> bool:
        """As `idle.start` of imap-tools, which fails if news comes before the go-ahead."""
        client = self.box.client
        self._tag = client._command("IDLE")
        while client._get_response() is not None:
            if client.tagged_commands[self._tag]:
                return False
        self._idle_since = time.monotonic()
        return True

    def wake(self) -> None:
        """Make ready for commands. Raises if the connection has died."""
        if self._idle_since is None:
            self.box.client.noop()
        else:
            self._idle_since = None
            self.box.client.send(b"DONE\r\n")
            self.box.client._command_complete("IDLE", self._tag)

    def has_news(self) -> bool:
        """Whether to read the folder now. It never waits."""
        if self._idle_since is not None and not self._news:
            self._news = time.monotonic() - self._idle_since > _RENEW_SECONDS or self._listen()
        return self._news

    def _listen(self) -> bool:
        client = self.box.client
        timeout = client.sock.gettimeout()
        client.sock.setblocking(False)
        try:
            readable = select.select([client.sock], [], [], 0)[0]
            # A line may be waiting in the library's buffer, where `select` cannot see it.
            line = client.readline()
        except (BlockingIOError, ssl.SSLWantReadError):
            return False
        except (OSError, client.error):
            return self._lost()
        finally:
            client.sock.settimeout(timeout)
        if line.upper().startswith(b"* BYE") or (readable and not line):
            return self._lost()
        return bool(line)

    def _lost(self) -> bool:
        """A server that keeps hanging up is left until the next poll, and not called at once."""
        self._idle_since = None
        return time.monotonic() - self._opened > _SHORT_LIFE_SECONDS

    def close(self) -> None:
        with suppress(OSError):
            self.box.client.shutdown()
