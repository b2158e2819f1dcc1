"""Noticing that the machine's clock has jumped, and holding every turn until it can be trusted."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import delete, update

from gm.errors import Refusal
from gm.service.home import Home, Transaction
from gm.service.jobs import heartbeats
from gm.service.outbound.alerts import TROUBLE, alert
from gm.store import queries
from gm.store.tables import KeyValue, League, OrderLogEntry, Outgoing, Received

PLAUSIBLE_STEP = timedelta(hours=1)
PLAUSIBLE_DOWNTIME = timedelta(days=90)
_TOPIC = "The clock"
_SECONDS_OUT = "clock jump"
_REMEDY = (
    "No week is played meanwhile, and mail is still answered. If the time is wrong, set the clock "
    'and all goes on by itself. If it is right, run "gm turn trust-clock".'
)


def steady_seconds() -> float:
    """Time that nobody can set. Where it can, it counts sleep, so that waking is no jump."""
    if hasattr(time, "CLOCK_BOOTTIME"):
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    return time.monotonic()


class ClockWatch:
    """Compares the clock with steady time, and at first with the last sign of a daemon's life."""

    def __init__(self, home: Home, steady: Callable[[], float]) -> None:
        self._home, self._steady = home, steady
        self._offset: float | None = None

    def trusted_time(self) -> datetime | None:
        """The time now, or None while a jump is unexplained."""
        now = self._home.clock()
        offset = now.timestamp() - self._steady()
        with self._home.read() as tx:
            held = is_held(tx)
            if self._offset is None:
                step = _step_while_stopped(tx, held=held)
            else:
                step = timedelta(seconds=offset - self._offset)
        if abs(step) > PLAUSIBLE_STEP:
            with self._home.write() as tx:
                _note_jump(tx, step)
                held = is_held(tx)
        self._offset = offset
        return None if held else now


def is_held(tx: Transaction) -> bool:
    return tx.db.get(KeyValue, _SECONDS_OUT) is not None


def _step_while_stopped(tx: Transaction, *, held: bool) -> timedelta:
    gap = tx.now - (heartbeats.latest(tx) or tx.now)
    is_downtime = timedelta() <= gap <= PLAUSIBLE_DOWNTIME and not held
    return timedelta() if is_downtime else gap


def _note_jump(tx: Transaction, step: timedelta) -> None:
    earlier = tx.db.get(KeyValue, _SECONDS_OUT)
    out = step + timedelta(seconds=float(earlier.value) if earlier else 0)
    tx.db.execute(delete(KeyValue).where(heartbeats.ALL))
    if abs(out) <= PLAUSIBLE_STEP:
        _release(tx)
        return
    news = f"It jumped from {tx.now - out:%Y-%m-%d %H:%M} to {tx.now:%Y-%m-%d %H:%M} UTC."
    queries.set_value(tx.db, _SECONDS_OUT, str(out.total_seconds()), tx.now)
    queries.set_value(tx.db, TROUBLE + _TOPIC, f"{news} {_REMEDY}", tx.now)
    alert(tx, f"clock {tx.now}", "Turns are being held: the clock has jumped", news, _REMEDY)


def trust_clock(home: Home) -> datetime:
    """The game master's word that the clock is right. Gives the time that it shows."""
    with home.write() as tx:
        if not is_held(tx):
            raise Refusal("No jump of the clock is holding turns. gm status says what else may be.")
        _release(tx)
        return tx.now


def _release(tx: Transaction) -> None:
    """Let turns go on, and bring back to now whatever a fast clock stamped with a time to come."""
    queries.clear_value(tx.db, _SECONDS_OUT)
    queries.clear_value(tx.db, TROUBLE + _TOPIC)
    tx.db.flush()
    stamps = (Outgoing.due, Outgoing.created, Received.arrived, OrderLogEntry.arrived)
    for column in (*stamps, League.retry_at, KeyValue.at):
        tx.db.execute(update(column.class_).where(column > tx.now).values({column: tx.now}))
