"""`gm serve`: APScheduler supplies the ticks, and the database says what is due."""

import logging
import secrets
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event
from typing import TypeVar

from apscheduler.schedulers.background import BackgroundScheduler
from sqlalchemy.exc import OperationalError

from gm.errors import Refusal
from gm.mail.transport.errors import MailError
from gm.service.admin.archive import archive_versions, write_archive
from gm.service.home import Home
from gm.service.inbound import fetch
from gm.service.jobs import due_turns, heartbeats, reminders
from gm.service.jobs.routine import Routine
from gm.service.outbound import delivery
from gm.service.outbound.alerts import note_trouble, report_broken_templates

log = logging.getLogger(__name__)

T = TypeVar("T")

_TICK_SECONDS = 1.0
_LONGEST_PAUSE = timedelta(minutes=5)
_ARCHIVE_RETRY = timedelta(minutes=5)
_NEVER = datetime.min.replace(tzinfo=UTC)


@contextmanager
def _log_failure(job: str) -> Iterator[None]:
    """One job's failure stops no other. Whatever it left undone is still due at the next tick."""
    try:
        yield
    except (Refusal, OSError) as error:
        log.error("%s: %s", job, error)
    except OperationalError as error:
        log.error("%s: the database failed: %s", job, error.orig)
    except Exception:
        log.exception("%s failed", job)


class Daemon(Routine):
    """Three jobs, each in its own thread, so a slow server or a large site delays no turn."""

    previews_at_a_time = 1
    acknowledge_after = timedelta(minutes=5)

    def __init__(self, home: Home, archive: Path | None = None) -> None:
        super().__init__(home)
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
                _log_failure(job.__name__)(job),
                "interval",
                seconds=min(_TICK_SECONDS, self.home.config.poll_interval),
                next_run_time=datetime.now(UTC),
                misfire_grace_time=None,
                coalesce=True,
            )
        scheduler.start()
        log.info("serving %s from %s", self.home.config.address, self.home.folder)
        while not self.stopping.wait(0.5):
            pass
        scheduler.shutdown()
        with _log_failure("stopping"):
            heartbeats.beat(self.home, self._name, running=False)
        log.info("stopped")

    def play(self) -> None:
        """Read the mailbox to its end, answer it, and only then do what has fallen due."""
        self.run(self._poll())
        report_broken_templates(self.home)

    def should_stop(self) -> bool:
        return self.stopping.is_set()

    def meet_deadlines(self, read_up_to: datetime) -> None:
        home = self.home
        due = due_turns.due_leagues(home, read_up_to)
        self._held_up = not self.each(
            "turn", due, lambda league: due_turns.play_due(home, league, read_up_to)
        )
        slugs = reminders.due_reminders(home, read_up_to)
        self.each("reminders", slugs, lambda slug: reminders.send_reminders(home, slug))

    def each(self, job: str, items: Sequence[T], work: Callable[[T], object]) -> bool:
        done = 0
        for item in items:
            if not self.stopping.is_set():
                with _log_failure(job):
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
        for slug, version in archive_versions(self.home).items():
            waiting = self.home.clock() < self._archive_retry.get(slug, _NEVER)
            if self._archived.get(slug) == version or waiting or self.stopping.is_set():
                continue
            try:
                report_broken_templates(
                    self.home, write_archive(self.home, slug, self.archive / slug)
                )
            except Exception as error:
                self._archive_retry[slug] = self.home.clock() + _ARCHIVE_RETRY
                note_trouble(self.home, f"The archive of {slug}", str(error))
            else:
                self._archived[slug] = version
                note_trouble(self.home, f"The archive of {slug}", None)
