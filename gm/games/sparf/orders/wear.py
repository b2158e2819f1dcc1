"""Standing orders that will wear a squad out, and the cycle to offer in their place."""

from math import ceil
from typing import NamedTuple

from gm.games.sparf.orders.parse import TeamReader, drill_order
from gm.games.sparf.orders.warnings import name_groups
from gm.games.sparf.players.training import WORN_OUT
from gm.games.sparf.season.journal import weeks
from gm.games.sparf.state import Drill, Routine, SparfState
from gm.league import SubmitResult, Suggestion

MATCH_FATIGUE = 0.75
"""About what a match adds, over a whole squad."""
LOOK_AHEAD = 6
"""A group that will last longer than this many weeks is no worry yet."""
_TRAINING = ("groups", "others", "drills")


class Wearing(NamedTuple):
    coach: int
    weeks: int
    """Until the group averages WORN_OUT."""
    cycle: str
    """The order that trains the same skills without that."""


def wearing_groups(state: SparfState, club: str, routine: Routine) -> list[Wearing]:
    fatigue = {player.id: player.fatigue for player in state.teams[club].players}
    others = fatigue.keys() - {number for group in routine.groups.values() for number in group}
    found = []
    for coach, drill in sorted(routine.drills.items()):
        group = others if coach == routine.others else routine.groups.get(coach, ())
        if not group or drill.effort is None or drill.effort < 0:
            continue
        room = WORN_OUT - sum(fatigue[number] for number in group) / len(group)
        lasts = max(ceil(room / (drill.effort + MATCH_FATIGUE)), 1)
        if lasts <= LOOK_AHEAD:
            cycle = drill_order(coach, Drill(None, drill.split))
            found.append(Wearing(coach, lasts, TeamReader(state, club).format_order(cycle)))
    return found


def offer_cycle(
    state: SparfState, club: str, before: Routine, routine: Routine, result: SubmitResult
) -> None:
    """Say so in a receipt, if its message changed the training and that will wear players out."""
    if all(getattr(before, part) == getattr(routine, part) for part in _TRAINING):
        return
    if wearing := wearing_groups(state, club, routine):
        groups = name_groups([group.coach for group in wearing])
        result.warnings.append(
            f"Training repeats every week, so this will wear out {groups} within about "
            f"{weeks(max(group.weeks for group in wearing))}. Tired players play worse and get "
            "hurt. A CYCLE works a group hard only while it is fresh."
        )
        result.suggestions += [
            Suggestion(group.cycle, reason=f"It keeps group {group.coach} from wearing out.")
            for group in wearing
        ]
