"""A game master's commands for the clock and the weeks, and those that serve all the others."""

from datetime import datetime

from gm.errors import OrderError
from gm.league.game import Usage
from gm.reports.filters import when
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.config.schedule import read_moment
from gm.service.config.settings import settings_from
from gm.service.master.commanding import MasterContext
from gm.service.master.roll import roll_of
from gm.service.members import confirmations
from gm.service.outbound.tokens import new_token
from gm.service.turns import deadlines
from gm.service.turns.undo import last_played, undo_question, undo_turn
from gm.store.tables import League, PendingConfirmation


def _tell_deadline(context: MasterContext, league: League, deadline: datetime) -> None:
    context.done.append(
        f"The clock of {league.slug} is running, and its deadline is {when(deadline)}."
    )


def call_roll(context: MasterContext, line: CommandLine) -> None:
    context.rolls.append(roll_of(context.home, context.league_alone(line).slug))


def pause(context: MasterContext, line: CommandLine) -> None:
    remedy = "To rest until a certain day, give that day with DEADLINE. To say why, use ANNOUNCE."
    slug = context.league_alone(line, remedy).slug
    deadlines.pause(context.home, slug)
    context.done.append(f'The league {slug} is paused. To carry on, send "RESUME {slug}".')


def resume(context: MasterContext, line: CommandLine) -> None:
    league = context.league_alone(line)
    _tell_deadline(context, league, deadlines.start(context.home, league.slug))


def extend(context: MasterContext, line: CommandLine) -> None:
    league, span = context.league_in(line)
    if not span:
        raise OrderError(f"say how long, as in EXTEND {league.slug} 2d.")
    span = span.lower().removeprefix("by ").removeprefix("for ")
    _tell_deadline(context, league, deadlines.extend(context.home, league.slug, span))


def move_deadline(context: MasterContext, line: CommandLine) -> None:
    league, moment = context.league_in(line)
    if not moment:
        call_roll(context, line)
        return
    moment = moment.lstrip(": ").removeprefix("to ")
    deadline = read_moment(moment, settings_from(league.settings).zone, context.tx.now)
    if deadline <= context.tx.now:
        raise OrderError(f"that is not in the future. To play now, send RUN {league.slug}.")
    _tell_deadline(context, league, deadlines.move_deadline(context.home, league.slug, moment))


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
    context.confirm_first(undo_question(context.tx, turn, week))
    warnings = undo_turn(context.home, league.slug, (turn.season, turn.week), reason)
    context.done.append(
        f"You have taken back {week}, and the clock is stopped. Put things right with ENTER, "
        f'APPLY, CORRECT or FINE, and then play it again with "RUN {league.slug}".'
    )
    context.say(*warnings)


def confirm(context: MasterContext, line: CommandLine) -> None:
    context.confirm(confirmations.code_in(line))


def show_help(context: MasterContext, line: CommandLine) -> None:
    context.wants_help = True


PLACE_IN_HELP = 80
COMMANDS = (
    Command(
        "HELP",
        Sender.MASTER,
        show_help,
        Usage("HELP", "Get this list, and a fresh secret", "at once"),
        needs_secret=False,
    ),
    Command(
        "CONFIRM",
        Sender.MASTER,
        confirm,
        Usage("CONFIRM code", "Go ahead with a command that was asked about", "at once"),
        needs_secret=False,
    ),
    Command(
        "ROLL",
        Sender.MASTER,
        call_roll,
        Usage("ROLL south", "See who has sent orders", "at once"),
        shell="gm league roll",
        needs_secret=False,
    ),
    Command(
        "PAUSE",
        Sender.MASTER,
        pause,
        Usage("PAUSE south", "Stop the clock", "at once"),
        shell="gm league pause",
    ),
    Command(
        "RESUME",
        Sender.MASTER,
        resume,
        Usage("RESUME south", "Start the clock", "at once"),
        shell="gm league resume",
    ),
    Command(
        "EXTEND",
        Sender.MASTER,
        extend,
        Usage("EXTEND south 2d", "Put the deadline back, by such as 90m, 36h or 2d", "at once"),
        shell="gm league extend",
    ),
    Command(
        "DEADLINE",
        Sender.MASTER,
        move_deadline,
        Usage("DEADLINE south Friday 18:00", "Set the open week's deadline", "at once"),
        details="`DEADLINE` also takes `tomorrow 8pm`, `5 March 18:00` or `2027-03-05 18:00`.",
        shell="gm league deadline",
    ),
    Command(
        "RUN",
        Sender.MASTER,
        run_week,
        Usage("RUN south", "Play the open week now", "confirmed"),
        shell="gm turn run",
        asks_first=True,
    ),
    Command(
        "UNDO",
        Sender.MASTER,
        undo_week,
        Usage("UNDO south", "Take back the last week", "confirmed"),
        shell="gm turn undo",
        free_text=True,
        asks_first=True,
    ),
)
