"""The step for a game master's mail: his commands, and his answers to those who wrote to him."""

from collections.abc import Sequence
from itertools import groupby

from gm.errors import Refusal
from gm.league.orders.lines import Line, plain_text, tidy_order
from gm.mail.reply.reader import read_reply
from gm.service.command_registry import CommandLine, Sender, usage_for
from gm.service.inbound.context import Ending, MailContext
from gm.service.inbound.reader_inputs import order_test_for
from gm.service.inbound.typed_lines import sort_typed_lines
from gm.service.master import own_words
from gm.service.master.authentication import MasterAuthentication, letters_shown, tokens_shown
from gm.service.master.commanding import MasterContext, master_commands, split_league
from gm.service.master.enquiries import answer_enquiry, letter_answered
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
    letter = letter_answered(context.tx, context.mail)
    enquiry = letter if letter and letter.passes_on and letter in sender.letters else None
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
    return context.auth.answers_master or bool(master_commands().find_commands(lines))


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
    """His commands, each with the rest of its paragraph if it takes free text; and other lines."""
    for_club, for_master = order_test_for(_own_clubs(context)), master_commands().order_test([])
    reading = read_reply(
        context.mail, context.auth.originals, lambda text: for_master(text) or for_club(text)
    )
    commands: list[CommandLine] = []
    others: list[Line] = []
    paragraph_at = None
    for line in _whole_lines(reading.lines):
        text = plain_text(line.text)
        if found := _command_in(context, sender, line, answering):
            commands.append(found)
            takes_text = found.command.free_text and ":" in found.rest
            paragraph_at = line.number + 1 if takes_text else None
        elif line.number == paragraph_at and not (_in_capitals(text) and for_club(text)):
            last, more = commands.pop(), " ".join(paragraphs_of([line]))
            whole = last.line.saying(f"{last.line.text} {more}")
            commands.append(CommandLine(whole, last.command, f"{last.rest} {more}".strip()))
            paragraph_at = line.number + 1
        else:
            others.append(line)
    if answering:
        others += reading.asides
    elif not commands:
        in_subject = own_words.own_subject(context.mail)
        commands = [one for x in in_subject if (one := _command_in(context, sender, x, False))]
    return commands, others


def _whole_lines(lines: Sequence[Line]) -> list[Line]:
    """The reader cuts off what may begin "On ... wrote:", such as the date in a DEADLINE."""
    parts = (list(same) for _, same in groupby(lines, lambda line: line.number))
    return [same[0].saying(" ".join(line.text for line in same)) for same in parts]


def _in_capitals(text: str) -> bool:
    return text.partition(" ")[0].isupper()


def _command_in(
    context: MailContext, sender: MasterAuthentication, line: Line, answering: bool
) -> CommandLine | None:
    """Tell a command from talk, and from a line that he sends as a manager."""
    found = next(iter(master_commands().find_commands([line])), None)
    if found is None:
        return None
    keyword, (slug, rest) = found.command.keyword, split_league(found)
    if answering:
        return found if slug in sender.leagues and _in_capitals(found.line.text) else None
    plays = bool(context.auth.clubs)
    if keyword == "CONFIRM":
        code = confirmations.code_in(found)
        theirs = any(request.code == code for request in context.confirmed)
        his = confirmations.is_a_masters_code(context.tx, code) or not context.auth.proven
        return found if his and code and " " not in code and not theirs else None
    if slug in sender.leagues:
        return None if plays and keyword == "TELL" and rest.startswith(":") else found
    if keyword == "HELP":
        return found if slug in ("", "please") and not context.auth.proven else None
    a_managers = plays and order_test_for(_own_clubs(context))(tidy_order(line.text))
    deliberate = _in_capitals(found.line.text) or (not plays and found.rest.count(" ") < 2)
    return found if deliberate and not a_managers else None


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
    may_answer = answers_left(tx, account, allowance) > 0
    if not (proven or may_answer):
        return f"{_AS_MASTER}no secret, and too many answers this hour"
    master = MasterContext(tx, sender, wants_help=not commands and enquiry is None)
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
            warnings=context.mail.unread,
        )
    counts = (len(master.done) + len(master.rolls), len(master.problems), len(master.questions))
    return _AS_MASTER + "{} done, {} refused, {} to confirm".format(*counts)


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


def _report_borrowed_secret(context: MailContext) -> Ending | None:
    """Refuse commands that come with a game master's secret from another address, and tell him."""
    if not (context.auth.answers_master or tokens_shown(context.mail)):
        return None
    lines = master_commands().find_commands(context.typed.lines)
    slugs = {split_league(line)[0] for line in lines if line.command.needs_secret}
    letters = [letter for letter in letters_shown(context.tx, context.mail) if not letter.revoked]
    if not letters or not any(queries.find_league(context.tx.db, slug) for slug in slugs):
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
