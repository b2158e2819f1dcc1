"""Which queued mail goes first, and how much of `daily_limit` each kind of mail may use."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum
from itertools import takewhile

from sqlalchemy import ColumnElement, func, select

from gm.service.config.settings import settings_from
from gm.service.home import Transaction
from gm.service.outbound.to_master import master_of
from gm.service.week_status import running_deadline
from gm.store import queries
from gm.store.tables import Address, League, Manager, Outgoing

DAY = timedelta(days=1)
UNPROVEN = "unproven "
"""Begins `Outgoing.answers` where the mail that was answered showed no secret."""


class Importance(IntEnum):
    ALERT = 1
    REPORT = 2
    ORDINARY = 3
    """Receipts, reminders and the game master's notices."""
    CHATTER = 4
    """What a manager, or anyone who forges his address, can ask for again and again."""
    STRANGER = 5


_REPORTS = ("report", "digest", "welcome", "recheck", "undone", "probe")
_CHATTER = ("tell", "preview", "resend", "borrowed", "enquiry")


@dataclass
class Queued:
    id: int
    importance: Importance
    attempts: int
    account: str | None

    @property
    def is_answer(self) -> bool:
        """Whether someone who has proved himself is waiting for it."""
        return self.importance is Importance.ORDINARY and self.account is not None


def tenth_of(limit: int) -> int:
    return limit // 10


def to_a_stranger(tx: Transaction) -> ColumnElement[bool]:
    """Holds for an answer to an address that neither manages a club nor is the game master's."""
    managers = select(Address.address).join(Manager).where(Manager.ended.is_(None))
    return (
        func.coalesce(Outgoing.answers, "").startswith(UNPROVEN)
        & Outgoing.token.is_(None)
        & Outgoing.manager_id.is_(None)
        & Outgoing.recipient.not_in(managers)
        & (Outgoing.recipient != (tx.home.config.admin or ""))
    )


def sendable(tx: Transaction, *, at_once: bool) -> list[Queued]:
    """What is due, or with `at_once` all that is queued, as far as the limit has room for it."""
    due = Outgoing.status == "queued"
    if not at_once:
        due &= Outgoing.due <= tx.now
    queue = sorted(_mail(tx, due), key=lambda mail: (mail.importance, mail.attempts, mail.id))
    limit = tx.home.config.daily_limit
    return _within(tx, limit, queue) if limit and queue else queue


def answer_is_queued(tx: Transaction) -> bool:
    """A quick look, since `sendable` reads the whole queue."""
    due = (Outgoing.status == "queued") & (Outgoing.due <= tx.now)
    return any(mail.is_answer for mail in _mail(tx, due & Outgoing.answers.is_not(None)))


def _mail(tx: Transaction, condition: ColumnElement[bool]) -> list[Queued]:
    columns = (Outgoing.id, Outgoing.kind, Outgoing.attempts, Outgoing.answers, to_a_stranger(tx))
    return [
        Queued(number, _importance(kind, account, stranger), attempts, account)
        for number, kind, attempts, account, stranger in tx.db.execute(
            select(*columns).where(condition)
        )
    ]


def _importance(kind: str, account: str | None, to_stranger: bool) -> Importance:
    if to_stranger:
        return Importance.STRANGER
    if kind == "alert":
        return Importance.ALERT
    if kind in _REPORTS:
        return Importance.REPORT
    if kind in _CHATTER or (account or "").startswith(UNPROVEN):
        return Importance.CHATTER
    return Importance.ORDINARY


def _sent_today(tx: Transaction) -> ColumnElement[bool]:
    return (Outgoing.status == "sent") & (Outgoing.due > tx.now - DAY)


def _within(tx: Transaction, limit: int, queue: Sequence[Queued]) -> list[Queued]:
    """Each kind of mail stops short of the room that is kept for the kinds above it."""
    sent = _mail(tx, _sent_today(tx))
    by_importance = Counter(mail.importance for mail in sent)
    by_account = Counter(mail.account for mail in sent)
    for_reports, for_alerts = _room_for_reports(tx, limit), max(limit // 50, 1)
    chosen: list[Queued] = []
    for mail in queue:
        alerts_left = max(for_alerts - by_importance[Importance.ALERT], 0)
        # Even a limit that is too small for the reports must let some receipts out.
        kept = for_reports + alerts_left if for_reports + alerts_left < limit else limit * 9 // 10
        greedy = mail.account is not None and by_account[mail.account] >= limit // 5
        if mail.importance is Importance.REPORT or (
            mail.importance is Importance.ALERT and alerts_left
        ):
            kept = 0
        elif mail.importance >= Importance.CHATTER or greedy:
            kept += min(tenth_of(limit), (limit - kept) // 2)
        strangers_done = by_importance[Importance.STRANGER] >= tenth_of(limit)
        if mail.importance is Importance.STRANGER and strangers_done:
            continue
        if len(sent) + len(chosen) + kept < limit:
            chosen.append(mail)
            by_importance[mail.importance] += 1
            by_account[mail.account] += 1
    return chosen


def reports_a_day(tx: Transaction) -> int:
    """How many messages the turns of the next 24 hours will send: at least one turn a league."""
    total = 0
    for league in queries.all_leagues(tx.db):
        playing = (Manager.league_id == league.id) & Manager.ended.is_(None)
        readers = tx.db.scalar(select(func.count(Address.id)).join(Manager).where(playing)) or 0
        readers += len(queries.followers_of(tx.db, league.id, "spectator"))
        readers += bool(master_of(tx.home, league))
        total += readers * _turns_ahead(tx, league)
    return total


def _turns_ahead(tx: Transaction, league: League) -> int:
    deadline = running_deadline(league)
    if deadline is None:
        return 1
    later = settings_from(league.settings).schedule().after(max(deadline, tx.now))
    return 1 + len(list(takewhile(lambda moment: moment <= tx.now + DAY, later)))


def _room_for_reports(tx: Transaction, limit: int) -> int:
    """A turn may be played early, so room is always kept for one.

    Where reports take over a third of the limit, that would leave too little on the day of a turn.
    Then the room that the last reports took, which comes free after a day, serves for the next.
    """
    needed = reports_a_day(tx)
    if needed <= limit // 3:
        return needed
    reports = _sent_today(tx) & Outgoing.kind.in_(("report", "digest"))
    return max(needed - (tx.db.scalar(select(func.count()).where(reports)) or 0), 0)
