"""Inviting people to a league, and letting its followers unsubscribe."""

from collections.abc import Sequence

from sqlalchemy import select

from gm.mail.message.addresses import mailbox_of
from gm.service.home import Home, Transaction
from gm.service.members import managers
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import league_info
from gm.service.outbound.tokens import CODE_LENGTH, new_token
from gm.service.week_status import refuse_if_ended
from gm.store import queries
from gm.store.tables import Follower, PendingConfirmation


def invite(home: Home, slug: str, addresses: Sequence[str], *, new_code: bool = False) -> str:
    """Invite these addresses, if any, and give the line that joins the league."""
    addresses = [managers.usable_address(home, address) for address in addresses]
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        refuse_if_ended(week.league)
        for barred in queries.followers_of(tx.db, week.league.id, "withdrawn"):
            if mailbox_of(barred.address) in map(mailbox_of, addresses):
                tx.db.delete(barred)
        if new_code:
            week.league.invitation = new_token(CODE_LENGTH)
        line = f"JOIN {week.league.slug} {week.league.invitation}"
        outbox = Outbox.within(tx)
        subject = f"An invitation to {week.settings.name}"
        for address in addresses:
            code = new_token()
            letter = outbox.note(
                "invitation", subject, league=league_info(week), line=line, code=code
            )
            message_id = outbox.send(address, "invitation", letter, week)
            tx.db.add(
                PendingConfirmation(
                    **week.place,
                    code=code,
                    kind="invitation",
                    address=address,
                    arrived=tx.now,
                    message_id=message_id,
                )
            )
        return line


def unsubscribe(tx: Transaction, sender: str | None, word: str) -> list[Follower]:
    """Remove followers, by a report's List-Unsubscribe token or by the sender and any league."""
    found = list(tx.db.scalars(select(Follower).filter_by(token=word)))
    if not found:
        league = queries.find_league(tx.db, word)
        own = tx.db.scalars(
            select(Follower).filter_by(address=sender).where(Follower.kind != "withdrawn")
        )
        found = [row for row in own if not word or (league and row.league_id == league.id)]
    for follower in found:
        tx.db.delete(follower)
    return found
