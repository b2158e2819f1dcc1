"""A match as the public sees it: scores, box scores, commentary and the story."""

from gm.games.sparf.engine.record import (
    EXTRA_MINUTES,
    QUARTER_MINUTES,
    QUARTERS,
    Event,
    MatchResult,
    SideResult,
)
from gm.games.sparf.views import wording
from gm.league import (
    Box,
    Fixture,
    MatchView,
    Moment,
    SideView,
    StatLine,
    Stream,
    The,
    plural,
    surname,
)

LEGEND = {
    "G": "goals",
    "B": "behinds",
    "K": "kicks",
    "HB": "handballs",
    "D": "disposals",
    "M": "marks",
    "T": "tackles",
    "HO": "hit-outs",
    "FK": "free kicks",
    "FA": "free kicks against",
    "V": "votes",
}
"""The columns of the box score, in order."""

# Each line is given the player, where he shot from, and who passed to him. Lines that name a
# passer come last, and are used only when there was one.
_CALLS = {
    ("goal", "lead"): (
        "{0} marks on the lead and goals from {1}.",
        "{0} loses his man, marks, and kicks truly from {1}.",
        "{2} finds {0} on the lead, and he converts from {1}.",
        "{0} takes the pass from {2} and slots it from {1}.",
    ),
    ("goal", "pack"): (
        "{0} outmarks his man and goals from {1}.",
        "A strong grab by {0}, who makes no mistake from {1}.",
        "{0} climbs over the pack, and steers it through from {1}.",
        "{2} sends it in high, and {0} marks and goals from {1}.",
    ),
    ("goal", "free"): (
        "{0} wins a free and goals from {1}.",
        "The whistle goes, and {0} makes them pay from {1}.",
        "A free kick to {0}, who splits the middle from {1}.",
    ),
    ("goal", "snap"): (
        "{0} pounces on the loose ball and snaps truly from {1}.",
        "{0} roves the pack and goals from {1}.",
        "{0} gathers, turns, and curls it through from {1}.",
        "A quick snap by {0} from {1} goes right through.",
    ),
    ("goal", "run"): (
        "{0} goals on the run from {1}.",
        "{0} steadies and drills it from {1}.",
        "{2} handballs to {0}, who goals from {1}.",
        "{0} takes it from {2} at full pace and finishes from {1}.",
    ),
    ("behind", "lead"): (
        "{0} marks on the lead, but misses from {1}.",
        "{0} pulls his set shot from {1}.",
        "{2} finds {0}, who is wide from {1}.",
    ),
    ("behind", "pack"): (
        "{0} marks in the pack, but sprays it from {1}.",
        "A fine mark by {0}, but only a behind from {1}.",
    ),
    ("behind", "free"): (
        "{0} wastes a free from {1}.",
        "{0} pushes his free kick wide from {1}.",
    ),
    ("behind", "snap"): (
        "{0} snaps a behind from {1}.",
        "A hurried shot by {0} from {1} slides across the face.",
    ),
    ("behind", "run"): (
        "{0} misses on the run from {1}.",
        "{0} blazes away from {1} for a behind.",
    ),
    ("rushed", ""): (
        "{0} rushes it through for a behind.",
        "{0} concedes a behind under pressure.",
    ),
    ("stretcher", "pack"): (
        "{0} stays down as the pack clears, and is stretchered off.",
        "The stretcher is out for {0} after a heavy collision.",
    ),
    ("stretcher", "tackle"): (
        "{0} is hurt in a tackle, and is stretchered off.",
        "{0} comes out of a tackle badly, and needs the stretcher.",
    ),
}
_UNASSISTED = {key: [call for call in calls if "{2}" not in call] for key, calls in _CALLS.items()}


def match_view(fixture: Fixture, result: MatchResult, luck: Stream) -> MatchView:
    """A finished match as reports show it, but for its story. `luck` chooses only the wording."""
    extra = len(result.home.periods) - QUARTERS
    return MatchView(
        fixture=fixture,
        home=_side_view(result.home),
        away=_side_view(result.away),
        winner=result.winner,
        period_names=["Q1", "Q2", "Q3", "Q4", *(f"ET{n + 1}" for n in range(extra))],
        moments=_moments(result, luck),
    )


def _side_view(side: SideResult) -> SideView:
    lines = [
        StatLine(
            line.id,
            line.name,
            line.position if line.started else "RES",
            [
                *(line.goals, line.behinds, line.kicks, line.handballs),
                *(line.kicks + line.handballs, line.marks, line.tackles, line.hitouts),
                *(line.frees, line.frees_against, line.votes),
            ],
        )
        for line in side.players
    ]
    rushed = side.behinds - sum(line.behinds for line in side.players)
    note = f"The score also has {plural(rushed, 'rushed behind')}." if rushed else ""
    return SideView(
        club=side.club,
        score=side.score,
        score_text=side.score_text,
        periods=[f"{goals}.{behinds}" for goals, behinds in side.periods],
        boxes=[Box("Players", list(LEGEND), lines, dict(LEGEND), note)],
    )


def _moments(result: MatchResult, luck: Stream) -> list[Moment]:
    sides = result.sides
    names = {line.id: line.name for side in sides for line in side.players}
    goals = dict.fromkeys(names, 0)
    moments = []
    for event in result.events:
        kind, side = event.kind, sides[event.side]
        other = "" if event.other is None else names[event.other]
        call = luck.choice((_CALLS if other else _UNASSISTED)[kind, event.how])
        text = call.format(names[event.player], wording.spot(event), surname(other))
        if kind == "stretcher":
            text += f" {other} comes on." if other else " There is nobody left to replace him."
        else:
            if kind == "goal":
                goals[event.player] += 1
                if goals[event.player] >= 3:
                    text += f" That is his {wording.nth(goals[event.player])}."
            text += _state_of_play(event, side)
        moments.append(
            Moment(
                event.period,
                _how_far(event),
                side.club,
                "behind" if kind == "rushed" else kind,
                text,
                event.home_score,
                event.away_score,
            )
        )
    return moments


def _state_of_play(event: Event, side: SideResult) -> str:
    """Remark on a score that levels the match or takes the lead from the other side."""
    lead = event.lead_of(event.side)
    if lead == 0:
        return " Scores are level."
    if 0 < lead < event.points:
        return f" {The(side.name)} hit the front."
    return ""


def _how_far(event: Event) -> float:
    periods = event.period - 1 + event.through
    if periods > QUARTERS:
        periods = QUARTERS + (periods - QUARTERS) * EXTRA_MINUTES / QUARTER_MINUTES
    return int(periods * 1000 / QUARTERS) / 1000
