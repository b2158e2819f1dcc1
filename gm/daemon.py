"""`gm serve`: APScheduler supplies the ticks, and the database says what is due."""

import gc
import logging
import secrets
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event
from typing import TypeVar

from apscheduler.schedulers.background import BackgroundScheduler
from sqlalchemy.exc import OperationalError

from gm.errors import Refusal
from gm.mail.transport.errors import MailError
from gm.service import move_clocks
from gm.service.admin.archive import write_archive
from gm.service.home import Home
from gm.service.inbound import fetch
from gm.service.jobs import due_turns, heartbeats
from gm.service.jobs import reminders as chores
from gm.service.outbound import delivery
from gm.service.outbound.alerts import note_trouble, report_broken_templates

log = logging.getLogger(__name__)

T = TypeVar("T")

_TICK_SECONDS = 1.0
_LONGEST_PAUSE = timedelta(minutes=5)
_ARCHIVE_RETRY = timedelta(minutes=5)
_HELD_UP = timedelta(minutes=5)
_NEVER = datetime.min.replace(tzinfo=UTC)


@contextmanager
def _contained(job: str) -> Iterator[None]:
    """One job's failure stops no other. Whatever it left undone is still due at the next tick."""
    try:
        yield
    except (Refusal, OSError) as error:
        log.error("%s: %s", job, error)
    except OperationalError as error:
        log.error("%s: the database failed: %s", job, error.orig)
    except Exception:
        log.exception("%s failed", job)


class Daemon:
    """Three jobs, each in its own thread, so a slow server or a large site delays no turn."""

    def __init__(self, home: Home, archive: Path | None = None) -> None:
        self.home = home
        configured = home.folder / home.config.archive if home.config.archive else None
        self.archive = archive or configured
        self.stopping = Event()
        self._name = secrets.token_hex(4)
        self._next_poll = self._next_beat = self._next_send = _NEVER
        self._held_up = False
        self._send_failures = 0
        self._archived: dict[str, object] = {}
        self._archive_retry: dict[str, datetime] = {}

    def serve(self) -> None:
        """Until SIGTERM or SIGINT. The message or the turn in hand is finished first."""
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: self.stopping.set())
        # A tick that outlasts the interval is no fault, though APScheduler warns of it.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        scheduler = BackgroundScheduler(timezone=UTC)
        jobs: list[Callable[[], None]] = [self.play, self.send, self.publish]
        for job in jobs:
            scheduler.add_job(
                _contained(job.__name__)(job),
                "interval",
                seconds=min(_TICK_SECONDS, self.home.config.poll_interval),
                next_run_time=datetime.now(UTC),
                misfire_grace_time=None,
                coalesce=True,
            )
        # Reading a reply makes thousands of small objects, and each 700 would set off a collection.
        gc.freeze()
        gc.set_threshold(10_000)
        scheduler.start()
        log.info("serving %s from %s", self.home.config.address, self.home.folder)
        while not self.stopping.wait(0.5):
            pass
        scheduler.shutdown()
        with _contained("stopping"):
            heartbeats.beat(self.home, self._name, running=False)
        log.info("stopped")

    def play(self) -> None:
        """Read the mailbox to its end, answer it, and only then do what has fallen due."""
        home = self.home
        read_up_to = self._poll()
        with home.read() as tx:
            unread = fetch.unread(tx)
        for number in unread:
            # If the database fails, the tick ends here, so that no mail overtakes an earlier one.
            if not self.stopping.is_set():
                fetch.read_one(home, number)
        with home.read() as tx:
            expired = move_clocks.expired_clocks(tx, read_up_to)
        self._each("move clock", expired, lambda clock: move_clocks.time_out(home, clock))
        if read_up_to:
            due = due_turns.due_leagues(home, read_up_to)
            self._held_up = not self._each(
                "turn", due, lambda league: due_turns.play_due(home, league, read_up_to)
            )
            reminders = chores.due_reminders(home, read_up_to)
            self._each("reminders", reminders, lambda slug: chores.send_reminders(home, slug))
        previews = chores.pending_previews(home)[:1]
        self._each("preview", previews, lambda job: chores.send_preview(home, job))
        chores.acknowledge_waiting_mail(home, _HELD_UP)
        report_broken_templates(home)

    def _each(self, job: str, items: list[T], work: Callable[[T], object]) -> bool:
        """Whether it was done for them all."""
        done = 0
        for item in items:
            if not self.stopping.is_set():
                with _contained(job):
                    work(item)
                    done += 1
        return done == len(items)

    def _poll(self) -> datetime | None:
        """When the poll began, if one was made and succeeded. Anything due brings one forward."""
        now = self.home.clock()
        if now < self._next_poll and (self._held_up or not due_turns.anything_due(self.home, now)):
            return None
        # Until this tick has gone well. Trouble must not mean a log-in to the mailbox each second.
        self._held_up = True
        self._next_poll = now + timedelta(seconds=self.home.config.poll_interval)
        try:
            fetch.fetch(self.home)
        except MailError as error:
            due_turns.hold_turns(self.home, str(error))
            return None
        return now

    def send(self) -> None:
        now = self.home.clock()
        if now >= self._next_beat:
            heartbeats.beat(self.home, self._name, running=True)
            self._next_beat = now + heartbeats.EVERY
        if now < self._next_send:
            return
        try:
            if sent := delivery.deliver(self.home, stopping=self.stopping.is_set).sent:
                log.info("sent %d message(s)", sent)
            self._send_failures = 0
        except MailError:
            wait = timedelta(seconds=1 << min(self._send_failures, 10))
            self._next_send = self.home.clock() + min(wait, _LONGEST_PAUSE)
            self._send_failures += 1

    def publish(self) -> None:
        if self.archive is None:
            return
        for slug, edition in due_turns.editions(self.home).items():
            waiting = self.home.clock() < self._archive_retry.get(slug, _NEVER)
            if self._archived.get(slug) == edition or waiting or self.stopping.is_set():
                continue
            try:
                report_broken_templates(
                    self.home, write_archive(self.home, slug, self.archive / slug)
                )
            except Exception as error:
                self._archive_retry[slug] = self.home.clock() + _ARCHIVE_RETRY
                note_trouble(self.home, f"The archive of {slug}", str(error))
            else:
                self._archived[slug] = edition
                note_trouble(self.home, f"The archive of {slug}", None)
