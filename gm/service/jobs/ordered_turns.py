"""Playing the weeks that a game master has ordered by mail, and has confirmed."""

import logging

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from gm.errors import Refusal
from gm.mail.transport.errors import MailError
from gm.service.home import Home
from gm.service.inbound import fetch
from gm.service.jobs.pipe import pipe_trouble
from gm.service.outbound.alerts import alert
from gm.service.turns import play
from gm.store import queries
from gm.store.tables import League, PendingConfirmation

log = logging.getLogger(__name__)

_ORDERED = select(PendingConfirmation).filter_by(kind="run").order_by(PendingConfirmation.id)


def ordered_turns(home: Home) -> list[PendingConfirmation]:
    with home.read() as tx:
        return list(tx.db.scalars(_ORDERED))


def all_mail_is_stored(home: Home) -> bool:
    """Read the mailbox to its end, as must be done before any turn."""
    try:
        fetch.fetch(home)
    except MailError:
        return False
    return pipe_trouble(home) is None


def play_ordered(home: Home, order: PendingConfirmation) -> None:
    """Play the one week that was confirmed. The order outlasts a crash, and then plays no other."""
    with home.database.claim(f"league-{order.league_id}") as ours:
        if not ours:
            return
        fetch.read_stored(home)
        with home.read() as tx:
            if tx.db.scalar(_ORDERED.filter_by(code=order.code)) is None:
                return
            slug = tx.db.get_one(League, order.league_id).slug
        failure = _play(home, slug, (order.season, order.week))
        with home.write() as tx:
            queries.delete_where(tx.db, PendingConfirmation, PendingConfirmation.code == order.code)
            if failure:
                subject = f"{slug}: week {order.week} could not be played"
                advice = "Nothing was changed, and no order is lost."
                alert(tx, f"run {order.code}", subject, failure, advice, to=order.address)
    fetch.read_stored(home)


def _play(home: Home, slug: str, place: tuple[int, int]) -> str | None:
    """Gives the cause, if the week failed. One that has been played meanwhile is no failure."""
    try:
        play.run_turn(home, slug, place)
    except play.AlreadyPlayed:
        pass
    except (OperationalError, OSError):
        raise
    except Exception as error:
        log.exception("%s: week %d failed", slug, place[1])
        return str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
    return None
