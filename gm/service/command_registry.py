"""The registry of mail commands: what a command is, and how one is found in a message's lines.

The commands themselves are in `gm.service.commands`, whose modules are loaded as plug-ins on first
use. So a handler may call any part of the service, and any part may ask which commands there are.
`docs/adding-a-command.md` shows how to add one.
"""

import pkgutil
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from importlib import import_module
from typing import Any, Literal, NamedTuple

from gm.errors import OrderError
from gm.league.game import Usage
from gm.league.orders.lines import Keywords, Line, strip_bullet, tidy_order

FORM_WORDS = ("ORDERS", "END")
"""These open and close an order form. They are the service's words too, but no commands."""

_FAMILIES = "gm.service.commands"
_CANCEL = re.compile(r"cancel:? (\w+)", re.IGNORECASE)


class Sender(Enum):
    """Who may send a command. This decides which context its handler is given."""

    MANAGER = "a manager of any game"
    """It concerns the sender's club. The handler gets a `CommandContext`."""
    ANYONE = "anyone"
    """It concerns the sender's address, and no club. The handler gets the `MailContext`."""
    MASTER = "a league's game master"
    """It steers a league of his. The handler gets a `MasterContext`."""


Handler = Callable[[Any, "CommandLine"], None]
"""Takes its sender's kind of context and the line. It raises OrderError to refuse the line."""


@dataclass(frozen=True)
class Command:
    """All that the service knows about one mail command."""

    keyword: str
    sender: Sender
    handler: Handler
    usage: Usage
    """Its syntax by example, what it does and how long it lasts, for HELP and the manual."""
    details: str = ""
    """Anything more that the manual should say, in whole sentences."""
    stands_alone: bool = False
    """Nothing but "please" may follow the keyword."""
    free_text: bool = False
    """The rest of the line is the sender's own words, so a `#` or a full stop in it is kept."""
    sends_mail: bool = False
    """It causes mail besides the receipt, so one message may hold only a few such commands."""
    in_subject: bool = False
    """It counts in the subject of a message whose body gives no order."""
    needs_secret: bool = True
    """In mail that shows none of its sender's secrets, it is held for him to confirm."""
    asks_first: bool = False
    """For a game master's command: its handler always has it confirmed, even with a secret."""
    shell: str = ""
    """For a game master's command: the one that does the same at the command line."""
    takes: Literal["addresses", "orders"] | None = None
    """For a game master's command: what he may list on the lines below it."""
    everyday_word: bool = False
    """Its keyword is so common in talk that only in capitals does it mark a line as an order."""
    once_a_message: bool = False
    """Of several in one message, only the topmost counts."""
    replaces_held: bool = False
    """Once it is accepted, an earlier one that is still held for confirmation is dropped."""
    cancel: Handler | None = None
    """What CANCEL and the keyword does."""
    cancel_all: Callable[[Any], object] | None = None
    """Its share of CANCEL ALL. This takes the context alone, and adds nothing to the receipt."""


class CommandLine(NamedTuple):
    """A line that gives a command, or cancels one."""

    line: Line
    command: Command
    rest: str
    """What follows the keyword."""
    cancels: bool = False
    more: tuple[Line, ...] = ()
    """The lines below a command that takes orders."""

    @property
    def may_be_chat(self) -> bool:
        """Whether it is like "Press on, lads": a word in small letters, more words, no figure."""
        first_word = self.line.text.split()[0]
        deliberate = first_word.isupper() or ":" in first_word or any(map(str.isdigit, self.rest))
        return bool(self.rest) and not deliberate

    def repeats(self, other: "CommandLine") -> bool:
        same_command = self.command is other.command and self.cancels == other.cancels
        return same_command and (self.rest, self.more) == (other.rest, other.more)

    def run(self, context: object) -> None:
        """Call the command's handler, which raises OrderError to refuse the line."""
        command = self.command
        if self.cancels and command.cancel:
            command.cancel(context, self)
        elif command.stands_alone and self.rest.lower() not in ("", "please"):
            raise OrderError(f"{command.keyword} stands alone on its line.")
        else:
            command.handler(context, self)


class CommandSet:
    """The commands that one message may give. Of two with one keyword, the first counts."""

    def __init__(self, commands: Iterable[Command]) -> None:
        self._by_keyword: dict[str, Command] = {}
        for command in commands:
            self._by_keyword.setdefault(command.keyword, command)
        self.keywords = Keywords({word: word for word in (*FORM_WORDS, *self._by_keyword)})

    def order_test(self, games: Iterable[Keywords]) -> Callable[[str], bool]:
        """Make a test of whether a line starts like one of these commands or a game's order."""
        keywords = tuple(games)

        def is_order(text: str) -> bool:
            text = tidy_order(text)
            keyword, _ = self.keywords.split(text) or ("", "")
            if keyword in self._by_keyword and self._by_keyword[keyword].everyday_word:
                return text.startswith(keyword)
            return bool(keyword) or any(words.split(text) for words in keywords)

        return is_order

    def sort_lines(self, lines: Sequence[Line]) -> tuple[list[CommandLine], list[Line]]:
        """Split lines into commands and those that are left for the game."""
        commands: list[CommandLine] = []
        others: list[Line] = []
        for line in lines:
            text = tidy_order(line.text).rstrip("!")
            keyword, rest = self.keywords.split(text) or ("", "")
            if found := self._read_command(line, text, keyword, rest):
                if not line.echo:
                    commands.append(found)
            elif keyword == "ORDERS" and " " in rest:  # Such as "Orders: FF Bell".
                others.append(line.saying(rest))
            elif keyword not in FORM_WORDS:
                others.append(line)
        return commands, others

    def find_commands(self, lines: Sequence[Line]) -> list[CommandLine]:
        return self.sort_lines(lines)[0]

    def command_in(self, text: str) -> CommandLine | None:
        """The command that one line gives, if any."""
        tidy = tidy_order(text).rstrip("!")
        keyword, rest = self.keywords.split(tidy) or ("", "")
        return self._read_command(Line(1, text), tidy, keyword, rest)

    def _read_command(self, line: Line, text: str, keyword: str, rest: str) -> CommandLine | None:
        if match := _CANCEL.fullmatch(text):
            cancelled = self._by_keyword.get(match[1].upper())
            if cancelled and cancelled.cancel:
                return CommandLine(line.saying(text), cancelled, cancelled.keyword, cancels=True)
        command = self._by_keyword.get(keyword)
        if command is None:
            return None
        if command.free_text:
            text = strip_bullet(line.text)
            keyword, rest = self.keywords.split(text) or (keyword, rest)
        return CommandLine(line.saying(text), command, rest)


@cache
def all_commands() -> tuple[Command, ...]:
    """The `COMMANDS` of every module in `gm.service.commands`, in the order of HELP."""
    modules = pkgutil.iter_modules(import_module(_FAMILIES).__path__, f"{_FAMILIES}.")
    families = [import_module(module.name) for module in modules]
    families.sort(key=lambda family: family.PLACE_IN_HELP)
    return tuple(command for family in families for command in family.COMMANDS)


def commands_of(sender: Sender) -> list[Command]:
    return [command for command in all_commands() if command.sender is sender]


def usage_for(sender: Sender) -> list[Usage]:
    """The rows of this kind of sender's help."""
    return [command.usage for command in commands_of(sender)]


@cache
def member_commands() -> CommandSet:
    """The commands that are looked for in the mail of a manager, a spectator or a stranger."""
    return CommandSet([*commands_of(Sender.MANAGER), *commands_of(Sender.ANYONE)])
