"""`gm serve`: threads tick on steady time, and the database says what is due."""

import gc
import logging
import secrets
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from threading import Event, Thread

from sqlalchemy.exc import OperationalError

from gm.errors import Refusal
from gm.mail.transport.errors import MailError
from gm.service.admin import housekeeping
from gm.service.admin.archive import archive_versions, write_archive, write_index
from gm.service.home import Home
from gm.service.inbound import fetch
from gm.service.jobs import due_turns, heartbeats, reminders
from gm.service.jobs.clock_jumps import ClockWatch, steady_seconds
from gm.service.jobs.pipe import PIPE, pipe_trouble
from gm.service.jobs.routine import Routine
from gm.service.outbound import delivery
from gm.service.outbound.alerts import note_trouble, report_broken_templates

log = logging.getLogger(__name__)

_TICK_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 300
_ARCHIVE_RETRY_SECONDS = 300
_HOUSEKEEPING_SECONDS = 600
_MOST_POLLS_SKIPPED = 32
_WORKERS = 3
_SWITCH_SECONDS = 0.0005
"""How long a thread that computes may keep one that answers mail waiting, at each of its reads."""
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""A turn or a reply makes many thousands, and Python would search for garbage at each 700."""
_AT_ONCE = float("-inf")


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
    """Each job has a thread, and workers play turns and moves, so nothing slow delays a receipt."""

    previews_at_a_time = 1
    acknowledge_after = timedelta(minutes=5)

    def __init__(
        self, home: Home, archive: Path | None = None, steady: Callable[[], float] = steady_seconds
    ) -> None:
        super().__init__(home)
        configured = home.folder / home.config.archive if home.config.archive else None
        self.archive = archive or configured
        self.stopping = Event()
        self._steady = steady
        self._clock = ClockWatch(home, steady)
        self._name = secrets.token_hex(4)
        self._next_poll = self._next_beat = self._next_send = _AT_ONCE
        self._next_housekeeping = _AT_ONCE
        self._held_up = False
        self._poll_pause = 0.0
        self._send_failures = 0
        self._archived: dict[str, object] = {}
        self._listed: dict[str, object] = {}
        self._archive_retry: dict[str, float] = {}
        self._workers: ThreadPoolExecutor | None = None
        self._in_hand: dict[int | None, Future[None]] = {}

    def serve(self) -> None:
        """Until SIGTERM or SIGINT. The message or the turn in hand is finished first."""
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: self.stopping.set())
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        self._clock.trusted_time()  # Before a heartbeat hides how long no daemon ran.
        jobs = [self.play, self.send, self.publish, self.keep_house]
        threads = [Thread(target=self._repeat, args=[job]) for job in jobs]
        with self.working_aside(), self.home.inbox.staying_connected():
            for thread in threads:
                thread.start()
            log.info("serving %s from %s", self.home.config.address, self.home.folder)
            while not self.stopping.wait(0.5):
                pass
            for thread in threads:
                thread.join()
        with _log_failure("stopping"):
            heartbeats.beat(self.home, self._name, running=False)
        log.info("stopped")

    def _repeat(self, job: Callable[[], None]) -> None:
        while not self.stopping.is_set():
            with _log_failure(job.__name__):
                job()
            self.stopping.wait(min(_TICK_SECONDS, self.home.config.poll_interval))

    @contextmanager
    def working_aside(self) -> Iterator[None]:
        """Within the block, slow work goes to the workers. Its end waits for them."""
        with ThreadPoolExecutor(_WORKERS) as self._workers:
            yield
        self._workers = None

    def play(self) -> None:
        """Read the mailbox to its end, answer it, and only then do what has fallen due."""
        self.run(self._poll())
        report_broken_templates(self.home)

    def should_stop(self) -> bool:
        return self.stopping.is_set()

    def read_to_the_end(self) -> bool:
        """Leave that to the next tick's poll, brought forward unless the mailbox is in trouble."""
        if not self._held_up:
            self._next_poll = _AT_ONCE
        return False

    def meet_deadlines(self, read_up_to: datetime) -> None:
        home = self.home
        self._held_up = False
        for league in due_turns.due_leagues(home, read_up_to):
            self.start("turn", partial(due_turns.play_due, home, league, read_up_to), league.id)
        for slug in reminders.due_reminders(home, read_up_to):
            self._attempt("reminders", partial(reminders.send_reminders, home, slug))

    def start(self, job: str, work: Callable[[], None], league_id: int | None = None) -> None:
        """A league has one piece of work in hand at most. The rest is still due at a later tick."""
        if self._workers is None:
            self._attempt(job, work)
        elif not self._is_busy(league_id):
            self._in_hand[league_id] = self._workers.submit(self._attempt, job, work)

    def _is_busy(self, league_id: int | None) -> bool:
        return league_id in self._in_hand and not self._in_hand[league_id].done()

    def _attempt(self, job: str, work: Callable[[], None]) -> None:
        if self.stopping.is_set():
            return
        with _log_failure(job):
            work()
            return
        self._held_up = True

    def _poll(self) -> datetime | None:
        """When the poll began, if turns may be played on it. News or work brings one forward."""
        home, now = self.home, self._clock.trusted_time()
        early = self._steady() < self._next_poll
        if early and not (home.inbox.has_news() or self._in_a_hurry(now)):
            return None
        # Until this tick has gone well. Trouble must not mean a log-in to the mailbox each second.
        self._held_up = True
        self._next_poll = self._steady() + home.config.poll_interval
        try:
            fetch.fetch(home)
        except MailError as error:
            self._back_off_polling()
            due_turns.hold_turns(home, str(error))
            return None
        self._poll_pause = 0
        unstored = pipe_trouble(home)
        note_trouble(home, PIPE, unstored)
        if unstored:
            due_turns.hold_turns(home, unstored, PIPE, "the pipe cannot store mail")
            return None
        return now

    def _back_off_polling(self) -> None:
        """Providers lock out a client that keeps failing to log in, so each wait is doubled."""
        usual = self.home.config.poll_interval
        longest = min(usual * _MOST_POLLS_SKIPPED, _LONGEST_PAUSE_SECONDS)
        self._poll_pause = max(min(self._poll_pause * 2, longest), usual)
        self._next_poll = self._steady() + self._poll_pause

    def _in_a_hurry(self, now: datetime | None) -> bool:
        if now is None or self._held_up:
            return False
        return not all(map(self._is_busy, due_turns.leagues_with_work(self.home, now)))

    def send(self) -> None:
        now = self._steady()
        if now >= self._next_beat:
            heartbeats.beat(self.home, self._name, running=True)
            self._next_beat = now + heartbeats.EVERY.total_seconds()
        if now < self._next_send:
            return
        try:
            if sent := delivery.deliver(self.home, stopping=self.stopping.is_set).sent:
                log.info("sent %d message(s)", sent)
            self._send_failures = 0
        except MailError:
            wait = min(1 << min(self._send_failures, 10), _LONGEST_PAUSE_SECONDS)
            self._next_send = self._steady() + wait
            self._send_failures += 1

    def publish(self) -> None:
        if self.archive is None:
            return
        versions = archive_versions(self.home)
        self._archived = {slug: was for slug, was in self._archived.items() if slug in versions}
        for slug, version in versions.items():
            waiting = self._steady() < self._archive_retry.get(slug, _AT_ONCE)
            if self._archived.get(slug) == version or waiting or self.stopping.is_set():
                continue
            try:
                report_broken_templates(
                    self.home, write_archive(self.home, slug, self.archive / slug)
                )
            except Exception as error:
                self._archive_retry[slug] = self._steady() + _ARCHIVE_RETRY_SECONDS
                note_trouble(self.home, f"The archive of {slug}", str(error))
            else:
                self._archived[slug] = version
                note_trouble(self.home, f"The archive of {slug}", None)
        if self._listed != self._archived:
            self._listed = dict(self._archived)
            self._list_leagues(self.archive)

    def _list_leagues(self, folder: Path) -> None:
        try:
            report_broken_templates(self.home, write_index(self.home, folder))
        except Refusal as error:
            note_trouble(self.home, "The list of leagues", str(error))
        else:
            note_trouble(self.home, "The list of leagues", None)

    def keep_house(self) -> None:
        if self._steady() < self._next_housekeeping:
            return
        between_backups = 3600 * (self.home.config.backup_hours or 1)
        self._next_housekeeping = self._steady() + min(_HOUSEKEEPING_SECONDS, between_backups)
        housekeeping.keep_house(self.home)
