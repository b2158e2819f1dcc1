"""`Week`: the order of a week's steps, and the steps that a game fills in."""

from abc import ABC, abstractmethod
from collections import defaultdict
from typing import Any, Generic, final

from msgspec import Struct, convert

from gm.league.competition.fixtures import Fixture
from gm.league.competition.season import Club
from gm.league.orders.book import B
from gm.league.state import S
from gm.league.views import (
    Board,
    ClubView,
    Fate,
    MatchView,
    News,
    PublicView,
    Standings,
    Views,
    coming_week,
    standings_of,
)


class NextSeason(Struct, omit_defaults=True):
    """The game master's changes, which are made as the season ends."""

    options: dict[str, Any] | None = None
    """Every option, when any is to change."""
    joining: list[Club] = []
    """Each gets the league's median strength and balance."""
    leaving: list[str] = []


class Week(ABC, Generic[S, B]):
    """One week being played. `play` calls the steps, which change the state and note what happened.

    A game must write `play_fixture`. Its other steps do nothing until it overrides them.
    """

    def __init__(self, book: B) -> None:
        self.book = book
        self.state: S = book.state
        self.competition = self.state.competition
        self.dice = book.dice
        self.clubs = self.competition.codes
        """The clubs that get a report: this week's, then any that join as the season ends."""
        self.matches: list[MatchView] = []
        self.news: list[News] = []
        self.leaders: list[Board] = []
        self.honours: list[Board] = []
        self.records: list[Board] = []
        self.fates: defaultdict[str, list[Fate]] = defaultdict(list)
        self.attention: defaultdict[str, list[str]] = defaultdict(list)

    @final
    def play(self, changes: NextSeason) -> Views:
        """Play the open week on the book's state, in place, and open the next."""
        for club in self.clubs:
            if self.book.control[club] != "manager":
                self.stand_in(club)
        self.before_matches()
        for fixture in self.competition.fixtures():
            self.matches += self.play_fixture(fixture)
        self.competition.record([match.result for match in self.matches])
        self.after_matches()
        standings = standings_of(self.competition)
        if standings.season_over:
            self._change_season(changes)
        else:
            self.competition.advance()
        self.carry_over()
        return self._publish(standings)

    @final
    def open_league(self) -> Views:
        """The views of a new league, for its welcomes. Nothing is played."""
        self.new_league()
        return self._publish(standings_of(self.competition, new_league=True))

    def _change_season(self, changes: NextSeason) -> None:
        self.end_season()
        if changes.options is not None:
            self.state.options = convert(changes.options, type(self.state.options))
        self.off_season(changes)
        self.competition.next_season(
            self.state.options, self.dice, changes.joining, changes.leaving
        )
        self.clubs += [code for code in self.competition.codes if code not in self.clubs]
        self.new_season(changes)

    def _publish(self, standings: Standings) -> Views:
        public = PublicView(standings, coming_week(self.competition), self.matches)
        public.news, public.leaders = self.news, self.leaders
        public.honours, public.records = self.honours, self.records
        return self.views(public)

    def new_league(self) -> None:
        """Finish setting up a new league, where that makes news for its welcomes."""

    def stand_in(self, club: str) -> None:
        """Give this week's orders for a club that the computer or a caretaker runs."""

    def before_matches(self) -> None:
        """Do what comes first, such as training. Every club's orders are now in the book."""

    @abstractmethod
    def play_fixture(self, fixture: Fixture) -> list[MatchView]:
        """Play one fixture: a match, or the games of a series."""

    def after_matches(self) -> None:
        """Do what follows, such as statistics and signings. The ladder has this week's results."""

    def end_season(self) -> None:
        """Give the honours and close the statistics, after a season's last matches."""

    def off_season(self, changes: NextSeason) -> None:
        """Do what needs both the final ladder and the next season's options, such as a draft."""

    def new_season(self, changes: NextSeason) -> None:
        """Prepare the season now drawn: give joining clubs their players, and drop the leavers."""

    def carry_over(self) -> None:
        """Prepare the week now open, in this season or the next: keep the orders that stand."""

    def views(self, public: PublicView) -> Views:
        """The week's views. Override it to add players to `public`, and a `detail` to any view."""
        return Views(public, {club: self.club_view(club) for club in self.clubs})

    def club_view(self, club: str, detail: Any = None) -> ClubView:
        """What the steps have noted for one club."""
        return ClubView(club, self.attention[club], self.fates[club], detail)
