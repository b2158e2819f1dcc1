"""Match plans: the SWAP, SUB and STYLE lines that a manager leaves for the match.

A plan is read at the start of each quarter, and after every score or stretcher. A SWAP or a SUB
is made once, the first time that its condition holds and it can be made. The style is that of the
first STYLE line whose IF holds at that moment, or else of the line with no IF, or else balanced.
"""

import re
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from gm.league import (
    ALWAYS,
    Condition,
    Fact,
    OrderError,
    PlayerIndex,
    list_items,
    listing,
    split_condition,
)

PLAN_KEYWORDS = ("SWAP", "SUB", "STYLE")
STYLES = {
    "balanced": "Mixes long kicks with short passes. Best for an even side.",
    "long": "Kicks long to packs and seldom handballs. Best for strong marks.",
    "short": "Handballs, and passes to the lead. Best for quick players who kick well.",
    "flood": "Crowds its own back lines, so that both sides score less. Best to hold a lead.",
}
EXTRA_TIME = 5
"""The quarter that a plan sees in any period of extra time."""
FACTS = {"quarter": Fact(1, EXTRA_TIME), "lead": Fact(-999, 999), "trail": Fact(-999, 999)}

_FOR = re.compile(r",? (?:on |in )?for ", re.IGNORECASE)
_WITH = re.compile(r" with ", re.IGNORECASE)


class PlanLine(Struct, frozen=True, omit_defaults=True):
    verb: Literal["SWAP", "SUB", "STYLE"]
    players: tuple[int, ...] = ()
    """The two who swap, or who comes on and then who goes off. Drop the line when one leaves."""
    style: str = ""
    condition: Condition = ALWAYS

    @property
    def text(self) -> str:
        """The standard form, with numbers: `SUB 119 FOR 104 IF QUARTER>=4`."""
        return self.format(str)

    def form(self, index: PlayerIndex) -> str:
        """As a form shows it, with surnames where they are safe."""
        return self.format(index.short)

    def format(self, name: Callable[[int], str]) -> str:
        joint = " FOR " if self.verb == "SUB" else ", "
        subject = self.style.upper() or joint.join(map(name, self.players))
        return f"{self.verb} {subject}{self.condition.suffix}"


def parse_plan_line(keyword: str, rest: str, index: PlayerIndex) -> PlanLine:
    """Read what follows one of PLAN_KEYWORDS, or raise OrderError."""
    subject, condition = split_condition(rest, FACTS)
    _check_possible(condition)
    if keyword == "STYLE":
        return PlanLine("STYLE", style=_style(subject), condition=condition)
    if keyword == "SUB":
        advice = "name who comes on, then FOR, then who goes off: SUB Ames FOR Bell."
        return PlanLine("SUB", _pair(_FOR.split(subject), index, advice), condition=condition)
    names = list_items(_WITH.sub(", ", subject))
    advice = "name the two players who change places: SWAP Ames, Bell."
    return PlanLine("SWAP", _pair(names, index, advice), condition=condition)


def _style(text: str) -> str:
    if text.lower() not in STYLES:
        cause = f'there is no style "{text}"' if text else "the style is missing"
        raise OrderError(f"{cause}. Use {listing(list(STYLES), 'or')}.")
    return text.lower()


def _pair(names: list[str], index: PlayerIndex, advice: str) -> tuple[int, int]:
    if len(names) != 2:
        raise OrderError(advice)
    first, second = map(index.find, names)
    if first == second:
        raise OrderError(f"{index.label(first)} is named twice. Name two different players.")
    return first, second


def situation(period: int, lead: int) -> dict[str, int]:
    """What a condition may ask about."""
    return {"quarter": min(period, EXTRA_TIME), "lead": lead, "trail": -lead}


def _check_possible(condition: Condition) -> None:
    """Refuse `IF lead>=6 trail>=6`, from a manager who meant either and would never be told."""
    edges = {sign * test.value for test in condition.tests for sign in (1, -1)} | {0}
    if not any(
        condition.holds(situation(quarter, edge + step))
        for quarter in range(1, EXTRA_TIME + 1)
        for edge in sorted(edges)
        for step in (-1, 0, 1)
    ):
        raise OrderError(
            f"{condition.suffix.strip()} can never hold. Every comparison must be true at once, "
            "so write a line for each case."
        )
