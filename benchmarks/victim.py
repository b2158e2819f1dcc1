"""The real `gm serve`, in a process that shows what it is doing and is quick to start again.

It is forked from a parent that has done the imports, so that kills land in work. Its functions are
wrapped only to raise a flag in shared memory, which can still be read once it is dead.
"""

import multiprocessing
import os
import resource
import threading
import time
from functools import wraps

from sqlalchemy import update

from gm.cli import main
from gm.daemon import Daemon
from gm.service.inbound import fetch as intake
from gm.service.outbound import delivery
from gm.service.turns import play
from gm.store import queries
from gm.store.tables import KeyValue, Outgoing

PHASES = {
    "polling the mailbox": (intake, "fetch"),
    "answering a mail": (intake, "read_one"),
    "computing a turn": (play, "_compute"),
    "storing a turn": (play, "_commit"),
    "sending a mail": (delivery, "_send"),
}
_STORING = list(PHASES).index("storing a turn")
_UP = len(PHASES)
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        *("gm.games.sparf", "gm.service.admin.health", "sqlalchemy.dialects.sqlite", __name__),
        *("tests.servers.imap", "tests.servers.smtp", "tests.support", "gm.mail.transport.smtp"),
    ]
)


def _wrap(owner, name, before=lambda *_: None, after=lambda *_: None):
    real = getattr(owner, name)

    @wraps(real)
    def wrapped(*arguments, **options):
        before(*arguments)
        try:
            return real(*arguments, **options)
        finally:
            after(*arguments)

    setattr(owner, name, wrapped)


def _show_phases(flags):
    def setter(index, value):
        return lambda *_: flags.__setitem__(index, value)

    for index, (owner, name) in enumerate(PHASES.values()):
        # A turn is being stored until its transaction has been committed, after `_commit` returns.
        _wrap(owner, name, setter(index, 1), setter(index, index == _STORING))
    _wrap(play, "run_turn", after=setter(_STORING, 0))
    _wrap(Daemon, "play", setter(_UP, 1))


def _cursor_first():
    """The mailbox's cursor moves on before the message is stored."""

    def fetch(home):
        with home.read() as tx:
            mark = tx.db.get(KeyValue, "cursor")
        arrivals = []
        for arrival, cursor in home.inbox.fetch(mark and mark.value):
            arrivals.append(arrival)
            with home.write() as tx:
                queries.set_value(tx.db, "cursor", cursor, tx.now)
        for arrival in arrivals:
            with home.write() as tx:
                intake.store(tx, arrival.raw, arrival.key, arrival.arrived)

    intake.fetch = fetch


def _sent_first():
    """A message is marked as sent before a server has it."""

    def send(home, number, *_):
        with home.write() as tx:
            row = tx.db.get_one(Outgoing, number)
            row.status, raw = "sent", row.raw
        home.sender.send(home.config.address, row.recipient, raw)

    delivery._send = send


def _fresh_id():
    """Each attempt to send has a Message-ID of its own."""

    def renew(home, number, *_):
        with home.write() as tx:
            raw = tx.db.get_one(Outgoing, number).raw
            raw = raw.replace(b"Message-ID: <", b"Message-ID: <x", 1)
            tx.db.execute(update(Outgoing).filter_by(id=number).values(raw=raw))

    _wrap(delivery, "_send", renew)


def _half_turn():
    """The league moves on to its next week in one transaction, and the week is kept in another."""

    def commit_early(tx, turn, following):
        tx.db.add(following.league)
        tx.db.flush()
        tx.db.connection().exec_driver_sql("COMMIT")
        tx.db.connection().exec_driver_sql("BEGIN IMMEDIATE")

    _wrap(play, "_commit", commit_early)


FLAWS = {
    "cursor-first": _cursor_first,
    "sent-first": _sent_first,
    "fresh-id": _fresh_id,
    "half-turn": _half_turn,
}
"""Classic mistakes, to show that the checks can fail."""


def _serve(folder, flags, log, flaw):
    os.dup2(log.fileno(), 2)
    if flaw:
        FLAWS[flaw]()
    _show_phases(flags)
    main(["serve", "--home", str(folder)])


class Victim:
    """Its log comes through a pipe, since a file would meet the same full disk."""

    def __init__(self, folder, flaw=None):
        self._flags = _FORKS.RawArray("b", len(PHASES) + 1)
        reading, self._writing = _FORKS.Pipe(duplex=False)
        self._arguments = (folder, self._flags, self._writing, flaw)
        self.log = []
        threading.Thread(target=self._listen, args=(reading,), daemon=True).start()
        self._start()

    def _listen(self, reading):
        with open(reading.fileno(), errors="replace", closefd=False) as lines:
            for line in lines:
                self.log.append(line)

    def _start(self):
        self._flags[:] = bytes(len(self._flags))
        self._process = _FORKS.Process(target=_serve, args=self._arguments, daemon=True)
        self._process.start()
        while not self._flags[_UP]:
            assert self._process.is_alive(), "".join(self.log[-20:])
            time.sleep(0.001)

    @property
    def doing(self):
        return [phase for phase, flag in zip(PHASES, self._flags[:], strict=False) if flag]

    def kill(self):
        """SIGKILL, and a new daemon. Gives what the old one was doing."""
        assert self._process.is_alive(), "".join(self.log[-20:])
        self._process.kill()
        self._process.join()
        doing = self.doing
        self._start()
        return doing

    def limit_files(self, size=resource.RLIM_INFINITY):
        """The kernel refuses it any write beyond this many bytes into a file."""
        resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def stop(self):
        self._process.terminate()
        self._process.join(60)
        self._process.kill()
        self._writing.close()
