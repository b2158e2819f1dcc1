"""The order lines of a plan: reading each one, and joining them into what the engine uses."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from gm.games._basketball.fives import SPELLINGS, parse_five
from gm.games._basketball.stat_lines import POSITIONS
from gm.games.replay.engine.deck import MODES
from gm.games.replay.engine.rotation import QUARTER
from gm.games.replay.orders.plan import (
    ANYONE,
    BEST,
    COMPUTER_TACTICS,
    FACTS,
    HOT,
    NEVER,
    Plan,
    call,
    computer_calls,
)
from gm.league import (
    TRADE_KEYWORDS,
    Keywords,
    Order,
    OrderError,
    PlayerIndex,
    Usage,
    list_items,
    on_the_clock,
    split_condition,
    trade_usage,
)

KINDS = ("LINEUP", "SUB", "REST", "GUARD", "FEED", *COMPUTER_TACTICS)
"""In the order of the form."""
KEYWORDS = Keywords(
    {keyword: keyword for keyword in (*KINDS, *TRADE_KEYWORDS, "CANCEL")}
    | {"LINE UP": "LINEUP", "STARTERS": "LINEUP", "FAST BREAK": "FASTBREAK", "PLAY SAFE": "SAFE"}
    | {"FULL COURT": "FULLCOURT", "FULL COURT PRESS": "FULLCOURT", "HURRY UP": "HURRY"}
    | {"CALL 3": "CALL3", "TIME OUT": "TIMEOUT", "REBOUNDING": "REBOUND"}
)
_STANDS = "until changed"
USAGE = (
    Usage("LINEUP PG Ames, SG Bell, C Eze", "Who starts; any or all of the five", _STANDS),
    Usage("LINEUP AUTO", "Let the computer pick the five", _STANDS),
    Usage("SUB Fox, Gray FOR Ames", "Who replaces a starter, in order", _STANDS),
    Usage("REST Ames Q2 12:00", "When he takes his rest in that half", _STANDS),
    Usage("REST Ames H2 none", "Leave him on in that half, however tired", _STANDS),
    Usage("GUARD Cole ON Ortiz", "A matchup: on a player, a position, or best", _STANDS),
    Usage("FEED hot, Bell, Cole", "Who gets the ball when you may choose", _STANDS),
    Usage("FASTBREAK no IF lead>=10", "Whether to run when you can: yes or no", _STANDS),
    Usage("SAFE Eze IF fouls>=5", "Who plays safe: a player, any or none", _STANDS),
    Usage("REBOUND crash IF trail>=6", "Rebounding: crash, safe, sag or normal", _STANDS),
    Usage("FULLCOURT IF quarter>=4 trail>=8", "When to press", _STANDS),
    Usage("STALL IF quarter>=4 lead>=6 clock<=3:00", "When to run the clock down", _STANDS),
    Usage("HURRY IF trail>=12", "When to rush your shots", _STANDS),
    Usage("CALL3 IF quarter>=4 trail>=3 clock<=0:24", "When to set up for a three", _STANDS),
    Usage("TIMEOUT IF fatigued", "When to spend a time-out on a substitution", _STANDS),
    *trade_usage(),
    Usage("CANCEL STALL", "Hand an order back to the computer; or CANCEL ALL", "at once"),
)
AUTO = "AUTO"
_SWITCH = dict.fromkeys(("YES", "ON", "ALWAYS"), "YES") | dict.fromkeys(
    ("NO", "OFF", "NEVER", "NONE"), "NO"
)
_SAFE_WORDS = dict.fromkeys(("ANY", "ANYONE", "ALL"), ANYONE) | dict.fromkeys(
    ("NONE", "NOBODY", "NO", "OFF", "NEVER"), "NONE"
)
_REST = re.compile(
    r"(?P<who>.+?),? (?:in |at )?(?:Q ?(?P<quarter>\d)|H ?(?P<half>\d))"
    r"(?:,? (?:at )?(?:(?P<minutes>\d{1,2}):(?P<seconds>[0-5]\d)|(?P<none>none|never)))?",
    re.IGNORECASE | re.ASCII,
)
_NUMBER = re.compile(r"(?<![\w:<>=-])\d{3,}\b")


class Names(Struct):
    """The players that a club's orders may name."""

    own: PlayerIndex
    rivals: PlayerIndex


def format_order(order: Order, names: Names) -> str:
    """The standard form, with surnames for numbers."""

    def name(found: re.Match[str]) -> str:
        number = int(found[0])
        return (names.own if number in names.own.names else names.rivals).short(number)

    return _NUMBER.sub(name, order.text)


def _two_parts(rest: str, joint: str, example: str) -> tuple[str, str]:
    parts = re.split(rf"(?:^|,? ){joint}(?: |$)", rest, maxsplit=1, flags=re.IGNORECASE)
    if len(parts) < 2:
        raise OrderError(f"{joint} is missing. Write it like {example}.")
    return parts[0], parts[1]


def lineup_order(five: dict[int, int]) -> Order:
    places = ", ".join(f"{POSITIONS[position]} {five[position]}" for position in sorted(five))
    return Order("LINEUP", f"LINEUP {places or AUTO}", five)


def _lineup(rest: str, names: Names) -> Order:
    if rest.upper() == AUTO:
        return lineup_order({})
    five = parse_five(rest, names.own)
    return lineup_order({POSITIONS.index(position): man for position, man in five.items()})


def _sub(rest: str, names: Names) -> Order:
    coming, going = _two_parts(rest, "FOR", "SUB Fox FOR Ames")
    subs, starter = names.own.find_all(coming), names.own.find(going)
    if starter in subs:
        raise OrderError(f"{names.own.label(starter)} cannot replace himself. Name someone else.")
    text = f"SUB {', '.join(map(str, subs))} FOR {starter}"
    return Order(f"SUB FOR {starter}", text, (starter, subs))


def _rest(rest: str, names: Names) -> Order:
    found = _REST.fullmatch(rest)
    if not found or bool(found["half"]) != bool(found["none"]):
        raise OrderError(
            "give a player, a quarter and the clock, like REST Ames Q2 12:00; "
            "or for no rest in a half, REST Ames H2 none."
        )
    man = names.own.find(found["who"])
    if found["none"]:
        half, second, when = int(found["half"]) - 1, NEVER, f"H{found['half']} NONE"
    else:
        clock = int(found["minutes"] or 12) * 60 + int(found["seconds"] or 0)
        if not 0 < clock <= QUARTER:
            raise OrderError("the clock counts down from 12:00 to 0:01. Use a time between them.")
        half, later = divmod(int(found["quarter"]) - 1, 2)
        second = (later + 1) * QUARTER - clock
        when = f"Q{found['quarter']} {on_the_clock(clock)}"
    if half not in (0, 1):
        raise OrderError("rest is taken in Q1 to Q4, or left out of H1 or H2. Use one of those.")
    return Order(f"REST {man} H{half + 1}", f"REST {man} {when}", ((man, half), second))


def _guard(rest: str, names: Names) -> Order:
    who, whom = _two_parts(rest, "ON", "GUARD Cole ON Ortiz")
    guard = names.own.find(who)
    target = (SPELLINGS | {BEST: BEST}).get(whom.upper()) or names.rivals.find(whom)
    return Order("GUARD", f"GUARD {guard} ON {target}", (guard, target), listed=True)


def _feed(rest: str, names: Names) -> Order:
    if rest.upper() == AUTO:
        return Order("FEED", f"FEED {AUTO}", [])
    items = list_items(rest) or [""]
    wanted = [HOT if item.upper() == HOT else names.own.find(item) for item in items]
    wanted = list(dict.fromkeys(wanted))
    return Order("FEED", f"FEED {', '.join(map(str, wanted))}", wanted)


def _choice(keyword: str, word: str, conditional: bool, names: Names) -> str:
    if keyword == "SAFE":
        return _SAFE_WORDS.get(word.upper()) or str(names.own.find(word))
    if keyword == "REBOUND":
        if word.upper() not in MODES:
            raise OrderError("choose crash, safe, sag or normal, like REBOUND crash IF trail>=6.")
        return word.upper()
    if word.upper() not in _SWITCH and (word or not conditional):
        raise OrderError(f"say yes, no, or when, like {keyword} IF quarter>=4.")
    return _SWITCH.get(word.upper(), "YES")


def _tactic(keyword: str, rest: str, names: Names) -> Order:
    if rest.upper() == AUTO:
        text = f"{keyword} {AUTO}"
        calls = [replace(line, order=text) for line in computer_calls(keyword)]
        return Order(keyword, text, calls, listed=True)
    word, condition = split_condition(rest, FACTS)
    choice = _choice(keyword, word.strip(), bool(condition.tests), names)
    text = keyword + ("" if choice == "YES" and condition.tests else f" {choice}")
    line = call(choice, condition, text + condition.suffix)
    if not line.possible:
        raise OrderError("that condition can never hold. Give each case a line of its own.")
    return Order(keyword, line.order, [line], listed=True)


_READERS: dict[str, Callable[[str, Names], Order]] = {
    "LINEUP": _lineup,
    "SUB": _sub,
    "REST": _rest,
    "GUARD": _guard,
    "FEED": _feed,
}


def read_order(keyword: str, rest: str, names: Names) -> Order:
    if keyword not in _READERS:
        return _tactic(keyword, rest, names)
    if re.search(r"\bif\b", rest, re.IGNORECASE):
        raise OrderError(f"{keyword} takes no condition. Leave out the IF and what follows it.")
    return _READERS[keyword](rest, names)


def kind_of(order: Order) -> str:
    return order.slot.partition(" ")[0]


def plan_of(orders: Iterable[Order]) -> Plan:
    plan = Plan()
    for order in orders:
        kind = kind_of(order)
        if kind == "LINEUP":
            plan.lineup = order.value
        elif kind == "SUB":
            plan.subs.update([order.value])
        elif kind == "REST":
            plan.rests.update([order.value])
        elif kind == "GUARD":
            plan.guards.append(order.value)
        elif kind == "FEED":
            plan.feed = order.value
        else:
            plan.tactics.setdefault(kind, []).extend(order.value)
    return plan
