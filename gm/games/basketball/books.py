"""A league's books: running totals from its box scores, and the leaders, honours and records."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from msgspec import Struct

from gm.games.basketball.stats import POSITIONS
from gm.league.finals import GRAND_FINAL
from gm.league.views import Board, Cell, MatchView, Placing, SideView, StatLine, Table

STATS = {"PTS": "points", "REB": "rebounds", "AST": "assists", "STL": "steals", "BLK": "blocks"}
_CROWNS = {"PTS": "Scoring champion", "REB": "Rebounding champion", "AST": "Assists champion"}
_SHOWN = 5
_WIN_WORTH = 3


def counts_of(side: SideView) -> Iterator[tuple[StatLine, dict[str, int]]]:
    """Each line of a side's first box, with its counts by column. REB may come as ORB and DRB."""
    box = side.boxes[0]
    for line in box.lines:
        counts = dict(zip(box.columns, line.values, strict=True))
        counts.setdefault("REB", counts.get("ORB", 0) + counts.get("DRB", 0))
        yield line, counts


def efficiency(counts: Mapping[str, int]) -> int:
    """All the good in a box score, less the misses and turnovers, as far as it records them."""
    good = sum(counts.get(stat, 0) for stat in (*STATS, "FG", "FT"))
    return good - sum(counts.get(stat, 0) for stat in ("FGA", "FTA", "TOV"))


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

    @property
    def worth(self) -> int:
        return efficiency(self.counts) + _WIN_WORTH * self.wins

    @property
    def summary(self) -> str:
        return ", ".join(f"{self.average(stat):.1f} {stat.lower()}" for stat in _CROWNS)


class Mark(Struct, array_like=True):
    """The best so far. The first to reach a figure keeps the record."""

    figure: float
    placing: Placing


class Books(Struct):
    """Kept in a game's state. Boxes need PTS, AST and rebounds; other columns count if present."""

    season: dict[int, Totals] = {}
    """The home-and-away rounds."""
    final: dict[int, Totals] = {}
    """The grand final of the highest division."""
    careers: dict[int, Totals] = {}
    marks: dict[str, Mark] = {}

    def enter(self, matches: Sequence[MatchView], season: int, names: Mapping[str, str]) -> None:
        """Add a week's games. `names` are the clubs', by code."""
        for match in matches:
            books = [self.careers]
            if not match.fixture.final:
                books.append(self.season)
            elif (match.fixture.final, match.fixture.division) == (GRAND_FINAL, 1):
                books.append(self.final)
            for side, other in ((match.home, match.away), (match.away, match.home)):
                when = f"v {other.club}, season {season}"
                club = Placing(names[side.club], side.club)
                self._mark("Most points by a club in a game", side.score, club, when)
                self._mark("Biggest win", side.score - other.score, club, when)
                for line, counts in counts_of(side):
                    for book in books:
                        _add(book, line, counts, side.club, match.winner == side.club)
                    player = Placing(line.name, side.club, player=line.player)
                    for stat, word in STATS.items():
                        self._mark(f"Most {word} in a game", counts.get(stat, 0), player, when)

    def _mark(self, title: str, figure: float, who: Placing, when: str) -> None:
        if figure > (self.marks[title].figure if title in self.marks else 0):
            placing = Placing(who.name, who.club, f"{figure} ({when})", who.player)
            self.marks[title] = Mark(float(figure), placing)

    def _regulars(self) -> dict[int, Totals]:
        """Those who have played half as many games as anyone."""
        most = max((totals.games for totals in self.season.values()), default=0)
        return {n: totals for n, totals in self.season.items() if 2 * totals.games >= most}

    def _leading(self, stat: str) -> list[Placing]:
        best = _ranked(self._regulars(), lambda totals: totals.average(stat))
        return [Placing(t.name, t.club, f"{t.average(stat):.1f}", n) for n, t in best[:_SHOWN]]

    def leaders(self) -> list[Board]:
        boards = [Board(f"{w.capitalize()} a game", self._leading(s)) for s, w in STATS.items()]
        return [board for board in boards if board.placings]

    def honours(self, premier: str | None = None) -> list[Board]:
        """The season's awards. The grand final's goes to a player of the `premier`, if given."""
        best = _ranked(self.season, lambda totals: totals.worth)
        five = [[pair for pair in best if pair[1].role == position][:1] for position in POSITIONS]
        finalists = [
            pair
            for pair in _ranked(self.final, lambda totals: totals.worth)
            if premier in (None, pair[1].club)
        ]
        boards = [
            Board("Most valuable player", _summed_up(best[:1])),
            Board("Player of the grand final", _summed_up(finalists[:1])),
            *(Board(title, self._leading(stat)[:1]) for stat, title in _CROWNS.items()),
            Board("All-league five", _summed_up([pair for one in five for pair in one])),
        ]
        return [board for board in boards if board.placings]

    def _career_best(self, stat: str) -> list[tuple[int, Totals]]:
        return _ranked(self.careers, lambda totals: totals.counts.get(stat, 0))[:_SHOWN]

    def records(self) -> list[Board]:
        careers = [
            Board(f"Career {word}", [Placing(t.name, t.club, t.counts[stat], n) for n, t in best])
            for stat, word in STATS.items()
            if (best := self._career_best(stat))
        ]
        return careers + [Board(title, [mark.placing]) for title, mark in self.marks.items()]

    def mark_season(self, season: int) -> None:
        """Enter the season's best averages in the records, once its rounds are over."""
        for stat in _CROWNS:
            for best in self._leading(stat)[:1]:
                title = f"Most {STATS[stat]} a game in a season"
                self._mark(title, float(best.value), best, f"season {season}")

    def close_season(self, active: Collection[int]) -> None:
        """Start afresh. Of those no longer `active`, only record careers are kept."""
        famous = {number for stat in STATS for number, _ in self._career_best(stat)}
        self.careers = {n: t for n, t in self.careers.items() if n in active or n in famous}
        self.season, self.final = {}, {}

    def averages_table(self, player: int) -> list[Table]:
        """His averages in this league, for his page; nothing before his first game."""
        books = (("This season", self.season), ("Career", self.careers))
        played = [(title, book[player]) for title, book in books if player in book]
        if not played:
            return []
        stats = [stat for stat in STATS if stat in played[-1][1].counts]
        rows: list[list[Cell]] = [
            [title, t.games, *(f"{t.average(s):.1f}" for s in stats)] for title, t in played
        ]
        return [Table("In this league, a game", ["Span", "G", *stats], rows)]


def _add(
    book: dict[int, Totals], line: StatLine, counts: Mapping[str, int], club: str, won: bool
) -> None:
    totals = book.setdefault(line.player, Totals(line.name, club))
    totals.name, totals.club = line.name, club
    totals.role = line.role if line.role in POSITIONS else totals.role
    totals.games += 1
    totals.wins += won
    for stat, count in counts.items():
        totals.counts[stat] = totals.counts.get(stat, 0) + count


def _ranked(
    book: Mapping[int, Totals], figure: Callable[[Totals], float]
) -> list[tuple[int, Totals]]:
    """Best first, without those who have nothing to show."""
    pairs = [pair for pair in book.items() if figure(pair[1]) > 0]
    return sorted(pairs, key=lambda pair: (-figure(pair[1]), pair[0]))


def _summed_up(players: list[tuple[int, Totals]]) -> list[Placing]:
    return [Placing(totals.name, totals.club, totals.summary, n) for n, totals in players]
