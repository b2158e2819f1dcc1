"""Taking in mail: store it raw, then read each message in a transaction of its own."""

import logging
from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import bindparam, or_, select
from sqlalchemy.exc import OperationalError

from gm.errors import Refusal
from gm.mail.message.fingerprint import fingerprint
from gm.mail.message.limits import MAX_BYTES, MAX_HEADER_BYTES
from gm.mail.message.parse import parse
from gm.mail.transport.arrival import Arrival
from gm.mail.transport.errors import MailError
from gm.service.home import Home, Transaction
from gm.service.inbound.chain import run_chain
from gm.service.outbound.alerts import alert, note_trouble
from gm.store import plain_rows, queries
from gm.store.tables import KeyValue, League, Received

log = logging.getLogger(__name__)

MAILBOX = "The mailbox"
_BATCH_BYTES = 250_000
"""Of waiting mail, this much is stored in one transaction."""

_SEEN = select(Received.id).filter_by(fingerprint=bindparam("mark"))
_ROW = select(Received).filter_by(id=bindparam("number"))
_RAW = select(Received.raw, Received.oversize).filter_by(id=bindparam("number"))


def store(
    tx: Transaction, raw: bytes, origin: str, arrived: datetime, oversize: bool = False
) -> bool:
    """Keep a message before anything reads it. False if it has been seen before."""
    mark = fingerprint(raw)
    if plain_rows.read(tx.db, _SEEN, {"mark": mark}):
        return False
    row = {"origin": origin, "fingerprint": mark, "oversize": oversize, "raw": raw}
    plain_rows.add(tx.db, Received, {**row, "arrived": min(arrived, tx.now)})
    return True


def ingest(home: Home, raw: bytes, origin: str, arrived: datetime | None = None) -> None:
    """Store a message from a file or a pipe. Of one that is too large, the head is enough."""
    oversize = len(raw) > MAX_BYTES
    with home.write() as tx:
        store(tx, raw[:MAX_HEADER_BYTES] if oversize else raw, origin, arrived or tx.now, oversize)


def fetch(home: Home) -> int:
    """Store all that the mailbox holds, and give the number of new messages. Raises MailError."""
    stored = 0
    try:
        with home.database.claim("inbox", wait=True):
            name = f"cursor:{home.inbox.name}"
            with home.read() as tx:
                mark = tx.db.get(KeyValue, name)
            # What a crash undoes, IMAP gives again. A Maildir's file has been moved on.
            given_again = home.config.imap is not None
            arrivals = home.inbox.fetch(mark.value if mark else None)
            for batch, cursor in _batches(arrivals, _BATCH_BYTES if given_again else 0):
                with home.write(durable=not given_again) as tx:
                    for one in batch:
                        stored += store(tx, one.raw, one.key, one.arrived, one.oversize)
                    queries.set_value(tx.db, name, cursor, tx.now)
    except MailError as error:
        note_trouble(home, MAILBOX, str(error))
        raise
    note_trouble(home, MAILBOX, None)
    return stored


def _batches(
    arrivals: Iterator[tuple[Arrival, str]], size: int
) -> Iterator[tuple[list[Arrival], str]]:
    """Messages of about `size` bytes in all, with the last one's cursor."""
    batch: list[Arrival] = []
    trouble, place = None, ""
    try:
        for arrival, place in arrivals:
            batch.append(arrival)
            if sum(len(one.raw) for one in batch) >= size:
                yield batch, place
                batch = []
    except MailError as error:  # A message that cannot be fetched must not hold up earlier ones.
        trouble = error
    if batch:
        yield batch, place
    if trouble:
        raise trouble


def unread(tx: Transaction) -> list[int]:
    """Oldest first: new mail, and mail that was waiting for a week which is now open."""
    reopened = or_(League.closes_at.is_(None), League.closes_at >= Received.arrived)
    query = (
        select(Received.id)
        .outerjoin(League)
        .where(Received.status.in_(("new", "waiting")), or_(Received.status == "new", reopened))
    )
    return list(tx.db.scalars(query.order_by(Received.arrived, Received.id)))


def read_stored(home: Home) -> int:
    """Read and answer what has been stored, and give the number of messages."""
    with home.read() as tx:
        ids = unread(tx)
    for number in ids:
        read_one(home, number)
    return len(ids)


def read_one(home: Home, number: int) -> None:
    """A message that breaks this is set aside and blocks nothing. A full disk leaves it unread."""
    try:
        with home.database.connect(write=False) as connection:
            stored = connection.execute(_RAW, {"number": number}).one()
        mail = parse(stored.raw, oversize=stored.oversize)
        with home.write() as tx:
            row = tx.db.scalars(_ROW, {"number": number}).one()
            if row.status not in ("new", "waiting"):
                return
            run_chain(tx, mail, row)
        log.info("mail %d from %s: %s", number, row.sender, row.outcome)
    except (OperationalError, OSError):
        raise
    except Exception as error:
        log.exception("mail %d could not be read", number)
        _set_aside(home, number, error)


def _set_aside(home: Home, number: int, error: Exception) -> None:
    with home.write() as tx:
        row = tx.db.get_one(Received, number)
        if row.status not in ("new", "waiting"):
            return
        row.status, row.outcome = "broken", f"set aside: {type(error).__name__}"
        alert(
            tx,
            f"mail {number}",
            f"Message {number} could not be read",
            f"It has been set aside whole ({type(error).__name__}), and its sender has had no "
            "answer. Other mail is not held up.",
            f'See it with "gm mail show {number}". Enter any orders with "gm orders submit", '
            f'or read it again with "gm mail retry {number}".',
        )


def settle(home: Home, number: int, *, retry: bool) -> None:
    """Read a message that was set aside again, or let it rest."""
    with home.write() as tx:
        row = tx.db.get(Received, number)
        if row is None or row.status != "broken":
            raise Refusal(
                f"Message {number} has not been set aside. gm status lists those that have."
            )
        row.status = "new" if retry else "ignored"
