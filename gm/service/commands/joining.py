"""JOIN, SUBSCRIBE, UNSUBSCRIBE and CONFIRM: what anyone may send about his own address."""

from gm.errors import OrderError
from gm.league.game import Usage
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.inbound.context import MailContext
from gm.service.members import confirmations, subscriptions
from gm.service.open_week import OpenWeek
from gm.store import queries


def apply_to_league(context: MailContext, line: CommandLine) -> None:
    """Check the league and its code, and ask the address to confirm."""
    if not context.may_answer(joining=True):
        return
    keyword = line.command.keyword
    slug, code, *_ = [*line.rest.lower().split(), "", ""]
    league = queries.find_league(context.tx.db, slug)
    week = OpenWeek.of(context.tx, league) if league else None
    if week is None or not _admits(context, week, code):
        raise OrderError(
            f"no league here has that name and code. Write {keyword}, the league and the "
            "code from your invitation, or ask the game master for one."
        )
    if week.league.ended:
        raise OrderError(f"{week.settings.name} has ended.")
    if any(context.sender in manager.emails for manager in week.managers.values()):
        raise OrderError(
            f"you already manage a club in {week.settings.name}. RESEND gets its report."
        )
    confirmations.ask(
        context.outbox, week, "join" if keyword == "JOIN" else "subscribe", context.sender
    )
    context.done.append(f"asked to confirm {keyword} {slug}")


def _admits(context: MailContext, week: OpenWeek, code: str) -> bool:
    withdrawn = queries.followers_of(context.tx.db, week.league.id, "withdrawn")
    barred = any(one.address == context.sender for one in withdrawn)
    return week.settings.open or (code == week.league.invitation and not barred)


def unsubscribe(context: MailContext, line: CommandLine) -> None:
    if not subscriptions.unsubscribe(context.tx, context.sender, line.rest.lower()):
        raise OrderError("this address follows no such league. A manager leaves with QUIT.")
    news = "Done: you will hear no more of that league."
    context.send_answer(context.outbox.plain_message("Unsubscribed", news))
    context.done.append("unsubscribed")


def check_code(context: MailContext, line: CommandLine) -> None:
    """Refuse a CONFIRM that matched nothing.

    A plain reply can confirm too, so a step of the chain has already acted on what was confirmed.
    """
    code, confirmed = confirmations.code_in(line), [request.code for request in context.confirmed]
    if code in confirmed or (confirmed and not code):
        return
    raise OrderError(
        "nothing is waiting for that code. It may have been used, or its deadline may have "
        "passed. Send the orders again, in a reply to your latest report."
    )


PLACE_IN_HELP = 70
COMMANDS = (
    Command(
        "JOIN",
        Sender.ANYONE,
        apply_to_league,
        Usage("JOIN league code", "Ask for a club; an open league needs no code", "confirmed"),
        sends_mail=True,
        in_subject=True,
    ),
    Command(
        "SUBSCRIBE",
        Sender.ANYONE,
        apply_to_league,
        Usage("SUBSCRIBE league code", "Get the weekly league report", "confirmed"),
        sends_mail=True,
        in_subject=True,
    ),
    Command(
        "UNSUBSCRIBE",
        Sender.ANYONE,
        unsubscribe,
        Usage("UNSUBSCRIBE league", "Stop the report, and leave the waiting list", "at once"),
        sends_mail=True,
        in_subject=True,
    ),
    Command(
        "CONFIRM",
        Sender.ANYONE,
        check_code,
        Usage("CONFIRM code", "Go ahead with what a mail from the league asked about", "at once"),
        in_subject=True,
    ),
)
