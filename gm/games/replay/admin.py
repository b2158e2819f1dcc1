"""What a game master may change from outside the rules."""

from gm.games.replay import ai
from gm.games.replay.state import ReplayState
from gm.games.replay.views.details import games_text
from gm.league import Adjustment, Refusal, adjusted_player, rename_player

LONGEST_INJURY = 99


def change_player(state: ReplayState, adjustment: Adjustment) -> str:
    """Change a player's name or injury. His card is fixed."""
    franchise, changes = state.clubs[adjustment.club], adjustment.changes
    number = adjusted_player(state, adjustment, franchise.names)
    if not changes or set(changes) - {"name", "injured"}:
        raise Refusal("A Replay player's card is fixed. Set name=NAME or injured=GAMES.")
    games = changes.get("injured", "0")
    if games not in map(str, range(LONGEST_INJURY + 1)):
        raise Refusal(f'injured is "{games}". Give a number of games from 0 to {LONGEST_INJURY}.')
    said = []
    if "name" in changes:
        said.append(rename_player(number, changes["name"], franchise.cards))
    if "injured" in changes:
        franchise.injured.pop(number, None)
        if int(games):
            franchise.injured[number] = int(games)
            said.append(f"{franchise.names[number]} is out for {games_text(int(games))}.")
        else:
            said.append(f"{franchise.names[number]} is fit.")
    return " ".join(said)


def vacate(state: ReplayState, club: str) -> None:
    """Return the club to the computer's usual plan."""
    state.clubs[club].standing = ai.usual_plan(state.clubs[club])
