"""`club.json`: a club's week, for its manager's own tools. Its keys are a promise."""

import msgspec
from msgspec.structs import asdict

from gm.league.views import ClubView
from gm.reports.context import Attachment, WeekContext


def club_json(week: WeekContext, view: ClubView) -> Attachment:
    league, played, coming = week.league, week.public.standings, week.public.coming
    matches = [
        {
            "opponent": other.club,
            "at_home": own is match.home,
            "for": own.score,
            "against": other.score,
        }
        for match in week.public.matches
        for own, other in ((match.home, match.away), (match.away, match.home))
        if own.club == view.club
    ]
    heading = {
        "league": league.slug,
        "game": league.game,
        "season": played.season,
        "week": played.week,
        "label": played.label,
        "matches": matches,
        "coming": {"season": coming.season, "week": coming.week, "label": coming.label},
        "deadline": league.deadline,
    }
    content = msgspec.json.format(msgspec.json.encode(heading | asdict(view)), indent=1)
    return Attachment("club.json", "application/json", content + b"\n")
