"""A Showdown league between weeks."""

from msgspec import Struct

from gm.games._basketball.stats import LeagueStats
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.players.cards import Card
from gm.league import State


class Franchise(Struct):
    roster: list[int]
    standing: list[str] = []
    """The plan that carries over, in standard form."""
    shown: list[dict[str, int]] = []
    """The lineups of its last game, quarter by quarter, as its box score published them."""


class ShowdownState(State, kw_only=True):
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

    def roster(self, club: str) -> list[Card]:
        return [self.cards[number] for number in self.clubs[club].roster]

    def owners(self) -> dict[int, str]:
        return {number: code for code, club in self.clubs.items() for number in club.roster}

    def free_agents(self) -> list[Card]:
        owners = self.owners()
        return [card for number, card in self.cards.items() if number not in owners]

    @property
    def has_draft(self) -> bool:
        wanted = self.options.draft == "on" or (self.options.draft == "auto" and self.fictional)
        return wanted and self.competition.preseason_weeks > 0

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
