"""An incoming message as the service sees it: whose it is, and which lines are its sender's own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from gm.games import game_named
from gm.league.orders.lines import Line
from gm.mail.message.parse import Incoming
from gm.mail.reply.reader import Reading, read_reply
from gm.service.command_syntax import Command, order_test, sort_lines
from gm.service.home import Transaction
from gm.service.inbound.authentication import Authentication, authenticate
from gm.service.members import confirmations as requests
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.rate_limits import LIVE_FACTOR, STRANGER_ANSWERS, account_of, answers_left
from gm.store.tables import League, Manager, PendingConfirmation

APPLICATIONS = ("JOIN", "SUBSCRIBE", "UNSUBSCRIBE")
OPEN_TO_ALL = (*APPLICATIONS, "CONFIRM")
"""These concern the sender's address, and no club."""
HARMLESS = ("HELP", "STATUS")
"""These change nothing, so a club's address needs no secret for them."""


@dataclass
class Message:
    """Each part is worked out when a step first asks for it, so a bounce is never read."""

    tx: Transaction
    mail: Incoming
    _leagues: dict[int, League] = field(default_factory=dict, kw_only=True)

    def league(self, league_id: int) -> League:
        """Kept here, because the session forgets a row that nothing refers to."""
        if league_id not in self._leagues:
            self._leagues[league_id] = self.tx.db.get_one(League, league_id)
        return self._leagues[league_id]

    @property
    def sender(self) -> str:
        return self.mail.sender or ""

    @cached_property
    def auth(self) -> Authentication:
        return authenticate(self.tx.db, self.mail, self.sender)

    @cached_property
    def is_order(self) -> Callable[[str], bool]:
        leagues = [self.league(manager.league_id) for manager in self.auth.clubs]
        return order_test([game_named(league.game).keywords for league in leagues])

    @cached_property
    def reading(self) -> Reading:
        return read_reply(self.mail, self.auth.known, self.is_order)

    @cached_property
    def lines(self) -> list[Line]:
        """With no order in the body, a subject such as "JOIN south" or "HELP" counts as one."""
        lines = [] if self.mail.refusal else self.reading.lines
        subject = Line(0, self.mail.subject)
        named = any(c.keyword in OPEN_TO_ALL + HARMLESS for c in sort_lines([subject])[0])
        if named and not any(self.is_order(line.text) for line in lines):
            return [subject, *lines]
        return lines

    @cached_property
    def commands(self) -> list[Command]:
        return sort_lines(self.lines)[0]

    @cached_property
    def own_lines(self) -> list[Line]:
        """Those that concern a club."""
        others = {c.line.number for c in self.commands if c.keyword in OPEN_TO_ALL}
        return [line for line in self.lines if line.number not in others]

    @property
    def gives_orders(self) -> bool:
        return any(self.is_order(line.text) for line in self.own_lines if not line.echo)

    @cached_property
    def confirmations(self) -> tuple[list[PendingConfirmation], list[Command]]:
        return requests.confirmed(self.tx, self.mail, self.commands, self.lines)

    def prove_anew(self, manager: Manager, week: tuple[int, int]) -> None:
        """The mail has just made its sender a manager, so any orders in it are now his."""
        self.auth.seats = [*self.auth.seats, manager]
        self.auth.proven, self.auth.written_for = manager, week
        for worked_out in ("is_order", "reading", "lines", "commands", "own_lines"):
            self.__dict__.pop(worked_out, None)

    @property
    def outbox(self) -> Outbox:
        account = account_of(self.sender, proven=self.auth.proven is not None)
        return Outbox.within(self.tx, self.mail, account)

    @property
    def allowance(self) -> int:
        """How many messages this sender's mail may cause in an hour."""
        if manager := self.auth.proven:
            live = game_named(self.league(manager.league_id).game).live
            return self.tx.home.config.answers_per_hour * (LIVE_FACTOR if live else 1)
        return STRANGER_ANSWERS * (2 if self.auth.seats else 1)

    def answers_left(self) -> int:
        return answers_left(self.tx, self.outbox.account or "", self.allowance)
