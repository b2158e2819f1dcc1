"""The work that follows new mail or a turn, in the one order that is safe."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import TypeVar

from gm.service import move_clocks
from gm.service.home import Home
from gm.service.inbound import fetch
from gm.service.jobs import previews, reminders

T = TypeVar("T")


class Routine:
    """As a command runs it: to its end, and with no turn. The daemon overrides the rest."""

    previews_at_a_time: int | None = None
    acknowledge_after = timedelta()
    """How long mail may wait for the next week before its sender is told that it is safe."""

    def __init__(self, home: Home) -> None:
        self.home = home

    def run(self, read_up_to: datetime | None) -> int:
        """Count the mail answered. `read_up_to` is when the mailbox was last read to its end."""
        home = self.home
        with home.read() as tx:
            unread = fetch.unread(tx)
        for number in unread:
            # If the database fails, the run ends here, so that no mail overtakes an earlier one.
            if not self.should_stop():
                fetch.read_one(home, number)
        with home.read() as tx:
            expired = move_clocks.expired_clocks(tx, read_up_to)
        self.each("move clock", expired, lambda clock: move_clocks.time_out(home, clock))
        if read_up_to:
            self.meet_deadlines(read_up_to)
        jobs = previews.pending_previews(home)[: self.previews_at_a_time]
        self.each("preview", jobs, lambda job: previews.send_preview(home, job))
        reminders.acknowledge_waiting_mail(home, self.acknowledge_after)
        return len(unread)

    def should_stop(self) -> bool:
        return False

    def each(self, job: str, items: Sequence[T], work: Callable[[T], object]) -> bool:
        """Do the work for each item, and say whether it was done for them all."""
        for item in items:
            work(item)
        return True

    def meet_deadlines(self, read_up_to: datetime) -> None:
        """Play the weeks and send the reminders that are due. A command leaves them be."""
