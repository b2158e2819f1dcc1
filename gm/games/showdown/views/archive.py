"""How the archive is to read Showdown's views."""

from gm.games._basketball.stats import SEASON_FEATS, counts_of, leaders_of
from gm.league import ArchiveHints, SideView, TeamLine


def _rebound_bonus(side: SideView) -> TeamLine:
    scored = sum(counts["PTS"] for _, counts in counts_of(side))
    return TeamLine("Rebound bonus", "PTS", side.score - scored)


ARCHIVE_HINTS = ArchiveHints(
    sport="basketball",
    own_records=(),
    season_feats=SEASON_FEATS,
    team_line=_rebound_bonus,
    leaders=leaders_of,
)
