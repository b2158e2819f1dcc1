"""The draft list and the next facility, as the assistant puts them to a manager."""

from collections.abc import Iterator

from gm.games.sparf.ai import building
from gm.games.sparf.ai.manager import Briefing
from gm.games.sparf.economy import draft
from gm.games.sparf.economy.facilities import FACILITIES
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.draft_and_build import draft_order
from gm.league import Decision, Importance, listing, money

_LONGEST_LIST = 8


def draft_list(book: SparfOrderBook, club: str, briefing: Briefing) -> Iterator[Decision]:
    """Raised as the class is listed, and again in the draft's own week."""
    state, competition = book.state, book.state.competition
    last_call = competition.week == competition.last_week
    if not state.draft_class or book.slots(club, "DRAFT"):
        return
    picks = [n for n, (_, holder) in enumerate(draft.order_of_picks(state), 1) if holder == club]
    if picks and (last_call or competition.round == draft.listing_round(state)):
        best = draft.ranked_class(state)[: min(max(picks[-1], 3), _LONGEST_LIST)]
        held = f"{'pick' if len(picks) == 1 else 'picks'} {listing([str(n) for n in picks])}"
        yield Decision(
            "Your draft list is due" if last_call else "The draft class is out",
            f"As the ladder stands you have {held}. With no list your assistant picks, starting "
            f"with {best[0].name}. MARKET shows the class.",
            [draft_order([player.id for player in best]).text],
            Importance.PRESSING,
        )


def next_facility(book: SparfOrderBook, club: str, briefing: Briefing) -> Iterator[Decision]:
    name = building.next_facility(briefing)
    if name is None or book.slots(club, "BUILD", "DEMOLISH"):
        return
    costs, level = briefing.costs, briefing.facilities.get(name, 0) + 1
    price, effect = costs.price(level), FACILITIES[name].effect
    spare = briefing.balance - book.outlook(club).committed - building.RESERVE
    if spare >= price:
        yield Decision(
            f"You can afford level {level} of {FACILITIES[name].title}",
            f"{effect}. It costs {money(price)}, then {money(costs.added_upkeep(name, level))} "
            "a match.",
            [f"BUILD {name}"],
            Importance.PRESSING if spare >= 2 * price else Importance.USEFUL,
        )
