"""Tags: one of ours shadows one of theirs, and gives up part of his own game to do it.

A tagger stands opposite his man wherever he goes, changing places with whoever was there. While
they face each other both lose a share of their mark, scramble and kick. Two who tag each other are
both just taggers. No dice are drawn for any of it.
"""

from collections.abc import Sequence

from gm.games.sparf.engine.positions import FACES, POSITIONS
from gm.games.sparf.engine.record import Side, Tag, TagOutcome
from gm.games.sparf.engine.team import Field, Held, Team

OWN_GAME = 0.4
"""The share that a tagger loses."""
TIGHTEST = 0.9
"""The share that the best tagger takes from the slowest man."""
_OPPOSITE = tuple(POSITIONS.index(FACES[position]) for position in POSITIONS)
_PASSES = 3
"""One tagger's move can shift another's man, so all look again, this many times at most."""


def hold(defense: float, scramble: float) -> float:
    """The share that a tagged man loses, by his tagger's defense against his own scramble."""
    grip, pace = max(defense, 0) ** 2, max(scramble, 1) ** 2
    return TIGHTEST * grip / (grip + pace)


class Taggers:
    """Works out where both sides' taggers stand, and notes what became of each tag."""

    def __init__(self, home: Side, away: Side) -> None:
        self.outcomes = [[TagOutcome(tag) for tag in side.tags] for side in (home, away)]
        self.live: list[tuple[int, TagOutcome]] = []
        for side, rival in enumerate((away, home)):
            targets = {tag.ours: tag.theirs for tag in rival.tags}
            for outcome in self.outcomes[side]:
                if targets.get(outcome.tag.theirs, outcome.tag.ours) == outcome.tag.ours:
                    self.live.append((side, outcome))
                else:
                    outcome.obstacle = "he was a tagger himself, and nobody can tag one"

    def arrange(self, fields: Sequence[Field]) -> tuple[Held, Held]:
        """Move each tagger to his man, in place, and give what the tags cost each side."""
        numbers = [[player.id if player else None for player in field] for field in fields]
        on = [
            (side, outcome)
            for side, outcome in self.live
            if outcome.tag.ours in numbers[side] and outcome.tag.theirs in numbers[1 - side]
        ]
        for _ in range(_PASSES):
            moves = [_follow(fields[side], numbers, side, outcome.tag) for side, outcome in on]
            if not any(moves):
                break
        held: tuple[Held, Held] = ({}, {})
        for side, outcome in on:
            place = numbers[side].index(outcome.tag.ours)
            tagger, target = fields[side][place], fields[1 - side][_OPPOSITE[place]]
            if tagger and target and target.id == outcome.tag.theirs:
                outcome.obstacle = ""
                held[side][tagger.id] = OWN_GAME
                held[1 - side].setdefault(target.id, hold(tagger.defense, target.scramble))
            elif outcome.obstacle:
                outcome.obstacle = "their own tags kept the two apart"
        return held

    def review(self, home: Team, away: Team) -> None:
        """Look again, after a change in either side."""
        fields = list(home.field), list(away.field)
        for team, field, held in zip((home, away), fields, self.arrange(fields), strict=True):
            team.regroup(field, held)


def _follow(field: Field, numbers: Sequence[list[int | None]], side: int, tag: Tag) -> bool:
    """Put a tagger opposite his man. Says whether he had to move."""
    ours = numbers[side]
    here, there = ours.index(tag.ours), _OPPOSITE[numbers[1 - side].index(tag.theirs)]
    field[here], field[there] = field[there], field[here]
    ours[here], ours[there] = ours[there], ours[here]
    return here != there
