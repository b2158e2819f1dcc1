"""One match's result, as lists and links give it."""

from msgspec import Struct

from gm.league.competition.fixtures import Fixture
from gm.league.views import MatchView, Standings


class Score(Struct, frozen=True, array_like=True, gc=False, eq=False):
    """Each is equal only to itself, which makes it a quick key for a cache."""

    season: int
    week: int
    label: str
    fixture: Fixture
    game: int
    home_score: int
    away_score: int
    home_text: str
    away_text: str
    winner: str | None

    @classmethod
    def of(cls, match: MatchView, standings: Standings) -> "Score":
        home, away = match.home, match.away
        when = (standings.season, standings.week, standings.label)
        texts = (home.score_text, away.score_text)
        return cls(*when, match.fixture, match.game, home.score, away.score, *texts, match.winner)

    @property
    def clubs(self) -> tuple[str, str]:
        return self.fixture.home, self.fixture.away

    @property
    def in_order(self) -> tuple[str, str]:
        """The winner first, or else the home side."""
        first = self.winner or self.fixture.home
        return first, self.fixture.opponent(first)

    @property
    def verb(self) -> str:
        return "beat" if self.winner else "drew with"

    @property
    def occasion(self) -> str:
        return (self.fixture.final or self.label) + (f", game {self.game}" if self.game else "")

    @property
    def margin(self) -> int:
        return abs(self.home_score - self.away_score)

    def points(self, club: str) -> int:
        return self.home_score if club == self.fixture.home else self.away_score

    def text(self, club: str) -> str:
        return self.home_text if club == self.fixture.home else self.away_text

    def outcome(self, club: str) -> str:
        return "D" if self.winner is None else "W" if self.winner == club else "L"
