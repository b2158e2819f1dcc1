"""Those around a league who have no club: the invited, the waiting list and the spectators."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from gm.errors import Refusal
from gm.league.text import listing
from gm.mail.message.addresses import mailbox_of, normal_address
from gm.service.home import Home, Transaction
from gm.service.members import managers, subscriptions
from gm.service.members.confirmations import GOOD_FOR
from gm.service.members.mailboxes import managers_of_mailbox
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.tokens import new_token
from gm.service.week_status import refuse_if_ended
from gm.store import queries
from gm.store.tables import Follower, FollowerKind, League, Outgoing, PendingConfirmation


def people(home: Home, slug: str) -> dict[str, list[dict[str, Any]]]:
    with home.read() as tx:
        league = queries.league_named(tx.db, slug)
        waiting = queries.followers_of(tx.db, league.id, "waiting")
        spectators = queries.followers_of(tx.db, league.id, "spectator")
        return {
            "invitations": [
                {
                    "address": request.address,
                    "sent": request.arrived.isoformat(timespec="seconds"),
                    "expired": request.arrived <= tx.now - GOOD_FOR,
                }
                for request in _open_invitations(tx, league).values()
            ],
            "waiting_list": [
                {"place": place, "address": one.address} for place, one in enumerate(waiting, 1)
            ],
            "spectators": [{"address": one.address} for one in spectators],
        }


def _requests(tx: Transaction, league: League, *kinds: str) -> list[PendingConfirmation]:
    query = select(PendingConfirmation).filter_by(league_id=league.id)
    query = query.where(PendingConfirmation.kind.in_(kinds))
    return list(tx.db.scalars(query.order_by(PendingConfirmation.id)))


def _open_invitations(tx: Transaction, league: League) -> dict[str, PendingConfirmation]:
    """By mailbox, the latest invitation of each person who has not come in since."""
    serving = queries.managers_of(tx.db, league.id).values()
    inside = [address for manager in serving for address in manager.emails]
    inside += [one.address for one in queries.followers_of(tx.db, league.id, "waiting")]
    latest = {mailbox_of(one.address): one for one in _requests(tx, league, "invitation")}
    for address in inside:
        latest.pop(mailbox_of(address), None)
    return latest


def _invited(tx: Transaction, league: League, text: str) -> str:
    address = normal_address(text)
    request = _open_invitations(tx, league).get(mailbox_of(address))
    if request is None:
        raise Refusal(
            f"{address} has no open invitation to {league.slug}. gm league people {league.slug} "
            "lists those who have."
        )
    return request.address


def invite(home: Home, slug: str, addresses: Sequence[str]) -> list[str]:
    """Invite those who have no club in the league. Says who was invited, and who was not."""
    addresses = [managers.usable_address(home, address) for address in addresses]
    with home.read() as tx:
        league = queries.league_named(tx.db, slug)
        serving = queries.managers_of(tx.db, league.id).values()
        clubs = {mailbox_of(address): one.club for one in serving for address in one.emails}
    by_mailbox = {mailbox_of(address): address for address in addresses}
    new = [address for mailbox, address in by_mailbox.items() if mailbox not in clubs]
    subscriptions.invite(home, slug, new)
    done = [f"Invited to {league.slug}: {listing(new)}."] if new else []
    return done + [
        f"{address} already manages {clubs[mailbox]}, and so was not invited."
        for mailbox, address in by_mailbox.items()
        if mailbox in clubs
    ]


def resend_invitation(home: Home, slug: str, address: str) -> str:
    with home.read() as tx:
        address = _invited(tx, queries.league_named(tx.db, slug), address)
    subscriptions.invite(home, slug, [address])
    return f"A new invitation to {address} is in the outbox."


def withdraw_invitation(home: Home, slug: str, address: str) -> str:
    """End it. The league's code, which the letter gave too, no longer admits that address."""
    with home.write() as tx:
        league = queries.league_named(tx.db, slug)
        address = _invited(tx, league, address)
        for request in _requests(tx, league, "invitation", "join", "subscribe"):
            if mailbox_of(request.address) == mailbox_of(address):
                tx.db.delete(request)
        _cancel_unsent(tx, league, address, "invitation")
        if not _following(tx, league, address, "withdrawn"):
            tx.db.add(
                Follower(league_id=league.id, kind="withdrawn", address=address, token=new_token())
            )
    return (
        f"The invitation to {address} is withdrawn. The code in it still admits other addresses, "
        f"until you run: gm league invite {league.slug} --new-code"
    )


def _cancel_unsent(tx: Transaction, league: League, address: str, *kinds: str) -> None:
    unsent = select(Outgoing).filter_by(league_id=league.id, recipient=address, status="queued")
    for letter in tx.db.scalars(unsent.filter_by(manager_id=None).where(Outgoing.kind.in_(kinds))):
        letter.status = "cancelled"


def _following(tx: Transaction, league: League, address: str, kind: FollowerKind) -> list[Follower]:
    followers = queries.followers_of(tx.db, league.id, kind)
    return [one for one in followers if mailbox_of(one.address) == mailbox_of(address)]


def remove_follower(home: Home, slug: str, address: str) -> str:
    """Take someone off the waiting list, and out of the spectators. He is not told."""
    address = normal_address(address)
    with home.write() as tx:
        league = queries.league_named(tx.db, slug)
        waiting = _following(tx, league, address, "waiting")
        watching = _following(tx, league, address, "spectator")
        if not waiting and not watching:
            raise Refusal(
                f"{address} is neither a spectator of {league.slug} nor on its waiting list. An "
                "invitation ends with --withdraw, and a manager leaves with gm club release."
            )
        for follower in (*waiting, *watching):
            tx.db.delete(follower)
            _cancel_unsent(tx, league, follower.address, "report", "announcement", "admitted")
    places = ["on the waiting list"] if waiting else []
    places += ["a spectator"] if watching else []
    return f"{address} is no longer {' or '.join(places)}."


def put_on_waiting_list(home: Home, slug: str, address: str, place: int | None = None) -> str:
    """Add someone, by default at the end, or move him. A free club goes to the first at once."""
    address = managers.usable_address(home, address)
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        league = week.league
        refuse_if_ended(league)
        if any(one.league_id == league.id for one in managers_of_mailbox(tx.db, address)):
            raise Refusal(f"{address} already manages a club in {league.slug}.")
        queue = queries.followers_of(tx.db, league.id, "waiting")
        known = _following(tx, league, address, "waiting")
        address, token = (known[0].address, known[0].token) if known else (address, new_token())
        entries = [(one.address, one.token) for one in queue if one not in known]
        place = place or (queue.index(known[0]) + 1 if known else len(entries) + 1)
        place = min(place, len(entries) + 1)
        entries.insert(place - 1, (address, token))
        _rewrite_queue(tx, league, queue, entries)
        managers.fill_vacancies(tx, week)
        for club, manager in week.managers.items():
            if address in manager.emails:
                return f"{club} was free, so {address} now manages it. A welcome is in the outbox."
        if not known:
            _tell_place(tx, week, address, place)
        return f"{address} is number {place} on the waiting list."


def _rewrite_queue(
    tx: Transaction, league: League, old: Sequence[Follower], entries: Sequence[tuple[str, str]]
) -> None:
    """The list is in the order of its rows, so they are written afresh."""
    for follower in old:
        tx.db.delete(follower)
    tx.db.flush()
    for address, token in entries:
        tx.db.add(Follower(league_id=league.id, kind="waiting", address=address, token=token))
        tx.db.flush()


def _tell_place(tx: Transaction, week: OpenWeek, address: str, place: int) -> None:
    outbox, name = Outbox.within(tx), week.settings.name
    letter = outbox.plain_message(
        f"{name}: you are on the waiting list",
        f"The game master has put you at number {place} on the waiting list of {name}. A welcome "
        "will come as soon as a club is free for you.",
        f'To leave the list, send "UNSUBSCRIBE {week.league.slug}".',
    )
    outbox.send(address, "admitted", letter, week)
