"""Addresses that mail cannot reach: flagged, and brought to the game master's notice."""

from sqlalchemy import select

from gm.mail.message.parse import Incoming
from gm.service.home import Transaction
from gm.service.outbound.alerts import alert
from gm.store import queries
from gm.store.tables import Follower, League, Outgoing


def flag(tx: Transaction, address: str, cause: str, *, certain: bool) -> bool:
    """A manager still gets his mail, since a bounce can be wrong. A spectator is dropped."""
    if certain:
        queries.delete_where(tx.db, Follower, Follower.address == address)
    managers = queries.managers_at(tx.db, address)
    for manager in managers:
        for row in manager.addresses:
            row.bounced = tx.now if row.address == address else row.bounced
    if managers and address != tx.home.config.admin:
        clubs = [f"{tx.db.get_one(League, m.league_id).slug} {m.club}" for m in managers]
        alert(
            tx,
            f"bounce {address}",
            f"Mail to {address} is bouncing",
            f"{address} ({', '.join(clubs)}): {cause}",
            'Reach the manager some other way, then give "gm club assign --move" his address. '
            "The flag clears when he next writes from this one.",
        )
    return bool(managers)


def note_bounce(tx: Transaction, mail: Incoming) -> list[str]:
    """Flag the addresses that a bounce says have failed for good, and give them."""
    ours = select(Outgoing.recipient).where(Outgoing.message_id.in_(mail.mentioned_ids[:50]))
    written_to = set(tx.db.scalars(ours))
    # A forwarded address bounces under its new name, but quotes the Message-ID that we sent.
    failed = sorted(written_to) if mail.bounced and len(written_to) == 1 else mail.bounced[:50]
    cause = "its mail server returned our message as undeliverable."
    return [
        address for address in failed if flag(tx, address, cause, certain=address in written_to)
    ]
