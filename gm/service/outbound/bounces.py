"""Mail that did not arrive: whose fault it is decides who is flagged, and what goes again."""

from datetime import timedelta

from sqlalchemy import select

from gm.mail.message.bounce_reports import Failure
from gm.mail.message.parse import Incoming
from gm.mail.message.refusals import cause_of
from gm.service.home import Transaction
from gm.service.outbound.alerts import alert
from gm.service.outbound.daily_limit import to_a_stranger
from gm.service.outbound.queue import HELD
from gm.service.outbound.to_master import master_of
from gm.store import queries
from gm.store.tables import Follower, League, Outgoing

_WAITS = (timedelta(hours=1), timedelta(hours=6), timedelta(days=1))
"""Before each new try of a message that was accepted, and then bounced as our fault."""


def flag(tx: Transaction, address: str, cause: str, *, certain: bool) -> bool:
    """A manager still gets his mail, since a bounce can be wrong. A spectator is dropped."""
    if certain:
        queries.delete_where(tx.db, Follower, Follower.address == address)
    managers = queries.managers_at(tx.db, address)
    for manager in managers:
        for row in manager.addresses:
            if row.address == address:
                row.bounced = tx.now
    for master, clubs in _clubs_by_master(tx, address).items():
        alert(
            tx,
            f"bounce {address}",
            f"Mail to {address} is bouncing",
            f"{address} ({', '.join(clubs)}): {cause}",
            f'Ask the manager for a new address some other way. Then reply with "MOVE {clubs[0]}" '
            "and that address. The flag clears when he next writes from this one.",
            to=master,
        )
    return bool(managers)


def _clubs_by_master(tx: Transaction, address: str) -> dict[str | None, list[str]]:
    """The address's clubs, for each game master who is to hear of them, himself aside."""
    clubs: dict[str | None, list[str]] = {}
    for manager in queries.managers_at(tx.db, address):
        league = tx.db.get_one(League, manager.league_id)
        master = master_of(tx.home, league)
        if master != address:
            clubs.setdefault(master, []).append(f"{league.slug} {manager.club}")
    return clubs


def note_bounce(tx: Transaction, mail: Incoming) -> list[str]:
    """Act on each failure that a bounce reports, and say what was done."""
    quoted = Outgoing.message_id.in_(mail.mentioned_ids[:50])
    ours = list(tx.db.scalars(select(Outgoing).where(quoted).order_by(Outgoing.id)))
    done = []
    for failure in mail.failures:
        # A forwarded address bounces under its new name, but quotes the Message-ID that we sent.
        named = [row for row in ours if row.recipient == failure.address]
        if len({row.recipient for row in ours}) == 1:
            named = ours
        done.append(_note_failure(tx, failure, named[-1] if named else None))
    return [outcome for outcome in dict.fromkeys(done) if outcome]


def _note_failure(tx: Transaction, failure: Failure, row: Outgoing | None) -> str | None:
    """Anyone can write a bounce, so one that quotes no mail of ours drops and resends nothing."""
    address, cause = row.recipient if row else failure.address, cause_of(failure.words)
    words = f"The mail to {address} came back ({failure.words})."
    if row and tx.db.scalar(select(to_a_stranger(tx)).where(Outgoing.id == row.id)):
        return None
    if cause == "our account" and row:
        return _hold(tx, row, words)
    if row and row.status == "sent":
        row.error = words
    if address is None:
        return None
    gave_up = failure.words.startswith("4.")
    if cause in ("no such address", "unclear") or gave_up:
        certain = row is not None and cause == "no such address"
        return f"flagged {address}" if flag(tx, address, words, certain=certain) else None
    for master in _clubs_by_master(tx, address):
        advice = "The address is not dead, so nothing was changed. RESEND gets the report again."
        subject = f"A message to {address} did not arrive"
        alert(tx, f"bounce {address}", subject, words, advice, to=master)
    return f"{address} is not a dead address"


def _hold(tx: Transaction, row: Outgoing, words: str) -> str | None:
    if row.status != "sent":
        return None
    row.error = HELD + words
    if row.attempts <= len(_WAITS):
        row.status, row.due = "queued", tx.now + _WAITS[row.attempts - 1]
    else:
        row.status = "failed"
    if row.kind != "alert":
        advice = '"gm status" lists what is held, and "gm doctor" checks SPF and DMARC.'
        alert(tx, "our mail bounces", "The league's mail is being refused", words, advice)
    return f"our fault, so message {row.id} is held"
