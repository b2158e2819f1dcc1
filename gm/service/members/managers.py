"""Who manages which club: handing clubs over, taking them back, and the waiting list."""

from collections.abc import Sequence

from gm.errors import Refusal
from gm.league.game import Adjustment
from gm.league.orders.lines import number_lines
from gm.league.text import the
from gm.mail.message.addresses import normal_address
from gm.service.home import Home, Transaction
from gm.service.move_clocks import sync_move_clocks
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.stored_reports import send_welcome
from gm.service.week_status import refuse_if_ended
from gm.store import queries
from gm.store.tables import Address, Follower, Manager, PendingConfirmation


def usable_address(home: Home, text: str) -> str:
    address = normal_address(text)
    if address == home.config.address:
        raise Refusal(f"{address} is the league's own address. Give the manager's.")
    return address


def add_manager(tx: Transaction, week: OpenWeek, club: str, addresses: Sequence[str]) -> Manager:
    """Give a free club a manager. With no address, he is the game master at the terminal."""
    refuse_if_ended(week.league)
    manager = Manager(
        league_id=week.league.id,
        club=club,
        started=tx.now,
        addresses=[Address(address=address) for address in dict.fromkeys(addresses)],
    )
    tx.db.add(manager)
    following = (Follower.league_id == week.league.id) & Follower.address.in_(addresses)
    queries.delete_where(tx.db, Follower, following)
    tx.db.flush()
    week.managers[club] = manager
    return manager


def remove_manager(tx: Transaction, week: OpenWeek, club: str, reason: str | None) -> None:
    """End a manager's time at a club, and with it his secrets, bids and offers.

    He is told the reason, if one is given.
    """
    if club in week.competition.codes and week.undo is None:
        _withdraw_dealings(tx, week, club)
    manager = week.managers.pop(club)
    manager.ended = tx.now
    queries.delete_where(tx.db, PendingConfirmation, PendingConfirmation.manager_id == manager.id)
    if reason:
        outbox = Outbox.within(tx)
        name = week.book.state.club_names().get(club, club)
        subject = f"{week.settings.name}: you no longer manage {the(name)}"
        outbox.to_club(
            week,
            manager,
            "farewell",
            outbox.plain_message(subject, reason, "Thank you for playing."),
        )


def _withdraw_dealings(tx: Transaction, week: OpenWeek, club: str) -> None:
    lines = number_lines(week.book.resignation_orders)
    week.submit(tx, club, lines, week.after_all_orders(tx.now), "service")
    name = week.competition.club(club).name
    text = f"The manager of {the(name)} has left."
    week.publish(tx, "adjustment", text, club=club, adjustment=Adjustment("vacate", club))


def manager_of(week: OpenWeek, code: str) -> Manager:
    if code not in week.managers:
        raise Refusal(f"{code} has no manager. To give it one, use gm club assign.")
    return week.managers[code]


def manager_with_mail(week: OpenWeek, code: str) -> Manager:
    manager = week.managers.get(code)
    if manager is None or not manager.addresses:
        raise Refusal(f"{the(week.competition.club(code).name)} have no manager who reads mail.")
    return manager


def free_clubs(week: OpenWeek) -> list[str]:
    leaving = week.league.next_season.leaving
    codes = week.competition.codes
    return [code for code in codes if code not in week.managers and code not in leaving]


def free_club(week: OpenWeek) -> str | None:
    return next(iter(free_clubs(week)), None)


def fill_vacancies(tx: Transaction, week: OpenWeek) -> None:
    """Give free clubs to those who have waited longest."""
    for follower in queries.followers_of(tx.db, week.league.id, "waiting"):
        if club := free_club(week):
            send_welcome(tx, week, add_manager(tx, week, club, [follower.address]))
    sync_move_clocks(tx, week)


def _refuse_while_undone(week: OpenWeek) -> None:
    if week.undo:
        raise Refusal(
            f"Week {week.league.week} was taken back, and holds that manager's orders. Play it "
            f"first, with gm turn run {week.league.slug}."
        )


def assign(
    home: Home,
    slug: str,
    club: str,
    addresses: Sequence[str],
    *,
    add: bool = False,
    move: bool = False,
) -> str:
    """Hand a club over, and say what was done.

    The manager stays the same, orders and all, if one of his addresses is among the new ones, or
    with `add`, which keeps his others too, or with `move`.
    """
    addresses = [usable_address(home, address) for address in addresses]
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        code = week.club(club).code
        manager, replaced = week.managers.get(code), ""
        if manager and (add or move or set(addresses) & set(manager.emails)):
            rows = {row.address: row for row in manager.addresses}
            wanted = dict.fromkeys([*rows, *addresses] if add else addresses)
            manager.addresses = [rows.get(one) or Address(address=one) for one in wanted]
        else:
            if manager and manager.addresses:
                _refuse_while_undone(week)
                replaced = f", in place of {', '.join(manager.emails)}, whose orders have ended"
                remove_manager(
                    tx, week, code, "The game master has handed the club to another manager."
                )
            elif manager:
                manager.ended = tx.now
            manager = add_manager(tx, week, code, addresses)
        send_welcome(tx, week, manager)
        sync_move_clocks(tx, week)
        who = ", ".join(manager.emails)
        return f"{code} is managed by {who}{replaced}. A welcome is in the outbox."


def release(home: Home, slug: str, club: str) -> str:
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        code = week.club(club).code
        manager_of(week, code)
        _refuse_while_undone(week)
        remove_manager(tx, week, code, "The game master has taken the club back.")
        fill_vacancies(tx, week)
        heir = week.managers.get(code)
        return f"{code} is now managed by {heir.emails[0] if heir else 'the computer'}."
