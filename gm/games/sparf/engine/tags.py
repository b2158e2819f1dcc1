"""Tags: one of ours shadows one of theirs, and gives up part of his own game to do it.

A tagger stands opposite his man wherever he goes, changing places with whoever was there. While
they face each other both lose a share of their mark, scramble and kick. No dice are drawn for it.
"""

from gm.games.sparf.engine.positions import POSITIONS
from gm.games.sparf.engine.record import Side, Tag, TagOutcome
from gm.games.sparf.engine.team import Team

OWN_GAME = 0.4
"""The share that a tagger loses."""
TIGHTEST = 0.9
"""The share that the best tagger takes from the slowest man."""
_PASSES = 3
"""One tagger's move can shift another's man, so all look again, this many times at most."""


def hold(defense: float, scramble: float) -> float:
    """The share that a tagged man loses, by his tagger's defense against his own scramble."""
    grip, pace = max(defense, 0) ** 2, max(scramble, 1) ** 2
    return TIGHTEST * grip / (grip + pace)


class Taggers:
    """Carries out both sides' tags, and notes what became of each."""

    def __init__(self, teams: tuple[Team, Team], sides: tuple[Side, Side]) -> None:
        self.teams = teams
        self.outcomes = [[TagOutcome(tag) for tag in side.tags] for side in sides]
        self.live: list[tuple[Team, TagOutcome]] = []
        for team, outcomes, rival in zip(teams, self.outcomes, sides[::-1], strict=True):
            for outcome in outcomes:
                tag = outcome.tag
                if any(r.ours == tag.theirs and r.theirs != tag.ours for r in rival.tags):
                    outcome.obstacle = "he was a tagger himself, and nobody can tag one"
                else:
                    self.live.append((team, outcome))
        self.review()
        for team in teams:
            starters = [(at, p) for at, p in zip(POSITIONS, team.field, strict=True) if p]
            team.lines = {player.id: team.lines[player.id] for _, player in starters}
            for position, player in starters:
                team.lines[player.id].position = position

    def review(self) -> None:
        """Send each tagger to his man. Call it whenever either side has changed."""
        for _ in range(_PASSES):
            moves = [self._follow(team, outcome.tag) for team, outcome in self.live]
            if not any(moves):
                break
        lost: list[dict[int, float]] = [{}, {}]
        for team, outcome in self.live:
            tag, places = outcome.tag, self._places(team, outcome.tag)
            if places and places[0] == places[1]:
                man, outcome.obstacle = team.men[places[0]], ""
                share = hold(man.player.defense, man.foe.player.scramble)
                for index, number, loss in (
                    (team.index, tag.ours, OWN_GAME),
                    (team.other.index, tag.theirs, share),
                ):
                    lost[index][number] = max(lost[index].get(number, 0), loss)
            elif outcome.obstacle and places:
                outcome.obstacle = "their own tags kept the two apart"
        for team in self.teams:
            team.hold_back(lost[team.index])
            team.changed = False

    def _places(self, team: Team, tag: Tag) -> tuple[int, int] | None:
        """Where the tagger is, and where he should be; None unless both are on the ground."""
        ours, theirs = team.place_of(tag.ours), team.other.place_of(tag.theirs)
        if ours is None or theirs is None:
            return None
        return ours, team.other.men[theirs].foe.place

    def _follow(self, team: Team, tag: Tag) -> bool:
        places = self._places(team, tag)
        if places is None or places[0] == places[1]:
            return False
        team.swap(*places)
        return True
