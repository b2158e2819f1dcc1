"""HELP and STATUS: a manager asks what he may send, and what he has sent."""

from gm.league.game import Usage
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.orders.run_commands import CommandContext


def show_help(context: CommandContext, line: CommandLine) -> None:
    context.submission.wants_help = True


def show_status(context: CommandContext, line: CommandLine) -> None:
    context.answer("Your orders as they stand are in the form below.")


PLACE_IN_HELP = 10
COMMANDS = (
    Command(
        "HELP",
        Sender.MANAGER,
        show_help,
        Usage("HELP", "List every order line", "at once"),
        in_subject=True,
        needs_secret=False,
    ),
    Command(
        "STATUS",
        Sender.MANAGER,
        show_status,
        Usage("STATUS", "Show your orders and the deadline", "at once"),
        stands_alone=True,
        in_subject=True,
        needs_secret=False,
    ),
)
