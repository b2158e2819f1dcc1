"""How the archive is to read baseball's views."""

from collections.abc import Iterator

from gm.games.baseball.stats import LeagueStats
from gm.league import ArchiveHints, Board, BoxTotals, MatchView, Placing, Tallies


def _leaders(totals: BoxTotals) -> list[Board]:
    return LeagueStats(Tallies(totals["Batting"]), Tallies(totals["Pitching"])).leaders()


def _innings(match: MatchView) -> Iterator[tuple[str, Placing]]:
    if match.winner:
        yield "Most innings in a win", Placing("", match.winner, len(match.period_names))


ARCHIVE_HINTS = ArchiveHints(
    own_records=(),
    match_feats=_innings,
    season_feats={"Batting average": "Best batting average in a season"},
    visitors_first=True,
    leaders=_leaders,
)
