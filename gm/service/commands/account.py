"""ADDRESS, REVOKE, STAY and QUIT: who may speak for a club, and whether its manager keeps it."""

import re

from gm.errors import OrderError
from gm.league.game import Usage
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.members import address_changes, club_secrets, confirmations, managers
from gm.service.orders.run_commands import CommandContext

_ADDRESS = re.compile(r"(?:(add|remove) )?<?([^\s<>]+@[^\s<>]+)>?(?: ?<.*>)?", re.IGNORECASE)


def change_address(context: CommandContext, line: CommandLine) -> None:
    match = _ADDRESS.fullmatch(line.rest)
    if not match:
        raise OrderError("write ADDRESS new@example.org, or ADDRESS ADD or REMOVE and one.")
    action, address = (match[1] or "").upper(), managers.usable_address(context.tx.home, match[2])
    manager = context.manager
    if action == "REMOVE":
        if address not in manager.emails or len(manager.emails) == 1:
            raise OrderError("only one of several addresses can be removed. Add another first.")
        manager.addresses = [row for row in manager.addresses if row.address != address]
        context.accept(f"ADDRESS REMOVE {address}", f"{address} no longer manages the club.")
    elif address in manager.emails:
        raise OrderError(f"{address} is already one of the club's addresses.")
    else:
        old, outbox = _sender_address(context), context.outbox
        address_changes.ask_both(outbox, context.week, manager, old, address, keep_old=bool(action))
        context.answer(f"Requests have gone to {old} and to {address}. Confirm both.")


def revoke_secrets(context: CommandContext, line: CommandLine) -> None:
    club_secrets.revoke(context.tx, context.manager)
    context.accept("REVOKE", f"Your club's earlier secrets have ended. {club_secrets.REVOKED}")


def keep_club(context: CommandContext, line: CommandLine) -> None:
    """Answer STAY. Hearing from a manager at all is what keeps his club."""
    context.accept("STAY", "Good to hear: the club stays yours.")


def ask_to_quit(context: CommandContext, line: CommandLine) -> None:
    address = _sender_address(context)
    confirmations.ask(context.outbox, context.week, "quit", address, context.manager)
    context.answer("You have not left yet: a separate mail asks you to confirm.")


def _sender_address(context: CommandContext) -> str:
    mail = context.outbox.mail
    if mail is None or mail.sender is None:
        raise OrderError("that works only by mail. Use gm club assign or gm club release.")
    return mail.sender


PLACE_IN_HELP = 60
COMMANDS = (
    Command(
        "ADDRESS",
        Sender.MANAGER,
        change_address,
        Usage(
            "ADDRESS new@example.org", "Move to that address; ADDRESS ADD keeps both", "confirmed"
        ),
        details="The old address and the new must both confirm. "
        "`ADDRESS REMOVE old@example.org` drops one of several addresses.",
        sends_mail=True,
    ),
    Command(
        "REVOKE",
        Sender.MANAGER,
        revoke_secrets,
        Usage("REVOKE", "If someone else has seen your letters: end their secrets", "at once"),
        details="Reply to the receipt, or to any later letter, from then on.",
        stands_alone=True,
    ),
    Command(
        "STAY",
        Sender.MANAGER,
        keep_club,
        Usage("STAY", "Keep your club, when asked between seasons", "at once"),
        stands_alone=True,
    ),
    Command(
        "QUIT",
        Sender.MANAGER,
        ask_to_quit,
        Usage("QUIT", "Give up your club", "confirmed"),
        stands_alone=True,
        sends_mail=True,
    ),
)
