"""How long a club's secrets last, and ending them early."""

from typing import NamedTuple

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from gm.errors import Refusal
from gm.service.home import Home, Transaction
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.stored_reports import send_welcome
from gm.store import queries
from gm.store.tables import (
    IssuedForm,
    League,
    Manager,
    Outgoing,
    OutgoingKind,
    PendingConfirmation,
    Turn,
)

WEEKS_A_SECRET_LASTS = 8
REVOKED = (
    "A reply to any earlier letter now waits for your confirmation, and requests that were still "
    "to be confirmed are dropped. Your orders stand: check that they are all yours."
)


class ShownForm(NamedTuple):
    """The columns of an `IssuedForm` whose token a message shows."""

    token: str
    manager_id: int
    season: int
    week: int
    revoked: bool
    message_id: str | None
    lines: list[str]


class ShownLetter(NamedTuple):
    """The columns of an `Outgoing` letter that a message answers or may quote."""

    id: int
    message_id: str
    kind: OutgoingKind
    league_id: int | None
    manager_id: int | None
    season: int | None
    week: int | None
    revoked: bool
    token: str | None
    pruned: bool
    raw: bytes


Secret = ShownForm | ShownLetter

_LAST_EXPIRED_WEEK = (
    select(Turn.season, Turn.week)
    .filter_by(league_id=bindparam("league"))
    .order_by(Turn.season.desc(), Turn.week.desc())
    .offset(WEEKS_A_SECRET_LASTS - 1)
    .limit(1)
)


def written_for(secret: Secret | Outgoing) -> tuple[int, int]:
    return secret.season or 0, secret.week or 0


def still_good(db: Session, manager: Manager, secrets: list[Secret]) -> list[Secret]:
    """Those of his that are not revoked or too old. Only a week that is played ages them."""
    his = [secret for secret in secrets if secret.manager_id == manager.id and not secret.revoked]
    league = db.get_one(League, manager.league_id)
    surely_good = (league.season, max(league.week - WEEKS_A_SECRET_LASTS, 0))
    if all(written_for(secret) > surely_good for secret in his):
        return his
    expired = db.execute(_LAST_EXPIRED_WEEK, {"league": league.id}).first()
    return [secret for secret in his if expired is None or written_for(secret) > tuple(expired)]


def revoke(tx: Transaction, manager: Manager) -> None:
    """End every token, Message-ID and code that the manager has been sent."""
    for table in (IssuedForm, Outgoing):
        live = update(table).filter_by(manager_id=manager.id, revoked=False)
        tx.db.execute(live.values(revoked=True))
    queries.delete_where(tx.db, PendingConfirmation, PendingConfirmation.manager_id == manager.id)


def revoke_for_club(home: Home, slug: str, club: str) -> str:
    """For the game master. The manager is told, and gets a fresh form. Says what was done."""
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        code = week.club(club).code
        manager = week.managers.get(code)
        if manager is None:
            raise Refusal(f"{code} has no manager, and so no secrets.")
        revoke(tx, manager)
        outbox = Outbox.within(tx)
        subject = f"{week.settings.name}: your earlier letters no longer give orders"
        news = "The game master has ended your club's secrets. A letter with a fresh form follows."
        outbox.to_club(week, manager, "notice", outbox.plain_message(subject, news, REVOKED))
        send_welcome(tx, week, manager)
        fresh = " A fresh form is in the outbox." if manager.addresses else ""
        return f"The secrets of {code} have ended. Its orders stand.{fresh}"
