"""A game master's commands for the league itself: its health, its settings and his rulings."""

import re
from typing import Literal

from gm.errors import OrderError
from gm.league.game import Adjustment, Usage
from gm.league.orders.arguments import dollars
from gm.reports.filters import when
from gm.service.admin import edit_league, health, show
from gm.service.admin.housekeeping import last_backup
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.master.commanding import MasterContext
from gm.service.moderation import press
from gm.service.open_week import OpenWeek
from gm.service.turns import ending

_LATEST_PRESS = 10
_BETWEEN_PAIRS = re.compile(r"[\s,;]+(?=[\w.]+ ?=)")
_NUMBER_AND_REASON = r"#?([0-9]{1,9})\.?(?: ?[:,-] ?(.*))?"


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


def _read_pairs(text: str) -> dict[str, str]:
    """As a phone types them: with capitals, with spaces in a value, and with or without quotes."""
    words = _BETWEEN_PAIRS.split(text) if "=" in text else text.split(maxsplit=1)
    pairs = {key.lower(): value.strip(' "') for key, value in edit_league.read_pairs(words).items()}
    return {
        key: value.lower() if value.lower() in ("true", "false") else value
        for key, value in pairs.items()
    }


def change_settings(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    home, slug = context.home, league.slug
    if not (pairs := _read_pairs(rest.lstrip(": "))):
        shown = show.league(home, slug)
        options = shown["next_season"].get("options") or shown["options"]
        context.lists[f"The settings of {slug}"] = show.as_pairs(shown["settings"])
        context.lists[f"The options of {slug} for next season"] = show.as_pairs(options)
        return
    if "master" in pairs:
        heir = pairs["master"] or "this home's admin"
        context.confirm_first(f"Make {heir} the game master of {slug}, in your place?")
    context.say(*edit_league.change(home, slug, pairs))


def _rule_on_trade(
    context: MasterContext, line: CommandLine, ruling: Literal["approve", "veto"]
) -> None:
    league, rest = context.league_in(line)
    match = re.fullmatch(f"(?i)(?:trade )?{_NUMBER_AND_REASON}", rest)
    if not match:
        raise OrderError(
            f"write {line.command.keyword} {league.slug} and the trade's number. A reason may "
            "follow a colon."
        )
    number, reason = int(match[1]), context.public(match[2] or "")
    context.say(edit_league.rule_on_trade(context.home, league.slug, ruling, number, reason))


def approve(context: MasterContext, line: CommandLine) -> None:
    _rule_on_trade(context, line, "approve")


def veto(context: MasterContext, line: CommandLine) -> None:
    _rule_on_trade(context, line, "veto")


def _club_ruling(
    context: MasterContext, line: CommandLine, shape: str, wanted: str
) -> tuple[str, str, re.Match[str], str]:
    """The slug, the club's code, what follows it, and the reason after the colon."""
    league, rest = context.league_in(line)
    ruling, _, reason = (part.strip() for part in rest.partition(":"))
    whom, _, what = ruling.partition(" ")
    if not (match := re.fullmatch(shape, what)):
        raise OrderError(
            f"write {line.command.keyword} {league.slug}, a club's code, and {wanted}. A reason "
            "may follow a colon."
        )
    return league.slug, context.club_in(league, whom)[1].code, match, context.public(reason)


def fine(context: MasterContext, line: CommandLine) -> None:
    slug, code, match, reason = _club_ruling(context, line, r"(-?)(\S+?)\.?", "a sum such as 10k")
    amount = -dollars(match[2]) if match[1] else dollars(match[2])
    adjustment = Adjustment("fine", code, amount=amount, reason=reason)
    context.done.append(edit_league.adjust(context.home, slug, adjustment))


def correct(context: MasterContext, line: CommandLine) -> None:
    wanted = "a player with a change such as kick=31"
    slug, code, match, reason = _club_ruling(context, line, r"([^=]+) (\w+ ?=.+?)\.?", wanted)
    changes = _read_pairs(match[2])
    adjustment = Adjustment("player", code, match[1], changes=changes, reason=reason)
    context.done.append(edit_league.adjust(context.home, slug, adjustment))


def moderate_press(context: MasterContext, line: CommandLine) -> None:
    league, rest = context.league_in(line)
    home, slug = context.home, league.slug
    if match := re.fullmatch(f"(?i)(?:--)?remove {_NUMBER_AND_REASON}", rest):
        reason = context.public(match[2] or "")
        context.done.append(press.remove_press(home, slug, int(match[1]), reason))
        return
    remedy = f'To remove a piece, send "PRESS {slug} REMOVE" and its number.'
    if rest.strip(". "):
        raise OrderError(f"write PRESS {slug} alone for the list. {remedy}")
    found = press.press(home, slug)
    pieces = [
        f'Number {one["number"]}, by {one["club"]} ({state}): "{one["text"]}"'
        for state, those in (
            ("for the next report", found["pending"]),
            ("published", found["published"][-_LATEST_PRESS:]),
        )
        for one in reversed(those)
    ]
    context.lists[f"The latest press in {slug}"] = [*pieces, remedy] if pieces else ["None."]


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


PLACE_IN_HELP = 83
COMMANDS = (
    Command(
        "APPROVE",
        Sender.MASTER,
        approve,
        Usage("APPROVE south 17", "Let through a trade that waits for you", "at once"),
        shell="gm league approve",
        free_text=True,
    ),
    Command(
        "VETO",
        Sender.MASTER,
        veto,
        Usage("VETO south 17", "Stop a trade that waits", "at once"),
        shell="gm league veto",
        free_text=True,
    ),
    Command(
        "FINE",
        Sender.MASTER,
        fine,
        Usage("FINE south WOM 10k", "Take money from a club; -10k gives it back", "at once"),
        shell="gm club fine",
        free_text=True,
        everyday_word=True,
    ),
    Command(
        "CORRECT",
        Sender.MASTER,
        correct,
        Usage("CORRECT south WOM 101 kick=31", "Correct a player", "at once"),
        shell="gm club correct",
        free_text=True,
        everyday_word=True,
    ),
    Command(
        "PRESS",
        Sender.MASTER,
        moderate_press,
        Usage("PRESS south", "See the latest press; add REMOVE 12 to remove that piece", "at once"),
        details="`UNDO`, `APPROVE`, `VETO`, `FINE`, `CORRECT` and `PRESS ... REMOVE` take a reason "
        "after a colon, which is published.",
        shell="gm league press",
        free_text=True,
        everyday_word=True,
    ),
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
