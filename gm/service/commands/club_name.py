"""NAME: a manager renames his club."""

from gm.errors import OrderError
from gm.league.game import Adjustment, Usage
from gm.league.orders.arguments import name_key
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.config.league_file import club_name
from gm.service.orders.run_commands import CommandContext, read_free_text
from gm.store.tables import Manager


def rename_club(context: CommandContext, line: CommandLine) -> None:
    name = club_name(read_free_text(line, "NAME: Wombats"))
    week, club, competition = context.week, context.manager.club, context.week.competition
    if _is_own_name(name, context.manager) and not line.line.text.startswith("NAME"):
        raise OrderError("this may be your signature. To rename the club, write NAME in capitals.")
    if competition.phase != "preseason" and competition.week > 1:
        raise OrderError("a club can be renamed only in the pre-season. Ask again then.")
    for other in (*competition.clubs, *week.league.next_season.joining):
        if other.code != club and name_key(name) in (name_key(other.name), name_key(other.code)):
            raise OrderError(f"another club is already called {name}. Choose something else.")
    withdraw_renaming(context)
    adjustment = Adjustment("name", club, name)
    text = week.adjust(adjustment)
    week.publish(context.tx, "adjustment", text, club=club, adjustment=adjustment)
    context.accept(f"NAME: {name}", text)


def withdraw_renaming(context: CommandContext) -> None:
    context.withdraw_items(
        lambda item: item.adjustment is not None and item.adjustment.kind == "name"
    )


def _is_own_name(name: str, manager: Manager) -> bool:
    """Whether a word of the name is in one of the manager's addresses, as in "Name: Pat Smith"."""
    mailboxes = " ".join(address.partition("@")[0] for address in manager.emails)
    return any(len(word) > 2 and word in mailboxes for word in name_key(name).split())


PLACE_IN_HELP = 50
COMMANDS = (
    Command(
        "NAME",
        Sender.MANAGER,
        rename_club,
        Usage("NAME: Wombats", "Rename your club, in the pre-season", "until changed"),
        free_text=True,
        once_a_message=True,
        replaces_held=True,
        cancel_all=withdraw_renaming,
    ),
)
