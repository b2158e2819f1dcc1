"""How the archive is to read STRABA's views."""

from gm.games.straba.stats import RECORDS
from gm.league import ArchiveHints

ARCHIVE_HINTS = ArchiveHints(
    sport="a basketball board game",
    own_records=tuple(title for figure, title in RECORDS.items() if figure != "wins"),
)
