"""The step for a game master's mail: his commands, and his answers to those who wrote to him."""

from collections.abc import Sequence
from functools import partial

from gm.errors import Refusal
from gm.league.orders.lines import Line
from gm.mail.reply.reader import read_reply
from gm.service.command_registry import CommandLine, Sender, member_commands, usage_for
from gm.service.inbound.context import Ending, MailContext
from gm.service.inbound.reader_inputs import order_test_for
from gm.service.inbound.typed_lines import sort_typed_lines
from gm.service.master import own_words
from gm.service.master.authentication import MasterAuthentication, letters_shown, tokens_shown
from gm.service.master.commanding import MasterContext
from gm.service.master.enquiries import answer_enquiry
from gm.service.master.reading import CommandReader, master_commands, split_league
from gm.service.master.secrecy import paragraphs_of
from gm.service.members import confirmations
from gm.service.outbound.alerts import alert
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.rate_limits import STRANGER_ANSWERS, account_of, answers_left
from gm.service.outbound.to_master import send_with_links
from gm.store import queries
from gm.store.tables import League, Outgoing

_AS_MASTER = "as game master: "
"""Begins the outcome of a message whose commands have been run, so that they are never again."""
_LAST_ANSWER = (
    "You have had all the answers that one hour allows. Your commands are still carried out, but "
    "may go unanswered for up to an hour, and one that asks first must then be sent again."
)
_UNPROVEN_REPLY = (
    "Your answer was not passed on, as the letter is too old or your mail fails DMARC. Send it "
    "with TELL, in a reply to this letter."
)


def obey_game_master(context: MailContext) -> Ending | None:
    """Run his commands. If he plays too, the rest of his message goes on to his club."""
    if context.auth.proven and not _may_be_as_master(context):
        return None
    sender = context.master
    if sender is None:
        return _report_borrowed_secret(context)
    if context.mail.refusal or context.typed.reading.refusal:
        return None
    newest = context.auth.newest_letter
    answered = (letter for letter in sender.letters if newest and letter.id == newest.id)
    enquiry = next((letter for letter in answered if letter.passes_on), None)
    commands, others = _read_commands(context, sender, answering=enquiry is not None)
    if commands and not enquiry:
        # Whom a bare HELP is for cannot be told without a secret, so it is left for his club too.
        shared = [one.line for one in commands if one.command.keyword == "HELP" and not one.rest]
        rest = [*others, *(shared if context.auth.clubs and not sender.letters else ())]
        context.typed = sort_typed_lines(context.typed.reading, rest, _own_clubs(context))
    goes_on = enquiry is None and _is_for_the_other_steps(context, sender, bool(commands))
    if goes_on and not commands:
        return None
    if context.row.outcome.startswith(_AS_MASTER):
        context.done.append(context.row.outcome.partition(";")[0])
    else:
        context.done.append(_obey(context, sender, commands, [] if goes_on else others, enquiry))
    return None if goes_on else Ending("done", "")


def _own_clubs(context: MailContext) -> list[League]:
    return [context.league(manager.league_id) for manager in context.auth.clubs]


def _may_be_as_master(context: MailContext) -> bool:
    """A quick test, which spares an ordinary manager's mail the search of every league."""
    lines = [*own_words.own_subject(context.mail), *context.typed.lines]
    found = master_commands().find_commands(lines)
    return context.auth.answers_master or any(
        one.rest or not one.command.everyday_word for one in found
    )


def _is_for_the_other_steps(
    context: MailContext, sender: MasterAuthentication, commanded: bool
) -> bool:
    typed, auth = context.typed, context.auth
    if typed.for_anyone or context.confirmed or (auth.clubs and typed.gives_orders):
        return True
    if commanded:
        in_plain_words = own_words.says_more_than_thanks(typed.for_club, context.mail)
        return auth.proven is not None and in_plain_words
    as_master = any(letter.token for letter in sender.letters)
    return bool(context.answered or auth.proven or (auth.clubs and not as_master))


def _read_commands(
    context: MailContext, sender: MasterAuthentication, *, answering: bool
) -> tuple[list[CommandLine], list[Line]]:
    """His commands, and his other lines."""
    for_club, for_master = order_test_for(_own_clubs(context)), master_commands().order_test([])
    reading = read_reply(
        context.mail, context.auth.originals, lambda text: for_master(text) or for_club(text)
    )
    reader = CommandReader(
        list(sender.leagues),
        clubs=_names_for_clubs(context, sender),
        plays=bool(context.auth.clubs),
        as_club=context.auth.proven is not None,
        answering=answering,
        is_clubs_order=for_club,
        is_his_code=partial(_is_his_code, context),
    )
    commands, others = reader.sort_lines(reading.lines)
    if answering:
        others += reading.asides
    elif not commands:
        commands = reader.sort_lines(own_words.own_subject(context.mail))[0]
    return commands, others


def _names_for_clubs(context: MailContext, sender: MasterAuthentication) -> set[str]:
    return {
        name.lower()
        for league in sender.leagues.values()
        for code, manager in queries.managers_of(context.tx.db, league.id).items()
        for name in (code, *(address.partition("@")[0] for address in manager.emails))
    }


def _is_his_code(context: MailContext, code: str) -> bool:
    if any(request.code == code for request in context.confirmed):
        return False
    return confirmations.is_a_masters_code(context.tx, code) or not context.auth.proven


def _obey(
    context: MailContext,
    sender: MasterAuthentication,
    commands: Sequence[CommandLine],
    others: Sequence[Line],
    enquiry: Outgoing | None,
) -> str:
    """Carry out his message and answer it. Gives a few words for the mail log."""
    tx = context.tx
    proven = sender.doubt(tx, None) is None
    account = account_of(sender.address, proven=proven)
    allowance = tx.home.config.answers_per_hour if proven else 2 * STRANGER_ANSWERS
    left = answers_left(tx, account, allowance)
    may_answer = left > 0
    if not (proven or may_answer):
        return f"{_AS_MASTER}no secret, and too many answers this hour"
    master = MasterContext(tx, sender)
    unread = []
    if enquiry and paragraphs_of(others):
        _answer_enquiry(master, enquiry, others)
    elif own_words.says_more_than_thanks(others, context.mail):
        unread = paragraphs_of(others)
    master.run(commands)
    if master.steered:
        context.row.league_id = master.steered.id
    if may_answer:
        send_with_links(
            Outbox.within(tx, context.mail, account),
            sender.address,
            "answer",
            "master/answer",
            "Your commands as game master",
            None,
            answer=master,
            leagues=sorted(sender.leagues),
            usage=usage_for(Sender.MASTER),
            unread=unread,
            answering=enquiry is not None,
            warnings=[*context.mail.unread, *([_LAST_ANSWER] if proven and left == 1 else [])],
        )
    done = len(master.done) + len(master.rolls) + len(master.lists)
    refused, asked = len(master.problems), len(master.questions)
    return f"{_AS_MASTER}{done} done, {refused} refused, {asked} to confirm"


def _answer_enquiry(master: MasterContext, enquiry: Outgoing, lines: Sequence[Line]) -> None:
    tx, sender = master.tx, master.sender
    league = tx.db.get(League, enquiry.league_id) if enquiry.league_id else None
    try:
        if league and league.slug not in sender.leagues:
            raise Refusal("you are no longer that league's game master.")
        if sender.doubt(tx, league):
            master.problems.append(_UNPROVEN_REPLY)
        else:
            master.done.append(answer_enquiry(tx, enquiry, lines))
            master.steered = league
    except Refusal as refusal:
        master.problems.append(f"Your answer was not passed on: {refusal}")


def _would_steer(context: MailContext, line: CommandLine) -> bool:
    """Whether it can only be meant as a game master's command, with or without its league."""
    command, text = line.command, line.line.text
    his_alone = not (command.everyday_word or member_commands().keywords.split(text))
    plain = his_alone and text.startswith(command.keyword)
    named = queries.find_league(context.tx.db, split_league(line)[0]) is not None
    return command.needs_secret and (plain or named)


def _report_borrowed_secret(context: MailContext) -> Ending | None:
    """Refuse commands that come with a game master's secret from another address, and tell him."""
    if not (context.auth.answers_master or tokens_shown(context.mail)):
        return None
    lines = master_commands().find_commands(context.typed.lines)
    letters = [letter for letter in letters_shown(context.tx, context.mail) if not letter.revoked]
    if not letters or not any(_would_steer(context, line) for line in lines):
        return None
    alert(
        context.tx,
        f"borrowed by {context.sender}",
        "Someone else has one of your letters",
        f"{context.sender} sent a game master's commands with a secret of yours. Nothing was done.",
        'To end your secrets, reply with "REVOKE" and the name of your league.',
        to=letters[0].recipient,
    )
    context.row.league_id = letters[0].league_id
    reason = "Only a league's game master can send those commands, from his own address."
    context.send_answer(context.outbox.plain_message("Nothing was done", reason))
    return Ending("done", "not applied: a game master's secret, from another address")
