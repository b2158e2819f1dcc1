"""The outbox as the game master sees it: mail that is held, and putting mail in or out."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from sqlalchemy import func, select

from gm.errors import Refusal
from gm.mail.message.addresses import normal_address
from gm.service.home import Home, Transaction
from gm.service.outbound.daily_limit import reports_a_day
from gm.store.tables import OutboxStatus, Outgoing

HELD = "Held: "
"""Begins `Outgoing.error` where the refusal did not blame the recipient."""
DROPPED = "dropped by the game master"
_WORTH_SENDING_AGAIN = timedelta(days=7)


def held_mail(tx: Transaction) -> Iterator[str]:
    """Problems for `gm status`, in the words of the server that refused the mail."""
    for status, news in (
        ("queued", "are held, and will be tried again. gm mail send --now tries them at once"),
        ("failed", "kept bouncing. Mend the cause, then use gm mail requeue or gm mail drop"),
    ):
        held = (Outgoing.status == status) & Outgoing.error.startswith(HELD)
        if count := tx.db.scalar(select(func.count()).where(held)):
            latest = select(Outgoing.error).where(held).order_by(Outgoing.due.desc()).limit(1)
            words = (tx.db.scalar(latest) or "").removeprefix(HELD)
            yield f"{count} message(s) {news}. {words}"


def limit_too_low(tx: Transaction) -> Iterator[str]:
    limit = tx.home.config.daily_limit
    if limit and (needed := reports_a_day(tx)) > limit:
        yield f"The next reports are {needed} messages, and daily_limit is {limit}. Raise it."


def requeue(home: Home, numbers: Sequence[int] = (), address: str | None = None) -> list[int]:
    """Queue these failed or dropped messages again, or else all that failed in the last week."""
    with home.write() as tx:
        if numbers:
            rows = _numbered(tx, numbers, ("failed", "cancelled"), "has not failed")
        else:
            recent = tx.now - _WORTH_SENDING_AGAIN
            rows = [
                row for row in _all(tx, "failed", address) if row.due > recent and not row.pruned
            ]
        for row in rows:
            if row.pruned:
                raise Refusal(
                    f"Message {row.id} has lost its body to keep_mail_days. Nothing was changed."
                )
            row.status, row.due, row.attempts, row.error = "queued", tx.now, 0, ""
        return [row.id for row in rows]


def drop(home: Home, numbers: Sequence[int] = (), address: str | None = None) -> list[int]:
    """Take these messages out of the queue, or else all that wait. They stay in the log."""
    with home.write() as tx:
        if numbers:
            rows = _numbered(tx, numbers, ("queued", "failed"), "is not waiting to be sent")
        else:
            rows = _all(tx, "queued", address)
            rows += [row for row in _all(tx, "failed", address) if row.error.startswith(HELD)]
        for row in rows:
            row.status, row.error = "cancelled", DROPPED
        return [row.id for row in rows]


def _all(tx: Transaction, status: OutboxStatus, address: str | None) -> list[Outgoing]:
    query = select(Outgoing).filter_by(status=status).order_by(Outgoing.id)
    if address:
        query = query.filter_by(recipient=normal_address(address))
    return list(tx.db.scalars(query))


def _numbered(
    tx: Transaction, numbers: Sequence[int], allowed: Sequence[OutboxStatus], otherwise: str
) -> list[Outgoing]:
    rows = []
    for number in dict.fromkeys(numbers):
        row = tx.db.get(Outgoing, number)
        if row is None or row.status not in allowed:
            cause = f"{otherwise}: it is {row.status}" if row else "is not in the outbox"
            raise Refusal(
                f"Message {number} {cause}. Nothing was changed. gm mail log lists the numbers."
            )
        rows.append(row)
    return rows
