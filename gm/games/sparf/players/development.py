"""How skills grow: a week of training, with talent and facilities, and what matches teach."""

from collections.abc import Iterable
from operator import add

from gm.games.sparf.economy import facilities
from gm.games.sparf.engine.record import PlayerLine
from gm.games.sparf.players import talent
from gm.games.sparf.players.player import SKILLS, Player
from gm.games.sparf.players.training import MAX_CHANGE, train
from gm.games.sparf.state import SparfState, Team
from gm.games.sparf.views.details import Session
from gm.league import Dice, Stream

LESSON = 120
"""Contests against equals, in one skill and over any number of matches, that teach a point."""
EASY_RUN = 3


def develop(state: SparfState, team: Team, sessions: Iterable[Session], dice: Dice) -> None:
    if not (state.talents or team.facilities):
        train(team.players, sessions)
        return
    players, luck = {p.id: p for p in team.players}, dice.stream("development", team.code)
    for session in sessions:
        if sum(session.change) <= 0:
            train(team.players, [session])
            continue
        for player in (players[number] for number in session.ids):
            gains = list(session.change)
            if session.coach:
                _add_extras(state, team, player, gains, luck)
            mark, scramble, defense, kick = talent.retained(state, player, gains, luck)
            player.change((mark, scramble, defense, kick))
            player.fatigue = max(player.fatigue + session.effort, 0)


def _add_extras(
    state: SparfState, team: Team, player: Player, gains: list[int], luck: Stream
) -> None:
    """A point in his strength if it was worked on. A facility's goes to the skill most worked."""
    known = state.talents.get(player.id)
    if known and 0 < gains[known.strength] < MAX_CHANGE:
        gains[known.strength] += 1
    for _ in range(facilities.extra_points(team, player, luck)):
        open_skills = [skill for skill, gain in enumerate(gains) if gain < MAX_CHANGE]
        gains[max(open_skills, key=gains.__getitem__)] += 1


def learn(player: Player, line: PlayerLine) -> tuple[list[str], list[str]]:
    """Change skills after a match: close contests teach, easy ones dull. Gives both lists."""
    easy = 2 * sum(line.easy) > sum(line.contests)
    player.easy_matches = player.easy_matches + 1 if easy else 0
    lessons = tuple(map(add, player.lessons, line.near))
    mark, scramble, defense, kick = lessons
    player.lessons = (mark % LESSON, scramble % LESSON, defense % LESSON, kick % LESSON)
    if max(lessons) < LESSON and player.easy_matches < EASY_RUN:
        return [], []
    change = [int(contests >= LESSON) for contests in lessons]
    if player.easy_matches >= EASY_RUN:
        player.easy_matches = 0
        change[line.easy.index(max(line.easy))] -= 1
    before = player.skills
    player.change((change[0], change[1], change[2], change[3]))
    moves = list(zip(SKILLS, before, player.skills, strict=True))
    return [s for s, was, now in moves if now > was], [s for s, was, now in moves if now < was]
