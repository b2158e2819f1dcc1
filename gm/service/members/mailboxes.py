"""Knowing a person by any spelling of his mailbox, whichever one was stored."""

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from gm.mail.message.addresses import GMAIL_DOMAINS, mailbox_of
from gm.store import queries
from gm.store.tables import Address, Follower, Manager, PendingConfirmation


def spellings_of(db: Session, address: str) -> list[str]:
    """The stored addresses that reach the same mailbox, managers' first; or else only this one."""
    if address.rpartition("@")[2] not in GMAIL_DOMAINS:
        return [address]
    serving = select(Address.address).join(Manager).where(Manager.ended.is_(None))
    found: list[str] = []
    for query in (serving, select(PendingConfirmation.address), select(Follower.address)):
        column = query.selected_columns[0]
        at_gmail = or_(*(column.endswith(f"@{domain}") for domain in GMAIL_DOMAINS))
        stored = db.scalars(query.where(at_gmail).order_by(column))
        found += [one for one in stored if mailbox_of(one) == mailbox_of(address)]
    return list(dict.fromkeys(found)) or [address]


def stored_spelling(db: Session, address: str) -> str:
    """The address by which the league knows this mailbox."""
    spellings = spellings_of(db, address)
    return address if address in spellings else spellings[0]


def managers_of_mailbox(db: Session, address: str) -> list[Manager]:
    found = (queries.managers_at(db, one) for one in spellings_of(db, address))
    return list(dict.fromkeys(manager for managers in found for manager in managers))
