"""How the archive is to read Replay's views."""

from gm.games._basketball.stats import SEASON_AVERAGES, leaders_of
from gm.league import ArchiveHints

ARCHIVE_HINTS = ArchiveHints(
    absences=("Injured", "Resting"),
    own_records=("Career rebounds", "Most rebounds in a game", *SEASON_AVERAGES.values()),
    leaders=leaders_of,
)
