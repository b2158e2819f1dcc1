"""Finding and playing the weeks that are due, and coping with one that fails or must wait."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from gm.errors import Refusal
from gm.service import move_clocks
from gm.service.home import Home
from gm.service.inbound.fetch import MAILBOX
from gm.service.outbound.alerts import TROUBLE, alert
from gm.service.turns import play
from gm.store.tables import KeyValue, League

log = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=5)
_OUTAGE_WORTH_TELLING = timedelta(hours=1)


def due_leagues(home: Home, read_up_to: datetime) -> list[League]:
    maybe = League.all_ready | (League.closes_at <= read_up_to)
    with home.read() as tx:
        leagues = tx.db.scalars(select(League).where(maybe).order_by(League.closes_at, League.id))
        return [league for league in leagues if play.is_due(league, read_up_to)]


def anything_due(home: Home, now: datetime) -> bool:
    with home.read() as tx:
        return bool(move_clocks.expired_clocks(tx, now) or due_leagues(home, now))


def play_due(home: Home, league: League, read_up_to: datetime) -> None:
    """Play one overdue week, unless another daemon has it. A failure is tried again later."""
    with home.database.claim(f"league-{league.id}") as ours:
        try:
            if ours:
                play.run_turn(home, league.slug, (league.season, league.week), due_by=read_up_to)
        except play.AlreadyPlayed:
            pass
        except (OperationalError, OSError):
            raise
        except Exception as error:
            log.exception("%s: week %d failed", league.slug, league.week)
            cause = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
            _note_failure(home, league, cause[:300])


def _note_failure(home: Home, failed: League, cause: str) -> None:
    with home.write() as tx:
        league = tx.db.get_one(League, failed.id)
        if (league.season, league.week) != (failed.season, failed.week):
            return
        league.failure, league.retry_at = cause, tx.now + RETRY_AFTER
        alert(
            tx,
            f"turn {league.slug}",
            f"{league.slug}: week {league.week} could not be played",
            cause,
            "Nothing was changed, no order is lost, and other leagues carry on. It is tried again "
            f'every few minutes; "gm turn run {league.slug}" tries it now.',
        )


def hold_turns(home: Home, cause: str) -> None:
    """The mailbox is out of reach. Say so if a turn waits on it, or if it has been long."""
    held = [league.slug for league in due_leagues(home, home.clock())]
    with home.write() as tx:
        since = tx.db.get(KeyValue, TROUBLE + MAILBOX)
        if held:
            alert(
                tx,
                "held " + " ".join(held[:20]),  # PostgreSQL indexes no very long name.
                "A turn is being held: the mailbox cannot be reached",
                cause,
                f"There may be orders in it, so {', '.join(held)} will be played once it can be "
                "read. Mail counts by when it arrived, so none is lost.",
                '"gm doctor" tests the log-in.',
            )
        elif since and tx.now - since.at > _OUTAGE_WORTH_TELLING:
            alert(tx, MAILBOX, "The mailbox cannot be reached", cause)
