"""A game master's rulings, on trades, clubs, players and press. Each is on the public record."""

import re
from typing import Literal

from gm.errors import OrderError
from gm.league.game import Adjustment, Usage
from gm.league.orders.arguments import dollars
from gm.service.admin import edit_league
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.master.commanding import MasterContext
from gm.service.moderation import press

_LATEST_PRESS = 10
_NUMBER_AND_REASON = r"#?([0-9]{1,9})\.?(?: ?[:,-] ?(.*))?"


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
    changes = edit_league.read_typed_pairs(match[2])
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
)
