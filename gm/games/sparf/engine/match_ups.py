"""What a scouting report says about the coming match: whom to tag, and which style to play.

Everything here is reckoned in points of margin, from a club's own players and from guesses at the
opponent's, so that the computer manager, previews and letters all give the same counsel.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gm.games.sparf.engine.positions import ATHLETE, FACES, WEIGHTS, freshness
from gm.games.sparf.engine.record import Tag
from gm.games.sparf.engine.tags import OWN_GAME, hold
from gm.games.sparf.players.player import Player

Lineup = Mapping[str, Player]

WORTH_A_TAG = 1.0
"""The least gain for which to tag, since the opponent may not line up as it last did."""
_DANGERS, _STOPPERS = 6, 4
"""How many of theirs, and of ours besides each one's direct opponent, are considered."""
_ANYONE = {position: ATHLETE * sum(weights) for position, weights in WEIGHTS.items()}
"""What a player of no skill is worth in each position."""


class TagChoice(NamedTuple):
    gain: float
    theirs: Player
    ours: Player
    place: str
    """Our position that faces him."""

    @property
    def tag(self) -> Tag:
        return Tag(self.theirs.id, self.ours.id, self.place)


def threat(player: Player, position: str) -> float:
    """What his mark, scramble and kick are worth there: the part of his game that a tag costs."""
    mark, scramble, _, kick = WEIGHTS[position]
    return mark * player.mark + scramble * player.scramble + kick * player.kick


def _worth(player: Player, position: str) -> float:
    whole = _ANYONE[position] + WEIGHTS[position][2] * player.defense + threat(player, position)
    return whole * freshness(player.fatigue)


def _tag_gains(
    side: Lineup, place: str, target: Player, stoppers: Mapping[str, float]
) -> Iterator[tuple[float, str]]:
    """What it is worth to tag the man who faces `place`, with the position of each who could.

    `stoppers` are the positions of those who may move to do it, with what each is worth there.
    """
    danger, opposite = threat(target, FACES[place]), side.get(place)

    def gain_by(tagger: Player) -> float:
        return hold(tagger.defense, target.scramble) * danger - OWN_GAME * threat(tagger, place)

    if opposite:
        yield gain_by(opposite), place
    displaced = _worth(opposite, place) if opposite else 0
    for start, unmoved in stoppers.items():
        if start != place:
            gain = gain_by(side[start]) + (_worth(side[start], place) - unmoved)
            if opposite:
                gain += _worth(opposite, start) - displaced
            yield gain, start


def dangers(theirs: Lineup) -> list[str]:
    """The positions from which they can do the most harm, the worst first."""
    return sorted(theirs, key=lambda position: -threat(theirs[position], position))[:_DANGERS]


def best_tags(side: Lineup, theirs: Lineup, most: int) -> list[TagChoice]:
    """The tags worth making, best first. No two of them move the same player."""
    by_grip = sorted(side, key=lambda at: side[at].total / 2 - 3 * side[at].defense)
    stoppers = {at: _worth(side[at], at) for at in by_grip[:_STOPPERS]}
    options = [
        (gain, start, FACES[position])
        for position in dangers(theirs)
        for gain, start in _tag_gains(side, FACES[position], theirs[position], stoppers)
        if gain >= WORTH_A_TAG
    ]
    chosen: list[TagChoice] = []
    moved: set[str] = set()
    for gain, start, place in sorted(options, reverse=True):
        if len(chosen) < most and moved.isdisjoint((start, place)):
            chosen.append(TagChoice(gain, theirs[FACES[place]], side[start], place))
            moved |= {start, place}
    return chosen


def style_gains(side: Lineup, theirs: Lineup) -> dict[str, float]:
    """What each way of attacking is worth beside the balanced one, as fitted from the play.

    Long kicks pay when we outmark them, or they guard leads closely. Short ones pay otherwise.
    """
    mark, scramble, defense, _ = _averages(side)
    their_mark, their_scramble, their_defense, _ = _averages(theirs)
    height = 0.4 * (mark - their_mark) + 0.18 * their_defense + 0.06 * defense
    height -= 0.15 * scramble + 0.09 * their_scramble
    return {"balanced": 0.0, "long": height - 5.4, "short": -height - 3.3}


def best_style(side: Lineup, theirs: Lineup) -> str:
    gains = style_gains(side, theirs)
    return max(gains, key=gains.__getitem__)


def _averages(side: Lineup) -> list[float]:
    return [
        sum(skill) / len(side) for skill in zip(*(p.skills for p in side.values()), strict=True)
    ]
