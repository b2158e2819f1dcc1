"""Steps that stop mail which must give no orders: bounces, robots, junk and the unreadable."""

import re

from gm.mail.message.auto_replies import is_postmaster
from gm.mail.message.verdicts import fails_dmarc
from gm.service.inbound import confirm
from gm.service.inbound.context import Ending, MailContext
from gm.service.members import address_changes, subscriptions
from gm.service.members.inactivity import hear_from
from gm.service.outbound import bounces
from gm.store.tables import Manager

_ROBOT = r"auto(?:mat(?:ic|ed))?[ -]?(?:reply|response|message)|out of (?:the )?office"
_BY_A_ROBOT = re.compile(_ROBOT, re.IGNORECASE)
_ABSENCE = re.compile(
    rf"{_ROBOT}|\b(?:I am|I'm|I will be) (?:currently )?away|away from my"
    r"|on (?:vacation|holiday|(?:\w+ )?leave)\b|(?:when I|on my) return",
    re.IGNORECASE,
)
_SEVERAL_FORMS = "It holds the forms of more than one club. Send each club's orders on their own."


def flag_bounces(context: MailContext) -> Ending | None:
    """A postmaster's mail is a bounce, unless he manages a club and shows its secret."""
    from_postmaster = is_postmaster(context.sender) and not _shows_a_secret(context)
    if context.mail.kind != "bounce" and not from_postmaster:
        return None
    if done := bounces.note_bounce(context.tx, context.mail):
        return Ending("ignored", f"a bounce: {', '.join(done)}")
    return Ending("ignored", "a bounce" if context.mail.kind == "bounce" else "from a postmaster")


def _shows_a_secret(context: MailContext) -> bool:
    auth = context.auth
    return bool(auth.proven or auth.claimed or context.confirmed or _as_master(context))


def _as_master(context: MailContext) -> bool:
    return bool(context.master and context.master.letters)


def ignore_junk(context: MailContext) -> Ending | None:
    """Stop spam and forgeries, whose From is somebody else's. A club's orders are never lost."""
    mail = context.mail
    forged = fails_dmarc(mail.dmarc, context.tx.home.config.authserv_id)
    if not (mail.spam or forged) or _shows_a_secret(context):
        return None
    if mail.spam:
        return Ending("ignored", "flagged as spam")
    if context.auth.managed_clubs and context.typed.gives_orders:
        return None
    return Ending("ignored", "it fails DMARC")


def unsubscribe_by_link(context: MailContext) -> Ending | None:
    """Act on a report's List-Unsubscribe link, though a client may mark the mail as automatic."""
    word, _, token = context.mail.subject.lower().strip().partition(" ")
    if word == "unsubscribe" and token and subscriptions.unsubscribe(context.tx, None, token):
        return Ending("done", "unsubscribed")
    return None


def ignore_automatic_mail(context: MailContext) -> Ending | None:
    """Stop mail that no person sent, since an answer to it could start a loop."""
    mail = context.mail
    if mail.kind != "person" and not _is_relayed_reply(context):
        return Ending("ignored", "list mail" if mail.kind == "list" else "an automatic message")
    if mail.sender is None:
        return Ending("ignored", "it has no single, clear From address")
    if mail.sender == context.tx.home.config.address:
        return Ending("ignored", "from the league's own address")
    return None


def _is_relayed_reply(context: MailContext) -> bool:
    """Whether list headers were only added on the way. Old vacation programs say "bulk" too."""
    mail = context.mail
    if mail.kind != "list" or not mail.sender or _ABSENCE.search(mail.subject):
        return False
    if not (context.auth.proven or context.confirmed or _as_master(context)):
        return False
    text = " ".join(line.text for line in context.typed.lines[:20])
    if _ABSENCE.search(text):
        return not _BY_A_ROBOT.search(text) and context.typed.gives_orders
    return True


def note_reactions(context: MailContext) -> Ending | None:
    """A tap on an emoji shows that a manager is there, and wants no answer."""
    if context.mail.reaction is None or context.confirmed:
        return None
    if manager := context.auth.proven:
        _note_sign_of_life(context, manager)
    elif context.answered:
        return confirm.ask_again(context) or Ending("done", "a reaction")
    return Ending("done", "a reaction")


def _note_sign_of_life(context: MailContext, manager: Manager) -> None:
    """Mail that gives no orders still shows that its manager is there."""
    context.row.league_id = manager.league_id
    hear_from(manager)
    manager.last_heard = context.row.arrived


def report_borrowed_secrets(context: MailContext) -> Ending | None:
    """Tell a club that its secret came from another address, and give it a code to add that one.

    The code is sent back from the other address: he may be unable to write from the first.
    """
    auth = context.auth
    if auth.proven or auth.claimed or not auth.borrowed or context.typed.for_anyone:
        return None
    if context.confirmed:
        return None
    manager = context.auth.borrowed[0]
    week = context.week_of(manager.league_id)
    if context.may_answer():
        subject = f"{week.settings.name}: mail for your club from another address"
        code = address_changes.offer_to_add(context.outbox, week, manager, context.sender)
        letter = context.outbox.note(
            "borrowed", subject, sender=context.sender, club=manager.club, code=code
        )
        context.outbox.to_club(week, manager, "borrowed", letter)
    return Ending("done", f"not applied: a secret of {manager.club}, from another address")


def refuse_unreadable_mail(context: MailContext) -> Ending | None:
    """Tell the sender why no orders could be read from his message."""
    reason = context.mail.refusal or context.typed.reading.refusal
    if not reason and context.auth.mixed and context.typed.gives_orders:
        reason = _SEVERAL_FORMS
    if reason is None:
        return None
    if manager := context.auth.proven:
        _note_sign_of_life(context, manager)
    subject = "Your mail could not be read"
    context.send_answer(
        context.outbox.plain_message(subject, "No orders were taken from your mail.", reason)
    )
    return Ending("done", f"refused: {reason}")
