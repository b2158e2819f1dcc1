"""The lines that a manager of any game may send: PRESS, AWAY, RESEND and the rest."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from sqlalchemy import func, select

from gm.errors import OrderError, Refusal
from gm.league.game import Adjustment
from gm.league.orders.arguments import find_club, name_key
from gm.league.orders.book import SubmitResult
from gm.league.text import the
from gm.mail.message.parse import tokens_in
from gm.service.command_syntax import Command
from gm.service.config.league_file import club_name
from gm.service.home import Transaction
from gm.service.members import confirmations, managers
from gm.service.open_week import OpenWeek
from gm.service.outbound import stored_reports
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import club_orders
from gm.store import queries
from gm.store.tables import BulletinItem, Manager, PreviewJob

PREVIEWS_A_WEEK = 5
LONGEST_AWAY = 26
LONGEST_TEXT = 1500
_SENDING = ("RESEND", "TELL", "ADDRESS", "QUIT", "PREVIEW")
_LETTERS_A_MESSAGE = 6


@dataclass
class CommandContext:
    """Runs one message's commands for a proven manager. A bad one raises OrderError."""

    tx: Transaction
    outbox: Outbox
    week: OpenWeek
    manager: Manager
    check: SubmitResult
    may_send: bool = True
    late: bool = False
    answers: list[str] = field(default_factory=list)
    help: bool = False
    _done: list[tuple[str, str]] = field(default_factory=list)

    def run(self, command: Command) -> None:
        keyword = command.keyword
        if (keyword, command.rest) in self._done:
            return
        if keyword in ("AWAY", "NAME") and any(keyword == done for done, _ in self._done):
            self.check.warnings.append(f"There is more than one {keyword}. The topmost counts.")
            return
        letters = sum(done in _SENDING for done, _ in self._done)
        if keyword in _SENDING and (not self.may_send or letters >= _LETTERS_A_MESSAGE):
            raise OrderError("that asks for too much mail at once. Send it again in an hour.")
        handler: Callable[[Command], None] = getattr(
            self, f"_{keyword.lower()}", self._for_strangers
        )
        try:
            handler(command)
        except Refusal as refusal:
            raise OrderError(str(refusal)) from None
        self._done.append((keyword, command.rest))

    def cancel_all(self) -> None:
        """The service's share of CANCEL ALL: what this club was going to have published."""
        self._withdraw(lambda item: item.kind == "press" or _is_renaming(item))

    def _accept(self, line: str, answer: str) -> None:
        self.check.accepted.append(line)
        self.answers.append(answer)

    def _for_strangers(self, command: Command) -> None:
        raise OrderError(
            f"{command.keyword} works only by mail, from the address that it concerns."
        )

    def _help(self, command: Command) -> None:
        self.help = True

    def _status(self, command: Command) -> None:
        _alone(command)
        self.answers.append("Your orders as they stand are in the form below.")

    def _stay(self, command: Command) -> None:
        _alone(command)
        self._accept("STAY", "Good to hear: the club stays yours.")

    def _ready(self, command: Command) -> None:
        _alone(command)
        early = self.week.settings.early
        if early and self.late:
            raise OrderError(
                "that week has been played. If you are done with this one too, say so again."
            )
        self.manager.ready = True
        when = "as soon as every manager is" if early else "at its deadline all the same"
        self._accept("READY", f"You are ready. The week will be played {when}.")

    def _away(self, command: Command) -> None:
        match = re.fullmatch(
            r"(?:(?:for|the|next) )*(\d{1,2})(?: weeks?)?", command.rest.lower(), re.ASCII
        )
        if not match or int(match[1]) > LONGEST_AWAY:
            raise OrderError(f"say for how many weeks, up to {LONGEST_AWAY}, as in AWAY 2.")
        self._set_away(int(match[1]))

    def _set_away(self, count: int) -> None:
        self.manager.away = count
        answer = "Enjoy the break. Your own orders will return with you."
        self._accept(f"AWAY {count}", answer if count else "Welcome back: your own orders stand.")

    def _cancel(self, command: Command) -> None:
        if command.rest == "AWAY":
            self._set_away(0)
        elif command.rest == "READY":
            self.manager.ready = False
            self._accept("CANCEL READY", "The week will wait for you until its deadline.")
        elif self._withdraw(lambda item: item.kind == "press"):
            self._accept("CANCEL PRESS", "Your press release has been withdrawn.")
        else:
            raise OrderError("you have sent no press release this week.")

    def _withdraw(self, which: Callable[[BulletinItem], bool]) -> bool:
        own = [item for item in self.week.items if item.club == self.manager.club and which(item)]
        self.tx.db.flush()
        for item in own:
            self.tx.db.delete(item)
            self.week.items.remove(item)
        return bool(own)

    def _press(self, command: Command) -> None:
        """Lines of one message add up. A later message replaces them."""
        text = _free_text(command, "PRESS: your words")
        earlier = [rest for done, rest in self._done if done == "PRESS"]
        if sum(map(len, earlier)) + len(text) > LONGEST_TEXT:
            raise OrderError(f"a week's press runs to {LONGEST_TEXT} characters. Shorten it.")
        replaced = not earlier and self._withdraw(lambda item: item.kind == "press")
        self.week.publish(self.tx, "press", text, club=self.manager.club)
        instead = ", instead of what you sent before" if replaced else ""
        self._accept(f"PRESS: {text}", f'The next league report will print "{text}"{instead}.')

    def _tell(self, command: Command) -> None:
        whom, colon, text = (part.strip() for part in _without_a_token(command.rest).partition(":"))
        if not colon or not text or len(text) > LONGEST_TEXT:
            raise OrderError(f"write TELL KOA: your words, in up to {LONGEST_TEXT} characters.")
        competition = self.week.competition
        other, own = find_club(whom, competition.clubs), competition.club(self.manager.club)
        reader = self.week.managers.get(other.code)
        if reader is None or not reader.addresses:
            raise OrderError(f"{the(other.name)} have no manager who reads mail.")
        letter = self.outbox.note("tell", f"A word from {the(own.name)}", club=own, text=text)
        self.outbox.to_club(self.week, reader, "tell", letter)
        self._accept(f"TELL {other.code}: {text}", f'Passed to {the(other.name)}: "{text}"')

    def _name(self, command: Command) -> None:
        name = club_name(_free_text(command, "NAME: Wombats"))
        club, competition = self.manager.club, self.week.competition
        person = " ".join(address.partition("@")[0] for address in self.manager.emails)
        own_name = any(word[2:] and word in person for word in name_key(name).split())
        if own_name and not command.line.text.startswith("NAME"):
            raise OrderError(
                "this may be your signature. To rename the club, write NAME in capitals."
            )
        if competition.phase != "preseason" and competition.week > 1:
            raise OrderError("a club can be renamed only in the pre-season. Ask again then.")
        taken = (*competition.clubs, *self.week.league.next_season.joining)
        if any(
            o.code != club and name_key(name) in (name_key(o.name), name_key(o.code)) for o in taken
        ):
            raise OrderError(f"another club is already called {name}. Choose something else.")
        self._withdraw(_is_renaming)
        adjustment = Adjustment("name", club, name)
        text = self.week.adjust(adjustment)
        self.week.publish(self.tx, "adjustment", text, club=club, adjustment=adjustment)
        self._accept(f"NAME: {name}", text)

    def _resend(self, command: Command) -> None:
        match = re.fullmatch(r"(week |round )?(\d{1,3})?", command.rest.lower(), re.ASCII)
        if not match:
            raise OrderError(
                "write RESEND for the latest report, or RESEND round 5, or RESEND week 5."
            )
        week, club = self.week, self.manager.club
        before = week.competition.preseason_weeks if match[1] == "round " else 0
        turn = stored_reports.find_turn(
            self.tx, week.league, None, int(match[2]) + before if match[2] else None
        )
        latest = turn is queries.last_turn(self.tx.db, week.league)
        book = club_orders(week, club) if latest else None
        paper, view = stored_reports.week_renderer(week, turn), stored_reports.club_view(turn, club)
        letter = paper.welcome(view, book) if book and not turn.week else paper.weekly(view, book)
        self.outbox.to_club(week, self.manager, "resend", letter, book)
        self.answers.append(f"The report of week {turn.week} is on its way again.")

    def _preview(self, command: Command) -> None:
        _alone(command)
        if self.week.competition.fixture_of(self.manager.club) is None:
            raise OrderError("you have no match this week, so there is nothing to preview.")
        mine = {**self.week.place, "manager_id": self.manager.id}
        used = (
            self.tx.db.scalar(select(func.count()).select_from(PreviewJob).filter_by(**mine)) or 0
        )
        if used >= PREVIEWS_A_WEEK:
            raise OrderError(f"you have had this week's {PREVIEWS_A_WEEK} previews. Ask next week.")
        self.tx.db.add(PreviewJob(**mine))
        left = PREVIEWS_A_WEEK - used - 1
        self._accept(
            "PREVIEW", f"A preview follows in its own mail. You have {left} more this week."
        )

    def _address(self, command: Command) -> None:
        match = re.fullmatch(
            r"(?:(add|remove) )?<?([^\s<>]+@[^\s<>]+)>?(?: ?<.*>)?", command.rest, re.I
        )
        if not match:
            raise OrderError("write ADDRESS new@example.org, or ADDRESS ADD or REMOVE and one.")
        action, address = (match[1] or "").upper(), managers.usable_address(self.tx.home, match[2])
        manager = self.manager
        if action == "REMOVE":
            if address not in manager.emails or len(manager.emails) == 1:
                raise OrderError("only one of several addresses can be removed. Add another first.")
            manager.addresses = [row for row in manager.addresses if row.address != address]
            self._accept(f"ADDRESS REMOVE {address}", f"{address} no longer manages the club.")
        elif address in manager.emails:
            raise OrderError(f"{address} is already one of the club's addresses.")
        else:
            old = None if action else self._own_address()
            confirmations.ask(self.outbox, self.week, "address", address, manager, replaces=old)
            self.answers.append(f"A request has gone to {address}. Confirm it from there.")

    def _quit(self, command: Command) -> None:
        _alone(command)
        confirmations.ask(self.outbox, self.week, "quit", self._own_address(), self.manager)
        self.answers.append("You have not left yet: a separate mail asks you to confirm.")

    def _own_address(self) -> str:
        if self.outbox.mail is None or self.outbox.mail.sender is None:
            raise OrderError("that works only by mail. Use gm club assign or gm club release.")
        return self.outbox.mail.sender


def _is_renaming(item: BulletinItem) -> bool:
    return item.adjustment is not None and item.adjustment.kind == "name"


def _alone(command: Command) -> None:
    if command.rest.lower() not in ("", "please"):
        raise OrderError(f"{command.keyword} stands alone on its line.")


def _free_text(command: Command, example: str) -> str:
    if not command.rest or not re.match(r"\w+ ?:", command.line.text):
        raise OrderError(f'it needs a colon and then the text, as in "{example}".')
    return _without_a_token(command.rest)


def _without_a_token(text: str) -> str:
    if tokens_in(text):
        raise OrderError("others would read it, and it holds what looks like a form's token.")
    return text
