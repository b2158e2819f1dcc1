"""The players in a story: hauls of goals, the best afield, tags, and those who were hurt."""

from collections.abc import Collection, Iterator

from gm.games.sparf.engine.record import PlayerLine, SideResult
from gm.games.sparf.story.telling import Angle, Telling
from gm.games.sparf.views.wording import when
from gm.league import count_of, listing, spell_number, the

BAG, HAUL, GREAT_HAUL = 5, 7, 10
_QUIET_DAY = 10
"""Disposals."""


def hauls(story: Telling) -> Iterator[Angle]:
    for side in story.result.sides:
        for line in side.players:
            if line.goals >= HAUL:
                name, team, goals = line.name, the(side.name), f"{spell_number(line.goals)} goals"
                text = story.say(
                    f"haul {line.id}",
                    f"{name} was unstoppable for {team}, kicking {goals}.",
                    f"The day belonged to {name}, who booted {goals} for {team}."
                    if line.votes == 3
                    else f"There was no holding {name}, who booted {goals} for {team}.",
                    f"A haul of {goals} from {name} had fans of {team} on their feet.",
                    f"{name} put on a show for {team}, with {goals}.",
                )
                if line.votes == 3:
                    text = f"{text[:-1]}, and took the three votes."
                weight = 10 * line.goals if line.goals >= GREAT_HAUL else 8 * line.goals - 10
                yield Angle(weight, text, line.id)


def tags(story: Telling) -> Iterator[Angle]:
    for side, other in (story.result.sides, story.result.sides[::-1]):
        lines = {line.id: line for line in other.players}
        for tag in [outcome.tag for outcome in side.tags if not outcome.obstacle]:
            line, tagger = lines[tag.theirs], story.names[tag.ours]
            man, touches = f"{line.name} of {the(other.name)}", count_of(line.disposals, "disposal")
            whole_match = line.started and not line.stretchered
            if whole_match and line.disposals <= _QUIET_DAY and not line.goals:
                text = story.say(
                    "tag",
                    f"Tagged by {tagger}, {man} was held to {touches}.",
                    f"{tagger} wore {man} like a glove, and allowed him {touches}.",
                    f"{man} could not shake {tagger}, and managed only {touches}.",
                    f"A tagging job by {tagger} kept {man} to {touches}.",
                )
                yield Angle(22 + _QUIET_DAY - line.disposals, text, line.id)


def best_afield(story: Telling) -> Angle | None:
    for side in story.result.sides:
        for line in side.players:
            if line.votes == 3:
                name, figures, team = line.name, feats(line), the(side.name)
                text = story.say(
                    "best",
                    f"{name} of {team} was best on ground, with {figures}.",
                    f"The three votes went to {name}, who had {figures} for {team}.",
                    f"Nobody was better than {name}, with {figures} for {team}.",
                    f"The umpires' pick was {name} of {team}, for his {figures}.",
                )
                return Angle(0, text, line.id)
    return None


def others(story: Telling, praised: Collection[int | None]) -> Iterator[str]:
    """A word for each side: on its bag of goals, or on its best player if it has had none."""
    for role, side in (("won", story.won), ("lost", story.lost)):
        unsung = [line for line in side.players if line.id not in praised]
        top = max(unsung, key=lambda line: line.goals, default=None)
        if top and top.goals >= BAG:
            name, team, goals = top.name, the(side.name), f"{spell_number(top.goals)} goals"
            yield story.say(
                f"bag {role}",
                *(
                    (
                        f"{name} kicked {goals} for {team}.",
                        f"{team} got {goals} out of {name}.",
                        f"{name} was a handful in attack for {team}, with {goals}.",
                        f"There were {goals} for {name} of {team}.",
                    )
                    if role == "won"
                    else (
                        f"{name} answered with {goals} for {team}.",
                        f"At the other end, {name} booted {goals} for {team}.",
                        f"{team} could thank {name} for {goals}.",
                        f"{name} did his share for {team}, with {goals}.",
                    )
                ),
            )
        elif top and len(unsung) == len(side.players):
            yield _praise(story, side, max(unsung, key=lambda line: line.influence))


def _praise(story: Telling, side: SideResult, line: PlayerLine) -> str:
    name, figures, team = line.name, feats(line), the(side.name)
    if side is story.lost and story.margin:
        return story.say(
            "beaten",
            f"{name} battled hard for {team}, with {figures}.",
            f"For {team}, {name} never stopped trying, and had {figures}.",
            f"{name} could hold his head high, after {figures} for {team}.",
            f"The pick of {team} was {name}, who had {figures}.",
        )
    return story.say(
        "led",
        f"{name} led the way for {team}, with {figures}.",
        f"{team} were well served by {name}, who had {figures}.",
        f"{name} set the tone for {team}, with {figures}.",
        f"For {team}, {name} stood out with {figures}.",
    )


def stretchers(story: Telling) -> str:
    hurt = [event for event in story.result.events if event.kind == "stretcher"]
    if len(hurt) == 1:
        name, team, time = story.names[hurt[0].player], story.club_of(hurt[0]), when(hurt[0])
        return story.say(
            "hurt",
            f"{team} lost {name}, who was stretchered off {time}.",
            f"{name} of {team} was carried off {time}.",
            f"An injury {time} ended the day for {name} of {team}.",
            f"{team} played on without {name}, hurt {time}.",
        )
    losses = []
    for side in (story.won, story.lost):
        if names := [story.names[number] for number in side.stretchered]:
            whom = listing(names) if len(names) <= 3 else count_of(len(names), "player")
            losses.append(f"{the(side.name)} lost {whom}")
    if not losses:
        return ""
    toll = ", while ".join(losses)
    return story.say(
        "toll",
        f"The stretcher was busy: {toll}.",
        f"Injuries took a toll, as {toll}.",
        f"It was a bruising day, on which {toll}.",
        f"The trainers had their hands full: {toll}.",
    )


def feats(line: PlayerLine) -> str:
    """His two or three most striking figures, each measured against a notable day's."""
    figures = sorted(
        (
            (line.goals / 3, line.goals, "goal"),
            (line.disposals / 20, line.disposals, "disposal"),
            (line.marks / 8, line.marks, "mark"),
            (line.hitouts / 20, line.hitouts, "hit-out"),
            (line.tackles / 6, line.tackles, "tackle"),
        ),
        reverse=True,
    )
    shown = [
        count_of(count, thing)
        for rank, (merit, count, thing) in enumerate(figures[:3])
        if merit >= (0, 0.3, 0.65)[rank]
    ]
    return listing(shown)
