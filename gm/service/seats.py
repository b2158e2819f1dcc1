"""Who manages which club: handing clubs over, taking them back, and the waiting list."""

from collections.abc import Sequence

from sqlalchemy import delete

from gm.league.errors import Refusal
from gm.league.game import Adjustment
from gm.league.lines import numbered
from gm.mail.addresses import normal_address
from gm.service.editions import send_welcome
from gm.service.home import Home, Transaction
from gm.service.moves import wind_clocks
from gm.service.openweek import OpenWeek
from gm.service.post import Post
from gm.store import queries
from gm.store.tables import Address, Follower, Manager, Request


def usable_address(home: Home, text: str) -> str:
    address = normal_address(text)
    if address == home.config.address:
        raise Refusal(f"{address} is the league's own address. Give the manager's.")
    return address


def seat(tx: Transaction, week: OpenWeek, club: str, addresses: Sequence[str]) -> Manager:
    """Give a free club a manager. With no address, he is the game master at the terminal."""
    manager = Manager(
        league_id=week.league.id,
        club=club,
        started=tx.now,
        addresses=[Address(address=address) for address in dict.fromkeys(addresses)],
    )
    tx.db.add(manager)
    tx.db.execute(
        delete(Follower).where(
            Follower.league_id == week.league.id, Follower.address.in_(addresses)
        )
    )
    tx.db.flush()
    week.managers[club] = manager
    week.forget_desk()
    week.changed()
    return manager


def unseat(tx: Transaction, week: OpenWeek, club: str, reason: str | None) -> None:
    """End a manager's time at a club, and with it his secrets, bids and offers.

    He is told the reason, if one is given.
    """
    manager = week.managers.pop(club)
    manager.ended = tx.now
    tx.db.execute(delete(Request).filter_by(manager_id=manager.id))
    if club in week.competition.codes:
        _withdraw_dealings(tx, week, club)
    if reason:
        post = Post.within(tx)
        subject = f"{week.settings.name}: you no longer manage {club}"
        post.to_club(week, manager, "farewell", post.say(subject, reason, "Thank you for playing."))
    week.forget_desk()
    week.changed()


def _withdraw_dealings(tx: Transaction, week: OpenWeek, club: str) -> None:
    if not week.game.live and any(order.club == club for order in week.orders):
        check = week.desk.take(club, numbered("CANCEL ALL"))
        week.log(tx, club, check.record, max(tx.now, *(o.arrived for o in week.orders)), "service")
    name = week.competition.club(club).name
    text = f"The manager of the {name} has left."
    week.publish(tx, "adjustment", text, club=club, adjustment=Adjustment("vacate", club))


def free_club(week: OpenWeek) -> str | None:
    leaving = week.league.next_season.leaving
    codes = week.competition.codes
    return next((code for code in codes if code not in week.managers and code not in leaving), None)


def fill_vacancies(tx: Transaction, week: OpenWeek) -> None:
    """Give free clubs to those who have waited longest."""
    for follower in queries.followers_of(tx.db, week.league.id, "waiting"):
        if club := free_club(week):
            send_welcome(tx, week, seat(tx, week, club, [follower.address]))
    wind_clocks(tx, week)


def assign(home: Home, slug: str, club: str, addresses: Sequence[str], *, add: bool = False) -> str:
    """Hand a club over, or with `add` give its manager more addresses. Says what was done."""
    addresses = [usable_address(home, address) for address in addresses]
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        code = week.club(club).code
        manager = week.managers.get(code)
        if manager and (add or set(addresses) <= set(manager.emails)):
            new = [address for address in dict.fromkeys(addresses) if address not in manager.emails]
            manager.addresses += [Address(address=address) for address in new]
            week.changed()
        else:
            if manager and manager.addresses:
                unseat(tx, week, code, "The game master has handed the club to another manager.")
            elif manager:
                manager.ended = tx.now
            manager = seat(tx, week, code, addresses)
        send_welcome(tx, week, manager)
        wind_clocks(tx, week)
        return f"{code} is managed by {', '.join(manager.emails)}. A welcome is in the outbox."


def release(home: Home, slug: str, club: str) -> str:
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        code = week.club(club).code
        if code not in week.managers:
            raise Refusal(f"{code} has no manager. To give it one, use gm club assign.")
        unseat(tx, week, code, "The game master has taken the club back.")
        fill_vacancies(tx, week)
        heir = week.managers.get(code)
        return f"{code} is now managed by {heir.emails[0] if heir else 'the computer'}."
