"""The work that follows new mail or a turn, in the one order that is safe."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from gm.mail.transport.errors import MailError
from gm.service import move_clocks
from gm.service.home import Home
from gm.service.inbound import fetch
from gm.service.jobs import ordered_turns, previews
from gm.service.jobs.pipe import store_all_mail
from gm.service.jobs.waiting_mail import acknowledge_waiting_mail


class Routine:
    """As a command runs it: to its end, and with no deadline. The daemon overrides the rest."""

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
        for clock in expired:
            self.start("move clock", partial(move_clocks.time_out, home, clock), clock.league_id)
        ordered = ordered_turns.ordered_turns(home)
        if ordered and (read_up_to or self.read_to_the_end()):
            for order in ordered:
                play = partial(ordered_turns.play_ordered, home, order)
                self.start("ordered turn", play, order.league_id)
        if read_up_to:
            self.meet_deadlines(read_up_to)
        for job in previews.pending_previews(home)[: self.previews_at_a_time]:
            self.start("preview", partial(previews.send_preview, home, job))
        acknowledge_waiting_mail(home, self.acknowledge_after)
        return len(unread)

    def should_stop(self) -> bool:
        return False

    def read_to_the_end(self) -> bool:
        """Store all waiting mail, for a week that has been ordered, and say whether it could."""
        try:
            store_all_mail(self.home)
        except MailError:
            return False
        return True

    def start(self, job: str, work: Callable[[], None], league_id: int | None = None) -> None:
        """Do work that may be slow. `league_id` names the league that it changes, if any."""
        work()

    def meet_deadlines(self, read_up_to: datetime) -> None:
        """Play the weeks and send the reminders that are due. A command leaves them be."""
