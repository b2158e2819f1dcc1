"""A finished game as the public sees it: line score, box scores, key moments and running plays."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from gm.games.baseball.engine.diamond import INNINGS, PITCHER, Diamond, Play, Side
from gm.games.baseball.players.cards import innings_pitched
from gm.games.baseball.stats import SUBSTITUTE
from gm.games.baseball.story import scoring_line, write_story
from gm.league import Box, Fixture, MatchView, Moment, SideView, StatLine, Stream

BATTING = {
    "AB": "at bats",
    "R": "runs",
    "H": "hits",
    "2B": "doubles",
    "3B": "triples",
    "HR": "home runs",
    "RBI": "runs batted in",
    "BB": "walks",
    "SO": "strikeouts",
    "SB": "stolen bases",
    "CS": "caught stealing or picked off",
}
PITCHING = {
    "OUT": "outs recorded",
    "BF": "batters faced",
    "H": "hits allowed",
    "R": "runs allowed",
    "ER": "earned runs",
    "HR": "home runs allowed",
    "BB": "walks allowed",
    "SO": "strikeouts",
    "W": "wins",
    "L": "losses",
    "SV": "saves",
}


class Pitched(Struct):
    id: int
    name: str
    innings: str
    runs: int
    decision: str


class Summary(Struct):
    """What a line score and its footnotes say of one side."""

    hits: int
    errors: int
    left_on_base: int
    pitchers: list[Pitched]
    homers: list[tuple[str, int]]


class GameDetail(Struct):
    home: Summary
    away: Summary
    plays: list[Play]


def batting_totals(side: Side) -> Counter[str]:
    totals: Counter[str] = Counter()
    for man in side.men:
        totals.update(man.counts)
    return totals


def _side_view(side: Side, innings: int) -> SideView:
    starters = side.men[: len(side.order)]
    batting = [
        StatLine(
            man.card.id,
            man.card.name,
            man.position if man in starters else SUBSTITUTE,
            [man.counts[column] for column in BATTING],
        )
        for man in sorted(side.men, key=lambda man: man.slot)
        if man in starters or man.position != PITCHER or any(man.counts.values())
    ]
    pitching = [
        StatLine(o.card.id, o.card.name, "RP" if n else "SP", [o.counts[c] for c in PITCHING])
        for n, o in enumerate(side.staff)
    ]
    boxes = [
        Box("Batting", list(BATTING), batting, BATTING),
        Box("Pitching", list(PITCHING), pitching, PITCHING),
    ]
    periods = [*map(str, side.innings), "x"][:innings]
    return SideView(side.code, side.runs, str(side.runs), periods, boxes)


def _summary(side: Side) -> Summary:
    pitchers = [
        Pitched(
            outing.card.id,
            outing.card.name,
            innings_pitched(outing.counts["OUT"]),
            outing.counts["R"],
            next((mark for mark in ("W", "L", "SV") if outing.counts[mark]), ""),
        )
        for outing in side.staff
    ]
    homers = [(man.card.name, man.counts["HR"]) for man in side.men if man.counts["HR"]]
    return Summary(batting_totals(side)["H"], side.errors, side.stranded, pitchers, homers)


def _moments(game: Diamond) -> list[Moment]:
    """The scoring plays on a timeline, where a half-inning has a step for 0 to 3 outs."""
    moments = []
    for score in game.scores:
        half = 2 * (score.inning - 1) + (score.club == game.home.code)
        at = round((half + (score.outs + 0.5) / 4) / (2 * INNINGS), 4)
        board = (score.home_score, score.away_score)
        moments.append(Moment(score.inning, at, score.club, "run", scoring_line(score), *board))
    return moments


def match_view(
    fixture: Fixture, game: Diamond, names: Mapping[str, str], luck: Stream
) -> MatchView:
    return MatchView(
        fixture=fixture,
        home=_side_view(game.home, game.inning),
        away=_side_view(game.away, game.inning),
        winner=max(game.home, game.away, key=game.lead_of).code,
        period_names=[str(inning) for inning in range(1, game.inning + 1)],
        story=write_story(game, names, luck),
        moments=_moments(game),
        game=game.game,
        detail=GameDetail(_summary(game.home), _summary(game.away), game.plays),
    )
