"""PRESS and TELL: a manager's own words, for the league report or for one other club."""

from gm.errors import OrderError
from gm.league.game import Usage
from gm.league.orders.arguments import find_club
from gm.league.text import the
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.orders.run_commands import CommandContext, read_free_text, refuse_tokens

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
    refuse_tokens(line.rest)
    whom, colon, text = (part.strip() for part in line.rest.partition(":"))
    if not colon or not text or len(text) > LONGEST_TEXT:
        raise OrderError(f"write TELL KOA: your words, in up to {LONGEST_TEXT} characters.")
    week, outbox = context.week, context.outbox
    own = week.competition.club(context.manager.club)
    other = find_club(whom, week.competition.clubs)
    recipient = week.managers.get(other.code)
    if recipient is None or not recipient.addresses:
        raise OrderError(f"{the(other.name)} have no manager who reads mail.")
    letter = outbox.note("tell", f"A word from {the(own.name)}", club=own, text=text)
    outbox.to_club(week, recipient, "tell", letter)
    context.accept(f"TELL {other.code}: {text}", f'Passed to {the(other.name)}: "{text}"')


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
        Usage("TELL KOA: text", "Pass this to that club's manager", "at once"),
        free_text=True,
        sends_mail=True,
    ),
)
