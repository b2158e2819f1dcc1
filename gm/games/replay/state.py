"""A Replay league between weeks."""

from collections.abc import Iterable

from msgspec import Struct

from gm.games._basketball.real import playing_time
from gm.games._basketball.stat_lines import SeasonLine
from gm.games._basketball.stats import LeagueStats
from gm.games.replay.engine.rules import Rules
from gm.games.replay.engine.side import Side, Team, starting_five
from gm.games.replay.options import ReplayOptions
from gm.games.replay.orders.plan import Plan
from gm.games.replay.players.cards import Card, TeamCard
from gm.league import Dice, TradingState, is_on

FEWEST_FIT = 8
HOME_STEPS = (-1, 0, 0, 1)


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
    ahead: dict[int, int] = {}
    """The seconds by which each player is ahead of his real share of the season so far."""

    @property
    def names(self) -> dict[int, str]:
        return {card.id: card.name for card in self.cards}

    def count_minutes(self, side: Side) -> None:
        played = {number: man.seconds / 60 for number, man in side.men.items()}
        self.ahead = playing_time.after_game(self.ahead, self.lines, played)

    def _out(self) -> dict[int, int]:
        """The games yet to be missed by the injured, and by those ahead of their real minutes."""
        return playing_time.games_to_rest(self.ahead, self.lines) | self.injured

    def fit(self) -> list[Card]:
        """Who can play. A club short of eight calls on those who are nearest to their return."""
        out = self._out()
        by_absence = sorted(self.cards, key=lambda card: out.get(card.id, 0))
        called = {card.id for card in by_absence[:FEWEST_FIT]}
        return [card for card in self.cards if card.id in called or card.id not in out]

    def absent(self) -> dict[int, int]:
        """Those who will miss the next game, and how many games they have yet to miss."""
        fit = {card.id for card in self.fit()}
        return {number: games for number, games in self._out().items() if number not in fit}

    def team(self, code: str, plan: Plan) -> Team:
        return Team(code, self.team_card, self.fit(), plan)

    def public_plan(self) -> Plan:
        """All that an opponent can know of how it will play: last game's five."""
        return Plan(lineup=dict(enumerate(self.shown)))

    def likely_five(self) -> list[Card]:
        return starting_five(self.fit(), self.public_plan())


class ReplayState(TradingState, kw_only=True):
    options: ReplayOptions
    clubs: dict[str, Franchise]
    next_id: int
    salt: int
    books: LeagueStats
    real_season: bool = False
    """Whether it was founded from real teams, with cards that are relative to their league."""

    @property
    def rules(self) -> Rules:
        lines = (line for club in self.clubs.values() for line in club.lines)
        return rules_of(self.options, self.real_season, lines)

    def home_court(self, club: str) -> int:
        """The steps that a club adds at home. With no real home record, its own are drawn."""
        if not self.options.team_home_court:
            return self.options.home_court
        steps = self.clubs[club].team_card.home
        if steps is None:
            steps = Dice(str(self.salt).encode()).stream("home court", club).choice(HOME_STEPS)
        return max(self.options.home_court + steps, 0)


def rules_of(options: ReplayOptions, real_season: bool, lines: Iterable[SeasonLine]) -> Rules:
    return Rules(
        advanced=options.rules == "advanced",
        turnover_breaks=options.turnover_breaks,
        block_rebounds=options.block_rebounds,
        rare_play_book=options.rare_play_book,
        column_2_defence=options.column_2_defence,
        coasting=is_on(options.coasting, real_season),
        three_point_line=not real_season or any(line.fg3a for line in lines),
    )
