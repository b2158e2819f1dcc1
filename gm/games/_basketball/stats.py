"""A league's statistics: totals from its box scores, and the leaders, honours and records."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from gm.games._basketball.stat_lines import POSITIONS
from gm.league import (
    LEADERS_SHOWN,
    Board,
    BoxTotals,
    Cell,
    MatchView,
    Placing,
    SideView,
    StatLine,
    Table,
    Tallies,
    Totals,
    rank_players,
)

STATS = {"PTS": "points", "REB": "rebounds", "AST": "assists", "STL": "steals", "BLK": "blocks"}
_CROWNS = {"PTS": "Scoring champion", "REB": "Rebounding champion", "AST": "Assists champion"}
_LEADERS = {stat: f"{word.capitalize()} a game" for stat, word in STATS.items()}
_SEASON_AVERAGES = {stat: f"Most {STATS[stat]} a game in a season" for stat in _CROWNS}
SEASON_FEATS = {_LEADERS[stat]: title for stat, title in _SEASON_AVERAGES.items()}
_WIN_WORTH = 3


def counts_of(side: SideView) -> Iterator[tuple[StatLine, dict[str, int]]]:
    """Each line of a side's first box, with its counts by column. REB may come as ORB and DRB."""
    box = side.boxes[0]
    for line in box.lines:
        yield line, _with_rebounds(dict(zip(box.columns, line.values, strict=True)))


def _with_rebounds(counts: dict[str, int]) -> dict[str, int]:
    counts.setdefault("REB", counts.get("ORB", 0) + counts.get("DRB", 0))
    return counts


def efficiency(counts: Mapping[str, int]) -> int:
    """All the good in a box score, less the misses and turnovers, as far as it records them."""
    good = sum(counts.get(stat, 0) for stat in (*STATS, "FG", "FT"))
    return good - sum(counts.get(stat, 0) for stat in ("FGA", "FTA", "TOV"))


def _worth(totals: Totals) -> int:
    return efficiency(totals.counts) + _WIN_WORTH * totals.wins


def _summary(totals: Totals) -> str:
    return ", ".join(f"{totals.average(stat):.1f} {stat.lower()}" for stat in _CROWNS)


class LeagueStats(Tallies):
    """Totals and records. Box scores need PTS, AST and rebounds; other columns count if present."""

    def enter(self, matches: Sequence[MatchView], season: int, names: Mapping[str, str]) -> None:
        """Add a week's games. `names` are the clubs', by code."""
        for match in matches:
            for side, other in ((match.home, match.away), (match.away, match.home)):
                when = f"v {other.club}, season {season}"
                club = Placing(names[side.club], side.club)
                self.mark("Most points by a club in a game", side.score, club, when)
                self.mark("Biggest win", side.score - other.score, club, when)
                for line, counts in counts_of(side):
                    for totals in self.totals_for(match.fixture, line, side.club):
                        totals.add(line, counts, side.club, match.winner == side.club)
                        totals.role = line.role if line.role in POSITIONS else totals.role
                    player = Placing(line.name, side.club, player=line.player)
                    for stat, word in STATS.items():
                        self.mark(f"Most {word} in a game", counts.get(stat, 0), player, when)

    def _regulars(self) -> dict[int, Totals]:
        """Those who have played half as many games as anyone."""
        most = max((totals.games for totals in self.season.values()), default=0)
        return {n: totals for n, totals in self.season.items() if 2 * totals.games >= most}

    def _leading(self, stat: str) -> list[Placing]:
        best = rank_players(self._regulars(), lambda totals: totals.average(stat))
        return [
            Placing(t.name, t.club, f"{t.average(stat):.1f}", n) for n, t in best[:LEADERS_SHOWN]
        ]

    def leaders(self) -> list[Board]:
        boards = [Board(title, self._leading(stat)) for stat, title in _LEADERS.items()]
        return [board for board in boards if board.placings]

    def honours(self, premier: str | None = None) -> list[Board]:
        """The season's awards. The grand final's goes to a player of the `premier`, if given."""
        best = rank_players(self.season, _worth)
        five = [[pair for pair in best if pair[1].role == position][:1] for position in POSITIONS]
        finalists = [
            pair for pair in rank_players(self.final, _worth) if premier in (None, pair[1].club)
        ]
        boards = [
            Board("Most valuable player", _summed_up(best[:1])),
            Board("Player of the grand final", _summed_up(finalists[:1])),
            *(Board(title, self._leading(stat)[:1]) for stat, title in _CROWNS.items()),
            Board("All-league five", _summed_up([pair for one in five for pair in one])),
        ]
        return [board for board in boards if board.placings]

    def records(self) -> list[Board]:
        return self.record_boards(STATS)

    def mark_season(self, season: int) -> None:
        """Enter the season's best averages in the records, once its rounds are over."""
        for stat, title in _SEASON_AVERAGES.items():
            for best in self._leading(stat)[:1]:
                self.mark(title, float(best.value), best, f"season {season}")

    def close_season(self, active: Collection[int]) -> None:
        self.start_afresh(active, STATS)

    def averages_table(self, player: int) -> list[Table]:
        """His averages in this league, for his page; nothing before his first game."""
        spans = (("This season", self.season), ("Career", self.careers))
        played = [(title, totals[player]) for title, totals in spans if player in totals]
        if not played:
            return []
        stats = [stat for stat in STATS if stat in played[-1][1].counts]
        rows: list[list[Cell]] = [
            [title, t.games, *(f"{t.average(s):.1f}" for s in stats)] for title, t in played
        ]
        return [Table("In this league, a game", ["Span", "G", *stats], rows)]


def leaders_of(totals: BoxTotals) -> list[Board]:
    """The leaders among totals that were added up from box scores elsewhere."""
    for player in totals["Players"].values():
        player.counts = _with_rebounds(player.counts)
    return LeagueStats(totals["Players"]).leaders()


def _summed_up(players: list[tuple[int, Totals]]) -> list[Placing]:
    return [Placing(totals.name, totals.club, _summary(totals), n) for n, totals in players]
