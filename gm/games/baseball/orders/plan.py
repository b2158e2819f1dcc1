"""A manager's plan as the game reads it, and who plays when the plan does not say."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from gm.games.baseball.players.cards import POSITIONS, STARTERS, Batter, Pitcher, Squad
from gm.league import ALWAYS, Condition

FIRST, SECOND, THIRD, HOME = 1, 2, 3, 4
BASES = {FIRST: "first", SECOND: "second", THIRD: "third", HOME: "home"}
ANY, STARRED = 0, -1
"""Stand in a rule for a player's number."""
NEVER = 20
"""No chance is as high as this."""
GAMES = 3
REST = STARTERS - 1
"""The most games that a starter sits out."""

Card = TypeVar("Card", Batter, Pitcher)
Lineup = list[tuple[int, str]]
"""Players and their positions, in batting order."""


class Rule(Struct, frozen=True, kw_only=True):
    """One line of a policy. Each kind of line uses the fields that it needs."""

    text: str = ""
    """The order that it came from, by which its uses are counted."""
    when: Condition = ALWAYS
    who: int = ANY
    base: int = 0
    """0 is any."""
    least: int = 0
    """The lowest chance that is worth taking."""
    no_lead: int = NEVER
    """The same, for stealing second without a lead."""
    double: bool = False
    yes: bool = True
    replaces: int = 0

    def covers(self, runner: Batter, base: int) -> bool:
        named = self.who in (ANY, runner.id) or (self.who == STARRED and runner.steal.star)
        return named and self.base in (0, base)


USUAL_STEAL = Rule(least=15)
USUAL_SEND = Rule(least=14)
USUAL_HOLD = Rule(who=STARRED)


class Plan(Struct):
    """A club's selections and policies. Whatever is empty is left to the usual practice."""

    lineup: Lineup = []
    rotation: list[int] = []
    bullpen: list[int] = []
    rules: dict[str, list[Rule]] = {}
    """By keyword, in the order that they are read."""


def _assign(card: Batter, places: dict[str, Batter], free: list[str], tried: set[str]) -> bool:
    """Find him a position that he can play, moving others between theirs if need be."""
    choices = [p for p in dict.fromkeys((*card.positions, *free)) if p in free and card.plays(p)]
    for position in sorted(choices, key=lambda p: p in places and p not in card.positions[:1]):
        if position not in tried:
            tried.add(position)
            if position not in places or _assign(places[position], places, free, tried):
                places[position] = card
                return True
    return False


def take_the_field(
    cards: Sequence[Batter], taken: Mapping[int, str], positions: Sequence[str] = POSITIONS
) -> dict[int, str]:
    """Positions for as many as are needed, preferring the first. Those `taken` keep theirs."""
    free = [position for position in positions if position not in taken.values()]
    places: dict[str, Batter] = {}
    left = [c for c in cards if c.id not in taken and not _assign(c, places, free, set())]
    places |= zip([position for position in free if position not in places], left, strict=False)
    return {**taken, **{card.id: position for position, card in places.items()}}


def _regulars_first(squad: Squad, cards: list[Card]) -> list[Card]:
    if not squad.customs.real_use:
        return cards
    return sorted(cards, key=lambda c: -squad.real[c.id].starts if c.id in squad.real else -1)


def best_lineup(squad: Squad) -> Lineup:
    """The best bats that can cover the field. A fast man who gets on base leads off.

    Under real use they are the regulars instead, since a part-timer could seldom start.
    """
    by_threat = sorted(squad.batters, key=lambda card: -card.rates.threat)
    choice = _regulars_first(squad, by_threat)
    places = take_the_field(choice, {}, POSITIONS[: squad.customs.batters])
    nine = [card for card in by_threat if card.id in places]
    top = max(nine[:6], key=lambda card: card.rates.on_base + card.run / 100)
    nine.remove(top)
    cleanup = max(nine[:3], key=lambda card: card.rates.slugging)
    nine.remove(cleanup)
    return [(card.id, places[card.id]) for card in (top, nine[1], nine[0], cleanup, *nine[2:])]


def best_first(pitchers: Sequence[Pitcher]) -> list[Pitcher]:
    return sorted(pitchers, key=lambda card: card.rates.threat)


def best_rotation(squad: Squad) -> list[int]:
    cards = sorted(best_first(squad.pitchers), key=lambda card: not card.starter)
    return [card.id for card in _regulars_first(squad, cards)[: squad.customs.starters]]


def complete_plan(plan: Plan, squad: Squad) -> Plan:
    """The plan with a lineup, a rotation, and everyone else in the bullpen."""
    rotation = plan.rotation or best_rotation(squad)
    everyone = dict.fromkeys((*plan.bullpen, *(card.id for card in best_first(squad.pitchers))))
    bullpen = [number for number in everyone if number not in rotation]
    return Plan(plan.lineup or best_lineup(squad), rotation, bullpen, plan.rules)


def next_starters(rotation: Sequence[int], recent: Sequence[int]) -> list[int]:
    """A series' starters: for each game, the first in the rotation who has had his rest."""
    starts, rest = list(recent), len(rotation) - 1
    for _ in range(GAMES):
        resting = starts[-rest:] if rest else []
        starts.append(next(number for number in rotation if number not in resting))
    return starts[-GAMES:]
