"""The lines that look to later seasons: DRAFT, BUILD and DEMOLISH."""

import re
from collections.abc import Iterator, Sequence

from gm.games.sparf.economy import draft, facilities
from gm.games.sparf.economy.facilities import FACILITIES, TOP_LEVEL
from gm.games.sparf.state import Instructions, SparfState
from gm.league import Order, OrderError, PlayerIndex, listing, money

WORKS = ("BUILD", "DEMOLISH")
DRAFT_AND_BUILD = ("DRAFT", *WORKS)

_SPELLINGS = {
    "coaching": ("coaching", "coach", "coaches", "coaching staff", "training facilities"),
    "medical": ("medical", "medical care", "medical centre", "medical center", "medics", "physio"),
    "academy": ("academy", "acadamy", "youth academy", "youth"),
    "ground": ("ground", "grounds", "home ground", "stadium", "oval", "grandstand"),
}
FACILITY_NAMED = {
    spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings
}
_FACILITY = re.compile(r"(?:(?:the|an?|our|my) )?(.*?)(?:,? (?:to )?(?:level )?(\d{1,3}))?")


def class_index(state: SparfState) -> PlayerIndex:
    return PlayerIndex({p.id: p.name for p in state.draft_class}, "the draft class has no")


def draft_order(wishes: Sequence[int]) -> Order:
    return Order("DRAFT", f"DRAFT {', '.join(map(str, wishes))}", tuple(wishes))


def parse(state: SparfState, club: str, keyword: str, rest: str) -> Order:
    if keyword in WORKS:
        return _work(state, club, keyword, rest)
    if not state.options.draft:
        raise OrderError("this league has no draft. Leave the line out.")
    if not state.draft_class:
        raise OrderError(
            f"the draft class is listed for round {draft.listing_round(state)}. "
            "Send your list from then on."
        )
    return draft_order(class_index(state).find_all(rest))


def facility_named(text: str) -> tuple[str, int | None]:
    """The facility that a line names, and the level if it gives one."""
    match = _FACILITY.fullmatch(text.lower())
    if not match or match[1] not in FACILITY_NAMED:
        raise OrderError(f"name one of {listing(list(FACILITIES), 'or')}, as in BUILD academy.")
    return FACILITY_NAMED[match[1]], int(match[2]) if match[2] else None


def _work(state: SparfState, club: str, keyword: str, rest: str) -> Order:
    if not state.options.facilities:
        raise OrderError("this league plays without facilities. Leave the line out.")
    name, asked = facility_named(rest)
    level, title = state.teams[club].level(name), FACILITIES[name].title
    after = level + 1 if keyword == "BUILD" else level - 1
    if not 0 <= after <= TOP_LEVEL:
        limit = "the highest" if level else "the lowest"
        raise OrderError(f"your {title} is at level {level}, {limit}. Name another facility.")
    if asked not in (None, after):
        raise OrderError(
            f"your {title} is at level {level}, and moves one level a week. Send {keyword} {name}."
        )
    return Order(f"{keyword} {name}", f"{keyword} {name}", name, claims=(f"your {title}",))


def slot_named(keyword: str, rest: str) -> str:
    """The slot that `CANCEL keyword rest` means."""
    return "DRAFT" if keyword == "DRAFT" else f"{keyword} {facility_named(rest)[0]}"


def explanation(state: SparfState, club: str, order: Order) -> str:
    """What a receipt adds to one of these lines."""
    if order.slot == "DRAFT":
        return ", then ".join(map(class_index(state).names.__getitem__, order.value))
    name, costs = order.value, facilities.costs_for(state, club)
    level = state.teams[club].level(name)
    if order.slot.startswith("DEMOLISH"):
        saving = money(costs.added_upkeep(name, level))
        return f"down to level {level - 1}, which saves {saving} a match and refunds nothing"
    return (
        f"level {level + 1}, for {money(costs.price(level + 1))} and a further "
        f"{money(costs.added_upkeep(name, level + 1))} a match"
    )


def warnings(state: SparfState, club: str, orders: Instructions) -> Iterator[str]:
    team, price = state.teams[club], facilities.cost_of(state, club, orders.builds)
    if orders.builds and price > team.balance:
        yield (
            f"Building would cost {money(price)}, and you have {money(team.balance)}. What you "
            "cannot pay for after this week's gate is not built."
        )
    if team.facilities and team.balance < 0:
        limit = money(facilities.costs_for(state, club).overdraft)
        yield f"If upkeep takes you over {limit} overdrawn, a facility loses a level."
    if orders.routine.draft and all(club != holder for _, holder in draft.order_of_picks(state)):
        yield "You hold no pick in this draft, so your DRAFT list does nothing."
