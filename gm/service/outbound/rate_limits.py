"""How many answers incoming mail may cause in an hour."""

from datetime import timedelta

from sqlalchemy import bindparam, func, select

from gm.service.home import Transaction
from gm.store.tables import Outgoing

STRANGER_ANSWERS = 5
"""In an hour, to an address with no club. A club's address with no secret gets twice that."""
UNPROVEN_ANSWERS = 100
"""In an hour, to all who manage no club, so that junk cannot use up the daily limit."""
LIVE_FACTOR = 5
"""A game that is played move by move needs that many times the answers."""

_SINCE = select(func.count()).where(Outgoing.created > bindparam("since"))
_CHARGED = _SINCE.where(Outgoing.answers == bindparam("account"))
_TO_STRANGERS = _SINCE.where(Outgoing.answers.is_not(None), Outgoing.league_id.is_(None))
_HOUR = timedelta(hours=1)


def account_of(sender: str, *, proven: bool) -> str:
    """Mail with no secret has an allowance of its own, so a forger cannot use up a manager's."""
    return sender if proven else f"unproven {sender}"


def answers_left(tx: Transaction, account: str, allowance: int) -> int:
    """How many more messages may be charged to this account this hour."""
    return allowance - (tx.db.scalar(_CHARGED, {"since": tx.now - _HOUR, "account": account}) or 0)


def strangers_may_be_answered(tx: Transaction) -> bool:
    return (tx.db.scalar(_TO_STRANGERS, {"since": tx.now - _HOUR}) or 0) < UNPROVEN_ANSWERS
