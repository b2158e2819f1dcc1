"""How the archive is to read SPARF's views."""

from gm.games.sparf.players.player import BRACKETS
from gm.league import ArchiveHints, SideView, TeamLine

_GOAL = 6


def _rushed_behinds(side: SideView) -> TeamLine:
    box = side.boxes[0]
    goals, behinds = box.columns.index("G"), box.columns.index("B")
    kicked = sum(_GOAL * line.values[goals] + line.values[behinds] for line in box.lines)
    return TeamLine("Rushed behinds", "B", side.score - kicked)


ARCHIVE_HINTS = ArchiveHints(
    sport="Australian football",
    ranks=tuple(BRACKETS),
    scouted=("Mark", "Scramble", "Defense", "Kick"),
    absences=("Injured",),
    own_records=(),
    team_line=_rushed_behinds,
)
