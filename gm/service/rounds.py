"""The work that follows any new mail or turn, for commands that run without the daemon."""

from collections.abc import Iterator
from datetime import datetime

from gm.league.errors import Refusal
from gm.league.views import PublicView
from gm.mail.errors import MailError
from gm.service import chores, intake, moves, turns
from gm.service.home import Home


def follow_up(home: Home, read_up_to: datetime | None = None) -> int:
    """Answer stored mail, and make the moves and previews that are owed. Counts the mail."""
    answered = intake.read_stored(home)
    with home.read() as tx:
        expired = moves.expired_clocks(tx, read_up_to)
    for clock in expired:
        moves.time_out(home, clock)
    for job in chores.pending_previews(home):
        chores.send_preview(home, job)
    chores.acknowledge_waiting_mail(home)
    return answered


def poll(home: Home) -> int:
    started = home.clock()
    intake.fetch(home)
    return follow_up(home, started)


def play_weeks(
    home: Home, slug: str, count: int, first: int | None = None, *, fetch: bool = True
) -> Iterator[PublicView]:
    """Play now, from the week that is open as this is called. `first` must be that week."""
    season, week = turns.open_week_of(home, slug)
    place = (season, week if first is None else first)
    for _ in range(count):
        try:
            if fetch:
                intake.fetch(home)
        except MailError as error:
            raise Refusal(
                f"{error}\nOrders may be waiting there, so nothing was played. To play without "
                "them, add --no-poll."
            ) from None
        public = turns.run_turn(home, slug, place)
        place = (public.coming.season, public.coming.week)
        follow_up(home)
        yield public
