"""A game master's commands for a club's orders: entering them, and tracing its mail."""

from datetime import datetime

from gm.errors import OrderError
from gm.league.game import Usage
from gm.league.orders.book import SubmitResult
from gm.league.text import the
from gm.service.command_registry import Command, CommandLine, Sender, member_commands
from gm.service.config.settings import settings_from
from gm.service.master.commanding import MasterContext
from gm.service.members import managers
from gm.service.moderation import mail_log
from gm.service.moderation.release_mail import release_mail
from gm.service.orders.by_hand import enter_orders

_LATEST_MESSAGES = 12
_QUOTED = 20
"""A warning about a line quotes at least this much of it."""


def _tell_result(context: MasterContext, club: str, result: SubmitResult) -> None:
    commands = filter(member_commands().keywords.split, result.accepted)
    context.done += [f"For {club}: {change}" for change in (*result.changes, *commands)]
    context.problems += [f"For {club}: {problem}" for problem in result.problems]


def enter(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    whom, _, first = (part.strip() for part in rest.partition(":"))
    orders = [text for text in (first, *(one.text for one in line.more)) if text]
    if not (whom and orders):
        raise OrderError(
            f"write ENTER {league.slug}, a club's code and a colon, with the orders below."
        )
    week, club = context.club_in(league, whom)
    managers.manager_of(week, club.code)
    question = f"Give {the(club.name)} these orders, on the public record?"
    context.confirm_first(question, orders)
    result = enter_orders(context.home, league.slug, club.code, "\n".join(orders), keep=True).result
    _tell_result(context, club.code, result)
    context.problems += [
        f'For {club.code}: "{one.typed}" was not taken. If it means "{one.order}", enter that.'
        for one in result.suggestions
        if one.typed
    ]
    # The other warnings are about the club's standing orders, which are not his to see.
    own = [text for text in result.warnings if any(one[:_QUOTED] in text for one in orders)]
    context.problems += [f"For {club.code}: {text}" for text in own]
    if not (result.accepted or result.problems or result.suggestions or own):
        raise OrderError("no line was read as an order. Write each as the club's form does.")


def show_log(context: MasterContext, line: CommandLine) -> None:
    league, whom = context.league_in(line)
    club = context.club_in(league, whom)[1].code if whom else None
    zone = settings_from(league.settings).zone
    messages = []
    for row in mail_log.mail_log(
        context.home, _LATEST_MESSAGES, league=league.slug, club=club, explain=True
    ):
        moment = f"{datetime.fromisoformat(row['time']).astimezone(zone):%a %d %b %H:%M}"
        what = f"message {row['id']} from" if row["direction"] == "in" else f"{row['status']} to"
        explanation = context.by_mail(" ".join(row["explanation"]))
        messages.append(f"{moment}, {what} {row['address']}: {row['why']}. {explanation}")
    title = (
        f"The latest mail of {club} in {league.slug}"
        if club
        else f"The latest mail in {league.slug}"
    )
    context.lists[title] = messages[::-1] or ["None."]


def apply_message(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    number = rest.lower().removeprefix("message ")
    known = number.isascii() and number.isdigit() and len(number) < 10
    sender = mail_log.sender_in_league(context.tx, league, int(number)) if known else None
    if sender is None:
        raise OrderError(
            f"write APPLY {league.slug} and the number of one of its messages. gm mail log lists "
            "them."
        )
    context.confirm_first(
        f"Let message {number}, from {sender}, count, on the public record? Anyone can "
        "put any address on a mail, so first ask him whether it is his."
    )
    released = release_mail(context.home, int(number), league.slug)
    context.done.append(f"Message {number} now counts for week {released.week}.")
    _tell_result(context, released.club, released.result)


PLACE_IN_HELP = 82
COMMANDS = (
    Command(
        "ENTER",
        Sender.MASTER,
        enter,
        Usage("ENTER south WOM: orders", "Give orders for a manager, one on a line", "confirmed"),
        details="The orders of `ENTER` run to the end of the mail, or to a command that "
        "names a league.",
        shell="gm orders submit",
        takes="orders",
        free_text=True,
        asks_first=True,
        everyday_word=True,
    ),
    Command(
        "LOG",
        Sender.MASTER,
        show_log,
        Usage("LOG south WOM", "See what became of a club's latest mail, and why", "at once"),
        shell="gm mail log",
        everyday_word=True,
    ),
    Command(
        "APPLY",
        Sender.MASTER,
        apply_message,
        Usage("APPLY south 41", "Let a held or ignored message in the log count", "confirmed"),
        shell="gm mail release",
        asks_first=True,
        everyday_word=True,
    ),
)
