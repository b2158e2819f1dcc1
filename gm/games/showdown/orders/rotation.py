"""Who plays each quarter: the manager's choices, with the gaps filled and the impossible mended."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from gm.games._basketball.fives import best_five
from gm.games._basketball.periods import QUARTERS
from gm.games._basketball.stat_lines import POSITIONS
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.plan import SIXTH, Plan
from gm.games.showdown.players.cards import USUAL_DEFENCE, USUAL_ROLL, Card, halved
from gm.league import surname

_POINT_OF_DEFENCE = 0.4
"""What a point of Defence takes off an average opponent's turn, rebounds included."""
_ASSIST = 0.15
_OUT_OF_POSITION = 1.0
_SIXTH_MAN_FIRST = (2, 3, 1, 4)
_START_FIRST = (4, 1, 3, 2)


def swing(card: Card, options: ShowdownOptions) -> float:
    """What one more on his rolls is worth, in points of margin."""
    points, assists, rebounds = card.steps
    if options.rebound_bonus:
        points += rebounds
    return points + _ASSIST * assists if options.assist_bonus else points


def worth(card: Card, options: ShowdownOptions, halvings: int = 0, *, sixth: bool = False) -> float:
    """A turn of his in points of margin, at both ends, against an average opponent."""
    offence, defence, usual = card.offence, card.defence, USUAL_DEFENCE
    if halvings or sixth:
        offence, defence = halved(offence, halvings + sixth), halved(defence, halvings + sixth)
        usual = halved(usual, sixth)
    edge = offence - usual if options.advanced else max(offence - usual, 0)
    return swing(card, options) * (USUAL_ROLL + edge) + _POINT_OF_DEFENCE * (defence - usual)


def tiredness(card: Card, started: int, options: ShowdownOptions) -> int:
    """How many times his ratings are halved in his next quarter, having `started` this many."""
    return max(started + 1 - card.quarters, 0) if options.has_fatigue else 0


class Lineup(Struct):
    period: int
    five: dict[str, Card] = {}
    sixth: Card | None = None
    kept: list[int] = []
    """The players who are where the manager put them."""
    repairs: list[str] = []


class Rotation:
    """Plans the periods from `first` to the end of regulation, or one overtime.

    `started` and `been_sixth` are the game so far. The `benched` sit out if the rest can cover.
    """

    def __init__(
        self,
        cards: Sequence[Card],
        plan: Plan,
        options: ShowdownOptions,
        first: int = 1,
        started: Mapping[int, int] | None = None,
        been_sixth: Collection[int] = (),
        benched: Sequence[int] = (),
    ) -> None:
        self.cards = {card.id: card for card in cards}
        self.plan = plan
        self.options = options
        self.started = dict.fromkeys(self.cards, 0) | dict(started or {})
        self.been_sixth = list(been_sixth)
        last = max(first, QUARTERS) if options.advanced else first
        self.lineups = [Lineup(period) for period in range(first, last + 1)]
        self.benched: list[int] = []
        for player in benched:
            self.benched.append(player)
            if not self._can_field({}, None):
                self._recall()

    def _recall(self) -> None:
        """Give up the last benching. With none, a legal roster can always play."""
        name = self._name(self.benched.pop())
        self.lineups[0].repairs.append(f"{name} could not be benched: nobody can cover for him.")

    def planned(self) -> list[Lineup]:
        for lineup in self.lineups:
            self._place_the_named(lineup)
        if self.options.has_sixth_man and self.lineups[0].period <= QUARTERS:
            for lineup in self.lineups:
                self._take_named_sixth(lineup)
            for lineup in sorted(self.lineups, key=lambda one: _SIXTH_MAN_FIRST.index(one.period)):
                while not lineup.sixth and not self._find_sixth(lineup):
                    self._recall()
        self._fill()
        for lineup in self.lineups:
            lineup.five = {position: lineup.five[position] for position in POSITIONS}
        return self.lineups

    def _name(self, player: int) -> str:
        return surname(self.cards[player].name)

    def _places(self, card: Card) -> Sequence[str]:
        return POSITIONS if self.options.positionless else card.positions

    def _can_field(self, placed: Mapping[str, Card], sixth: int | None) -> bool:
        """Whether the other places can still be filled."""
        busy = [*self.benched, sixth, *(card.id for card in placed.values())]
        free = ((n, self._places(card)) for n, card in self.cards.items() if n not in busy)
        places = [position for position in POSITIONS if position not in placed]
        return len(best_five(free, places)) == len(places)

    def _place_the_named(self, lineup: Lineup) -> None:
        named = {
            position: self.cards[player]
            for position, player in self.plan.five(lineup.period).items()
            if player in self.cards
            and player not in self.benched
            and position in self._places(self.cards[player])
        }
        sound = self._can_field(named, None)
        for position, card in named.items():
            if sound or self._can_field(lineup.five | {position: card}, None):
                lineup.five[position] = card
                lineup.kept.append(card.id)
            else:
                lineup.repairs.append(
                    f"{self._name(card.id)} left {position}: he is needed at another position."
                )

    def _take_named_sixth(self, lineup: Lineup) -> None:
        player = self.plan.five(lineup.period).get(SIXTH)
        if player not in self.cards or player is None or player in self.benched:
            return
        if player in self.been_sixth:
            lineup.repairs.append(f"{self._name(player)} cannot be sixth man twice in a game.")
        elif not self._can_field(lineup.five, player):
            lineup.repairs.append(f"{self._name(player)} is needed in the five, not as sixth man.")
        else:
            self._make_sixth(lineup, self.cards[player])
            lineup.kept.append(player)

    def _make_sixth(self, lineup: Lineup, card: Card) -> None:
        lineup.sixth = card
        self.been_sixth.append(card.id)

    def _find_sixth(self, lineup: Lineup) -> bool:
        """The best who can be spared. If only the five have not had the job, one steps out."""

        def merit(card: Card) -> tuple[bool, bool, float]:
            tireless = not tiredness(card, QUARTERS - 1, self.options)
            return card.id in self.benched, tireless, -worth(card, self.options, sixth=True)

        unused = sorted((c for c in self.cards.values() if c.id not in self.been_sixth), key=merit)
        for card in unused:
            if card.id not in lineup.kept and self._can_field(lineup.five, card.id):
                self._make_sixth(lineup, card)
                return True
        for keep_the_rest in (True, False):
            for card in reversed(unused):
                rest = {p: c for p, c in lineup.five.items() if keep_the_rest and c is not card}
                if self._can_field(rest, card.id):
                    lineup.five, lineup.kept = rest, [other.id for other in rest.values()]
                    lineup.repairs.append(
                        f"{self._name(card.id)} became sixth man, as nobody outside the five could."
                    )
                    self._make_sixth(lineup, card)
                    return True
        return False

    def _fill(self) -> None:
        """Give out the empty places one start at a time, the most valuable start first.

        A start that finds no place may move earlier choices to other positions and quarters,
        so this greedy order still reaches the best rotation.
        """
        empty = sum(len(POSITIONS) - len(lineup.five) for lineup in self.lineups)
        if not empty:
            return
        refused: set[tuple[int, bool]] = set()
        for _, player, anywhere in self._starts():
            if (player, anywhere) in refused:
                continue
            card = self.cards[player]
            if not self._find_start(card, POSITIONS if anywhere else card.positions, set()):
                refused.add((player, anywhere))
            elif not (empty := empty - 1):
                return

    def _starts(self) -> list[tuple[float, int, bool]]:
        """Every start that could be given, best first: (-worth, player, out of position)."""
        starts = []
        for player, card in self.cards.items():
            if player in self.benched:
                continue
            named = sum(card in lineup.five.values() for lineup in self.lineups)
            for extra in range(named, len(self.lineups)):
                halvings = tiredness(card, self.started[player] + extra, self.options)
                starts.append((-worth(card, self.options, halvings), player, False))
        if self.options.positionless:
            starts += [(value + _OUT_OF_POSITION, player, True) for value, player, _ in starts]
        return sorted(starts)

    def _find_start(self, card: Card, places: Sequence[str], tried: set[tuple[int, str]]) -> bool:
        if (card.id, "") in tried:
            return False
        tried.add((card.id, ""))
        free = [
            lineup
            for lineup in self.lineups
            if lineup.sixth is not card and all(other is not card for other in lineup.five.values())
        ]
        free.sort(key=lambda lineup: _START_FIRST.index(min(lineup.period, QUARTERS)))
        for lineup in free:
            for position in places:
                if position not in lineup.five:
                    lineup.five[position] = card
                    return True
        return any(self._make_room(card, places, lineup, tried) for lineup in free)

    def _make_room(
        self, card: Card, places: Sequence[str], lineup: Lineup, tried: set[tuple[int, str]]
    ) -> bool:
        for position in places:
            if (-lineup.period, position) in tried:
                continue
            tried.add((-lineup.period, position))
            holder = lineup.five.get(position)
            if holder is None or (
                holder.id not in lineup.kept
                and (
                    self._make_room(holder, holder.positions, lineup, tried)
                    or self._find_start(holder, holder.positions, tried)
                )
            ):
                lineup.five[position] = card
                return True
        return False
