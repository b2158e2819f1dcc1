"""A club in a game: who is on the floor, who is hot, and what it has scored."""

from collections import Counter
from collections.abc import Sequence

from gm.games._basketball.periods import QUARTERS
from gm.games.showdown.engine.matchups import Defence, Player, set_defence
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.plan import SIXTH, Bench, Double, Guard, Plan
from gm.games.showdown.orders.rotation import Lineup, Rotation, swing, tiredness
from gm.games.showdown.players.cards import Card, halved


class Team:
    """A roster and its plan. It may play many games, and works out its rotation once."""

    def __init__(
        self, club: str, cards: Sequence[Card], plan: Plan, options: ShowdownOptions
    ) -> None:
        self.club = club
        self.cards = {card.id: card for card in cards}
        self.plan = plan
        self.options = options
        self._openings: dict[tuple[int, ...], list[Lineup]] = {}

    def opening(self, benched: tuple[int, ...]) -> list[Lineup]:
        if benched not in self._openings:
            cards = list(self.cards.values())
            rotation = Rotation(cards, self.plan, self.options, benched=benched)
            self._openings[benched] = rotation.planned()
        return self._openings[benched]


class Side:
    def __init__(self, team: Team) -> None:
        self.team = team
        self.club = team.club
        self.score = 0
        self.markers: Counter[int] = Counter()
        """By player: hot markers above zero, cold ones below."""
        self.assisted = False
        """Whether its next scoring roll has the assist bonus."""
        self.started: Counter[int] = Counter()
        self.lineups: list[Lineup] = []
        self.five: list[Player] = []
        self.sixth: Player | None = None
        self.used: list[tuple[Guard | Double | Bench, int]] = []
        """The lines of its plan that took effect, and in which period."""
        self._ahead: list[Lineup] = []
        self._benched: tuple[int, ...] = ()

    def mark(self, player: int, natural: int) -> int:
        """Move his markers towards hot on a natural 20, and cold on a 1. Returns the step."""
        step = (natural == 20) - (natural == 1)
        self.markers[player] += step
        return step

    def facts(self, player: int, period: int, lead: int, tired: int) -> dict[str, int]:
        marker = self.markers[player]
        state = {"quarter": period, "lead": lead, "trail": -lead}
        return state | {"hot": max(marker, 0), "cold": max(-marker, 0), "tired": tired}

    def take_floor(self, period: int, lead: int) -> None:
        options = self.team.options
        lineup = self._lineup(period, lead) if options.advanced else self.team.opening(())[0]
        self.lineups.append(lineup)
        self.five = []
        for place, card in lineup.five.items():
            halvings = tiredness(card, self.started[card.id], options)
            position = card.positions[0] if options.positionless else place
            self.five.append(self._player(card, place, position, halvings))
            self.started[card.id] += 1
        self.sixth = None
        if lineup.sixth:
            self.sixth = self._player(lineup.sixth, SIXTH, SIXTH, 1)

    def _player(self, card: Card, place: str, position: str, halvings: int) -> Player:
        offence, defence = halved(card.offence, halvings), halved(card.defence, halvings)
        weight = swing(card, self.team.options)
        return Player(card, place, position, offence, defence, weight, halvings)

    def _lineup(self, period: int, lead: int) -> Lineup:
        """The period's lineup, planned again for overtime and whenever the benched change."""
        team = self.team
        present = [line for line in team.plan.benches if line.player in team.cards]
        lines = [line for line in present if self._applies(line, period, lead)]
        benched = tuple(dict.fromkeys(line.player for line in lines))
        if period == 1:
            self._ahead = list(team.opening(benched))
        elif period > QUARTERS or benched != self._benched:
            been_sixth = [lineup.sixth.id for lineup in self.lineups if lineup.sixth]
            cards = list(team.cards.values())
            self._ahead = Rotation(
                cards, team.plan, team.options, period, self.started, been_sixth, benched
            ).planned()
        self._benched = benched
        lineup = self._ahead.pop(0)
        playing = [card.id for card in (*lineup.five.values(), lineup.sixth) if card]
        self.used += [(line, period) for line in lines if line.player not in playing]
        return lineup

    def _applies(self, line: Bench, period: int, lead: int) -> bool:
        card = self.team.cards[line.player]
        tired = tiredness(card, self.started[card.id], self.team.options)
        return line.when.holds(self.facts(card.id, period, lead, tired))

    def defend(self, other: "Side", period: int) -> Defence:
        """Set its defence for a period, once both sides are on the floor."""
        team, lead = self.team, self.score - other.score
        if not team.options.advanced:
            return Defence({player.place: player for player in self.five})
        defence, used = set_defence(
            self.five,
            other.five,
            team.plan.guards,
            team.plan.doubles if team.options.double_teams else (),
            lambda man: other.facts(man.card.id, period, lead, man.halvings),
        )
        self.used += [(line, period) for line in used]
        if self.sixth:
            defence.guards[SIXTH] = self.sixth
        return defence
