"""Mail to those who follow a league and have no club: spectators and the waiting list."""

from urllib.parse import quote

from gm.reports.context import Letter
from gm.service.home import Transaction
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.store import queries
from gm.store.tables import Follower, OutgoingKind


def write_to_follower(
    outbox: Outbox, week: OpenWeek, follower: Follower, kind: OutgoingKind, letter: Letter
) -> None:
    """Queue a letter that says how to stop such letters."""
    leave = f"mailto:{week.home.config.address}?subject={quote('UNSUBSCRIBE ')}"
    outbox.send(follower.address, kind, letter, week, unsubscribe=leave + follower.token)


def all_followers(tx: Transaction, week: OpenWeek) -> list[Follower]:
    """Each address once. One that both watches and waits counts as a spectator."""
    waiting = queries.followers_of(tx.db, week.league.id, "waiting")
    spectators = queries.followers_of(tx.db, week.league.id, "spectator")
    return list({one.address: one for one in (*waiting, *spectators)}.values())
