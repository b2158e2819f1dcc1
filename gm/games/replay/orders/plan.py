"""A coach's plan, as the engine reads it, and the computer's tactics for what it leaves out."""

from functools import cache

from msgspec import Struct

from gm.league import Condition, Fact, split_condition

FACTS = {
    "quarter": Fact(1, 9),
    "clock": Fact(0, 720, clock=True),
    "lead": Fact(-99, 99),
    "trail": Fact(-99, 99),
    "fouls": Fact(0, 6),
    "fatigued": Fact(flag=True),
    "timeouts": Fact(0, 9),
}
HOT, BEST, ANYONE = "HOT", "BEST", "ANY"
NEVER = 10**6
"""A time, in seconds, that no game reaches."""

ANY_FOULS = range(NEVER + 1)

COMPUTER_TACTICS = {
    "FASTBREAK": ("NO IF quarter>=4 lead>=1 clock<=1:00", "YES"),
    "SAFE": ("ANY IF quarter=4 fouls>=5 clock>=4:00",),
    "REBOUND": (
        "CRASH IF quarter>=4 trail>=4 clock<=3:00",
        "SAFE IF quarter>=4 lead>=8 clock<=3:00",
        "SAG IF quarter>=4 lead>=4 clock<=0:08",
    ),
    "FULLCOURT": ("YES IF quarter>=4 trail>=5 trail<=15 clock<=3:00",),
    "STALL": ("YES IF quarter>=4 lead>=6 clock<=2:00",),
    "HURRY": ("YES IF quarter>=4 trail>=7 trail<=15 clock<=3:00",),
    "CALL3": ("YES IF quarter>=4 trail>=3 trail<=9 clock<=0:24",),
    "TIMEOUT": ("YES IF fatigued timeouts>=2",),
}
"""What follows each keyword in the lines that stand in for a tactic with none of its own."""


class Call(Struct, frozen=True):
    """One line of a tactic, its condition turned into ranges that are quick to test."""

    choice: str
    """YES or NO, a rebounding mode, or for SAFE a player's number, ANY or NONE."""
    quarter: range
    clock: range
    lead: range
    fouls: range
    timeouts: range
    fatigued: bool
    order: str = ""
    """The order that it came from, so that a report can say how often it applied."""

    @property
    def possible(self) -> bool:
        return all((self.quarter, self.clock, self.lead, self.fouls, self.timeouts))


def call(choice: str, condition: Condition, order: str = "") -> Call:
    low = {"quarter": 1, "clock": 0, "lead": -NEVER, "trail": -NEVER, "fouls": 0, "timeouts": 0}
    high = dict.fromkeys(FACTS, NEVER) | {"clock": 720}
    for test in condition.tests:
        if test.sign in (">=", ">", "="):
            low[test.fact] = max(low.get(test.fact, 0), test.value + (test.sign == ">"))
        if test.sign in ("<=", "<", "="):
            high[test.fact] = min(high[test.fact], test.value - (test.sign == "<"))
    low["lead"], high["lead"] = max(low["lead"], -high["trail"]), min(high["lead"], -low["trail"])
    span = {fact: range(least, high[fact] + 1) for fact, least in low.items()}
    return Call(
        choice,
        span["quarter"],
        span["clock"],
        span["lead"],
        span["fouls"],
        span["timeouts"],
        "fatigued" in span,
        order,
    )


@cache
def computer_calls(tactic: str) -> tuple[Call, ...]:
    return tuple(call(*split_condition(line, FACTS)) for line in COMPUTER_TACTICS[tactic])


def computer_lines() -> list[str]:
    """The computer's tactics, as a manager would write them."""
    return [
        f"{name} {line}".replace("YES IF", "IF")
        for name, lines in COMPUTER_TACTICS.items()
        for line in lines
    ]


class Plan(Struct, kw_only=True):
    """A coach's plan, with players by number. The computer decides whatever is left empty."""

    lineup: dict[int, int] = {}
    """By position."""
    subs: dict[int, list[int]] = {}
    """For a starter, those who replace him, in order."""
    rests: dict[tuple[int, int], int] = {}
    """For a player and a half (0 or 1), how many seconds into it he goes to rest, or NEVER."""
    guards: list[tuple[int, int | str]] = []
    """A defender and his man: a number, a position or BEST."""
    feed: list[int | str] = []
    tactics: dict[str, list[Call]] = {}

    def calls(self, period: int) -> dict[str, list[Call]]:
        """The lines that can apply in a period, with REBOUND parted into its two ends."""
        lines = {name: self.tactics.get(name) or computer_calls(name) for name in COMPUTER_TACTICS}
        calls = {name: [c for c in lines[name] if period in c.quarter] for name in lines}
        if any(line.choice == "NO" for line in lines["FASTBREAK"]):
            # Lines that say when not to run mean that the team runs at other times.
            calls["FASTBREAK"].append(computer_calls("FASTBREAK")[-1])
        calls["SAG"] = [c for c in calls["REBOUND"] if c.choice in ("SAG", "NORMAL")]
        calls["REBOUND"] = [c for c in calls["REBOUND"] if c.choice != "SAG"]
        return {name: lines for name, lines in calls.items() if lines}
