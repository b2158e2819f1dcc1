"""Finding and playing the weeks that are due, and coping with one that fails or must wait."""

import logging
from contextlib import AbstractContextManager
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from gm.errors import Refusal
from gm.service import move_clocks
from gm.service.home import Home
from gm.service.inbound.fetch import MAILBOX
from gm.service.outbound.alerts import TROUBLE, alert
from gm.service.outbound.to_master import master_of
from gm.service.turns import play
from gm.store.tables import KeyValue, League

log = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=5)
_LONGEST_CAUSE = 300
_OUTAGE_WORTH_TELLING = timedelta(hours=1)


def due_leagues(home: Home, read_up_to: datetime) -> list[League]:
    maybe = League.all_ready | (League.closes_at <= read_up_to)
    with home.read() as tx:
        leagues = tx.db.scalars(select(League).where(maybe).order_by(League.closes_at, League.id))
        return [league for league in leagues if play.is_due(league, read_up_to)]


def leagues_with_work(home: Home, now: datetime) -> set[int]:
    """Those in which a turn or a move is due."""
    with home.read() as tx:
        moving = {clock.league_id for clock in move_clocks.expired_clocks(tx, now)}
    return moving | {league.id for league in due_leagues(home, now)}


def claim_league(home: Home, league_id: int) -> AbstractContextManager[bool]:
    """Whether no other daemon is playing this league."""
    return home.database.claim(f"league-{league_id}")


def try_turn(
    home: Home, slug: str, place: tuple[int, int], due_by: datetime | None = None
) -> str | None:
    """Play a week, and give the cause if it failed. One played meanwhile is no failure."""
    try:
        play.run_turn(home, slug, place, due_by=due_by)
    except play.AlreadyPlayed:
        pass
    except (OperationalError, OSError):
        raise
    except Exception as error:
        log.exception("%s: week %d failed", slug, place[1])
        cause = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
        return cause[:_LONGEST_CAUSE]
    return None


def play_due(home: Home, league: League, read_up_to: datetime) -> None:
    """Play one overdue week, unless another daemon has it. A failure is tried again later."""
    place = (league.season, league.week)
    with claim_league(home, league.id) as ours:
        if ours and (cause := try_turn(home, league.slug, place, read_up_to)) is not None:
            _note_failure(home, league, cause)


def _note_failure(home: Home, failed: League, cause: str) -> None:
    with home.write() as tx:
        league = tx.db.get_one(League, failed.id)
        if (league.season, league.week) != (failed.season, failed.week):
            return
        league.failure, league.retry_at = cause, tx.now + RETRY_AFTER
        for address in dict.fromkeys([home.config.admin, master_of(home, league)]):
            alert(
                tx,
                f"turn {league.slug}",
                f"{league.slug}: week {league.week} could not be played",
                cause,
                "Nothing was changed, no order is lost, and other leagues carry on. It is tried "
                f'again every few minutes; "gm turn run {league.slug}" tries it now.',
                to=address,
            )


def hold_turns(
    home: Home, cause: str, topic: str = MAILBOX, fault: str = "the mailbox cannot be reached"
) -> None:
    """Mail is waiting out of reach. Say so if a turn waits on it, or if it has been long."""
    leagues = due_leagues(home, home.clock())
    held = [league.slug for league in leagues]
    with home.write() as tx:
        for league in leagues:
            if (master := master_of(home, league)) != home.config.admin:
                news = f"{league.slug} will be played once its orders can be read. None is lost."
                alert(tx, f"held {league.slug}", f"A turn is being held: {fault}", news, to=master)
        since = tx.db.get(KeyValue, TROUBLE + topic)
        if held:
            alert(
                tx,
                "held " + " ".join(held[:20]),  # PostgreSQL indexes no very long name.
                f"A turn is being held: {fault}",
                cause,
                f"Orders may be waiting, so {', '.join(held)} will be played once they can be "
                "read. Mail counts by when it arrived, so none is lost.",
                '"gm doctor" tests the log-ins, and "gm turn run --no-poll" plays without them.',
            )
        elif since and tx.now - since.at > _OUTAGE_WORTH_TELLING:
            alert(tx, topic, fault.capitalize(), cause)
