"""Signs of life from a home's daemons. Each leaves its own, since several may share a database."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select

from gm.service.home import Home, Transaction
from gm.store import queries
from gm.store.tables import KeyValue

EVERY = timedelta(seconds=60)
_PREFIX = "heartbeat:"
ALL = KeyValue.name.startswith(_PREFIX)


def beat(home: Home, daemon: str, *, running: bool) -> None:
    with home.write() as tx:
        tx.db.execute(delete(KeyValue).where(ALL, KeyValue.at < tx.now - 2 * EVERY))
        queries.set_value(tx.db, _PREFIX + daemon, "running" if running else "stopped", tx.now)


def any_running(tx: Transaction, within: timedelta) -> bool:
    heartbeats = tx.db.scalars(select(KeyValue).where(ALL, KeyValue.at > tx.now - within))
    return any(heartbeat.value == "running" for heartbeat in heartbeats)


def latest(tx: Transaction) -> datetime | None:
    """None if no daemon has ever served this home."""
    return tx.db.scalar(select(KeyValue.at).where(ALL).order_by(KeyValue.at.desc()).limit(1))
