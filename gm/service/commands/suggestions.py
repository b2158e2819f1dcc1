"""YES: a manager takes the orders that a receipt suggested."""

import re

from sqlalchemy import select

from gm.errors import OrderError
from gm.league.game import Usage
from gm.league.orders.book import Suggestion
from gm.league.text import listing
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.orders.run_commands import CommandContext
from gm.service.orders.suggestions import answered_form
from gm.service.outbound.report_context import advice_for
from gm.store.tables import Outgoing


def take_suggestions(context: CommandContext, line: CommandLine) -> None:
    if not re.fullmatch(r"(?:\d{1,4}(?:,? |,|$))*", line.rest, re.ASCII):
        raise OrderError("write YES for all the suggestions, or YES 1 3 for some.")
    week, result = context.week, context.submission.result
    form = answered_form(context.tx, week, context.manager, context.outbox.mail)
    if form is None or not form.suggestions:
        result.suggestions = [] if line.rest else _what_the_letter_advised(context)
        answered = result.suggestions or context.submission.staying
        if line.rest or (line.line.text.isupper() and not answered):
            raise OrderError("no suggestion was found. Send YES in reply to the receipt with one.")
        return
    if (form.season, form.week) != (week.league.season, week.league.week):
        raise OrderError("those suggestions lapsed at their deadline. Send the orders themselves.")
    offered = {one.number: one for one in form.suggestions}
    numbers = sorted({*map(int, re.findall(r"\d+", line.rest))} or offered)
    if unknown := [str(number) for number in numbers if number not in offered]:
        raise OrderError(
            f"that receipt has no suggestion {listing(unknown, 'or')}, so none was taken. "
            f"Choose from {listing([str(number) for number in offered])}."
        )
    for one in map(offered.__getitem__, numbers):
        if one.lapsed:
            result.warnings.append(
                f'Suggestion {one.number}, "{one.order}", has lapsed: it has been taken already, '
                "or a later order has filled its place. If you want it, send the order itself."
            )
        else:
            context.submission.agreed.append((line.line, one))


def _what_the_letter_advised(context: CommandContext) -> list[Suggestion]:
    """What a lone yes to a letter may mean. It does not say which decision, so each is offered."""
    submission, mail = context.submission, context.outbox.mail
    if submission.staying or submission.reading.offers or len(submission.reading.lines) > 1:
        return []
    answered = Outgoing.message_id.in_(mail.references[:1] if mail else [])
    kind = context.tx.db.scalar(select(Outgoing.kind).where(answered))
    if kind not in ("report", "reminder", "notice"):
        return []
    return [
        Suggestion(order, reason=f"It settles this week's decision: {decision.what.rstrip('.?')}.")
        for decision in advice_for(context.week, context.manager.club).decisions
        for order in decision.lines
        if kind != "notice" or order.startswith("ACCEPT ")
    ]


PLACE_IN_HELP = 5
COMMANDS = (
    Command(
        "YES",
        Sender.MANAGER,
        take_suggestions,
        Usage("YES", "Take the receipt's suggestions; YES 1 3 takes those two", "at once"),
        details="A suggestion lapses at the deadline, or when a later order fills its place.",
        needs_secret=False,
        everyday_word=True,
    ),
)
