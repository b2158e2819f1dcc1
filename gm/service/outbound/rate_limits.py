"""How many answers incoming mail may cause."""

from datetime import timedelta

from sqlalchemy import bindparam, func, select

from gm.service.home import Transaction
from gm.service.outbound.daily_limit import DAY, UNPROVEN, tenth_of, to_a_stranger
from gm.store import plain_rows
from gm.store.tables import Outgoing

STRANGER_ANSWERS = 5
"""In an hour, to an address with no club. A club's address with no secret gets twice that."""
UNPROVEN_ANSWERS = 100
"""In an hour, to all who manage no club."""
LIVE_FACTOR = 5
"""A game that is played move by move needs that many times the answers."""

_SINCE = select(func.count()).where(Outgoing.created > bindparam("since"))
_CHARGED = _SINCE.where(Outgoing.answers == bindparam("account"))
_HOUR = timedelta(hours=1)


def account_of(sender: str, *, proven: bool) -> str:
    """Mail with no secret has an allowance of its own, so a forger cannot use up a manager's."""
    return sender if proven else UNPROVEN + sender


def answers_left(tx: Transaction, account: str, allowance: int) -> int:
    """How many more messages may be charged to this account this hour."""
    charged = plain_rows.read(tx.db, _CHARGED, {"since": tx.now - _HOUR, "account": account})
    return allowance - int(charged[0][0])


def strangers_may_be_answered(tx: Transaction, *, joining: bool = False) -> bool:
    """Strangers share a tenth of the daily limit. Half of that is kept for those who join."""
    if _answers_to_strangers(tx, _HOUR) >= UNPROVEN_ANSWERS:
        return False
    limit = tx.home.config.daily_limit
    if limit is None:
        return True
    share = tenth_of(limit) if joining else (tenth_of(limit) + 1) // 2
    return _answers_to_strangers(tx, DAY) < share


def _answers_to_strangers(tx: Transaction, span: timedelta) -> int:
    # What was created in the span is due in it or later, and the index is on `due`.
    recent = Outgoing.status.in_(("queued", "sent", "failed")) & (Outgoing.due > tx.now - span)
    query = _SINCE.where(recent, to_a_stranger(tx))
    return tx.db.scalar(query, {"since": tx.now - span}) or 0
