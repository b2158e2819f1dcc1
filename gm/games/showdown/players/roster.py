"""What makes a roster legal, and how strong one is."""

from collections.abc import Callable, Iterable, Sequence

from gm.games._basketball.fives import best_five
from gm.games._basketball.periods import QUARTERS
from gm.games._basketball.stat_lines import POSITIONS
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.rotation import worth
from gm.games.showdown.players.cards import LEAST_COST, Card
from gm.league import listing, name_key

FEWEST, MOST = 8, 12
_MAKESHIFT = 1.5
"""The worth of a start by somebody too tired for it."""


def payroll(cards: Iterable[Card]) -> int:
    return sum(card.cost for card in cards)


def top_five(cards: Iterable[Card]) -> int:
    return sum(sorted((card.cost for card in cards), reverse=True)[:5])


def uncovered(cards: Sequence[Card], options: ShowdownOptions) -> list[str]:
    """The positions left empty when the roster fields as full a five as it can."""
    if options.positionless:
        return []
    five = best_five((card.id, card.positions) for card in cards)
    return [position for position in POSITIONS if position not in five]


def fault(cards: Sequence[Card], options: ShowdownOptions) -> str | None:
    """Why a roster is illegal, in words that follow "that would leave"; None if it is legal."""
    if not FEWEST <= len(cards) <= MOST:
        return f"{len(cards)} players, and a roster holds {FEWEST} to {MOST}"
    if gaps := uncovered(cards, options):
        return f"nobody free to play {listing(gaps)}"
    return _excess(cards, 0, options)


def _excess(cards: Sequence[Card], to_come: int, options: ShowdownOptions) -> str | None:
    """What is over a limit, when `to_come` more players at the least cost are counted in."""
    cost = payroll(cards) + LEAST_COST * to_come
    if cost > options.cap:
        return f"a roster costing {cost:,}, which is {cost - options.cap:,} over the cap"
    best = top_five(cards) + LEAST_COST * max(5 - len(cards), 0)
    if 0 < options.top_five_cap < best:
        return f"the costliest five at {best:,}, over their limit of {options.top_five_cap:,}"
    names = [name_key(card.name) for card in cards]
    twice = next((card for card, n in zip(cards, names, strict=True) if names.count(n) > 1), None)
    return f"two versions of {twice.name}" if twice else None


def can_complete(cards: Sequence[Card], options: ShowdownOptions) -> bool:
    """Whether a roster is legal, or could be made so with players at the least cost."""
    to_come = max(FEWEST - len(cards), len(uncovered(cards, options)))
    return len(cards) + to_come <= MOST and _excess(cards, to_come, options) is None


def trim_roster(cards: Sequence[Card], options: ShowdownOptions) -> list[Card]:
    """As many of the cards as fit the limits: a five first, then the others in the order given."""
    five = best_five((card.id, card.positions) for card in cards).values()
    kept: list[Card] = []
    for card in sorted(cards, key=lambda card: card.id not in five):
        if can_complete([*kept, card], options):
            kept.append(card)
    return [card for card in cards if card in kept]


class Depth:
    """A quick estimate of a roster's strength, in points of margin a game, for team building."""

    def __init__(self, cards: Iterable[Card], options: ShowdownOptions) -> None:
        self.options = options
        self.starts = {position: [_MAKESHIFT] * QUARTERS for position in POSITIONS}
        """What each position's four quarters are worth, weakest first."""
        self.sixths = [0.0] * QUARTERS
        for card in sorted(cards, key=lambda card: (len(card.positions), -worth(card, options))):
            self._add(card)

    @property
    def strength(self) -> float:
        return sum(map(sum, self.starts.values())) + sum(self.sixths)

    @property
    def empty_starts(self) -> int:
        return sum(starts.count(_MAKESHIFT) for starts in self.starts.values())

    def fresh_starts(self, card: Card) -> int:
        return card.quarters if self.options.has_fatigue else QUARTERS

    def _places(self, card: Card) -> Sequence[str]:
        return POSITIONS if self.options.positionless else card.positions

    def _as_sixth(self, card: Card) -> float:
        spared = self.options.has_sixth_man and self.fresh_starts(card) < QUARTERS
        return worth(card, self.options, sixth=True) if spared else 0.0

    def _add(self, card: Card) -> None:
        value = worth(card, self.options)
        for _ in range(self.fresh_starts(card)):
            starts = min((self.starts[place] for place in self._places(card)), key=min)
            starts[0] = max(starts[0], value)
            starts.sort()
        self.sixths = sorted([*self.sixths, self._as_sixth(card)])[1:]

    def gain(self, card: Card) -> float:
        """What he would add."""
        value = worth(card, self.options)
        weakest = sorted(start for place in self._places(card) for start in self.starts[place])
        gain = sum(max(value - start, 0) for start in weakest[: self.fresh_starts(card)])
        return gain + max(self._as_sixth(card) - self.sixths[0], 0)


def by_strength(options: ShowdownOptions) -> Callable[[Card], tuple[float, int]]:
    """A sort key that puts first the cards that do most for a team in a game."""
    empty = Depth((), options)
    return lambda card: (-empty.gain(card), card.id)
