"""What happens to one incoming message: a list of steps, ended by the first that applies."""

from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import func, select

from gm.errors import OrderError
from gm.league.orders.book import SubmitResult
from gm.league.orders.lines import Line, join_wrapped
from gm.reports.context import Letter
from gm.service.book_cache import cache_book, load_cached_book
from gm.service.command_syntax import SERVICE_KEYWORDS, STRANGER_USAGE, Command, sort_lines
from gm.service.config.league_file import settings_from
from gm.service.inbound.context import APPLICATIONS, HARMLESS, OPEN_TO_ALL, Message
from gm.service.members import confirmations, subscriptions
from gm.service.members.inactivity import hear_from
from gm.service.open_week import OpenWeek
from gm.service.orders.submit import Taken, receipt_for, take_lines
from gm.service.orders.typos import report_passed_over
from gm.service.outbound import bounces
from gm.service.outbound.rate_limits import strangers_may_be_answered
from gm.store import queries
from gm.store.tables import NO_CLUB, InboxStatus, Manager, PendingConfirmation, Received

_STALE = timedelta(days=3)
"""A mailbox that was in use before is read from its start, and its old mail wants no answer."""
_LAST_ANSWER = "This is the last receipt for an hour. Orders that you send meanwhile still count."
_STILL_HELD = (
    "Some orders from your address are still held. To release them, type the line with the code "
    "from the mail that asked you to confirm."
)

Ending = tuple[InboxStatus, str] | None


@dataclass
class Answering(Message):
    row: Received
    _weeks: dict[int, OpenWeek] = field(default_factory=dict)
    _done: list[str] = field(default_factory=list)
    """What the steps that anyone may ask for have done."""
    _loose_ends: SubmitResult = field(default_factory=SubmitResult)
    """Their problems, for whichever answer goes."""

    def run(self) -> None:
        row, mail = self.row, self.mail
        for step in (
            self.flag_bounces,
            self.unsubscribe_by_link,
            self.ignore_robots,
            self.report_borrowed_secrets,
            self.wait_for_the_turn,
            self.refuse_the_unreadable,
            self.act_on_confirmations,
            self.act_on_applications,
            self.take_proven_orders,
            self.hold_unproven_orders,
            self.answer_a_stranger,
        ):
            if ending := step():
                row.status, row.outcome = ending[0], "; ".join([*self._done, ending[1]]).strip("; ")
                break
        # Last, since each change to the row writes the whole message out again.
        row.sender, row.subject, row.message_id = mail.sender, mail.subject[:200], mail.message_id
        for week in self._weeks.values():
            row.league_id = week.league.id
            cache_book(week)

    def flag_bounces(self) -> Ending:
        if self.mail.kind != "bounce":
            return None
        flagged = bounces.note_bounce(self.tx, self.mail)
        return "ignored", "a bounce" + (f": flagged {', '.join(flagged)}" if flagged else "")

    def unsubscribe_by_link(self) -> Ending:
        """Mail clients send these themselves, and may mark them as automatic."""
        word, _, token = self.mail.subject.lower().strip().partition(" ")
        if word == "unsubscribe" and token and subscriptions.unsubscribe(self.tx, None, token):
            return "done", "unsubscribed"
        return None

    def ignore_robots(self) -> Ending:
        if self.mail.kind != "person":
            return "ignored", "list mail" if self.mail.kind == "list" else "an automatic message"
        if self.mail.sender is None:
            return "ignored", "it has no single, clear From address"
        if self.sender == self.tx.home.config.address:
            return "ignored", "from the league's own address"
        return None

    def report_borrowed_secrets(self) -> Ending:
        if self.auth.proven or not self.auth.borrowed:
            return None
        if any(command.keyword in OPEN_TO_ALL for command in self.commands):
            return None
        manager = self.auth.borrowed[0]
        week = self.week_of(manager.league_id)
        if self.may_answer():
            subject = f"{week.settings.name}: mail for your club from another address"
            letter = self.outbox.note("borrowed", subject, sender=self.sender, club=manager.club)
            self.outbox.to_club(week, manager, "borrowed", letter)
        return "done", f"not applied: a secret of {manager.club}, from another address"

    def wait_for_the_turn(self) -> Ending:
        """A message belongs to the week in which it arrived, even if the last is still unplayed."""
        found, arrived = self.confirmations[0], self.row.arrived
        applies = any(command.keyword in APPLICATIONS for command in self.commands)
        clubs = [] if found or (applies and not self.gives_orders) else list(self.auth.clubs)
        concerned: list[PendingConfirmation | Manager] = [*found, *clubs]
        leagues = [self.league(one.league_id) for one in concerned]
        if leagues and all(one.closes_at and arrived > one.closes_at for one in leagues):
            self.row.league_id = leagues[0].id
            return "waiting", f"came after week {leagues[0].week} closed; kept for the next"
        if clubs and all(self.week_of(one.league_id).was_closed_at(arrived) for one in clubs):
            return "deferred", "came before the week was reopened; kept for the next"
        clubs += [self.tx.db.get_one(Manager, one.manager_id) for one in found if one.manager_id]
        if clubs and not any(map(self.is_playing, clubs)):
            return "deferred", "its club joins once last season's end has been played again"
        return None

    def is_playing(self, manager: Manager) -> bool:
        return self.week_of(manager.league_id).is_playing(manager)

    def refuse_the_unreadable(self) -> Ending:
        reason = self.mail.refusal or self.reading.refusal
        if self.auth.mixed and not reason and self.gives_orders:
            reason = (
                "It holds the forms of more than one club. Send each club's orders on their own."
            )
        if reason is None:
            return None
        if manager := self.auth.proven:
            self.row.league_id = manager.league_id
            hear_from(manager)
        subject = "Your mail could not be read"
        self.answer(
            self.outbox.plain_message(subject, "No orders were taken from your mail.", reason)
        )
        return "done", f"refused: {reason}"

    def act_on_confirmations(self) -> Ending:
        found, unmatched = self.confirmations
        for request in found:
            self.tx.db.delete(request)
            week = self.week_of(request.league_id)
            if request.kind == "hold":
                self._done.append(self.release(week, request))
            else:
                self._done.append(subscriptions.grant(self.tx, self.outbox, week, request))
                own = [m for m in week.managers.values() if self.sender in m.emails]
                if own and request.kind != "quit":
                    self.prove_anew(own[0], (week.league.season, week.league.week))
        for command in unmatched:
            self._loose_ends.reject(
                command.line,
                "nothing is waiting for that code. It may have been used, or its deadline may have "
                "passed. Send the orders again, in a reply to your latest report.",
            )
        return None

    def act_on_applications(self) -> Ending:
        asked = [command for command in self.commands if command.keyword in APPLICATIONS]
        for command in asked[:3]:
            try:
                if command.keyword == "UNSUBSCRIBE":
                    self._done.append(self.unsubscribe(command))
                elif self.may_answer():
                    self._done.append(
                        subscriptions.apply(self.tx, self.outbox, self.sender, command)
                    )
            except OrderError as error:
                self._loose_ends.reject(command.line, str(error))
        nothing_else = not self._loose_ends.problems and not self.gives_orders
        return ("done", "") if self._done and nothing_else else None

    def take_proven_orders(self) -> Ending:
        manager = self.auth.proven
        if manager is None or manager.ended or not self.is_playing(manager):
            return None
        week = self.week_of(manager.league_id)
        for row in manager.addresses:
            row.bounced = None if row.address == self.sender else row.bounced
        written_for = self.auth.written_for or (0, 0)
        late = written_for < (week.league.season, week.league.week)
        return "done", self.submit(week, manager, self.own_lines, late=late)

    def hold_unproven_orders(self) -> Ending:
        """From a club's address, but with no secret. Anyone can write any From."""
        outcomes = []
        for manager in (seat for seat in self.auth.seats if seat.ended is None):
            if not self.is_playing(manager):
                continue
            week = self.week_of(manager.league_id)
            commands, orders = sort_lines(self.own_lines)
            asked = [command.line for command in commands if command.keyword not in HARMLESS]
            asked += [
                x
                for x in join_wrapped(orders, week.game.keywords)
                if week.game.keywords.split(x.text)
            ]
            shown = [line.text for line in sorted(asked, key=lambda x: x.number) if not line.echo]
            if self.answers_left() <= 0 and not (shown and self.came_at_a_fair_pace()):
                outcomes.append(f"{manager.club}: no secret, and too many answers this hour")
            elif shown:
                confirmations.ask(
                    self.outbox,
                    week,
                    "hold",
                    self.sender,
                    manager,
                    arrived=self.row.arrived,
                    lines=self.own_lines,
                    shown=shown,
                )
                outcomes.append(f"{manager.club}: no secret, so held for confirmation")
            else:
                wants_help = any(command.keyword == "HELP" for command in commands)
                self.send_receipt(week, manager, Taken(SubmitResult(), help=wants_help), late=False)
                outcomes.append(f"{manager.club}: no orders")
        return ("done", "; ".join(outcomes)) if outcomes else None

    def came_at_a_fair_pace(self) -> bool:
        """A backlog is read all at once, and must not be taken for a flood."""
        hour = Received.arrived.between(self.row.arrived - timedelta(hours=1), self.row.arrived)
        earlier = select(func.count()).where(
            hour, Received.status == "done", Received.sender == self.sender
        )
        return (self.tx.db.scalar(earlier) or 0) < self.allowance

    def answer_a_stranger(self) -> Ending:
        if self.tx.now - self.row.arrived > _STALE:
            return "ignored", f"old mail, {NO_CLUB}"
        leagues = queries.all_leagues(self.tx.db)
        report_passed_over(sort_lines(self.lines)[1], SERVICE_KEYWORDS, set, self._loose_ends)
        letter = self.outbox.note(
            "stranger",
            "About this league service",
            sender=self.sender,
            problems=self._loose_ends.problems,
            usage=STRANGER_USAGE,
            open_leagues=[one.slug for one in leagues if settings_from(one.settings).open],
        )
        answered = self.answer(letter)
        return "done", NO_CLUB + ("" if answered else "; too many answers")

    def submit(
        self,
        week: OpenWeek,
        manager: Manager,
        lines: list[Line],
        *,
        late: bool = False,
        held: PendingConfirmation | None = None,
    ) -> str:
        may_send = self.answers_left() > 0
        arrived = held.arrived if held else self.row.arrived
        taken = take_lines(
            self.tx,
            self.outbox,
            week,
            manager,
            lines,
            arrived,
            "mail",
            may_send=may_send,
            late=late,
        )
        check = taken.check
        if held is None:
            confirmations.supersede(self.tx, manager, check.accepted)
        self.send_receipt(week, manager, taken, late=late and bool(check.accepted))
        return f"{manager.club}: {len(check.accepted)} accepted, {len(check.problems)} refused"

    def release(self, week: OpenWeek, request: PendingConfirmation) -> str:
        manager = self.tx.db.get_one(Manager, request.manager_id)
        self.auth.proven = self.auth.proven or manager
        self.auth.written_for = self.auth.written_for or (request.season, request.week)
        return "released " + self.submit(week, manager, request.lines, held=request)

    def unsubscribe(self, command: Command) -> str:
        if not subscriptions.unsubscribe(self.tx, self.sender, command.rest.lower()):
            raise OrderError("this address follows no such league. A manager leaves with QUIT.")
        self.answer(
            self.outbox.plain_message("Unsubscribed", "Done: you will hear no more of that league.")
        )
        return "unsubscribed"

    def send_receipt(self, week: OpenWeek, manager: Manager, taken: Taken, *, late: bool) -> None:
        left = self.answers_left()
        if left <= 0:
            return
        taken.check.problems += self._loose_ends.problems
        taken.check.warnings += [*self.mail.unread, *self.reading.warnings]
        if confirmations.held_for(self.tx, manager):
            taken.check.warnings.append(_STILL_HELD)
        taken.answers += [_LAST_ANSWER] * (left <= len(manager.addresses))
        letter, book = receipt_for(week, manager, taken, late=late)
        self.outbox.to_club(week, manager, "receipt", letter, book, answer=True)

    def may_answer(self) -> bool:
        known = bool(self.auth.clubs)
        return self.answers_left() > 0 and (known or strangers_may_be_answered(self.tx))

    def answer(self, letter: Letter) -> bool:
        if allowed := self.may_answer():
            self.outbox.send(self.sender, "answer", letter, answer=True)
        return allowed

    def week_of(self, league_id: int) -> OpenWeek:
        if league_id not in self._weeks:
            self._weeks[league_id] = OpenWeek.of(self.tx, self.league(league_id))
            load_cached_book(self._weeks[league_id])
        return self._weeks[league_id]
