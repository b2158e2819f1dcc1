"""A game master's commands. Each calls the service that the command line calls."""

import re
from datetime import datetime
from typing import Literal

from gm.errors import OrderError
from gm.league.game import Adjustment, Usage
from gm.league.orders.lines import Line
from gm.league.text import listing, the
from gm.service.admin import edit_league
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.config.schedule import read_moment
from gm.service.config.settings import settings_from
from gm.service.master.authentication import revoke_master
from gm.service.master.commanding import MasterContext
from gm.service.master.enquiries import send_words
from gm.service.master.roll import roll_of
from gm.service.members import confirmations, subscriptions
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.tokens import new_token
from gm.service.turns import deadlines
from gm.service.turns.undo import last_played, undo_turn
from gm.store.tables import League, PendingConfirmation

_INVITATIONS_A_LINE = 32
_ADDRESS = re.compile(r"[^\s<>,;:()]+@[^\s<>,;()]+")


def _league_alone(context: MasterContext, line: CommandLine) -> League:
    league, rest = context.league_in(line)
    if rest.lower().strip(", ") not in ("", "please", "now"):
        raise OrderError(f"write {line.command.keyword} {league.slug}, with nothing after it.")
    return league


def _tell_deadline(context: MasterContext, league: League, deadline: datetime) -> None:
    when = f"{deadline:%a %d %b %Y %H:%M %Z}"
    context.done.append(f"The clock of {league.slug} is running, and its deadline is {when}.")


def call_roll(context: MasterContext, line: CommandLine) -> None:
    context.rolls.append(roll_of(context.home, _league_alone(context, line).slug))


def pause(context: MasterContext, line: CommandLine) -> None:
    slug = _league_alone(context, line).slug
    deadlines.pause(context.home, slug)
    context.done.append(f'The league {slug} is paused. To carry on, send "RESUME {slug}".')


def resume(context: MasterContext, line: CommandLine) -> None:
    league = _league_alone(context, line)
    _tell_deadline(context, league, deadlines.start(context.home, league.slug))


def extend(context: MasterContext, line: CommandLine) -> None:
    league, span = context.league_in(line)
    span = span.lower().removeprefix("by ")
    _tell_deadline(context, league, deadlines.extend(context.home, league.slug, span))


def move_deadline(context: MasterContext, line: CommandLine) -> None:
    league, moment = context.league_in(line)
    deadline = read_moment(moment, settings_from(league.settings).zone, context.tx.now)
    if deadline <= context.tx.now:
        raise OrderError(f"that is not in the future. To play now, send RUN {league.slug}.")
    _tell_deadline(context, league, deadlines.move_deadline(context.home, league.slug, moment))


def announce(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    text = context.public(rest.removeprefix(":").strip())
    if not rest.startswith(":") or not text:
        raise OrderError(f"write ANNOUNCE {league.slug}: and then your words.")
    edit_league.announce(context.home, league.slug, text, at_once=True)
    context.done.append(f'Mailed to the league, and kept for its next report: "{text}"')


def invite(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    addresses = list(dict.fromkeys(found.rstrip(".") for found in _ADDRESS.findall(rest)))
    if not 0 < len(addresses) <= _INVITATIONS_A_LINE:
        raise OrderError(
            f"write INVITE {league.slug} and then from 1 to {_INVITATIONS_A_LINE} addresses."
        )
    subscriptions.invite(context.home, league.slug, addresses)
    context.done.append(f"Invited to {league.slug}: {listing(addresses)}.")


def tell_club(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    whom, _, text = (part.strip() for part in rest.partition(":"))
    if not whom or not text:
        raise OrderError(f"write TELL {league.slug}, a club's code, a colon and your words.")
    week = OpenWeek.of(context.tx, league)
    club = week.club(whom)
    manager = week.managers.get(club.code)
    if manager is None or not manager.addresses:
        raise OrderError(f"{the(club.name)} have no manager who reads mail.")
    outbox = Outbox.within(context.tx)
    sent = send_words(outbox, context.tx, week, manager, manager.emails, [Line(1, text)])
    context.done.append(f'Passed to {the(club.name)}: "{sent}"')


def _rule_on_trade(
    context: MasterContext, line: CommandLine, ruling: Literal["approve", "veto"]
) -> None:
    league, rest = context.league_in(line)
    match = re.fullmatch(r"(?i)(?:trade )?#?([0-9]{1,9})\.?(?: ?[:,-] ?(.*))?", rest)
    if not match:
        raise OrderError(
            f"write {line.command.keyword} {league.slug} and the trade's number. A reason may "
            "follow a colon."
        )
    adjustment = Adjustment(ruling, "", str(int(match[1])), reason=context.public(match[2] or ""))
    context.done.append(edit_league.adjust(context.home, league.slug, adjustment))


def approve(context: MasterContext, line: CommandLine) -> None:
    _rule_on_trade(context, line, "approve")


def veto(context: MasterContext, line: CommandLine) -> None:
    _rule_on_trade(context, line, "veto")


def _check_week(line: CommandLine, rest: str, number: int) -> str:
    """Refuse a line that names another week than this one. Gives the reason after its colon."""
    named, _, reason = (part.strip() for part in rest.partition(":"))
    named = named.lower().strip(",.! ").removeprefix("week").strip()
    if named not in ("", "now", "please", str(number)):
        raise OrderError(f"{line.command.keyword} would apply to week {number}, and to no other.")
    return reason


def run_week(context: MasterContext, line: CommandLine) -> None:
    """Leave the week for `jobs.ordered_turns`, as no turn is played inside a transaction."""
    league, rest = context.league_in(line)
    _check_week(line, rest, league.week)
    week = f"week {league.week} of season {league.season} of {league.slug}"
    request = context.confirm_first(f"Play {week} now, with the orders that are in?")
    order = PendingConfirmation(
        league_id=league.id,
        season=request.season,
        week=request.week,
        code=new_token(),
        kind="run",
        address=request.address,
        arrived=context.tx.now,
    )
    context.tx.db.add(order)
    context.done.append(f"Now playing {week}. Your digest will follow.")


def undo_week(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    turn = last_played(context.tx, league.slug)
    reason = context.public(_check_week(line, rest, turn.week))
    week = f"week {turn.week} of season {turn.season} of {league.slug}"
    context.confirm_first(f"Take back {week}, on the public record?")
    warnings = undo_turn(context.home, league.slug, (turn.season, turn.week), reason)
    again = f'To play it again, send "RUN {league.slug}".'
    context.done += [f"You have taken back {week}, and the clock is stopped. {again}", *warnings]


def revoke_secrets(context: MasterContext, line: CommandLine) -> None:
    _league_alone(context, line)
    revoke_master(context.tx, context.sender.address)
    context.done.append("Your earlier secrets as game master have ended. Here is a new one.")


def confirm(context: MasterContext, line: CommandLine) -> None:
    context.confirm(confirmations.code_in(line))


def show_help(context: MasterContext, line: CommandLine) -> None:
    context.wants_help = True


PLACE_IN_HELP = 80
COMMANDS = (
    Command(
        "ROLL", Sender.MASTER, call_roll, Usage("ROLL south", "See who has sent orders", "at once")
    ),
    Command("PAUSE", Sender.MASTER, pause, Usage("PAUSE south", "Stop the clock", "at once")),
    Command("RESUME", Sender.MASTER, resume, Usage("RESUME south", "Start the clock", "at once")),
    Command(
        "EXTEND",
        Sender.MASTER,
        extend,
        Usage("EXTEND south 2d", "Put the deadline back, by such as 90m, 36h or 2d", "at once"),
    ),
    Command(
        "DEADLINE",
        Sender.MASTER,
        move_deadline,
        Usage("DEADLINE south Friday 18:00", "Set the open week's deadline", "at once"),
    ),
    Command(
        "ANNOUNCE",
        Sender.MASTER,
        announce,
        Usage(
            "ANNOUNCE south: text",
            "Mail this to the league, and print it in the next report",
            "at once",
        ),
        free_text=True,
    ),
    Command(
        "INVITE",
        Sender.MASTER,
        invite,
        Usage("INVITE south sam@example.org", "Invite one address, or several", "at once"),
    ),
    Command(
        "TELL",
        Sender.MASTER,
        tell_club,
        Usage("TELL south WOM: text", "Write to that club's manager", "at once"),
        free_text=True,
    ),
    Command(
        "APPROVE",
        Sender.MASTER,
        approve,
        Usage("APPROVE south 17", "Let through a trade that waits for you", "at once"),
        free_text=True,
    ),
    Command(
        "VETO",
        Sender.MASTER,
        veto,
        Usage("VETO south 17", "Stop a trade that waits", "at once"),
        details="`APPROVE`, `VETO` and `UNDO` take a reason after a colon, which is published.",
        free_text=True,
    ),
    Command(
        "RUN",
        Sender.MASTER,
        run_week,
        Usage("RUN south", "Play the open week now", "confirmed"),
        asks_first=True,
    ),
    Command(
        "UNDO",
        Sender.MASTER,
        undo_week,
        Usage("UNDO south", "Take back the last week", "confirmed"),
        free_text=True,
        asks_first=True,
    ),
    Command(
        "REVOKE",
        Sender.MASTER,
        revoke_secrets,
        Usage(
            "REVOKE south", "If someone else has seen your letters: end their secrets", "at once"
        ),
    ),
    Command(
        "CONFIRM",
        Sender.MASTER,
        confirm,
        Usage("CONFIRM code", "Go ahead with a command that was asked about", "at once"),
        needs_secret=False,
    ),
    Command(
        "HELP",
        Sender.MASTER,
        show_help,
        Usage("HELP", "Get this list, and a fresh secret", "at once"),
        needs_secret=False,
    ),
)
