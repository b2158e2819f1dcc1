"""Signs of life from a home's daemons. Each leaves its own, since several may share a database."""

from datetime import datetime

from sqlalchemy import delete, select

from gm.service.home import Home, Transaction
from gm.store import queries
from gm.store.tables import KeyValue

EVERY = queries.HEARTBEAT_EVERY
ALL = KeyValue.name.startswith(queries.HEARTBEAT)


def beat(home: Home, daemon: str, *, running: bool) -> None:
    with home.write() as tx:
        tx.db.execute(delete(KeyValue).where(ALL, KeyValue.at < tx.now - 2 * EVERY))
        state = "running" if running else "stopped"
        queries.set_value(tx.db, queries.HEARTBEAT + daemon, state, tx.now)


def latest(tx: Transaction) -> datetime | None:
    """None if no daemon has ever served this home."""
    return tx.db.scalar(select(KeyValue.at).where(ALL).order_by(KeyValue.at.desc()).limit(1))
