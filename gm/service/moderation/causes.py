"""Why a message went as it did, and what the game master can do about it, in whole sentences."""

from typing import NamedTuple

from sqlalchemy import func, select

from gm.league.text import plural
from gm.service.home import Transaction
from gm.store.tables import NO_CLUB, OrderLogEntry, Outgoing, PendingConfirmation, Received

HELD = "held for confirmation"
RELEASED = "released by the game master"
"""Begins the outcome of a message that has been released, so that it never is again."""


class _Cause(NamedTuple):
    words: str
    """What the outcome says."""
    sentence: str
    releasable: bool = True


_CAUSES = (
    _Cause("an old or revoked secret", "It answered a letter whose secret no longer counts."),
    _Cause(
        "too many answers this hour",
        "It showed no secret, and its sender had already had an hour's answers.",
    ),
    _Cause("no secret", "It was not a reply to one of the club's letters, so it showed no secret."),
    _Cause("it fails DMARC", "Your mail server says that its From address may be forged."),
    _Cause("from another address", "It showed the club's secret, but came from another address."),
    _Cause("an automatic message", "Its headers say that a program sent it, like an away message."),
    _Cause("list mail", "Its headers say that it came through a mailing list."),
    _Cause("flagged as spam", "Your mail server marked it as spam."),
    _Cause("older than this home", "It was in the mailbox before this home began to read it."),
    _Cause(NO_CLUB, "Its address managed no club when it came."),
    _Cause("from a postmaster", "It came from a postmaster's address, and showed no secret."),
    _Cause("no single, clear From", "Its From line does not give one address."),
    _Cause("league's own address", "It came from the league's own address."),
    _Cause("set aside", "A fault stopped it from being read."),
    _Cause("a bounce", "It is a mail server's report of mail that did not arrive.", False),
    _Cause("no orders", "No line that its sender typed was read as an order.", False),
    _Cause("a reaction", "It is a tap on an emoji, which gives no orders.", False),
    _Cause("refused: ", "It could not be read, and no orders were taken from it.", False),
)


def _cause_of(row: Received) -> _Cause | None:
    return next((cause for cause in _CAUSES if cause.words in row.outcome), None)


def holds_of(tx: Transaction, row: Received) -> list[PendingConfirmation]:
    """The requests that still hold this message's orders. Those of 1.0 name no message."""
    query = select(PendingConfirmation).filter_by(
        kind="hold", address=row.sender, arrived=row.arrived
    )
    return [one for one in tx.db.scalars(query) if one.held_mail in (None, row.fingerprint)]


def _logged(tx: Transaction, row: Received) -> OrderLogEntry | None:
    query = select(OrderLogEntry).filter_by(league_id=row.league_id, arrived=row.arrived)
    entries = tx.db.scalars(query.where(OrderLogEntry.source != "service"))
    return next((entry for entry in entries if f"{entry.club}: " in row.outcome), None)


def was_applied(tx: Transaction, row: Received) -> bool:
    """Whether its orders have been submitted: at once, on confirmation, or by a release."""
    if " accepted, " in row.outcome:
        return True
    # 1.0 kept no remarks, and left only the order log to show that held mail was confirmed.
    unmarked = row.remarks is None and HELD in row.outcome and not holds_of(tx, row)
    return unmarked and _logged(tx, row) is not None


def can_be_released(tx: Transaction, row: Received) -> bool:
    cause = _cause_of(row)
    settled = row.status in ("done", "ignored") and not was_applied(tx, row)
    return settled and cause is not None and cause.releasable


def explain_incoming(tx: Transaction, row: Received) -> list[str]:
    if row.status == "new":
        return ["It has not been read yet. Start gm serve, or run gm mail poll."]
    if row.status in ("waiting", "deferred"):
        return ["It came after its week had closed. It will be read for the next week."]
    if row.status == "broken":
        return [f"A fault stopped it from being read. Try again with: gm mail retry {row.id}"]
    if was_applied(tx, row):
        found = [*_week_taken_for(tx, row), *(row.remarks or [])]
        if not found and ": 0 accepted" in row.outcome:
            return [f"It gave no order that was taken. {_how_it_was_read(row)}"]
        return found
    cause = _cause_of(row)
    sentences = [cause.sentence] if cause else []
    held = holds_of(tx, row)
    if held:
        sentences.append("Its orders are held, as the sender has not sent back the CONFIRM code.")
    elif HELD in row.outcome:
        sentences.append("Its orders were held, and lapsed unconfirmed. They were never played.")
    sentences += row.remarks or []
    if row.pruned and not held:
        sentences.append("Its body is no longer stored.")
    elif can_be_released(tx, row):
        sentences.append(f"If it is the manager's own, apply it with: gm mail release {row.id}")
    elif "no orders" in row.outcome:
        sentences.append(_how_it_was_read(row))
    return sentences


def _how_it_was_read(row: Received) -> str:
    return f"To see how each line was read: gm mail show {row.id} --explain"


def _week_taken_for(tx: Transaction, row: Received) -> list[str]:
    entry = _logged(tx, row)
    if entry is None:
        return []
    sentences = [f"Its orders were taken for week {entry.week} of season {entry.season}."]
    same_week = select(func.count(OrderLogEntry.id)).filter_by(
        league_id=entry.league_id, season=entry.season, week=entry.week, club=entry.club
    )
    if later := tx.db.scalar(same_week.where(OrderLogEntry.arrived > entry.arrived)):
        sentences.append(f"{plural(later, 'later set')} of orders may have replaced some of them.")
    return sentences


def explain_outgoing(row: Outgoing) -> list[str]:
    if row.status == "queued":
        return ["It has not been sent yet. To try it now: gm mail send --now"]
    if row.status == "failed":
        return [f"It did not arrive. Mend the cause, then run: gm mail requeue {row.id}"]
    if row.status == "cancelled":
        return ["It was taken out of the queue, and never sent."]
    return []
