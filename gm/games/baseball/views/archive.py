"""How the archive is to read baseball's views."""

from gm.games.baseball.stats import LeagueStats
from gm.league import ArchiveHints, Board, BoxTotals, Tallies


def _leaders(totals: BoxTotals) -> list[Board]:
    return LeagueStats(Tallies(totals["Batting"]), Tallies(totals["Pitching"])).leaders()


ARCHIVE_HINTS = ArchiveHints(
    own_records=("Best batting average in a season", "Most innings in a win"),
    visitors_first=True,
    leaders=_leaders,
)
