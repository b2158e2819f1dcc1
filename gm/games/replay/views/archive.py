"""How the archive is to read Replay's views."""

from collections.abc import Iterator

from gm.games._basketball.stats import SEASON_FEATS, counts_of, leaders_of
from gm.league import ArchiveHints, MatchView, Placing


def _rebounds(match: MatchView) -> Iterator[tuple[str, Placing]]:
    """The box score has them in two columns, offensive and defensive."""
    for side in (match.home, match.away):
        for line, counts in counts_of(side):
            figure = Placing(line.name, side.club, counts["REB"], line.player)
            yield "Most rebounds in a game", figure


ARCHIVE_HINTS = ArchiveHints(
    absences=("Injured", "Resting"),
    own_records=("Career rebounds",),
    match_feats=_rebounds,
    season_feats=SEASON_FEATS,
    leaders=leaders_of,
)
