"""Playing the weeks that a game master has ordered by mail, and has confirmed."""

from sqlalchemy import select

from gm.service.home import Home
from gm.service.inbound import fetch
from gm.service.jobs.due_turns import claim_league, try_turn
from gm.service.outbound.alerts import alert
from gm.store import queries
from gm.store.tables import League, PendingConfirmation

_ORDERED = select(PendingConfirmation).filter_by(kind="run").order_by(PendingConfirmation.id)


def ordered_turns(home: Home) -> list[PendingConfirmation]:
    with home.read() as tx:
        return list(tx.db.scalars(_ORDERED))


def play_ordered(home: Home, order: PendingConfirmation) -> None:
    """Play the one week that was confirmed. The order outlasts a crash, and then plays no other."""
    with claim_league(home, order.league_id) as ours:
        if not ours:
            return
        fetch.read_stored(home)
        with home.read() as tx:
            if tx.db.scalar(_ORDERED.filter_by(code=order.code)) is None:
                return
            slug = tx.db.get_one(League, order.league_id).slug
        failure = try_turn(home, slug, (order.season, order.week))
        with home.write() as tx:
            queries.delete_where(tx.db, PendingConfirmation, PendingConfirmation.code == order.code)
            if failure:
                subject = f"{slug}: week {order.week} could not be played"
                advice = "Nothing was changed, and no order is lost."
                alert(tx, f"run {order.code}", subject, failure, advice, to=order.address)
    fetch.read_stored(home)
