"""Sending the outbox. A message stays queued until a server has taken it."""

import logging
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import bindparam, func, select, update

from gm.mail.transport.errors import MailError, NotTaken, Undelivered
from gm.service.home import Home, Transaction
from gm.service.outbound import bounces
from gm.service.outbound.alerts import alert, note_trouble
from gm.service.outbound.daily_limit import Queued, answer_is_queued, sendable
from gm.service.outbound.queue import HELD
from gm.service.outbound.to_master import master_of
from gm.store.tables import League, Outgoing

log = logging.getLogger(__name__)

SENDING = "Sending"
GIVE_UP_AFTER = timedelta(days=7)
_LONGEST_WAIT = timedelta(hours=1)
_HOLD_WORTH_TELLING = timedelta(hours=1)
_REFUSALS_RUNNING = 3
_RUN = 10
"""Messages sent between one look for waiting answers and the next."""
_STILL_QUEUED = select(
    Outgoing.message_id, Outgoing.recipient, Outgoing.attempts, Outgoing.raw
).filter_by(id=bindparam("number"), status="queued")
_UPDATE = update(Outgoing).filter_by(id=bindparam("number"))


@dataclass
class Delivery:
    sent: int = 0
    failed: int = 0
    """Refused for good."""
    queued: int = 0
    """Left for later: put off by the server, or over the daily limit."""


class _HandedOver(set[str]):
    """Message-IDs sent but not yet noted as sent. A full disk must not send them at each tick."""


def back_off(attempts: int) -> timedelta:
    """5 seconds after the first failure, doubling up to an hour."""
    return min(timedelta(seconds=5 << min(attempts - 1, 12)), _LONGEST_WAIT)


def _queued(tx: Transaction) -> int:
    return tx.db.scalar(select(func.count()).where(Outgoing.status == "queued")) or 0


def deliver(
    home: Home,
    *,
    at_once: bool = False,
    insist: bool = False,
    stopping: Callable[[], bool] = lambda: False,
) -> Delivery:
    """Send what is due, or with `at_once` all that is queued, the most important first.

    Raises MailError if the server cannot be used or takes no mail from us. Unless told to
    `insist`, it stops offering mail to a server that keeps refusing.
    """
    delivery = Delivery()
    with home.database.claim("outbox", wait=at_once) as ours:
        with home.read() as tx:
            queue = sendable(tx, at_once=at_once) if ours else []
        if queue:
            try:
                with home.sender:
                    # An outage must count against no message, or newer ones would overtake it.
                    home.sender.connect()
                    in_order = _letting_answers_through(home, queue, delivery, at_once)
                    _send_all(home, in_order, delivery, insist, stopping)
            except MailError as error:
                note_trouble(home, SENDING, None if isinstance(error, NotTaken) else str(error))
                raise
            note_trouble(home, SENDING, None)
    with home.read() as tx:
        delivery.queued = _queued(tx)
    return delivery


def _letting_answers_through(
    home: Home, queue: list[Queued], delivery: Delivery, at_once: bool
) -> Iterator[Queued]:
    """The queue in its order, but a receipt does not wait for a long run of reports to end.

    Answers take at most half of each run, so that they cannot hold the reports up either.
    """
    waiting, offered, run_ends = deque(queue), set[int](), _RUN
    while waiting:
        offered.add(waiting[0].id)
        yield waiting.popleft()
        if not waiting or delivery.sent < run_ends:
            continue
        run_ends += _RUN
        if waiting[0].is_answer:
            continue
        with home.read() as tx:
            if not answer_is_queued(tx):
                continue
            fresh = [mail for mail in sendable(tx, at_once=at_once) if mail.id not in offered]
        answers = [mail.id for mail in fresh if mail.is_answer][: _RUN // 2]
        waiting = deque(sorted(fresh, key=lambda mail: mail.id not in answers))


def _send_all(
    home: Home,
    queue: Iterable[Queued],
    delivery: Delivery,
    insist: bool,
    stopping: Callable[[], bool],
) -> None:
    """A few refusals running show that the fault is with the account, and not with one message.

    New mail is counted apart from mail that has been tried, so that the latter cannot block it.
    """
    refusals: Counter[bool] = Counter()
    trouble = None
    for mail in queue:
        is_new = mail.attempts == 0
        if stopping() or (refusals[is_new] >= _REFUSALS_RUNNING and not insist):
            continue
        try:
            _send(home, mail.id, delivery)
        except NotTaken as refusal:
            refusals[is_new] += 1
            if not refusal.temporary or refusals[is_new] >= _REFUSALS_RUNNING:
                trouble = refusal
        else:
            refusals.clear()
            trouble = None
    if trouble:
        raise trouble


def _send(home: Home, number: int, delivery: Delivery) -> None:
    with home.database.connect(write=False) as connection:
        row = connection.execute(_STILL_QUEUED, {"number": number}).first()
    if row is None:
        return
    handed_over = home.memory(_HandedOver)
    try:
        if row.message_id not in handed_over:
            home.sender.send(home.config.address, row.recipient, row.raw)
            handed_over.add(row.message_id)
    except MailError as error:
        with home.write() as tx:
            delivery.failed += _note_failure(tx, tx.db.get_one(Outgoing, number), error)
        if not isinstance(error, Undelivered):
            raise
        return
    # If a power cut undoes this, the message goes again.
    with home.database.connect(write=True, durable=False) as connection:
        sent = {"status": "sent", "due": home.clock(), "error": "", "attempts": row.attempts + 1}
        connection.execute(_UPDATE, {"number": number, **sent})
    handed_over.discard(row.message_id)
    delivery.sent += 1


def _note_failure(tx: Transaction, row: Outgoing, error: MailError) -> bool:
    """Whether it has failed for good. Only a refusal that blames the recipient can mean that."""
    row.attempts += 1
    row.error, row.due = str(error), tx.now + back_off(row.attempts)
    log.warning("%s %d to %s: %s", row.kind, row.id, row.recipient, error)
    if isinstance(error, NotTaken):
        row.error = HELD + row.error
        if row.kind != "alert" and tx.now - row.created > _HOLD_WORTH_TELLING:
            advice = 'It is tried every hour. "gm mail log" lists it; "gm mail drop" gives it up.'
            alert(tx, "held mail", "Some of the league's mail is held", str(error), advice)
    if not isinstance(error, Undelivered):
        return False
    if not error.permanent and tx.now - row.created < GIVE_UP_AFTER:
        return False
    row.status = "failed"
    flagged = bounces.flag(tx, row.recipient, str(error), certain=error.permanent)
    if not flagged and row.answers is None and row.recipient != tx.home.config.admin:
        master = master_of(tx.home, tx.db.get(League, row.league_id) if row.league_id else None)
        subject = f"Mail to {row.recipient} was refused"
        to = None if row.token or master == row.recipient else master
        remedy = ["Check the address, and send INVITE again."] if row.kind == "invitation" else []
        alert(tx, f"bounce {row.recipient}", subject, str(error), *remedy, to=to)
    return True
