"""The states of the open week, which docs/weeks.md draws, and how they are read from its rows."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum

from gm.errors import Refusal
from gm.store.tables import BulletinItem, League


class WeekStatus(StrEnum):
    NOT_STARTED = "not started"
    """The league is new. Orders are taken, and there is no deadline yet."""
    OPEN = "open"
    """Orders are taken until the deadline and its grace have passed."""
    PAUSED = "paused"
    """The game master has stopped the clock. Orders are still taken."""
    DUE = "due"
    """Its time is up, and the daemon will play it. Later mail waits for the next week."""
    CLOSED = "closed"
    """An undo or a restore brought it back, so its result may be known. New mail waits."""
    REOPENED = "reopened"
    """It was closed, and the game master has given it a new deadline."""
    ENDED = "ended"
    """The league is over, and this week will not be played."""

    @property
    def clock_runs(self) -> bool:
        return self in (WeekStatus.OPEN, WeekStatus.REOPENED, WeekStatus.DUE)


def week_status(league: League, now: datetime, items: Sequence[BulletinItem] = ()) -> WeekStatus:
    """The state of a league's open week. Its bulletin items only tell REOPENED from OPEN."""
    if league.ended:
        return WeekStatus.ENDED
    if league.clock == "running":
        if league.closes_at and league.closes_at <= now:
            return WeekStatus.DUE
        return WeekStatus.REOPENED if was_played_before(items) else WeekStatus.OPEN
    if league.closes_at:
        return WeekStatus.CLOSED
    return WeekStatus.PAUSED if league.clock == "paused" else WeekStatus.NOT_STARTED


def refuse_if_ended(league: League) -> None:
    if league.ended:
        raise Refusal(
            f"{league.slug} has ended. To bring it back: gm league end {league.slug} --cancel"
        )


def running_deadline(league: League) -> datetime | None:
    """The deadline to show. A paused week remembers its old one, which binds nobody."""
    return league.deadline if league.clock == "running" else None


def was_played_before(items: Sequence[BulletinItem]) -> bool:
    """Whether an undo or a restore has brought back the week with these items."""
    return any(item.closed_at for item in items)


def closed_since(items: Sequence[BulletinItem]) -> datetime | None:
    """When the week with these items closed, if it has been played before and not reopened."""
    last = next((item for item in reversed(items) if item.closed_at), None)
    return last.closed_at if last and not last.reopened_at else None


def was_closed_at(items: Sequence[BulletinItem], moment: datetime) -> bool:
    """Whether mail of that moment found the week closed, though it has been reopened since."""
    spells = ((item.closed_at, item.reopened_at) for item in items)
    return any(start and end and start < moment <= end for start, end in spells)


def missed_the_week(league: League, arrived: datetime) -> bool:
    """Whether mail came after the open week became due or was closed."""
    return league.closes_at is not None and arrived > league.closes_at
