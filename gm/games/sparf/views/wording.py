"""Phrases for numbers, times and places, shared by the commentary and the story."""

from gm.games.sparf.engine.record import QUARTERS, Event, period_name
from gm.league import ORDINALS, ordinal


def nth(count: int) -> str:
    return ORDINALS[count - 1] if count <= len(ORDINALS) else ordinal(count)


def when(event: Event) -> str:
    if event.period > QUARTERS:
        return "in extra time"
    stage = ("early in", "midway through", "late in")[int(3 * event.through)]
    return f"{stage} {period_name(event.period)}"


def spot(event: Event) -> str:
    """Where a shot was taken from."""
    if event.area in ("LFP", "RFP"):
        return "the left pocket" if event.area == "LFP" else "the right pocket"
    if event.area == "FF" and event.metres < 15:
        return "the top of the goal square"
    if event.area in ("LHF", "RHF"):
        return f"{event.metres} metres on the flank"
    return f"{event.metres} metres"


def the_final(name: str) -> str:
    """A final's name as a sentence has it: "the grand final", but "semi-final 1"."""
    return name if name[-1].isdigit() else f"the {name}"
