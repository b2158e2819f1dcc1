"""A week's matches, gathered by fixture and put into words."""

from msgspec import Struct

from gm.league.competition.fixtures import Fixture
from gm.league.text import plural
from gm.league.views import MatchView, PublicView, SideView


class Contest(Struct):
    """One fixture: a match, or a series of them."""

    fixture: Fixture
    matches: list[MatchView]
    winner: str | None

    @property
    def clubs(self) -> tuple[str, str]:
        """The winner first, or else the home side."""
        first = self.winner or self.fixture.home
        return first, self.fixture.opponent(first)

    @property
    def series(self) -> bool:
        return len(self.matches) > 1

    def sides(self, club: str) -> list[SideView]:
        return [match.home if match.home.club == club else match.away for match in self.matches]

    def score(self, club: str) -> str:
        """A series is scored in games won."""
        if self.series:
            return str(sum(match.winner == club for match in self.matches))
        return self.sides(club)[0].score_text

    def verb(self, club: str) -> str:
        if self.winner is None:
            return "split with" if self.series else "drew with"
        return "beat" if self.winner == club else "lost to"

    def line(self, names: dict[str, str], club: str | None = None) -> str:
        """The result from one club's side: "Wombats 14.12 (96) beat Koalas 12.15 (87)"."""
        us = club or self.clubs[0]
        them = self.fixture.opponent(us)
        if self.series:
            games = plural(int(self.score(us)), "game")
            return f"{names[us]} {self.verb(us)} {names[them]}, {games} to {self.score(them)}"
        return f"{names[us]} {self.score(us)} {self.verb(us)} {names[them]} {self.score(them)}"


def contests(public: PublicView) -> list[Contest]:
    by_fixture: dict[tuple[str, ...], list[MatchView]] = {}
    for match in public.matches:
        by_fixture.setdefault(tuple(sorted((match.home.club, match.away.club))), []).append(match)
    return [
        Contest(games[0].fixture, games, _winner(games, public)) for games in by_fixture.values()
    ]


def _winner(games: list[MatchView], public: PublicView) -> str | None:
    fixture = games[0].fixture
    for final in public.standings.finals:
        if (final.name, final.division) == (fixture.final, fixture.division) and final.winner:
            return final.winner
    home = sum(game.winner == fixture.home for game in games)
    away = sum(game.winner == fixture.away for game in games)
    if home == away:
        return None
    return fixture.home if home > away else fixture.away
