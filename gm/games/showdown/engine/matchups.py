"""A quarter's tactics: the order of turns, who guards whom, and the double team."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from msgspec import Struct

from gm.games.showdown.orders.plan import Double, Guard, Target
from gm.games.showdown.players.cards import Card

MARKER = 4
DOUBLE_TEAM = 4


class Player(Struct, eq=False):
    """A card on the floor for one period, with fatigue or the sixth man's halving applied."""

    card: Card
    place: str
    position: str
    """What he attacks as: his place, or in position-less play the first on his card."""
    offence: int
    defence: int
    swing: float
    halvings: int = 0

    @property
    def threat(self) -> float:
        """The points of his average turn against the usual Defence."""
        return self.card.steps[0] * (self.offence + 2.5)


class Defence(Struct):
    """How one side meets the other's five."""

    guards: dict[str, Player]
    """By the attacker's place."""
    doubled: Player | None = None
    open_man: Player | None = None
    helper: Player | None = None


Facts = Callable[[Player], Mapping[str, int]]
"""The state of the game, and of one opponent, as conditions read it."""


def edge(attacker: Player, defender: Player, *, floor: bool = False) -> int:
    """Offence less Defence, plus the penalty for guarding out of position."""
    difference = attacker.offence - defender.defence
    if floor and difference < 0:
        difference = 0
    return difference + defender.card.penalties.get(attacker.position, 0)


def bonuses(
    attacker: Player, defence: Defence, marker: int, *, floor: bool
) -> tuple[int, int, int]:
    """What he adds to his scoring, assist and rebound rolls."""
    base = edge(attacker, defence.guards[attacker.place], floor=floor) + MARKER * marker
    if attacker is defence.doubled:
        return base - DOUBLE_TEAM, base + DOUBLE_TEAM, base
    if attacker is defence.open_man:
        return base + DOUBLE_TEAM, base, base
    return base, base, base


def turn_order(five: Sequence[Player], named: Sequence[int]) -> list[Player]:
    """Those named first. Of the rest the best passer leads, to set up the best scorers."""
    first = [player for number in named for player in five if player.card.id == number]
    rest = sorted((p for p in five if p not in first), key=lambda player: -player.card.steps[0])
    if rest and not first:
        passer = max(rest, key=lambda player: player.card.steps[1] * (player.offence + 2.5))
        rest.sort(key=lambda player: player is not passer)
    return first + rest


def find_target(target: Target, attackers: Sequence[Player], facts: Facts) -> Player | None:
    if target == "BEST":
        return max(attackers, key=lambda player: player.threat)
    if target == "HOT":
        hottest = max(attackers, key=lambda player: (facts(player)["hot"], player.threat))
        return hottest if facts(hottest)["hot"] else None
    return next((player for player in attackers if target in (player.place, player.card.id)), None)


def set_defence(
    defenders: Sequence[Player],
    attackers: Sequence[Player],
    guards: Sequence[Guard],
    doubles: Sequence[Double],
    facts: Facts,
) -> tuple[Defence, list[Guard | Double]]:
    """The defence that a plan gives, and those of its lines that took effect."""
    on_floor = {player.card.id: player for player in defenders}
    fixed: dict[str, Player] = {}
    used: list[Guard | Double] = []
    for guard in guards:
        defender, man = on_floor.get(guard.defender), find_target(guard.target, attackers, facts)
        free = man and man.place not in fixed and defender not in fixed.values()
        if defender and man and free and guard.when.holds(facts(man)):
            fixed[man.place] = defender
            used.append(guard)
    for double in doubles:
        man = find_target(double.target, attackers, facts)
        if man and double.when.holds(facts(man)):
            helper = on_floor.get(double.helper or 0)
            if double.helper and not helper:
                continue
            assigned = _assigned(defenders, attackers, fixed, (man, helper))
            if assigned[man.place] is not helper:
                return _double_team(assigned, attackers, man, helper), [*used, double]
    return Defence(_assigned(defenders, attackers, fixed, None)), used


def _double_team(
    guards: dict[str, Player], attackers: Sequence[Player], man: Player, helper: Player | None
) -> Defence:
    """Set a double team. Unless a helper is named, it leaves the weakest scorer open."""
    others = [player for player in attackers if player is not man]
    left = min(others, key=lambda p: (guards[p.place] is not helper, p.card.steps[0]))
    return Defence(guards, man, left, guards[left.place])


def _assigned(
    defenders: Sequence[Player],
    attackers: Sequence[Player],
    fixed: Mapping[str, Player],
    apart: tuple[Player, Player | None] | None,
) -> dict[str, Player]:
    """Who guards whom: the rest take their opposite numbers, then switch if it saves points."""
    men = [player for player in attackers if player.place not in fixed]
    spare = {player.place: player for player in defenders if player not in fixed.values()}
    opposite = [spare.pop(man.place, None) for man in men]
    guards = [guard or spare.popitem()[1] for guard in opposite]

    def conceded(place: int, guard: Player) -> float:
        man = men[place]
        if apart and man is apart[0] and guard is apart[1]:
            return 1000.0
        return man.swing * (guard.card.penalties[man.position] - guard.defence)

    switched = True
    while switched:
        switched = False
        for a, b in combinations(range(len(men)), 2):
            now = conceded(a, guards[a]) + conceded(b, guards[b])
            if conceded(a, guards[b]) + conceded(b, guards[a]) < now - 1e-9:
                guards[a], guards[b], switched = guards[b], guards[a], True
    return {**fixed, **{man.place: guard for man, guard in zip(men, guards, strict=True)}}
