"""Carrying out a game master's commands: the context that a handler gets, and confirmations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache

from sqlalchemy import select

from gm.errors import OrderError, Refusal
from gm.league.orders.lines import Line
from gm.league.text import listing
from gm.service.command_registry import CommandLine, CommandSet, Sender, commands_of
from gm.service.home import Home, JoinedHome, Transaction
from gm.service.master.authentication import Doubt, MasterAuthentication
from gm.service.master.roll import Roll
from gm.service.master.secrecy import without_secrets
from gm.service.outbound.tokens import CODE_LENGTH, new_token
from gm.store.tables import League, PendingConfirmation

CONFIRM_WITHIN = timedelta(days=2)
_COMMANDS_A_MESSAGE = 20
_LEAGUE = re.compile(r"([\w-]*) ?(.*)")


@cache
def master_commands() -> CommandSet:
    return CommandSet(commands_of(Sender.MASTER))


def split_league(line: CommandLine) -> tuple[str, str]:
    """The slug that follows a command's keyword, and what follows that."""
    match = _LEAGUE.match(line.rest)
    assert match
    return match[1].lower(), match[2]


@dataclass
class Question:
    """A command that waits for `CONFIRM code`."""

    code: str
    text: str
    doubt: Doubt | None


class NeedsConfirming(Exception):
    """Raised by a handler, with words that name the week and what will happen to it."""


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
    wants_help: bool = False
    steered: League | None = None
    """The last league that a command named."""

    @property
    def home(self) -> Home:
        """For the services that the command line calls, so that they work in this transaction."""
        return JoinedHome(self.tx)

    def league_in(self, line: CommandLine) -> tuple[League, str]:
        """His league that a line names, and the rest. Another's is like one that does not exist."""
        slug, rest = split_league(line)
        if slug not in self.sender.leagues:
            own = listing(sorted(self.sender.leagues), "or")
            if not own:
                raise OrderError("you are the game master of no league here.")
            raise OrderError(f"name a league of yours after {line.command.keyword}: {own}.")
        self.steered = self.sender.leagues[slug]
        return self.steered, rest

    def confirm_first(self, question: str) -> PendingConfirmation:
        """Stop the handler until its command has been confirmed. Then give the request."""
        if self.confirmed is None:
            raise NeedsConfirming(question)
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
            self._ask(line, str(question), doubt)
        except Refusal as refusal:
            self.problems.append(f'"{line.line.text[:100]}": {refusal}')

    def _ask(self, line: CommandLine, question: str, doubt: Doubt | None) -> None:
        league, code = self.league_in(line)[0], new_token(CODE_LENGTH)
        request = PendingConfirmation(
            league_id=league.id,
            season=league.season,
            week=league.week,
            code=code,
            kind="command",
            address=self.sender.address,
            arrived=self.tx.now,
            lines=[Line(1, line.line.text)],
        )
        self.tx.db.add(request)
        self.questions.append(Question(code, question, doubt))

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
        self.run(master_commands().find_commands(request.lines))
        self.confirmed = None

    def public(self, text: str) -> str:
        """His words as others may read them."""
        return " ".join(without_secrets(self.tx, [text]))
