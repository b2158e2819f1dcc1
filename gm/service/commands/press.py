"""PRESS and TELL: a manager's own words, for the report, another club or the game master."""

from gm.errors import OrderError
from gm.league.game import Usage
from gm.league.orders.arguments import find_club
from gm.league.text import the
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.master.enquiries import NO_MASTER
from gm.service.members.managers import manager_with_mail
from gm.service.orders.free_text import names_the_master
from gm.service.orders.run_commands import CommandContext, read_free_text, refuse_tokens
from gm.service.outbound.to_master import master_of

LONGEST_TEXT = 1500


def publish_press(context: CommandContext, line: CommandLine) -> None:
    """Put the text in the next league report. One message's lines add up; a later one replaces."""
    text = read_free_text(line, "PRESS: your words")
    earlier = [done.rest for done in context.earlier_lines(line.command)]
    if sum(map(len, earlier)) + len(text) > LONGEST_TEXT:
        raise OrderError(f"a week's press runs to {LONGEST_TEXT} characters. Shorten it.")
    replaced = not earlier and withdraw_press(context)
    context.week.publish(context.tx, "press", text, club=context.manager.club)
    instead = ", instead of what you sent before" if replaced else ""
    context.accept(f"PRESS: {text}", f'The next league report will print "{text}"{instead}.')


def cancel_press(context: CommandContext, line: CommandLine) -> None:
    if not withdraw_press(context):
        raise OrderError("you have sent no press release this week.")
    context.accept("CANCEL PRESS", "Your press release has been withdrawn.")


def withdraw_press(context: CommandContext) -> bool:
    return context.withdraw_items(lambda item: item.kind == "press")


def tell_club(context: CommandContext, line: CommandLine) -> None:
    whom, colon, text = (part.strip() for part in line.rest.partition(":"))
    if text and names_the_master(whom, context.week.competition.clubs):
        _tell_master(context, whom, text)
        return
    refuse_tokens(line.rest)
    if not colon or not text or len(text) > LONGEST_TEXT:
        raise OrderError(f"write TELL KOA: your words, in up to {LONGEST_TEXT} characters.")
    week, outbox = context.week, context.outbox
    own = week.competition.club(context.manager.club)
    other = find_club(whom, week.competition.clubs)
    recipient = manager_with_mail(week, other.code)
    letter = outbox.note("tell", f"A word from {the(own.name)}", club=own, text=text)
    outbox.to_club(week, recipient, "tell", letter)
    context.accept(f"TELL {other.code}: {text}", f'Passed to {the(other.name)}: "{text}"')


def _tell_master(context: CommandContext, whom: str, text: str) -> None:
    """The words go once the whole message has been read, together with any others for him."""
    if context.outbox.mail is None:
        context.answer(f'For the game master: "{text}"')
    elif master_of(context.tx.home, context.week.league) is None:
        raise OrderError(NO_MASTER)
    context.submission.for_master.append(text)
    context.submission.result.accepted.append(f"TELL {whom.upper()}: {text}")


PLACE_IN_HELP = 40
COMMANDS = (
    Command(
        "PRESS",
        Sender.MANAGER,
        publish_press,
        Usage("PRESS: text", "Print this in the league report", "this week"),
        details=f"A week's `PRESS`, and each `TELL`, may run to {LONGEST_TEXT} characters.",
        free_text=True,
        replaces_held=True,
        cancel=cancel_press,
        cancel_all=withdraw_press,
    ),
    Command(
        "TELL",
        Sender.MANAGER,
        tell_club,
        Usage("TELL KOA: text", "Pass this to that club; TELL GM: to the game master", "at once"),
        details="If a club has the code GM, write `TELL MASTER:`, which works in every league.",
        free_text=True,
        sends_mail=True,
    ),
)
