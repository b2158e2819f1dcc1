"""A baseball league between weeks."""

from msgspec import Struct, field

from gm.games.baseball.engine.diamond import Team
from gm.games.baseball.engine.playing_time import Workload, coming_games
from gm.games.baseball.options import BaseballOptions
from gm.games.baseball.orders.plan import Lineup, Plan, complete_plan
from gm.games.baseball.players.cards import Batter, Events, Squad
from gm.games.baseball.stats import LeagueStats
from gm.league import TradingState


class Ballclub(Struct):
    squad: Squad
    standing: list[str]
    """The orders that carry over, in standard form."""
    recent: list[int] = []
    """The starters of its last four games, oldest first; none after a week off."""
    shown: Lineup = []
    """The nine who began its last game, as the box score published them."""
    load: Workload = field(default_factory=Workload)

    def team(self, code: str, plan: Plan) -> Team:
        whole = complete_plan(plan, self.squad)
        return Team(code, self.squad, whole, list(self.recent), load=self.load.copy())

    def public_plan(self) -> Plan:
        """All that an opponent can know or guess: the last nine, and the best five starters."""
        return complete_plan(Plan(self.shown), self.squad)

    def likely_batters(self) -> list[Batter]:
        return [self.squad.batter(number) for number, _ in self.public_plan().lineup]

    def likely_starters(self) -> list[int]:
        games = coming_games(self.squad, self.public_plan(), self.recent, self.load, dh=False)
        return [starter for starter, _ in games]


class BaseballState(TradingState, kw_only=True):
    options: BaseballOptions
    clubs: dict[str, Ballclub]
    norm: Events
    """The league rates that every card is measured against."""
    next_id: int
    salt: int
    books: LeagueStats

    def opponents(self, club: str) -> Ballclub | None:
        fixture = self.competition.fixture_of(club)
        return self.clubs[fixture.opponent(club)] if fixture else None
