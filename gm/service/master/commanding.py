"""Carrying out a game master's commands: the context that a handler gets, and confirmations."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import select

from gm.errors import OrderError, Refusal
from gm.league.competition.season import Club
from gm.league.orders.lines import Line
from gm.league.text import listing
from gm.service.command_registry import CommandLine
from gm.service.home import Home, JoinedHome, Transaction
from gm.service.master.authentication import Doubt, MasterAuthentication
from gm.service.master.reading import master_commands, split_league
from gm.service.master.remedies import for_a_letter
from gm.service.master.roll import Roll
from gm.service.master.secrecy import without_secrets
from gm.service.open_week import OpenWeek
from gm.service.outbound.tokens import CODE_LENGTH, new_token
from gm.store import queries
from gm.store.tables import League, PendingConfirmation

CONFIRM_WITHIN = timedelta(days=2)
_COMMANDS_A_MESSAGE = 20


@dataclass
class Question:
    """A command that waits for `CONFIRM code`."""

    code: str
    text: str
    doubt: Doubt | None
    orders: Sequence[str]
    """Those that the command would enter."""


class NeedsConfirming(Exception):
    """Raised by a handler, with words that name the week and what will happen to it."""

    def __init__(self, question: str, orders: Sequence[str] = ()) -> None:
        super().__init__(question)
        self.orders = orders


@dataclass
class MasterContext:
    """What the handler of a game master's command works with. His answer is written from it."""

    tx: Transaction
    sender: MasterAuthentication
    confirmed: PendingConfirmation | None = None
    """The request, while the command that it held is being carried out."""
    done: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    lists: dict[str, list[str]] = field(default_factory=dict)
    """What he asked to see, by its heading."""
    wants_help: bool = False
    steered: League | None = None
    """The last league that a command named."""

    @property
    def home(self) -> Home:
        """For the services that the command line calls, so that they work in this transaction."""
        return JoinedHome(self.tx)

    def league_in(self, line: CommandLine) -> tuple[League, str]:
        """His league that a line names, or else his only one, and the rest of the line."""
        leagues, (slug, rest) = self.sender.leagues, split_league(line)
        if not leagues:
            raise OrderError("you are the game master of no league here.")
        if slug in leagues:
            league = leagues[slug]
        else:
            (league, *others), rest = leagues.values(), line.rest
            asked_of_another = self.confirmed and self.confirmed.league_id != league.id
            if others or asked_of_another or queries.find_league(self.tx.db, slug):
                own = listing(sorted(leagues), "or")
                raise OrderError(f"name a league of yours after {line.command.keyword}: {own}.")
        self.steered = league
        return league, rest

    def league_alone(self, line: CommandLine, remedy: str = "") -> League:
        """The league of a command that takes nothing else."""
        league, rest = self.league_in(line)
        if rest.lower().strip(", ") not in ("", "please", "now"):
            example = f"{line.command.keyword} {league.slug}"
            raise OrderError(f"write {example}, with nothing after it. {remedy}".strip())
        return league

    def club_in(self, league: League, text: str) -> tuple[OpenWeek, Club]:
        """The club with this code or name, or whose manager has this address, or its first part."""
        week = OpenWeek.of(self.tx, league)
        theirs = {
            code
            for code, manager in week.managers.items()
            for address in manager.emails
            if text.lower() in (address.lower(), address.lower().partition("@")[0])
        }
        if len(theirs) == 1 and text.upper() not in week.competition.codes:
            text = theirs.pop()
        return week, week.club(text)

    def by_mail(self, text: str) -> str:
        """A service's words, with mail commands for the remedies that they name."""
        return for_a_letter(text, self.steered.slug) if self.steered else text

    def say(self, *sentences: str) -> None:
        """Tell him what a service says that it has done."""
        self.done += map(self.by_mail, sentences)

    def confirm_first(self, question: str, orders: Sequence[str] = ()) -> PendingConfirmation:
        """Stop the handler until its command has been confirmed. Then give the request."""
        if self.confirmed is None:
            raise NeedsConfirming(question, orders)
        return self.confirmed

    def run(self, lines: Sequence[CommandLine]) -> None:
        """Carry out one message's commands from the top. One that is refused stops no other."""
        for place, line in enumerate(lines[:_COMMANDS_A_MESSAGE]):
            if not any(line.repeats(earlier) for earlier in lines[:place]):
                self._run(line)
        if len(lines) > _COMMANDS_A_MESSAGE:
            self.problems.append(
                f"Only the first {_COMMANDS_A_MESSAGE} commands were read. Send the rest again."
            )

    def _run(self, line: CommandLine) -> None:
        doubt = None
        try:
            if line.command.needs_secret and self.confirmed is None:
                doubt = self.sender.doubt(self.tx, self.league_in(line)[0])
            if doubt and not line.command.asks_first:
                raise NeedsConfirming(f'"{line.line.text}" has not been done yet.')
            line.run(self)
        except NeedsConfirming as question:
            self._ask(line, question, doubt)
        except Refusal as refusal:
            self.problems.append(f'"{line.line.text[:100]}": {self.by_mail(str(refusal))}')

    def _ask(self, line: CommandLine, question: NeedsConfirming, doubt: Doubt | None) -> None:
        league, code = self.league_in(line)[0], new_token(CODE_LENGTH)
        request = PendingConfirmation(
            league_id=league.id,
            season=league.season,
            week=league.week,
            code=code,
            kind="command",
            address=self.sender.address,
            arrived=self.tx.now,
            lines=[Line(1, line.line.text), *line.more],
        )
        self.tx.db.add(request)
        self.questions.append(Question(code, str(question), doubt, question.orders))

    def confirm(self, code: str) -> None:
        """Carry out the command that waits for this code, once, and only in its own week."""
        db = self.tx.db
        waiting = select(PendingConfirmation).filter_by(code=code, kind="command")
        request = db.scalar(waiting.filter_by(address=self.sender.address))
        if request is None or self.tx.now - request.arrived > CONFIRM_WITHIN:
            raise OrderError(
                "nothing is waiting for that code. It has been used, or it has lapsed. Nothing "
                "was done. If you still want it, send the command again."
            )
        league = db.get_one(League, request.league_id)
        db.delete(request)
        if (league.season, league.week) != (request.season, request.week):
            raise OrderError(
                f'"{request.lines[0].text}" was asked in week {request.week} of season '
                f"{request.season}, and the league has moved on. Nothing was done."
            )
        self.confirmed = request
        first, *more = request.lines
        found = master_commands().find_commands([first])
        self.run([line._replace(more=tuple(more)) for line in found])
        self.confirmed = None

    def public(self, text: str) -> str:
        """His words as others may read them."""
        return " ".join(without_secrets(self.tx, [text]))
