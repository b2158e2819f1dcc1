"""The `IF` of a match plan: `IF quarter>=4 trail>=18`, `IF clock<=3:00`, `IF fatigued`."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct

from gm.errors import OrderError
from gm.league.text import on_the_clock

_COMPARE: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_SPELLINGS = {"=>": ">=", "=<": "<=", "==": "="}
_IF = re.compile(r"(?:^|,? )if\b ?", re.IGNORECASE)
_TEST = re.compile(
    r"(?:,? ?(?:and |& ?)?)([a-z]+)(?: ?(>=|<=|=>|=<|==|[<>=]) ?(-?\d{1,4})(?::([0-5]\d))?)?"
    r"(?=$|[ ,&])",
    re.ASCII,
)
MAX_TESTS = 4


class Fact(NamedTuple):
    """Something that a game lets a plan ask about, and the values it can take."""

    low: int = 0
    high: int = 999
    clock: bool = False
    """Written m:ss, and compared in seconds."""
    flag: bool = False
    """Written bare, and true when not zero."""


class Comparison(Struct, frozen=True, array_like=True):
    fact: str
    sign: str
    value: int


class Condition(Struct, frozen=True):
    """Comparisons that must all hold. With none, it always does."""

    tests: tuple[Comparison, ...] = ()
    suffix: str = ""
    """Its standard form, to append to an order: " IF QUARTER>=4", or nothing."""

    def holds(self, facts: Mapping[str, int]) -> bool:
        return all(_COMPARE[test.sign](facts[test.fact], test.value) for test in self.tests)


ALWAYS = Condition()


def split_condition(text: str, facts: Mapping[str, Fact]) -> tuple[str, Condition]:
    """What stands before any IF, and the condition after it.

    By custom `trail` is the negative of `lead`, so `trail>=0` means level or behind.
    """
    found = _IF.search(text)
    if not found:
        return text, ALWAYS
    rest = text[found.end() :].lower()
    tests: list[Comparison] = []
    words = []
    while rest or not tests:
        match = _TEST.match(rest)
        if not match or match[1] not in facts:
            hint = " For losing, write IF trail>=1." if "trail" in facts else ""
            raise OrderError(
                f'cannot read the condition "{rest.strip()}". After IF, compare '
                f"{', '.join(facts)} with a number, using >=, <=, >, < or =.{hint}"
            )
        test, word = _comparison(match, facts[match[1]])
        tests.append(test)
        words.append(word)
        rest = rest[match.end() :]
    if len(tests) > MAX_TESTS:
        raise OrderError(f"a condition holds at most {MAX_TESTS} comparisons. Drop some.")
    return text[: found.start()], Condition(tuple(tests), " IF " + " ".join(words).upper())


def _comparison(match: re.Match[str], fact: Fact) -> tuple[Comparison, str]:
    name, sign, number, seconds = match.groups()
    if fact.flag:
        if sign:
            raise OrderError(f'"{name}" takes no number. Write IF {name}.')
        return Comparison(name, ">", 0), name
    if not sign or fact.clock != (seconds is not None):
        typed = re.findall(r"\d{1,4}", match.string[match.end() :][:12])
        example = (
            f"{name}<=3:00" if fact.clock else f"{name}>={typed[0] if typed else max(fact.low, 1)}"
        )
        raise OrderError(f'"{name}" needs a comparison, written like {example}.')
    sign = _SPELLINGS.get(sign, sign)
    value = int(number) * 60 + int(seconds) if fact.clock else int(number)

    def shown(amount: int) -> str:
        return on_the_clock(amount) if fact.clock else str(amount)

    if not fact.low <= value <= fact.high:
        raise OrderError(
            f"{name} runs from {shown(fact.low)} to {shown(fact.high)}. Use one of those."
        )
    return Comparison(name, sign, value), f"{name}{sign}{shown(value)}"
