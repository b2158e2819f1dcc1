"""How a match went: the breaks, the best run of goals, and the score that settled it."""

from itertools import groupby

from gm.games.sparf.engine.record import QUARTERS, Event
from gm.games.sparf.story.telling import Telling
from gm.games.sparf.views.wording import spot, when
from gm.league import count_of, listing, opening, spell_number, the

THRILLER = 6
LONG_RUN = 6
LATE = 0.75
"""How far through the last quarter a goal counts as late."""
SEE_SAW = 8
_BREAKS = ("quarter time", "half time", "three-quarter time")


def flow(story: Telling) -> list[str]:
    """Up to two sentences on the course of the match, the decisive score aside."""
    if empty := [the(side.name) for side in story.result.sides if not side.players]:
        return [opening(f"{listing(empty)} could not field a player.")]
    told = [_see_saw(story), _best_run(story) or _at_the_breaks(story), _kicking(story)]
    return [text for text in told if text][:2]


def _see_saw(story: Telling) -> str:
    changes = len(list(groupby(lead > 0 for lead in story.leads if lead))) - 1
    if changes < SEE_SAW:
        return ""
    count = spell_number(changes)
    return story.say(
        "see-saw",
        f"The lead changed hands {count} times.",
        f"It swung back and forth, with {count} changes of lead.",
        f"The two sides swapped the lead {count} times.",
        f"Fans who kept count saw the lead change {count} times.",
    )


def _at_the_breaks(story: Telling) -> str:
    winner, loser = story.winner, story.loser
    leads = [
        6 * (ours[0] - theirs[0]) + ours[1] - theirs[1]
        for ours, theirs in zip(story.won.periods[:3], story.lost.periods[:3], strict=True)
    ]
    if min(leads) > 0:
        gap = count_of(leads[2], "point")
        return story.say(
            "in front",
            f"{winner} led at every change, and by {gap} at the last.",
            f"{winner} led by {count_of(leads[0], 'point')} at quarter time, and were in front at "
            "the other breaks too.",
            f"By half time {winner} were {count_of(leads[1], 'point')} to the good.",
            f"{winner} took a lead of {gap} into the last quarter.",
        )
    last = max(n for n, lead in enumerate(leads) if lead <= 0)
    pause, gap = _BREAKS[last], count_of(-leads[last], "point")
    if not leads[last]:
        return f"Scores were level at {pause}."
    return story.say(
        "behind",
        f"{loser} had led by {gap} at {pause}.",
        f"{winner} had trailed by {gap} at {pause}.",
        f"At {pause} it was {loser} who were {gap} up.",
        f"{winner} went into {pause} with {gap} to make up.",
    )


def _kicking(story: Telling) -> str:
    won, lost, loser = story.won, story.lost, story.loser
    spare = lost.goals + lost.behinds - won.goals - won.behinds
    if spare < 2 or not story.margin:
        return ""
    shots = count_of(spare, "more scoring shot")
    return story.say(
        "kicking",
        f"{loser} had {shots}, and will rue their kicking.",
        f"Bad kicking cost {loser}, who had {shots}.",
        f"{loser} had {shots}, but too few went through the middle.",
        f"It was a match thrown away by {loser}, who had {shots}.",
    )


def _best_run(story: Telling) -> str:
    goals = [event for event in story.scores if event.kind == "goal"]
    runs = [list(run) for _, run in groupby(goals, lambda goal: goal.side)]
    ours = [run for run in runs if run[0].side == story.us or not story.margin]
    run = max(ours, key=len, default=[])
    if len(run) < LONG_RUN:
        return ""
    first, last, who = run[0], run[-1], story.club_of(run[0])
    before, after = first.lead_of(first.side) - 6, last.lead_of(first.side)
    count, start = spell_number(len(run)), when(first)
    swing = f"from {_standing(before)} to {_standing(after)}"
    return story.say(
        "run",
        f"Starting {start}, {who} kicked {count} goals in a row to go {swing}.",
        f"{story.names[first.player]} kicked the first of {count} unanswered goals {start}, and "
        f"{who} went {swing}.",
        f"A burst of {count} straight goals, begun {start}, took {who} {swing}.",
        f"{who} piled on {count} goals without reply from {start}, and went {swing}.",
    )


def _standing(lead: int) -> str:
    if not lead:
        return "level"
    return f"{count_of(abs(lead), 'point')} {'ahead' if lead > 0 else 'down'}"


def decisive_score(story: Telling) -> str:
    """A late goal with the match in the balance, or else the score that put the winners ahead."""
    goal = next((event for event in reversed(story.scores) if event.kind == "goal"), None)
    late = goal and goal.period + goal.through >= QUARTERS + LATE
    if goal and late and -THRILLER <= goal.lead_of(goal.side) <= 2 * THRILLER:
        return _late_goal(story, goal)
    return _ahead_for_good(story) if story.margin else ""


def _ahead_for_good(story: Telling) -> str:
    index = 1 + max((n for n, lead in enumerate(story.leads) if lead <= 0), default=-1)
    event, winner = story.scores[index], story.winner
    if event.period <= QUARTERS // 2:
        return ""
    score = "A rushed behind"
    if event.kind != "rushed":
        score = f"A {event.kind} to {story.names[event.player]}"
    return story.say(
        "ahead",
        f"{score} {when(event)} put {winner} in front for good.",
        f"{score} {when(event)} gave {winner} a lead that they never lost.",
        f"{score} {when(event)} got {winner} ahead, and there they stayed.",
        f"{score} {when(event)} sent {winner} to the front, never to be caught.",
    )


def _late_goal(story: Telling, goal: Event) -> str:
    who, lead = story.club_of(goal), goal.lead_of(goal.side)
    verb = {"snap": "snapped a goal", "run": "goaled on the run", "free": "goaled with a free"}
    deed = f"{story.names[goal.player]} {verb.get(goal.how, 'marked and goaled')} from {spot(goal)}"
    if lead < 0:
        effect = f"bring {who} within {count_of(-lead, 'point')}"
    elif lead == 0:
        effect = "level the scores"
    else:
        effect = f"put {who} {count_of(lead, 'point')} up"
    if story.margin and goal.side != story.us:
        effect += ", but it was not enough"
    elif story.margin and 0 < lead <= 6 and min(story.leads[story.scores.index(goal) :]) > 0:
        effect += ", and that won the match"
    if goal.period > QUARTERS:
        return f"In extra time, {deed} to {effect}."
    return story.say(
        "late",
        f"At the {goal.minute}-minute mark of the last quarter, {deed} to {effect}.",
        f"With the siren near, {deed} to {effect}.",
        f"The last goal came {goal.minute} minutes into the final term, when {deed} to {effect}.",
        f"Deep in the last quarter, {deed} to {effect}.",
    )
