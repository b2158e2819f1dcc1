"""The work that follows any new mail or turn, for commands that run without the daemon."""

from collections.abc import Iterator
from datetime import datetime

from gm.errors import Refusal
from gm.league.views import PublicView
from gm.mail.transport.errors import MailError
from gm.service import move_clocks
from gm.service.home import Home
from gm.service.inbound import fetch as intake
from gm.service.jobs import reminders
from gm.service.turns import play


def follow_up(home: Home, read_up_to: datetime | None = None) -> int:
    """Answer stored mail, and make the moves and previews that are owed. Counts the mail."""
    answered = intake.read_stored(home)
    with home.read() as tx:
        expired = move_clocks.expired_clocks(tx, read_up_to)
    for clock in expired:
        move_clocks.time_out(home, clock)
    for job in reminders.pending_previews(home):
        reminders.send_preview(home, job)
    reminders.acknowledge_waiting_mail(home)
    return answered


def poll(home: Home) -> int:
    started = home.clock()
    intake.fetch(home)
    return follow_up(home, started)


def play_weeks(
    home: Home, slug: str, count: int, first: int | None = None, *, fetch: bool = True
) -> Iterator[PublicView]:
    """Play now, from the week that is open as this is called. `first` must be that week."""
    season, week = play.open_week_of(home, slug)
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
        public = play.run_turn(home, slug, place)
        place = (public.coming.season, public.coming.week)
        follow_up(home)
        yield public
