"""Injuries, and the players who quit or never come back from one."""

from gm.games.sparf.economy import facilities
from gm.games.sparf.players.ageing import must_retire
from gm.games.sparf.players.player import Player, Skills
from gm.games.sparf.season.journal import Journal, label, weeks
from gm.games.sparf.state import SparfState, Team
from gm.league import Dice, Stream, the

WEEKS_WITHOUT_TRAINING = {0: 64, 1: 22, 2: 9, 3: 3, 4: 2}
WEEKS_WITHOUT_PLAYING = {1: 60, 2: 28, 3: 12}
"""An injury's two stages, one after the other: each length, and its chance in a hundred."""
IDLE_LOSS: Skills = (-5, -5, -5, -5)
IDLE_REST = 4


def quit_chance(player: Player) -> float:
    lowest = min(player.mark, player.scramble, player.defense, player.kick)
    return 0.0 if lowest > 0 else min((10 - 5 * lowest) / 100, 1.0)


def lose_the_finished(state: SparfState, team: Team, journal: Journal, dice: Dice) -> None:
    """The week's quit checks, and the retirement checks of the injured."""
    for player in team.players:
        if (chance := quit_chance(player)) and dice.stream("quit", player.id).chance(chance):
            section, reason = "Departures", "has lost heart and quit the game"
        elif player.no_playing and must_retire(player):
            section, reason = "Retirements", "will not come back from his injury, and has retired"
        else:
            continue
        team.release(player)
        text = f"{label(player)} of {the(state.name(team.code))} {reason}."
        journal.announce(section, text, team.code, player)


def _length(lengths: dict[int, int], luck: Stream) -> int:
    return luck.weighted(list(lengths), lengths.values())


def injure(player: Player, team: Team, luck: Stream) -> str:
    """Lay him up, and say for how long."""
    player.no_training = _length(WEEKS_WITHOUT_TRAINING, luck)
    player.no_playing = player.no_training + _length(WEEKS_WITHOUT_PLAYING, luck)
    if facilities.treats(team, luck):
        player.no_playing = max(player.no_playing - 1, 1)
        player.no_training = 0
    idle = f", and {weeks(player.no_training)} of training" if player.no_training else ""
    return f"will miss {weeks(player.no_playing)} of play{idle}"


def mend(player: Player) -> None:
    """A week of an injury has passed."""
    player.no_training = max(player.no_training - 1, 0)
    player.no_playing = max(player.no_playing - 1, 0)


def wait_between_clubs(player: Player) -> None:
    """A week on the market, or on the way to a club: he rests, and an injury takes its course."""
    if player.no_training:
        player.change(IDLE_LOSS)
    player.fatigue = max(player.fatigue - IDLE_REST, 0)
    mend(player)
