"""Knowing a person by any spelling of his mailbox, whichever one was stored."""

from sqlalchemy import Select, bindparam, func, literal, select, union_all
from sqlalchemy.orm import InstrumentedAttribute, Session

from gm.mail.message.addresses import GMAIL_DOMAINS, mailbox_of
from gm.store import queries
from gm.store.tables import Address, Follower, Manager, PendingConfirmation


def _starting_alike(rank: int, address: InstrumentedAttribute[str]) -> "Select[str, int]":
    """The addresses that, without their dots, start with a Gmail user's name."""
    alike = func.replace(address, ".", "").startswith(bindparam("user"))
    return select(address.label("address"), literal(rank).label("rank")).where(alike)


_ALIKE = union_all(
    _starting_alike(1, Address.address).join(Manager).where(Manager.ended.is_(None)),
    _starting_alike(2, PendingConfirmation.address),
    _starting_alike(3, Follower.address),
).order_by("rank", "address")


def spellings_of(db: Session, address: str) -> list[str]:
    """The stored addresses that reach the same mailbox, managers' first; or else only this one."""
    if address.rpartition("@")[2] not in GMAIL_DOMAINS:
        return [address]
    mailbox = mailbox_of(address)
    alike = db.scalars(_ALIKE, {"user": mailbox.partition("@")[0]})
    return list(dict.fromkeys(one for one in alike if mailbox_of(one) == mailbox)) or [address]


def stored_spelling(db: Session, address: str) -> str:
    """The address by which the league knows this mailbox."""
    spellings = spellings_of(db, address)
    return address if address in spellings else spellings[0]


def managers_of_mailbox(db: Session, address: str) -> list[Manager]:
    found = (queries.managers_at(db, one) for one in spellings_of(db, address))
    return list(dict.fromkeys(manager for managers in found for manager in managers))
