"""Baseball's order lines: reading them, and writing them back."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from gm.games.baseball.engine.chances import HIGHEST, LOWEST
from gm.games.baseball.orders.plan import (
    ANY,
    BASES,
    FIRST,
    HOME,
    NEVER,
    SECOND,
    STARRED,
    THIRD,
    Lineup,
    Plan,
    Rule,
    take_the_field,
)
from gm.games.baseball.players.cards import POSITIONS, Squad
from gm.league import (
    TRADE_KEYWORDS,
    Fact,
    Keywords,
    Order,
    OrderError,
    PlayerIndex,
    Usage,
    count_of,
    list_items,
    spell_number,
    split_condition,
    trade_usage,
)

SELECTIONS = ("LINEUP", "ROTATION", "BULLPEN")
POLICIES = ("RELIEF", "SUB", "STEAL", "SEND", "HOLD", "INFIELD", "CONCEDE")
KEYWORDS = Keywords(
    {word: word for word in (*SELECTIONS, *POLICIES, *TRADE_KEYWORDS, "CANCEL")}
    | {"LINE UP": "LINEUP", "BATTING ORDER": "LINEUP", "BULL PEN": "BULLPEN"}
)
_STANDS = "until changed"
USAGE = (
    Usage(
        "LINEUP Ames CF, Bell SS, ...", "Nine batters in order, with positions; or AUTO", _STANDS
    ),
    Usage("ROTATION Kerr, Lowe, Moss, Nash, Orr", "Your starters, usually five; or AUTO", _STANDS),
    Usage("BULLPEN Shaw, Todd, Vale", "The order in which relievers are called; or AUTO", _STANDS),
    Usage("RELIEF Pike IF inning>=9 lead>=1", "Bring on this pitcher at that moment", _STANDS),
    Usage("SUB Quin FOR Eze IF inning>=8", "Pinch-hit, pinch-run or change a fielder", _STANDS),
    Usage(
        "STEAL Ames second MIN 14 NOLEAD 12",
        "Try for a lead if the chance would be 14 in 20; with no lead, still go at 12",
        _STANDS,
    ),
    Usage("STEAL any third MIN 16 DOUBLE", "The runners behind him go too", _STANDS),
    Usage("SEND MIN 11 IF outs=2", "The least chance at which to try for an extra base", _STANDS),
    Usage("HOLD starred", "Which runners to hold on: starred, all, none, or a name", _STANDS),
    Usage("INFIELD in IF inning>=7 trail>=0", "Play in, with a man on third", _STANDS),
    Usage("CONCEDE IF lead>=4", "Make no throw when a steal's chance is 17 or more", _STANDS),
    *trade_usage(),
    Usage("CANCEL STEAL", "Withdraw all your lines of one kind; or CANCEL ALL", "at once"),
)

FACTS = {
    "inning": Fact(1, 99),
    "outs": Fact(0, 2),
    "lead": Fact(-99, 99),
    "trail": Fact(-99, 99),
    "runners": Fact(0, 3),
    "game": Fact(1, 3),
}
_MORE_FACTS = {
    "RELIEF": {"tired": Fact(flag=True), "faced": Fact(0, 99), "runs": Fact(0, 99)},
    "SUB": dict.fromkeys(("batting", "running", "fielding"), Fact(flag=True)),
}
_BASE_WORDS = {name: base for base, name in BASES.items()} | {"1st": 1, "2nd": 2, "3rd": 3}
_GROUPS = {"": ANY, "any": ANY, "anyone": ANY, "all": ANY, "starred": STARRED, "*": STARRED}
_OWN_WORDS = (
    *(word.lower() for word in KEYWORDS.words),
    *_BASE_WORDS,
    *_GROUPS,
    *("never", "nolead", "nobody"),
)
_BASE = rf"(?:(?:^| )(?:on |at |to )?(?P<base>{'|'.join(_BASE_WORDS)})(?: base)?)?"
_RUNNING = re.compile(
    rf"(?P<who>.*?){_BASE},?(?:^| )"
    r"(?:never|min[ =:]{0,3}(?P<least>\d{1,4}))(?P<more>(?:,? .*)?)",
    re.IGNORECASE | re.ASCII,
)
_EXTRA = re.compile(r",? (?:(double)|no[ -]?lead[ =:]{0,3}(\d{1,4}))", re.IGNORECASE | re.ASCII)
_HOLD = re.compile(rf"(?P<who>.*?)(?: runners?)?{_BASE}", re.IGNORECASE | re.ASCII)
_AT = "|".join(POSITIONS)
_PLACED = re.compile(rf"(.+?)(?: - | | ?\()({_AT})\)?|({_AT}):? (.+)", re.IGNORECASE | re.ASCII)


class Names(NamedTuple):
    """Whom a club's orders may name."""

    squad: Squad
    own: PlayerIndex
    rivals: PlayerIndex

    def batter(self, text: str) -> int:
        return self._of_kind(text, [card.id for card in self.squad.batters], "pitcher", "batter")

    def pitcher(self, text: str) -> int:
        return self._of_kind(text, [card.id for card in self.squad.pitchers], "batter", "pitcher")

    def _of_kind(self, text: str, numbers: list[int], other: str, kind: str) -> int:
        own = self.own
        if twins := {n: use.bats_as for n, use in self.squad.real.items() if use.bats_as}:
            other_cards = {*twins, *twins.values()} - set(numbers)
            own = PlayerIndex(
                {n: name for n, name in own.names.items() if n not in other_cards},
                "your squad has no",
            )
        number = own.find(text)
        if number not in numbers:
            raise OrderError(f"{self.own.label(number)} is a {other}. Name a {kind} here.")
        return number

    def short(self, number: int) -> str:
        name = (self.own if number in self.own.names else self.rivals).short(number)
        return str(number) if name.lower().split("-")[0] in _OWN_WORDS else name


def _distinct(numbers: list[int], names: Names) -> list[int]:
    return names.own.find_all(", ".join(map(str, numbers)))


def _lineup(text: str, names: Names) -> Lineup:
    """Read nine batters. Anyone given no position gets a free one, if possible one he plays."""
    entries, items = [], list_items(text)
    positions = POSITIONS[: names.squad.customs.batters]
    if "DH" not in positions and items and items[-1].lower() in ("p", "pitcher"):
        items = items[:-1]
    for item in items:
        placed = _PLACED.fullmatch(item)
        who, at = (placed[1] or placed[4], placed[2] or placed[3]) if placed else (item, "")
        entries.append((names.batter(who), at.upper()))
    if "DH" not in positions and (len(entries) != len(positions) or "DH" in dict(entries).values()):
        raise OrderError(
            "this league has no designated hitter, and the pitcher bats ninth. Name the other "
            "eight batters, with commas between them."
        )
    if len(entries) != len(positions):
        raise OrderError(
            f"a lineup is nine batters, and this is {len(entries)}. Put commas between them, "
            "and end a line with a comma to go on in the next."
        )
    order = _distinct([number for number, _ in entries], names)
    taken = {number: at for number, at in entries if at}
    for position in POSITIONS:
        if list(taken.values()).count(position) > 1:
            raise OrderError(f"{position} is given twice. Use each of {', '.join(positions)} once.")
    places = take_the_field([names.squad.batter(number) for number in order], taken, positions)
    return [(number, places[number]) for number in order]


def _pitchers(keyword: str, text: str, names: Names) -> list[int]:
    numbers = _distinct([names.pitcher(item) for item in list_items(text) or [""]], names)
    size = names.squad.customs.starters
    if keyword == "ROTATION" and len(numbers) != size:
        raise OrderError(
            f"a rotation is {count_of(size, 'pitcher')}, and this is {len(numbers)}. "
            f"Name {spell_number(size)}."
        )
    return numbers


def _chance(text: str) -> int:
    if not LOWEST <= int(text) <= HIGHEST:
        raise OrderError(
            f"a chance runs from {LOWEST} to {HIGHEST}, out of 20. Use one of those, or NEVER."
        )
    return int(text)


def _running(keyword: str, text: str, names: Names) -> Rule:
    match = _RUNNING.fullmatch(text)
    extras = _EXTRA.findall(match["more"]) if match else []
    if not match or _EXTRA.sub("", match["more"]) or (extras and keyword == "SEND"):
        example = "STEAL any second MIN 14" if keyword == "STEAL" else "SEND MIN 12"
        raise OrderError(f'give the least chance out of 20, or NEVER, as in "{example}".')
    who = _GROUPS.get(match["who"].lower())
    base = _BASE_WORDS.get((match["base"] or "").lower(), 0)
    if base == FIRST or (keyword, base) == ("SEND", SECOND):
        bases = "second, third or home" if keyword == "STEAL" else "third or home"
        raise OrderError(f"name the base that he runs to: {bases}.")
    no_leads = [_chance(number) for _, number in extras if number]
    double = any(word for word, _ in extras)
    if len(no_leads) > 1 or (extras and not match["least"]):
        raise OrderError("that says two things at once. Give NEVER, or MIN and at most one NOLEAD.")
    if no_leads and base in (THIRD, HOME):
        raise OrderError("only second can be stolen without a lead. Leave out NOLEAD.")
    if double and base == SECOND:
        raise OrderError("DOUBLE goes on the leading runner's line. Use it with third or home.")
    return Rule(
        who=names.batter(match["who"]) if who is None else who,
        base=base,
        least=_chance(match["least"]) if match["least"] else NEVER,
        no_lead=no_leads[0] if no_leads else NEVER,
        double=double,
    )


def _hold(_: str, text: str, names: Names) -> Rule:
    match = _HOLD.fullmatch(text)
    base = _BASE_WORDS.get((match["base"] or "").lower(), 0) if match else 0
    if not match or not match["who"] or base == HOME:
        raise OrderError(
            "say whom to hold: starred, all, none, or an opponent's name. First, second or third "
            "may follow."
        )
    word = match["who"].lower()
    if word in ("none", "nobody", "never"):
        return Rule(base=base, yes=False)
    return Rule(
        who=_GROUPS[word] if word in _GROUPS else names.rivals.find(match["who"]), base=base
    )


def _switch(keyword: str, text: str, _: Names) -> Rule:
    if keyword == "INFIELD":
        words, remedy = {"in": True, "back": False}, '"INFIELD in" or "INFIELD back"'
    else:
        words, remedy = {"": True, "always": True, "never": False}, '"CONCEDE" or "CONCEDE never"'
    if text.lower() not in words:
        raise OrderError(f"write {remedy}, and then any IF.")
    return Rule(yes=words[text.lower()])


def _relief(_: str, text: str, names: Names) -> Rule:
    return Rule(who=ANY if text.lower() in ("any", "anyone") else names.pitcher(text))


def _sub(_: str, text: str, names: Names) -> Rule:
    parts = re.split(" for ", text, flags=re.IGNORECASE)
    if len(parts) != 2:
        raise OrderError('name who comes on and who goes off: "SUB Quin FOR Eze IF inning>=8".')
    coming, going = _distinct([names.batter(part) for part in parts], names)
    return Rule(who=coming, replaces=going)


_READERS: dict[str, Callable[[str, str, Names], Rule]] = {
    "RELIEF": _relief,
    "SUB": _sub,
    "STEAL": _running,
    "SEND": _running,
    "HOLD": _hold,
    "INFIELD": _switch,
    "CONCEDE": _switch,
}


def _rule(keyword: str, rest: str, names: Names) -> Rule:
    facts = FACTS | _MORE_FACTS.get(keyword, {})
    text, when = split_condition(rest, facts)
    rule = _READERS[keyword](keyword, text.strip(), names)
    if keyword == "SUB" and not when.tests:
        raise OrderError("say when, as in IF inning>=8. To have him start, change your LINEUP.")
    if keyword == "RELIEF" and not when.tests:
        when = split_condition("IF tired", facts)[1]
    return replace(rule, when=when)


def _rule_words(keyword: str, rule: Rule, name: Callable[[int], str]) -> list[str]:
    who = {ANY: "any", STARRED: "starred"}.get(rule.who) or name(rule.who)
    base = BASES.get(rule.base, "")
    least = "NEVER" if rule.least == NEVER else f"MIN {rule.least}"
    no_lead = f"NOLEAD {rule.no_lead}" if rule.no_lead != NEVER else ""
    return {
        "RELIEF": [who],
        "SUB": [who, "FOR", name(rule.replaces) if rule.replaces else ""],
        "STEAL": [who, base, least, no_lead, "DOUBLE" if rule.double else ""],
        "SEND": ["" if rule.who == ANY else who, base, least],
        "HOLD": [who if rule.who != ANY else "all" if rule.yes else "none", base],
        "INFIELD": ["in" if rule.yes else "back"],
        "CONCEDE": ["" if rule.yes else "never"],
    }[keyword]


def format_order(keyword: str, value: Rule | Lineup | list[int], name: Callable[[int], str]) -> str:
    """An order as a form has it, with each player as `name` gives him."""
    if isinstance(value, Rule):
        words = " ".join(filter(None, (keyword, *_rule_words(keyword, value, name))))
        return words + value.when.suffix.lower().replace(" if ", " IF ")
    items = [
        name(item) if isinstance(item, int) else f"{name(item[0])} {item[1]}" for item in value
    ]
    return f"{keyword} {', '.join(items) or 'AUTO'}"


def read_order(keyword: str, rest: str, names: Names) -> Order:
    if keyword in POLICIES:
        rule = _rule(keyword, rest, names)
        text = format_order(keyword, rule, str).upper()
        return Order(keyword, text, replace(rule, text=text), listed=True)
    if re.search(r"(?:^| )if ", rest, re.IGNORECASE):
        raise OrderError(f"a {keyword} takes no IF. For changes in a game, use SUB or RELIEF.")
    chosen: Lineup | list[int] = []
    if rest.upper() != "AUTO":
        chosen = _lineup(rest, names) if keyword == "LINEUP" else _pitchers(keyword, rest, names)
    return Order(keyword, format_order(keyword, chosen, str), chosen)


def read_plan(lines: Iterable[str], names: Names) -> list[Order]:
    """Lines that are known to be sound, read as any manager's would be."""
    return [read_order(line.partition(" ")[0], line.partition(" ")[2], names) for line in lines]


def plan_of(orders: Iterable[Order]) -> Plan:
    plan = Plan()
    for order in orders:
        if order.listed:
            plan.rules.setdefault(order.slot, []).append(order.value)
        else:
            setattr(plan, order.slot.lower(), order.value)
    return plan
