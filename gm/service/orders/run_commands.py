"""Running a manager's mail commands: the context that a handler gets, and one message's limits."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gm.errors import OrderError, Refusal
from gm.league.orders.book import SubmitResult, Suggestion
from gm.league.orders.lines import Line
from gm.league.phrasing.message import Interpretation
from gm.mail.message.parse import tokens_in
from gm.mail.reply.links.team_sheet import holds_sheet_link
from gm.service.command_registry import Command, CommandLine, Sender, commands_of
from gm.service.home import Transaction
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.store.tables import BulletinItem, Manager

_LETTERS_A_MESSAGE = 6


@dataclass
class Submission:
    """What became of one message's lines. The receipt is written from it."""

    result: SubmitResult
    answers: list[str] = field(default_factory=list)
    """What the commands have to tell the manager."""
    wants_help: bool = False
    agreed: list[tuple[Line, Suggestion]] = field(default_factory=list)
    """The suggestions that the message takes, each with its YES."""
    sections: list[str] = field(default_factory=list)
    """The answers to questions such as LADDER, as a template's blocks."""
    reading: Interpretation = field(default_factory=Interpretation)
    """What the grammar made of the lines."""
    for_master: list[str] = field(default_factory=list)
    """The text of each TELL GM."""
    staying: bool = False
    """The manager had been asked whether he stays, and any message says that he does."""
    passed_on: bool = False
    """Some of the message's words have gone to the game master."""


@dataclass
class CommandContext:
    """What the handler of a manager's command works with."""

    tx: Transaction
    outbox: Outbox
    week: OpenWeek
    manager: Manager
    submission: Submission
    may_send: bool = True
    """False once the sender has had all the mail that an hour allows."""
    late: bool = False
    """The message answers a letter of a week that has since been played."""
    done: list[CommandLine] = field(default_factory=list)
    """This message's commands that have been carried out so far."""

    def answer(self, text: str) -> None:
        """Say this in the receipt."""
        self.submission.answers.append(text)

    def accept(self, standard_line: str, answer: str) -> None:
        """Count a command that changed something among the accepted orders, and answer it."""
        self.submission.result.accepted.append(standard_line)
        self.answer(answer)

    def earlier_lines(self, command: Command) -> list[CommandLine]:
        """The lines higher in this message that gave the same command."""
        return [line for line in self.done if line.command is command and not line.cancels]

    def withdraw_items(self, which: Callable[[BulletinItem], bool]) -> bool:
        """Take some of this club's items out of the week's bulletin. False if there were none."""
        own = [item for item in self.week.items if item.club == self.manager.club and which(item)]
        self.tx.db.flush()
        for item in own:
            self.tx.db.delete(item)
            self.week.items.remove(item)
        return bool(own)


def run_commands(context: CommandContext, lines: Sequence[CommandLine]) -> None:
    """Carry out one message's commands from the top. One that is refused stops no other."""
    result = context.submission.result
    if "CANCEL ALL" in result.accepted:
        for command in commands_of(Sender.MANAGER):
            if command.cancel_all:
                command.cancel_all(context)
    for line in lines:
        try:
            _run_command(context, line)
        except Refusal as error:
            result.reject(line.line, str(error), chat=line.may_be_chat)


def _run_command(context: CommandContext, line: CommandLine) -> None:
    command = line.command
    if any(line.repeats(earlier) for earlier in context.done):
        return
    if command.sender is not Sender.MANAGER:
        raise OrderError(
            f"{command.keyword} works only by mail, from the address that it concerns."
        )
    if command.once_a_message and not line.cancels and context.earlier_lines(command):
        warning = f"There is more than one {command.keyword}. The topmost counts."
        context.submission.result.warnings.append(warning)
        return
    letters = sum(earlier.command.sends_mail for earlier in context.done)
    if command.sends_mail and (not context.may_send or letters >= _LETTERS_A_MESSAGE):
        raise OrderError("that asks for too much mail at once. Send it again in an hour.")
    line.run(context)
    context.done.append(line)


def read_free_text(line: CommandLine, example: str) -> str:
    """The words after a keyword and its colon, for others to read."""
    if not line.rest or not re.match(r"\w+ ?:", line.line.text):
        raise OrderError(f'it needs a colon and then the text, as in "{example}".')
    refuse_tokens(line.rest)
    return line.rest


def refuse_tokens(text: str) -> None:
    """Keep a club's secret out of text that others will read."""
    if tokens_in(text):
        raise OrderError("others would read it, and it holds what looks like a form's token.")
    if holds_sheet_link(text):
        raise OrderError("others would read it, and a team sheet's link holds your secret.")
