"""The daemon's jobs done once, for commands that run without it: poll, follow up and play."""

from collections.abc import Iterator
from datetime import datetime

from gm.errors import Refusal
from gm.league.views import PublicView
from gm.mail.transport.errors import MailError
from gm.service.home import Home
from gm.service.inbound import fetch
from gm.service.jobs.pipe import store_all_mail
from gm.service.jobs.routine import Routine
from gm.service.turns import play


def follow_up(home: Home, read_up_to: datetime | None = None) -> int:
    """Answer stored mail, and make the moves and previews that are owed. Counts the mail."""
    return Routine(home).run(read_up_to)


def poll(home: Home) -> int:
    started = home.clock()
    fetch.fetch(home)
    return follow_up(home, started)


def play_weeks(
    home: Home, slug: str, count: int, first: int | None = None, *, poll_first: bool = True
) -> Iterator[PublicView]:
    """Play now, from the week that is open as this is called. `first` must be that week."""
    season, week = play.open_week_of(home, slug)
    place = (season, week if first is None else first)
    for _ in range(count):
        try:
            if poll_first:
                store_all_mail(home)
        except MailError as error:
            raise Refusal(
                f"{error}\nOrders may be waiting there, so nothing was played. To play without "
                "them, add --no-poll."
            ) from None
        public = play.run_turn(home, slug, place)
        place = (public.coming.season, public.coming.week)
        follow_up(home)
        yield public
