"""READY and AWAY: a manager says whether the week should wait for him."""

import re

from gm.errors import OrderError
from gm.league.game import Usage
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.orders.run_commands import CommandContext

LONGEST_AWAY = 26


def mark_ready(context: CommandContext, line: CommandLine) -> None:
    early = context.week.settings.early
    if early and context.late:
        raise OrderError(
            "that week has been played. If you are done with this one too, say so again."
        )
    context.manager.ready = True
    when = "as soon as every manager is" if early else "at its deadline all the same"
    context.accept("READY", f"You are ready. The week will be played {when}.")


def cancel_ready(context: CommandContext, line: CommandLine) -> None:
    context.manager.ready = False
    context.accept("CANCEL READY", "The week will wait for you until its deadline.")


def go_away(context: CommandContext, line: CommandLine) -> None:
    match = re.fullmatch(r"(?:(?:for|the|next) )*(\d{1,2})(?: weeks?)?", line.rest.lower(), re.A)
    if not match or int(match[1]) > LONGEST_AWAY:
        raise OrderError(f"say for how many weeks, up to {LONGEST_AWAY}, as in AWAY 2.")
    _set_away(context, int(match[1]))


def cancel_away(context: CommandContext, line: CommandLine) -> None:
    _set_away(context, 0)


def _set_away(context: CommandContext, weeks: int) -> None:
    context.manager.away = weeks
    if weeks:
        context.accept(f"AWAY {weeks}", "Enjoy the break. Your own orders will return with you.")
    else:
        context.accept("AWAY 0", "Welcome back: your own orders stand.")


PLACE_IN_HELP = 30
COMMANDS = (
    Command(
        "READY",
        Sender.MANAGER,
        mark_ready,
        Usage("READY", "You are done; some leagues then play early", "this week"),
        stands_alone=True,
        cancel=cancel_ready,
    ),
    Command(
        "AWAY",
        Sender.MANAGER,
        go_away,
        Usage("AWAY 2", "A caretaker for two weeks; AWAY 0 ends it", "as asked"),
        details=f"`AWAY` takes up to {LONGEST_AWAY} weeks.",
        once_a_message=True,
        replaces_held=True,
        cancel=cancel_away,
    ),
)
