"""The chain of steps that every incoming message passes down.

A step is a function of the `MailContext`. It returns None to pass the message on, or an `Ending`
to stop there. To add one, write it in the module for its subject and give it a place in `STEPS`.
"""

from collections.abc import Callable

from gm.mail.message.parse import Incoming
from gm.service.book_cache import cache_book
from gm.service.home import Transaction
from gm.service.inbound import (
    club_orders,
    confirm,
    late_mail,
    master_mail,
    old_mail,
    screening,
    strangers,
)
from gm.service.inbound.context import Ending, MailContext
from gm.service.members.mailboxes import stored_spelling
from gm.store.tables import Received

STEPS: tuple[Callable[[MailContext], Ending | None], ...] = (
    old_mail.ignore_old_mail,
    screening.flag_bounces,
    screening.unsubscribe_by_link,
    screening.ignore_automatic_mail,
    screening.ignore_junk,
    screening.note_reactions,
    master_mail.obey_game_master,
    screening.report_borrowed_secrets,
    late_mail.wait_for_the_turn,
    screening.refuse_unreadable_mail,
    confirm.act_on_confirmations,
    strangers.run_commands_for_anyone,
    confirm.ask_again,
    club_orders.submit_proven_orders,
    club_orders.hold_unproven_orders,
    strangers.answer_stranger,
)


def run_chain(tx: Transaction, mail: Incoming, row: Received) -> None:
    """Act on one stored message, and note on its row what became of it."""
    if mail.sender and mail.sender != tx.home.config.address:
        mail.sender = stored_spelling(tx.db, mail.sender)
    context = MailContext(tx, mail, row)
    for step in STEPS:
        if ending := step(context):
            row.status = ending.status
            row.outcome = "; ".join([*context.done, ending.outcome]).strip("; ")
            break
    # Last, since each change to the row writes the whole message out again.
    row.sender, row.subject, row.message_id = mail.sender, mail.subject[:200], mail.message_id
    for week in context.weeks.values():
        row.league_id = week.league.id
        cache_book(week)
