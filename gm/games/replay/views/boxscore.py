"""A finished game as the public sees it: box scores, commentary and the story."""

from collections.abc import Mapping
from operator import attrgetter

from msgspec import Struct

from gm.games._basketball.periods import period_names
from gm.games._basketball.stat_lines import POSITIONS
from gm.games._basketball.story import write_story
from gm.games.replay.engine.court import Court, Event
from gm.games.replay.engine.match import OVERTIME
from gm.games.replay.engine.rotation import QUARTER, REGULATION
from gm.games.replay.engine.side import Player, Side
from gm.league import (
    Box,
    Cell,
    Fixture,
    MatchView,
    Moment,
    SideView,
    StatLine,
    Stream,
    The,
    on_the_clock,
    surname,
    the,
)

_COUNTS = {
    "PTS": ("points", "points"),
    "FG": ("made", "field goals"),
    "FGA": ("shots", "attempts"),
    "3P": ("threes_made", "threes"),
    "3PA": ("threes", "threes tried"),
    "FT": ("free_throws_made", "free throws"),
    "FTA": ("free_throws", "free throws tried"),
    "ORB": ("offensive_boards", "offensive rebounds"),
    "DRB": ("defensive_boards", "defensive rebounds"),
    "AST": ("assists", "assists"),
    "STL": ("steals", "steals"),
    "BLK": ("blocks", "blocks"),
    "TOV": ("turnovers", "turnovers"),
    "PF": ("fouls", "fouls"),
}
LEGEND = {"MIN": "minutes"} | {column: meaning for column, (_, meaning) in _COUNTS.items()}
BENCH = "SUB"
_counts = attrgetter(*(field for field, _ in _COUNTS.values()))

_ANY_TIME = {
    "three and one": "{man} hits a three and is fouled",
    "hot": "{man} has made four in a row",
    "fouled out": "{man} fouls out",
    "technical": "{man} is given a technical foul",
    "coach technical": "The coach of {club} is given a technical foul",
    "flagrant": "{man} commits a flagrant foul",
    "ejected": "{man} is ejected",
    "injured": "{man} is hurt, and takes no further part",
    "deliberate miss": "{man} misses a free throw on purpose",
    "buzzer three": "{man} hits a three at the buzzer",
    "buzzer miss": "{man} misses a three at the buzzer",
}
_WHEN_IT_MATTERS = {
    "basket": "{man} scores",
    "three": "{man} hits a three",
    "set-up": "{man} finishes at the rim",
    "and one": "{man} scores and is fouled",
    "putback": "{man} puts back the rebound",
    "move": "{man} beats his man and scores",
    "fastbreak": "{man} scores on the break",
    "hot basket": "{man} stays hot",
    "clutch basket": "{man} delivers under pressure",
    "free throw": "{man} makes a free throw",
    "timeout": "{Club} call a time-out",
}
_CLOSE, _FINISH = 6, 120
_INCIDENTS = ("fouled out", "ejected", "injured", "flagrant", "technical", "coach technical")


class MatchDetail(Struct):
    comparison: list[list[Cell]]
    """Rows of a label, the home figure and the away figure."""
    incidents: list[str]
    finish: list[str]
    """The last scores of a close game."""


def players_used(side: Side) -> list[Player]:
    """The starters, then the bench by minutes."""
    bench = [man for man in side.bench if man.position >= 0]
    return side.starters + sorted(bench, key=lambda man: -man.seconds)


def role(side: Side, man: Player) -> str:
    return POSITIONS[side.starters.index(man)] if man in side.starters else BENCH


def totals(side: Side) -> dict[str, int]:
    columns = zip(*map(_counts, side.men.values()), strict=True)
    return dict(zip(_COUNTS, map(sum, columns), strict=True))


def _minutes(men: list[Player]) -> list[int]:
    """Whole minutes that still add up to the length of the game, five times over."""
    minutes = [man.seconds // 60 for man in men]
    spare = sum(man.seconds for man in men) // 60 - sum(minutes)
    for n in sorted(range(len(men)), key=lambda n: -(men[n].seconds % 60))[:spare]:
        minutes[n] += 1
    return minutes


def _side_view(side: Side) -> SideView:
    men = players_used(side)
    lines = [
        StatLine(man.card.id, man.card.name, role(side, man), [minutes, *_counts(man)])
        for man, minutes in zip(men, _minutes(men), strict=True)
    ]
    box = Box("Players", list(LEGEND), lines, LEGEND)
    return SideView(side.code, side.score, str(side.score), list(map(str, side.periods)), [box])


def _in_the_finish(event: Event) -> bool:
    close = abs(event.home_score - event.away_score) <= _CLOSE
    return close and event.period >= 4 and event.clock <= _FINISH


def _commentary(event: Event, club: str, changes_lead: bool) -> str:
    line = _ANY_TIME.get(event.kind)
    if not line and (changes_lead or _in_the_finish(event)):
        line = _WHEN_IT_MATTERS.get(event.kind)
    if not line:
        return ""
    man = surname(event.man.card.name) if event.man else ""
    text = line.format(man=man, club=the(club), Club=The(club))
    if event.passer:
        text += f", from {surname(event.passer.card.name)}"
    return f"{text}, and {the(club)} lead." if changes_lead else f"{text}."


def _elapsed(event: Event) -> int:
    if event.period <= 4:
        return event.period * QUARTER - event.clock
    return REGULATION + (event.period - 4) * OVERTIME - event.clock


def _told(court: Court, names: Mapping[str, str]) -> list[tuple[Event, Moment]]:
    """Every score, and whatever else has a line of commentary."""
    told, leader = [], ""
    for event in court.events:
        club = (court.home if event.home else court.away).code
        lead = (event.home_score - event.away_score) * (1 if event.home else -1)
        changes_lead = lead > 0 and leader != club and event.points > 0
        leader = club if changes_lead else leader
        text = _commentary(event, names[club], changes_lead)
        if text or event.points:
            at = round(_elapsed(event) / REGULATION, 4)
            score = (event.home_score, event.away_score)
            told.append((event, Moment(event.period, at, club, event.kind, text, *score)))
    return told


def _figures(court: Court, side: Side) -> dict[str, Cell]:
    box = totals(side)
    own = [event for event in court.events if event.home == side.home]
    return {
        "Field goals": f"{box['FG']}-{box['FGA']}",
        "Threes": f"{box['3P']}-{box['3PA']}",
        "Free throws": f"{box['FT']}-{box['FTA']}",
        "Rebounds": box["ORB"] + box["DRB"],
        "Assists": box["AST"],
        "Turnovers": box["TOV"],
        "Points on the break": sum(event.points for event in own if event.kind == "fastbreak"),
        "Bench points": side.score - sum(man.points for man in side.starters),
    }


def _detail(court: Court, told: list[tuple[Event, Moment]], periods: list[str]) -> MatchDetail:
    def timed(event: Event, moment: Moment) -> str:
        return f"{periods[event.period - 1]} {on_the_clock(event.clock)} {moment.text}"

    home, away = _figures(court, court.home), _figures(court, court.away)
    finish = [
        f"{timed(event, moment)} ({event.home_score}-{event.away_score})"
        for event, moment in told
        if _in_the_finish(event) and event.kind not in _INCIDENTS
    ]
    close = abs(court.home.score - court.away.score) <= _CLOSE or court.period > 4
    return MatchDetail(
        [[label, home[label], away[label]] for label in home],
        [timed(event, moment) for event, moment in told if event.kind in _INCIDENTS],
        finish[-8:] if close else [],
    )


def match_view(
    fixture: Fixture, court: Court, names: Mapping[str, str], luck: Stream, game: int = 0
) -> MatchView:
    told, periods = _told(court, names), period_names(court.period)
    match = MatchView(
        fixture,
        _side_view(court.home),
        _side_view(court.away),
        fixture.home if court.home.score > court.away.score else fixture.away,
        periods,
        moments=[moment for _, moment in told],
        game=game,
        detail=_detail(court, told, periods),
    )
    match.story = write_story(match, names, luck)
    return match
