"""Running totals from box scores, from which a game draws its leaders, honours and records."""

from collections.abc import Callable, Collection, Iterable, Mapping

from msgspec import Struct

from gm.league.competition.finals import GRAND_FINAL
from gm.league.competition.fixtures import Fixture
from gm.league.views import Board, MatchView, Placing, SideView, StatLine

LEADERS_SHOWN = 5
"""The places on a board of leaders or of careers."""


class Totals(Struct, array_like=True):
    name: str
    club: str
    role: str = ""
    """The position that he last played."""
    games: int = 0
    wins: int = 0
    counts: dict[str, int] = {}

    def average(self, stat: str) -> float:
        return self.counts.get(stat, 0) / self.games

    def add(self, line: StatLine, counts: Mapping[str, int], club: str, won: bool) -> None:
        self.name, self.club = line.name, club
        self.games += 1
        self.wins += won
        for stat, count in counts.items():
            self.counts[stat] = self.counts.get(stat, 0) + count


class Record(Struct, array_like=True):
    """The best so far. The first to reach a figure keeps the record."""

    figure: float
    placing: Placing


def rank_players(
    book: Mapping[int, Totals], figure: Callable[[Totals], float]
) -> list[tuple[int, Totals]]:
    """Best first, without those who have nothing to show."""
    pairs = [pair for pair in book.items() if figure(pair[1]) > 0]
    return sorted(pairs, key=lambda pair: (-figure(pair[1]), pair[0]))


class Tallies(Struct):
    """Kept in a game's state, by player number."""

    season: dict[int, Totals] = {}
    """The home-and-away rounds."""
    final: dict[int, Totals] = {}
    """The grand final of the highest division."""
    careers: dict[int, Totals] = {}
    marks: dict[str, Record] = {}

    def totals_for(self, fixture: Fixture, line: StatLine, club: str) -> list[Totals]:
        """Each of a player's totals that his line in this fixture counts towards."""
        books = [self.careers]
        if not fixture.final:
            books.append(self.season)
        elif (fixture.final, fixture.division) == (GRAND_FINAL, 1):
            books.append(self.final)
        return [book.setdefault(line.player, Totals(line.name, club)) for book in books]

    def mark(self, title: str, figure: float, who: Placing, when: str, shown: str = "") -> None:
        """Enter a record, if it is one. `shown` is for a figure that is not printed as it is."""
        if figure > (self.marks[title].figure if title in self.marks else 0):
            placing = Placing(who.name, who.club, f"{shown or figure} ({when})", who.player)
            self.marks[title] = Record(float(figure), placing)

    def _career_best(self, stat: str) -> list[tuple[int, Totals]]:
        return rank_players(self.careers, lambda totals: totals.counts.get(stat, 0))[:LEADERS_SHOWN]

    def record_boards(self, stats: Mapping[str, str]) -> list[Board]:
        """The best careers in each of `stats`, which gives its name in words; then the marks."""
        careers = [
            Board(f"Career {word}", [Placing(t.name, t.club, t.counts[stat], n) for n, t in best])
            for stat, word in stats.items()
            if (best := self._career_best(stat))
        ]
        return careers + [Board(title, [mark.placing]) for title, mark in self.marks.items()]

    def start_afresh(self, active: Collection[int], stats: Iterable[str]) -> None:
        """For a new season. Of those no longer `active`, only record careers are kept."""
        famous = {number for stat in stats for number, _ in self._career_best(stat)}
        self.careers = {n: t for n, t in self.careers.items() if n in active or n in famous}
        self.season, self.final = {}, {}


BoxTotals = Mapping[str, dict[int, Totals]]
"""A season's totals, by the title of their box and the player's number."""


class TeamLine(Struct):
    """The part of a side's score that is in no player's line of its box."""

    label: str
    column: str
    count: int


class ArchiveHints(Struct, frozen=True, kw_only=True):
    """What the archive needs to know to read a game's views, those stored long ago included."""

    sport: str = ""
    """What the game is, for a visitor to whom its title would not say."""
    ranks: tuple[str, ...] = ()
    """The words that rate a player on his card, best first, so that tables sort by them."""
    scouted: tuple[str, ...] = ()
    """The facts that a card gives only in a week when he was seen. The last known are kept."""
    absences: tuple[str, ...] = ()
    """The facts of a card that say why he cannot play."""
    own_records: tuple[str, ...] | None = None
    """The titles of the game's own records that the archive prints. None is all of them."""
    match_feats: Callable[[MatchView], Iterable[tuple[str, Placing]]] | None = None
    """A match's figures for the records that no column gives, each with its record's title."""
    season_feats: Mapping[str, str] = {}
    """The leader boards whose best at a season's end may be a record, with the record's title."""
    visitors_first: bool = False
    team_line: Callable[[SideView], TeamLine] | None = None
    leaders: Callable[[BoxTotals], list[Board]] | None = None
    """For a game whose own leaders stop at the finals: the same boards, from these totals."""
