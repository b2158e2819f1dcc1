"""Word to those whose mail missed a deadline, and is waiting for the next week."""

from datetime import timedelta

from sqlalchemy import select

from gm.mail.message.parse import parse
from gm.service.home import Home
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.rate_limits import STRANGER_ANSWERS, account_of, answers_left
from gm.store.tables import League, Received


def acknowledge_waiting_mail(home: Home, older_than: timedelta) -> None:
    """Tell those whose mail missed the deadline that it is safe, while its week is not yet open."""
    waiting = select(Received).where(
        Received.status.in_(("waiting", "deferred")),
        Received.told_to_wait.is_(False),
        Received.arrived <= home.clock() - older_than,
    )
    with home.read() as tx:
        if tx.db.scalar(waiting.limit(1)) is None:
            return
    with home.write() as tx:
        for row in tx.db.scalars(waiting).all():
            row.told_to_wait = True
            week = OpenWeek.of(tx, tx.db.get_one(League, row.league_id))
            account = account_of(row.sender or "", proven=False)
            if row.sender and answers_left(tx, account, STRANGER_ANSWERS) > 0:
                outbox = Outbox.within(tx, parse(row.raw, oversize=row.oversize), account)
                letter = outbox.note("waiting", "Your mail is safe", week=week.league.week)
                outbox.send(row.sender, "answer", letter, week, answer=True)
