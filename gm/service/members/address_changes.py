"""Moving a club to a new address, or adding one, once both the old and the new have agreed."""

from sqlalchemy import select

from gm.service.home import Transaction
from gm.service.members import confirmations
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.tokens import CODE_LENGTH, new_token
from gm.store.tables import Address, Manager, PendingConfirmation


def ask_both(
    outbox: Outbox, week: OpenWeek, manager: Manager, old: str, new: str, *, keep_old: bool
) -> None:
    """Mail a code to each. They may be confirmed in either order."""
    replaces = None if keep_old else old
    to_old = confirmations.ask(outbox, week, "move", old, manager, replaces=replaces, shown=[new])
    to_new = confirmations.ask(outbox, week, "address", new, manager, replaces=replaces)
    to_old.new_address = new
    to_old.partner, to_new.partner = to_new.code, to_old.code


def offer_to_add(outbox: Outbox, week: OpenWeek, manager: Manager, address: str) -> str:
    """Make a code that adds this address when sent from there. Only the club may be told it."""
    code = new_token(CODE_LENGTH)
    outbox.add(
        PendingConfirmation(
            **week.place,
            code=code,
            kind="address",
            address=address,
            manager_id=manager.id,
            arrived=outbox.now,
        )
    )
    return code


def await_other_address(
    tx: Transaction, outbox: Outbox, week: OpenWeek, request: PendingConfirmation
) -> str:
    """Note the first of the two confirmations, so that the second makes the change."""
    other = tx.db.scalar(select(PendingConfirmation).filter_by(code=request.partner))
    if other:
        other.partner = None
    where = request.new_address or "the club's present address"
    letter = outbox.plain_message(
        f"{week.settings.name}: one more confirmation",
        f"Thank you. Nothing changes until the mail that went to {where} is confirmed too.",
    )
    outbox.send(request.address, "address", letter, week, answer=True)
    return f"{request.address} has confirmed a change of address; the other address has yet to"


def change_address(
    outbox: Outbox, week: OpenWeek, manager: Manager, request: PendingConfirmation
) -> str:
    new, old = request.new_address or request.address, request.replaces
    if request.kind == "move" and request.address not in manager.emails:
        return f"{request.address} no longer manages {manager.club}, so {new} was not added"
    if new not in manager.emails:
        manager.addresses.append(Address(address=new))
    news = f"{new} now manages {manager.club}" + (f" in place of {old}" if old else " too")
    letter = outbox.plain_message(
        f"{week.settings.name}: your address",
        f"{news}. To give orders, reply from it to this mail or to any report.",
    )
    outbox.to_club(week, manager, "address", letter)
    manager.addresses = [row for row in manager.addresses if row.address != old]
    return news
