"""The lines that a message's sender typed, sorted by whom they are for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gm.league.orders.lines import Line
from gm.mail.message.parse import Incoming
from gm.mail.reply.reader import OriginalMessage, Reading, read_reply
from gm.service.command_registry import CommandLine, Sender, member_commands
from gm.service.inbound.reader_inputs import order_test_for
from gm.store.tables import League

_TELL_MASTER = re.compile(r"tell (?:gm|master) ?:", re.IGNORECASE)


@dataclass(frozen=True)
class TypedLines:
    """One message, as the steps of the chain need it."""

    reading: Reading
    """What the reply reader made of the body."""
    lines: list[Line]
    """The reading's lines, after the subject if that gives the only command."""
    commands: list[CommandLine]
    """The mail commands among `lines`."""
    for_anyone: list[CommandLine]
    """The commands that concern the sender's address, and no club."""
    for_club: list[Line]
    """All the other lines."""
    gives_orders: bool
    """Whether any line for the club starts like an order or a command."""


def read_typed_lines(
    mail: Incoming, originals: list[OriginalMessage], leagues: Sequence[League]
) -> TypedLines:
    """Read a message from someone who manages clubs in these leagues."""
    is_order = order_test_for(leagues)
    reading = read_reply(mail, originals, is_order)
    _take_words_for_the_master(reading)
    lines = [] if mail.refusal else reading.lines
    subject = Line(0, mail.subject)
    if _may_stand_in_subject(subject) and not any(is_order(line.text) for line in lines):
        lines = [subject, *lines]
    return sort_typed_lines(reading, lines, leagues)


def sort_typed_lines(reading: Reading, lines: list[Line], leagues: Sequence[League]) -> TypedLines:
    is_order = order_test_for(leagues)
    commands = member_commands().find_commands(lines)
    for_anyone = [found for found in commands if found.command.sender is Sender.ANYONE]
    taken = {found.line.number for found in for_anyone}
    for_club = [line for line in lines if line.number not in taken]
    gives_orders = any(is_order(line.text) for line in for_club if not line.echo)
    return TypedLines(reading, lines, commands, for_anyone, for_club, gives_orders)


def _take_words_for_the_master(reading: Reading) -> None:
    """No link of ours is labelled TELL GM, so such a line is typed, though a link is beside it."""
    for line in [one for one in reading.asides if _TELL_MASTER.match(one.text)]:
        reading.asides.remove(line)
        reading.lines = sorted([*reading.lines, line], key=lambda one: one.number)
        reading.warnings = [one for one in reading.warnings if not _TELL_MASTER.match(one, 1)]


def _may_stand_in_subject(subject: Line) -> bool:
    commands = member_commands().find_commands([subject])
    return any(found.command.in_subject and not found.cancels for found in commands)
