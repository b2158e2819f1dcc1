"""Doing what a confirmed request asked for: joining, following, leaving or a new address."""

from gm.service.home import Transaction
from gm.service.members import address_changes, managers
from gm.service.members.mailboxes import managers_of_mailbox
from gm.service.open_week import OpenWeek
from gm.service.outbound.alerts import alert
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.stored_reports import send_welcome
from gm.service.outbound.to_master import master_of
from gm.service.outbound.tokens import new_token
from gm.store import queries
from gm.store.tables import Follower, FollowerKind, PendingConfirmation


def grant_request(
    tx: Transaction, outbox: Outbox, week: OpenWeek, request: PendingConfirmation
) -> str:
    """Do what a confirmed request asked for, other than release orders. Says what was done."""
    if request.partner:
        return address_changes.await_other_address(tx, outbox, week, request)
    manager = next((m for m in week.managers.values() if m.id == request.manager_id), None)
    if manager and request.kind == "quit":
        managers.remove_manager(tx, week, manager.club, "You have left the league, as you asked.")
        managers.fill_vacancies(tx, week)
        outcome = f"{request.address} has left {manager.club}"
    elif manager:
        outcome = address_changes.change_address(outbox, week, manager, request)
    else:
        outcome = _admit(tx, outbox, week, request)
    alert(
        tx,
        f"request {request.id} {tx.now}",
        f"{week.settings.name}: {outcome}",
        f"{outcome}.",
        to=master_of(tx.home, week.league),
    )
    return outcome


def _admit(tx: Transaction, outbox: Outbox, week: OpenWeek, request: PendingConfirmation) -> str:
    address, name = request.address, week.settings.name
    if any(one.league_id == week.league.id for one in managers_of_mailbox(tx.db, address)):
        return f"{address} already has a club"
    club = managers.free_club(week)
    wants_a_club = request.kind != "subscribe"
    if wants_a_club and club:
        send_welcome(tx, week, managers.add_manager(tx, week, club, [address]))
        managers.fill_vacancies(tx, week)
        return f"{address} has joined, and manages {club}"
    kind: FollowerKind = "waiting" if wants_a_club else "spectator"
    queue = [follower.address for follower in queries.followers_of(tx.db, week.league.id, kind)]
    if address not in queue:
        tx.db.add(Follower(league_id=week.league.id, kind=kind, address=address, token=new_token()))
        queue.append(address)
    news = f"You will get the report of {name} after each week."
    if kind == "waiting":
        news = (
            f"Every club in {name} is taken, so you are number {queue.index(address) + 1} on the "
            "waiting list. A welcome will come as soon as one is free."
        )
    leave = f'To stop, send "UNSUBSCRIBE {week.league.slug}".'
    outbox.send(
        address,
        "admitted",
        outbox.plain_message(f"{name}: confirmed", news, leave),
        week,
        answer=True,
    )
    return f"{address} is {'on the waiting list' if kind == 'waiting' else 'a spectator'}"
