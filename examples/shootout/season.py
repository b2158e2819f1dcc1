"""A week of Shoot-out."""

from gm.league import Fixture, MatchView, SideView, Week, number_lines

from .ai import advice
from .engine import goals
from .orders import ShootoutOrderBook
from .state import ShootoutState


class ShootoutWeek(Week[ShootoutState, ShootoutOrderBook]):
    def __init__(self, book: ShootoutOrderBook) -> None:
        super().__init__(book)
        self.kept = {club: book.tactics(club) for club in self.clubs}
        """The managers' own orders, before any stand-in gives his."""

    def stand_in(self, club: str) -> None:
        if not self.book.sent[club]:
            self.book.submit(club, number_lines(advice(club, self.dice)))

    def play_fixture(self, fixture: Fixture) -> list[MatchView]:
        luck, kicks = self.dice.stream("match", fixture.key), self.state.options.kicks
        sides = []
        for club in (fixture.home, fixture.away):
            rival = fixture.opponent(club)
            score = goals(self.book.tactics(club), self.book.tactics(rival), kicks, luck)
            sides.append(SideView(club, score, score_text=str(score), periods=[str(score)]))
        home, away = sides
        winner = None
        if home.score != away.score:
            winner = home.club if home.score > away.score else away.club
        return [MatchView(fixture, home, away, winner, period_names=["Kicks"])]

    def carry_over(self) -> None:
        self.state.standing = {club: self.kept.get(club, {}) for club in self.competition.codes}
