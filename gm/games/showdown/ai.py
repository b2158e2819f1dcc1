"""The computer manager. It sees cards and rosters, which are public, and nobody's orders."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.plan import (
    FACTS,
    PERIODS,
    SIXTH,
    Bench,
    Buzzer,
    Double,
    Five,
    Guard,
    Instruction,
    Plan,
    Players,
    Sign,
)
from gm.games.showdown.orders.rotation import Lineup, Rotation, worth
from gm.games.showdown.players.cards import Card
from gm.games.showdown.players.roster import (
    FEWEST,
    Depth,
    by_strength,
    can_complete,
    fault,
    payroll,
    top_five,
)
from gm.games.showdown.state import ShowdownState
from gm.league import Condition, split_condition

_WISHES = 4
_PRICE = 0.008
"""The points of margin that a unit of cap room is expected to buy."""
_USUAL_CAP = 5000
_SAVED_A_START = 0.026
"""The share of the cap held back for each start that the roster cannot yet cover."""
_OVERSPENDING = 0.05
_DEEP_ENOUGH = 10
_COVER = 0.02
"""How often a reserve is called on, by a cold spell or an overtime."""
_WORTH_A_PICK = 0.3
_WORTH_A_MOVE = 0.75
_AGENTS_SCOUTED = 4
_CUTS_WEIGHED = 4


class Scouting(Struct):
    """All that a computer manager knows."""

    options: ShowdownOptions
    own: list[Card]
    opponents: list[Card]
    """Empty in a week without a game."""
    market: list[Card]
    """Whoever might be had this week."""
    draft_week: bool


def likely_pool(state: ShowdownState) -> list[Card]:
    """Who would be in the draft if every club protected its best."""
    kept = {card.id for club in state.clubs for card in keepers(state.roster(club), state.options)}
    return [card for card in state.cards.values() if card.id not in kept]


def scouting(state: ShowdownState, club: str) -> Scouting:
    fixture = state.competition.fixture_of(club)
    opponents = state.available(fixture.opponent(club)) if fixture else []
    market = [] if state.market_closed else state.free_agents()
    if state.draft_week:
        market = likely_pool(state)
    return Scouting(state.options, state.roster(club), opponents, market, state.draft_week)


def advice(state: ShowdownState, club: str, *, spending: bool = True) -> list[Instruction]:
    """A club's whole week: its game plan and, if it is `spending`, its draft list or signing."""
    view = scouting(state, club)
    plan = [] if view.draft_week else game_plan(state.available(club), view.opponents, view.options)
    if spending and (view.draft_week or not state.keeps_teams):
        plan += team_building(view)
    return plan


def _when(text: str) -> Condition:
    return split_condition(f"IF {text}", FACTS)[1]


def places_of(lineup: Lineup) -> dict[str, int]:
    places = {position: card.id for position, card in lineup.five.items()}
    return places | ({SIXTH: lineup.sixth.id} if lineup.sixth else {})


def game_plan(
    own: Sequence[Card], opponents: Sequence[Card], options: ShowdownOptions
) -> list[Instruction]:
    lineups = Rotation(own, Plan(), options).planned()
    plan: list[Instruction] = [Five(PERIODS[one.period - 1], places_of(one)) for one in lineups]
    closers = list(lineups[-1].five.values())
    shooter = max(closers, key=lambda card: card.offence)
    stopper = max(closers, key=lambda card: card.defence)
    plan.append(Buzzer(shooter.id, stopper.id))
    if options.assist_bonus:
        passer = max(lineups[0].five.values(), key=lambda card: card.usual_turn[1])
        plan.append(Players("ORDER", (passer.id,)))
    if not options.advanced:
        return plan
    plan.append(Five("OT", {}))
    if opponents:
        star = min(opponents, key=by_strength(options))
        if star.positions[0] in stopper.positions:
            plan.append(Guard(stopper.id, star.id))
    if options.double_teams:
        targets = ("HOT", "BEST") if options.markers else ("BEST",)
        plan += [Double(target, None, _when("quarter>=2")) for target in targets]
    if options.markers:
        weakest = min(closers, key=lambda card: worth(card, options))
        plan.append(Bench(weakest.id, _when("cold>=2")))
    return plan


def team_building(view: Scouting) -> list[Instruction]:
    """This week's draft orders, or a signing if one would make the club clearly stronger."""
    return [*draft_lists(view)] if view.draft_week else signing(view)


def draft_lists(view: Scouting) -> list[Players]:
    options = view.options
    kept = keepers(view.own, options)
    wanted: list[Card] = []
    pool = list(view.market)
    while len(wanted) < _WISHES and (card := pick([*kept, *wanted], pool, options)):
        wanted.append(card)
        pool.remove(card)
    lists = (("PROTECT", kept), ("DRAFT", wanted))
    return [Players(word, tuple(card.id for card in cards)) for word, cards in lists if cards]


def keepers(own: Sequence[Card], options: ShowdownOptions) -> list[Card]:
    """The club's best, as many as it may protect."""
    return sorted(own, key=by_strength(options))[: options.keepers]


def signing(view: Scouting) -> list[Instruction]:
    options = view.options
    depth = Depth(view.own, options)
    useful = [card for card in view.market if depth.gain(card) > _WORTH_A_MOVE]
    useful.sort(key=lambda card: (_PRICE * card.cost - depth.gain(card), card.id))
    best: list[Instruction] = []
    best_strength = depth.strength + _WORTH_A_MOVE
    for card in useful[:_AGENTS_SCOUTED]:
        for cuts, roster in islice(_ways_to_fit(card, view.own, options), _CUTS_WEIGHED):
            strength = Depth(roster, options).strength
            if strength > best_strength:
                best, best_strength = [Sign(card.id, cuts)], strength
            if not cuts:
                break
    return best


def _ways_to_fit(
    card: Card, own: Sequence[Card], options: ShowdownOptions
) -> Iterator[tuple[tuple[int, ...], list[Card]]]:
    """The legal rosters with him in them: with nobody cut, then with one, cheapest first."""
    for cuts in [(), *((other.id,) for other in sorted(own, key=lambda other: other.cost))]:
        roster = [other for other in own if other.id not in cuts] + [card]
        if payroll(roster) <= options.cap and not fault(roster, options):
            yield cuts, roster


def pick(roster: Sequence[Card], pool: Sequence[Card], options: ShowdownOptions) -> Card | None:
    """The best buy that leaves money for the quarters still to be covered.

    None when a legal roster is deep enough and has nothing to gain, or nobody in the pool fits.
    """
    depth = Depth(roster, options)
    cap, spent, empty = options.cap, payroll(roster), depth.empty_starts
    price = _PRICE * _USUAL_CAP / cap if len(roster) < FEWEST else 0.0
    deep = _DEEP_ENOUGH if options.advanced else FEWEST
    needy = len(roster) < deep or fault(roster, options) is not None
    ranked = []
    for card in pool:
        if card.cost <= cap - spent and ((gain := depth.gain(card)) >= _WORTH_A_PICK or needy):
            saved = _SAVED_A_START * cap * max(empty - depth.fresh_starts(card), 0)
            over = max(spent + card.cost + saved - cap, _over_top_five([*roster, card], options), 0)
            as_cover = _COVER * worth(card, options) * card.quarters
            ranked.append((price * card.cost + _OVERSPENDING * over - gain - as_cover, card.id))
    cards = {card.id: card for card in pool}
    best_first = (cards[number] for _, number in sorted(ranked))
    return next((card for card in best_first if can_complete([*roster, card], options)), None)


def _over_top_five(roster: Sequence[Card], options: ShowdownOptions) -> float:
    """By how much it would pass that limit, once its five have been made up with fair starters."""
    limit = options.top_five_cap
    return top_five(roster) + limit / 6 * max(5 - len(roster), 0) - limit if limit else 0
