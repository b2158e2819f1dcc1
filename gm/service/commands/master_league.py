"""A game master's commands for the league itself: its health, its settings and its end."""

from gm.errors import OrderError
from gm.league.game import Usage
from gm.reports.filters import when
from gm.service.admin import edit_league, health, show
from gm.service.admin.housekeeping import last_backup
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.master.commanding import MasterContext
from gm.service.open_week import OpenWeek
from gm.service.turns import ending


def show_status(context: MasterContext, line: CommandLine) -> None:
    """The machine and the mail account concern only the home's admin."""
    home, league = context.home, context.league_alone(line)
    is_admin = context.sender.address == home.config.admin
    problems, warnings = health.troubles(context.tx, league)
    machine = list(health.home_problems(context.tx)) if is_admin else []
    week = OpenWeek.of(context.tx, league)
    status, zone = week.status(context.tx.now), week.settings.zone
    summary = f"Season {league.season}, week {league.week} of {week.competition.last_week}"
    facts = [f"{summary} ({week.competition.label}): {status}."]
    if status.clock_runs and league.deadline:
        facts.append(f"The deadline is {when(league.deadline.astimezone(zone))}.")
    if league.last_season:
        facts.append("The league ends after this season.")
    if backed_up := last_backup(home):
        facts.append(f"The last backup was made and checked on {when(backed_up.astimezone(zone))}.")
    else:
        facts.append("The daemon has made no backup. It makes them if gm.toml sets backup_hours.")
    trades = [
        f'Trade {held.number} waits: {held.terms} Send "APPROVE {league.slug} {held.number}" or '
        f'"VETO {league.slug} {held.number}".'
        for held in week.game.held_trades(week.book.state)
        if held.needs_approval
    ]
    needs = [*machine, *map(context.by_mail, [*problems, *warnings]), *trades]
    context.lists[f"What needs you in {league.slug}"] = needs or ["Nothing. All is well."]
    context.lists[f"Where {league.slug} stands"] = facts


def change_settings(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    home, slug = context.home, league.slug
    if not (pairs := edit_league.read_typed_pairs(context.public(rest.lstrip(": ")))):
        shown = show.league(home, slug)
        options = shown["next_season"].get("options") or shown["options"]
        context.lists[f"The settings of {slug}"] = show.as_pairs(shown["settings"])
        context.lists[f"The options of {slug} for next season"] = show.as_pairs(options)
        return
    if (heir := pairs.get("master", pairs.get("options.master"))) is not None:
        heir = heir or "this home's admin"
        context.confirm_first(f"Make {heir} the game master of {slug}, in your place?")
    context.say(*edit_league.change(home, slug, pairs))


def end(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    how = rest.lower().strip("-, ")
    actions = {"": ending.end_after_season, "now": ending.end_now, "cancel": ending.cancel_ending}
    if how not in actions:
        raise OrderError(f"write END {league.slug}, alone or with NOW or CANCEL after it.")
    if how == "now":
        context.confirm_first(
            f"Should {league.slug} end at once, with week {league.week} unplayed?"
        )
    elif how == "":
        context.confirm_first(
            f"Should {league.slug} end once season {league.season} has been played?"
        )
    context.say(actions[how](context.home, league.slug))


PLACE_IN_HELP = 84
COMMANDS = (
    Command(
        "STATUS",
        Sender.MASTER,
        show_status,
        Usage("STATUS south", "See whether anything needs you, and the last backup", "at once"),
        shell="gm status",
        needs_secret=False,
        everyday_word=True,
    ),
    Command(
        "SET",
        Sender.MASTER,
        change_settings,
        Usage(
            "SET south early=true",
            "Change a setting now, or an option for next season; alone, list them",
            "at once",
        ),
        shell="gm league set",
        everyday_word=True,
    ),
    Command(
        "END",
        Sender.MASTER,
        end,
        Usage("END south", "End the league after this season; or add NOW or CANCEL", "confirmed"),
        shell="gm league end",
        everyday_word=True,
    ),
)
