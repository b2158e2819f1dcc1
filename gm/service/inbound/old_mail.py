"""The step that leaves unanswered what a mailbox held before this home began to read it."""

from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from gm.service.inbound.context import Ending, MailContext
from gm.store import queries
from gm.store.tables import NO_CLUB, KeyValue, League, PendingConfirmation, Received

ANSWERED_UNTIL = "answered until"
"""In an export: when the newest message that its old home had read arrived."""
_BEGAN = select(KeyValue.at).filter_by(name=queries.MAIL_FROM)


def ignore_old_mail(context: MailContext) -> Ending | None:
    """A moved league's people are still heard, if they wrote after its old home last read."""
    db, row = context.tx.db, context.row
    if context.tx.home.config.imap is None or row.league_id:
        return None
    began = db.scalar(_BEGAN)
    if began is None or row.arrived >= began:
        return None
    asked = select(PendingConfirmation.league_id).filter_by(address=context.sender)
    leagues = {*db.scalars(asked), *(club.league_id for club in context.auth.managed_clubs)}
    if any(row.arrived >= last_heard(db, context.league(number)) for number in leagues):
        return None
    return Ending("ignored", f"older than this home, so taken as {NO_CLUB}")


def last_heard(db: Session, league: League) -> datetime:
    """The league has had all of its mail from before this. IMAP tells the time in whole seconds."""
    newest = db.scalar(select(func.max(Received.arrived)).filter_by(league_id=league.id))
    closed = queries.last_turn(db, league).closed_at
    return (newest or closed).replace(microsecond=0)
