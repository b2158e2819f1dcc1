"""A Replay league between weeks."""

from msgspec import Struct

from gm.games._basketball.stat_lines import SeasonLine
from gm.games._basketball.stats import LeagueStats
from gm.games.replay.engine.side import Team, starting_five
from gm.games.replay.options import ReplayOptions
from gm.games.replay.orders.plan import Plan
from gm.games.replay.players.cards import Card, TeamCard
from gm.league import State

FEWEST_FIT = 8


class Franchise(Struct):
    lines: list[SeasonLine]
    team_card: TeamCard
    cards: list[Card]
    standing: list[str] = []
    """The plan that carries over, in standard form."""
    injured: dict[int, int] = {}
    """The games that each injured player has yet to miss."""
    shown: list[int] = []
    """The starters of its last game, from PG to C, as its box score published them."""

    @property
    def names(self) -> dict[int, str]:
        return {card.id: card.name for card in self.cards}

    def fit(self) -> list[Card]:
        """Who can play. A club short of eight calls on those who are nearest to their return."""
        by_absence = sorted(self.cards, key=lambda card: self.injured.get(card.id, 0))
        called = {card.id for card in by_absence[:FEWEST_FIT]}
        return [card for card in self.cards if card.id in called or card.id not in self.injured]

    def absent(self) -> dict[int, int]:
        """The injured who will miss the next game, and how many games they have yet to miss."""
        fit = {card.id for card in self.fit()}
        return {number: games for number, games in self.injured.items() if number not in fit}

    def team(self, code: str, plan: Plan) -> Team:
        return Team(code, self.team_card, self.fit(), plan)

    def public_plan(self) -> Plan:
        """All that an opponent can know of how it will play: last game's five."""
        return Plan(lineup=dict(enumerate(self.shown)))

    def likely_five(self) -> list[Card]:
        return starting_five(self.fit(), self.public_plan())


class ReplayState(State, kw_only=True):
    options: ReplayOptions
    clubs: dict[str, Franchise]
    next_id: int
    salt: int
    books: LeagueStats
