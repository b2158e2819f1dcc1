"""A club's week of training, with what talent and facilities add to Table 3 and take from it."""

from collections.abc import Iterable

from gm.games.sparf.economy import facilities
from gm.games.sparf.players import talent
from gm.games.sparf.players.player import Player
from gm.games.sparf.players.training import MAX_CHANGE, train
from gm.games.sparf.state import SparfState, Team
from gm.games.sparf.views.details import Session
from gm.league import Dice, Stream


def develop(league: SparfState, team: Team, sessions: Iterable[Session], dice: Dice) -> None:
    if not (league.talents or team.facilities):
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
                _add_extras(league, team, player, gains, luck)
            mark, scramble, defense, kick = talent.retained(league, player, gains, luck)
            player.change((mark, scramble, defense, kick))
            player.fatigue = max(player.fatigue + session.effort, 0)


def _add_extras(
    league: SparfState, team: Team, player: Player, gains: list[int], luck: Stream
) -> None:
    """A point in his strength if it was worked on. A facility's goes to the skill most worked."""
    known = league.talents.get(player.id)
    if known and 0 < gains[known.strength] < MAX_CHANGE:
        gains[known.strength] += 1
    for _ in range(facilities.extra_points(team, player, luck)):
        open_skills = [skill for skill, gain in enumerate(gains) if gain < MAX_CHANGE]
        gains[max(open_skills, key=gains.__getitem__)] += 1
