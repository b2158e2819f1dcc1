"""A Showdown league between weeks."""

from collections.abc import Mapping

from msgspec import Struct

from gm.games._basketball.fives import best_five
from gm.games._basketball.real import playing_time
from gm.games._basketball.squads import FEWEST_PLAYERS
from gm.games._basketball.stat_lines import POSITIONS
from gm.games._basketball.stats import LeagueStats
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.players.cards import Card
from gm.league import TradingState, is_on


class Franchise(Struct):
    roster: list[int]
    standing: list[str] = []
    """The plan that carries over, in standard form."""
    shown: list[dict[str, int]] = []
    """The lineups of its last game, quarter by quarter, as its box score published them."""
    ahead: dict[int, int] = {}
    """The seconds by which each player is ahead of his real share of the season so far."""


class ShowdownState(TradingState, kw_only=True):
    options: ShowdownOptions
    cards: dict[int, Card]
    """Everyone at a club or on the market."""
    clubs: dict[str, Franchise]
    priority: list[str]
    """Who picks first, until the season's ladder can say."""
    fictional: bool
    """Whether the players are generated, so that each season brings new ones."""
    next_id: int
    salt: int
    books: LeagueStats
    real_season: bool = False
    """Whether it was founded from real teams, with cards that are relative to their league."""

    def roster(self, club: str) -> list[Card]:
        return [self.cards[number] for number in self.clubs[club].roster]

    @property
    def keeps_teams(self) -> bool:
        """Whether computer clubs leave their rosters as they are, outside a draft."""
        return is_on(self.options.keep_teams, self.real_season)

    @property
    def _limits_use(self) -> bool:
        limited = is_on(self.options.real_use, self.real_season)
        return limited and self.competition.phase != "finals"

    def count_minutes(self, club: str, played: Mapping[int, float]) -> None:
        if self._limits_use:
            franchise, lines = self.clubs[club], [card.line for card in self.roster(club)]
            franchise.ahead = playing_time.after_game(franchise.ahead, lines, played)

    def available(self, club: str) -> list[Card]:
        """The roster, less those who must rest, as far as that leaves eight men and a five."""
        cards = self.roster(club)
        if not self._limits_use:
            return cards
        resting = playing_time.games_to_rest(self.clubs[club].ahead, [card.line for card in cards])
        for number in sorted(resting, key=lambda number: -resting[number]):
            others = [card for card in cards if card.id != number]
            five = best_five((card.id, card.positions) for card in others)
            covered = self.options.positionless or len(five) == len(POSITIONS)
            if covered and len(others) >= FEWEST_PLAYERS:
                cards = others
        return cards

    def resting(self, club: str) -> list[Card]:
        playing = {card.id for card in self.available(club)}
        return [card for card in self.roster(club) if card.id not in playing]

    def owners(self) -> dict[int, str]:
        return {number: code for code, club in self.clubs.items() for number in club.roster}

    def free_agents(self) -> list[Card]:
        owners = self.owners()
        return [card for number, card in self.cards.items() if number not in owners]

    @property
    def has_draft(self) -> bool:
        return is_on(self.options.draft, self.fictional) and self.competition.preseason_weeks > 0

    @property
    def draft_week(self) -> bool:
        """Whether the open week ends in the draft."""
        return self.has_draft and self.competition.week == 1

    @property
    def market_closed(self) -> str | None:
        """Why nobody can be signed or cut this week, if that is so."""
        if self.draft_week:
            return "this week ends in the draft. Use PROTECT and DRAFT; signings open next week."
        if not self.options.signings:
            return "this league has no signings or cuts."
        if self.competition.phase == "finals":
            return "rosters are frozen for the play-offs. Signings open again next season."
        return None

    def pecking_order(self) -> list[str]:
        """Who gets first choice this week: the lowest on the ladder, once a round is played."""
        return self.competition.ranking()[::-1] if self.competition.round > 1 else self.priority
