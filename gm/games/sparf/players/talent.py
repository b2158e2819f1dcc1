"""Players who differ: each has a natural strength, and a ceiling that scouts only estimate.

A strength and an estimate are public. Ceilings are kept apart from them, and only this module
reads one, so no view or computer manager can give one away.
"""

from collections.abc import Iterator

from gm.games.sparf.players.player import MAX_SKILL, SKILLS, Player, Talent, estimated_skill
from gm.games.sparf.state import SparfState
from gm.league import Dice, Stream

USUAL_POTENTIAL = 60
SCOUTS_ERROR = 6
"""The standard deviation of a ceiling about the scouts' estimate."""
SLOWING = 10
"""Within so many points of his ceiling, a player keeps less and less of what he is taught."""
_SPREAD, _LEAST_ROOM, _ROUNDING = 9, 8, 5


def _everyone(state: SparfState) -> Iterator[Player]:
    for team in state.teams.values():
        yield from (*team.players, *team.arrivals, *team.farm)
    yield from (lot.player for lot in state.market)
    yield from state.draft_class


def assess(state: SparfState, dice: Dice) -> None:
    """Give a talent to each player who lacks one, and forget those who have left the league."""
    players = list(_everyone(state)) if state.options.talent else []
    for player in players:
        if player.id not in state.talents:
            _assess(state, player, dice.stream("talent", player.id))
    state.talents = {player.id: state.talents[player.id] for player in players}
    state.ceilings = {player.id: state.ceilings[player.id] for player in players}


def _assess(state: SparfState, player: Player, luck: Stream) -> None:
    """His strength is the skill at which he is best when the scouts first see him."""
    seen = estimated_skill(player.brackets)
    guess = min(max(luck.bell(USUAL_POTENTIAL, _SPREAD), seen + _LEAST_ROOM), MAX_SKILL)
    potential = _ROUNDING * round(guess / _ROUNDING)
    state.talents[player.id] = Talent(player.skills.index(max(player.skills)), potential)
    ceiling = max(luck.bell(potential, SCOUTS_ERROR), player.total / len(SKILLS) + 1)
    state.ceilings[player.id] = min(round(ceiling), MAX_SKILL)


def retained(state: SparfState, player: Player, gains: list[int], luck: Stream) -> list[int]:
    """The points of a week's gains that stay with him. None takes his average past his ceiling."""
    if player.id not in state.ceilings:
        return gains
    room, slow = len(SKILLS) * state.ceilings[player.id] - player.total, len(SKILLS) * SLOWING
    if room - sum(gains) >= slow:
        return gains
    kept = [0] * len(SKILLS)
    for skill, points in enumerate(gains):
        for _ in range(points):
            if luck.chance((room - sum(kept)) / slow):
                kept[skill] += 1
    return kept
