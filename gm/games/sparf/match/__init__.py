"""The match engine. docs/engine.md says how a match is played.

    result = play_match(home, away, dice.stream("match", fixture.key),
                        neutral=fixture.neutral, extra_time=bool(fixture.final))
    view = match_view(fixture, result, dice.stream("story", fixture.key))

`play_match` takes two `Side`s and changes no Player. The caller applies each `PlayerLine`'s
fatigue gain, stretcher and learning, and reports each `PlanOutcome` to its own club.

`preview(fixture, side, opponent_name, scouted, dice)` plays the coming match against a lineup of
`Scouted` players, by position; give none when nothing has been published.
`lab(matches, home_spec, away_spec, dice)` plays matches outside any league.
"""

from gm.games.sparf.match.engine import play_match
from gm.games.sparf.match.forecast import Scouted, preview
from gm.games.sparf.match.plans import PLAN_KEYWORDS, STYLES, PlanLine, parse_plan_line
from gm.games.sparf.match.positions import (
    BY_IMPORTANCE,
    FACES,
    FIXED,
    MOBILE,
    NAMES,
    POSITIONS,
    SPELLINGS,
    WEIGHTS,
    rating,
)
from gm.games.sparf.match.record import (
    Event,
    MatchResult,
    PlanOutcome,
    PlayerLine,
    Side,
    SideResult,
)
from gm.games.sparf.match.trials import lab
from gm.games.sparf.match.view import LEGEND, match_view

__all__ = [
    "BY_IMPORTANCE",
    "FACES",
    "FIXED",
    "LEGEND",
    "MOBILE",
    "NAMES",
    "PLAN_KEYWORDS",
    "POSITIONS",
    "SPELLINGS",
    "STYLES",
    "WEIGHTS",
    "Event",
    "MatchResult",
    "PlanLine",
    "PlanOutcome",
    "PlayerLine",
    "Scouted",
    "Side",
    "SideResult",
    "lab",
    "match_view",
    "parse_plan_line",
    "play_match",
    "preview",
    "rating",
]
