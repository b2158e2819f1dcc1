"""Steps for mail that needs no club: the commands that anyone may send, and a stranger's answer."""

from datetime import timedelta

from sqlalchemy import select

from gm.errors import OrderError
from gm.service.command_registry import CommandLine, Sender, member_commands, usage_for
from gm.service.config.settings import settings_from
from gm.service.inbound.context import Ending, MailContext
from gm.service.master.enquiries import PASSED_ON
from gm.service.orders.read_lines import lines_to_confirm
from gm.service.orders.typos import report_passed_over
from gm.store import queries
from gm.store.tables import NO_CLUB, Address, League, Manager

_LETTERS_A_MESSAGE = 3
_STALE = timedelta(days=3)
"""A mailbox that was in use before is read from its start, and its old mail wants no answer."""


def run_commands_for_anyone(context: MailContext) -> Ending | None:
    """Run JOIN and its like. The chain ends here if that leaves nothing to answer."""
    tried: list[CommandLine] = []
    for line in context.typed.for_anyone:
        letters = sum(earlier.command.sends_mail for earlier in tried)
        too_many = line.command.sends_mail and letters >= _LETTERS_A_MESSAGE
        if too_many or any(line.repeats(earlier) for earlier in tried):
            continue
        tried.append(line)
        try:
            line.run(context)
        except OrderError as error:
            context.refused.reject(line.line, str(error))
    if context.done and not context.refused.problems and not _gives_orders(context):
        if context.enquiry.from_outsider(context.typed.for_club, only_questions=True):
            context.done.append(PASSED_ON)
        return Ending("done", "")
    return None


def _gives_orders(context: MailContext) -> bool:
    """Whether any line for the sender's club is an order, in the exact syntax or in plain words."""
    lines = context.typed.for_club
    return context.typed.gives_orders or any(
        lines_to_confirm(context.week_of(manager.league_id), manager.club, lines)
        for manager in context.auth.clubs
        if manager.ended is None and context.is_playing(manager)
    )


def _ended_leagues_of(context: MailContext) -> list[str]:
    """The names of the leagues in which the sender managed a club to the end."""
    query = select(League.settings).join(Manager).join(Address)
    query = query.where(Address.address == context.sender, Manager.ended == League.ended)
    return list(dict.fromkeys(settings_from(one).name for one in context.tx.db.scalars(query)))


def answer_stranger(context: MailContext) -> Ending:
    """Tell an address with no club what this service is, and how to join."""
    if context.tx.now - context.row.arrived > _STALE:
        return Ending("ignored", f"old mail, {NO_CLUB}")
    commands = member_commands()
    _, other_lines = commands.sort_lines(context.typed.lines)
    report_passed_over(other_lines, commands.keywords, context.refused)
    leagues = [one for one in queries.all_leagues(context.tx.db) if one.ended is None]
    may_answer = context.may_answer()
    passed = may_answer and context.enquiry.from_outsider(other_lines)
    letter = context.outbox.note(
        "stranger",
        "About this league service",
        sender=context.sender,
        ended_leagues=_ended_leagues_of(context),
        passed_on=passed,
        problems=context.refused.problems,
        usage=usage_for(Sender.ANYONE),
        open_leagues=[league.slug for league in leagues if settings_from(league.settings).open],
    )
    if may_answer:
        context.outbox.send(context.sender, "answer", letter, answer=True)
        return Ending("done", f"{NO_CLUB}, {PASSED_ON}" if passed else NO_CLUB)
    return Ending("done", f"{NO_CLUB}; too many answers")
