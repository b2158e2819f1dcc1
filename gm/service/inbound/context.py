"""The value that the steps of the chain share: a message, its sender, and what has been done."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gm.games import game_named
from gm.league.move_by_move import MoveByMoveGame
from gm.league.orders.book import SubmitResult
from gm.mail.message.parse import Incoming
from gm.reports.context import Letter
from gm.service.book_cache import week_for_mail
from gm.service.home import Transaction
from gm.service.inbound.authentication import Authentication, authenticate
from gm.service.inbound.typed_lines import TypedLines, read_typed_lines
from gm.service.master.authentication import MasterAuthentication, authenticate_master
from gm.service.master.enquiries import Enquiry
from gm.service.members import confirmations
from gm.service.members.agreement import THUMBS_UP, Answer, answer_in
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.rate_limits import (
    LIVE_FACTOR,
    STRANGER_ANSWERS,
    account_of,
    answers_left,
    strangers_may_be_answered,
)
from gm.store.tables import InboxStatus, League, Manager, PendingConfirmation, Received


class Ending(NamedTuple):
    """How the chain ended for a message."""

    status: InboxStatus
    outcome: str
    """A few words for `gm mail log`."""


@dataclass
class MailContext:
    """One incoming message on its way down the chain.

    `auth`, `typed` and `confirmed` are worked out when first asked for, so a bounce is never read.
    """

    tx: Transaction
    mail: Incoming
    row: Received
    done: list[str] = field(default_factory=list)
    """For the log: what steps have done without ending the chain."""
    refused: SubmitResult = field(default_factory=SubmitResult)
    """The lines that those steps refused, for whichever answer goes out."""
    weeks: dict[int, OpenWeek] = field(default_factory=dict)
    """The weeks that have been opened, by league."""

    @property
    def sender(self) -> str:
        return self.mail.sender or ""

    @cached_property
    def auth(self) -> Authentication:
        trusted = self.tx.home.config.authserv_id
        return authenticate(self.tx.db, self.mail, self.sender, authserv_id=trusted)

    @cached_property
    def master(self) -> MasterAuthentication | None:
        """None unless the sender's address is a game master's."""
        return authenticate_master(self.tx, self.mail, self.row.arrived, self.auth.proven)

    @cached_property
    def enquiry(self) -> Enquiry:
        asides = self.typed.reading.asides
        return Enquiry(self.tx, self.mail, self.row, self.auth.newest_letter, asides)

    @cached_property
    def typed(self) -> TypedLines:
        return self._read_typed_lines()

    @cached_property
    def confirmed(self) -> list[PendingConfirmation]:
        """The requests that this message confirms."""
        typed = confirmations.codes_in(self.typed.commands)
        agreed = [one for one in self.answered if confirmations.agrees(one.kind, self.answer)]
        return [one for one in self._waiting if one.code in typed or one in agreed]

    @cached_property
    def answered(self) -> list[PendingConfirmation]:
        """The requests that this message replies to, whatever it says."""
        return confirmations.find_answered(self._waiting, self.mail, self.auth.answered)

    @cached_property
    def answer(self) -> Answer:
        """Whether the message says yes. What may be a robot's text is never taken for assent."""
        if (reaction := self.mail.reaction) is not None:
            return "yes" if reaction == "like" or reaction.startswith(THUMBS_UP) else "doubt"
        said = answer_in([line.text for line in self.typed.lines if line.text.strip()][:3])
        return "doubt" if said == "nothing" and self.mail.kind != "person" else said

    @cached_property
    def had_requests(self) -> bool:
        """Whether the sender or a club of his had anything to confirm, before this message."""
        return confirmations.any_concern(self.tx, self.sender)

    @cached_property
    def _waiting(self) -> list[PendingConfirmation]:
        return confirmations.waiting_for(self.tx, self.sender) if self.had_requests else []

    def prove_new_manager(self, manager: Manager, week: OpenWeek) -> None:
        """Note that this message has made its sender a manager, and read it again for his game."""
        self.auth.managed_clubs = [*self.auth.managed_clubs, manager]
        self.auth.proven = manager
        self.auth.written_for = (week.league.season, week.league.week)
        self.typed = self._read_typed_lines()

    def _read_typed_lines(self) -> TypedLines:
        leagues = [self.league(manager.league_id) for manager in self.auth.clubs]
        return read_typed_lines(self.mail, self.auth.originals, leagues)

    def league(self, league_id: int) -> League:
        return self.tx.db.get_one(League, league_id)

    def week_of(self, league_id: int) -> OpenWeek:
        """A league's open week, which every step shares."""
        if league_id not in self.weeks:
            self.weeks[league_id] = week_for_mail(self.tx, self.league(league_id))
        return self.weeks[league_id]

    def is_playing(self, manager: Manager) -> bool:
        return self.week_of(manager.league_id).is_playing(manager)

    @property
    def outbox(self) -> Outbox:
        """An outbox that charges what it sends to this sender's hourly allowance."""
        account = account_of(self.sender, proven=self.auth.proven is not None)
        return Outbox.within(self.tx, self.mail, account)

    @property
    def allowance(self) -> int:
        """How many messages this sender's mail may cause in an hour."""
        if manager := self.auth.proven:
            live = isinstance(game_named(self.league(manager.league_id).game), MoveByMoveGame)
            return self.tx.home.config.answers_per_hour * (LIVE_FACTOR if live else 1)
        return STRANGER_ANSWERS * (2 if self.auth.managed_clubs else 1)

    def answers_left(self) -> int:
        return answers_left(self.tx, self.outbox.account or "", self.allowance)

    def may_answer(self, *, joining: bool = False) -> bool:
        known = bool(self.auth.clubs) or self.master is not None
        may = known or strangers_may_be_answered(self.tx, joining=joining)
        return may and self.answers_left() > 0

    def send_answer(self, letter: Letter) -> bool:
        """Reply to the sender if the limits allow it, and say whether they did."""
        if allowed := self.may_answer():
            self.outbox.send(self.sender, "answer", letter, answer=True)
        return allowed
