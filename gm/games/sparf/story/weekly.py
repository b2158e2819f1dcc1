"""A week's stories, which are written once every result is on the ladder and in the record."""

from gm.games.sparf.engine.record import MatchResult
from gm.games.sparf.season.memory import Past, recall
from gm.games.sparf.state import SparfState
from gm.games.sparf.story import stakes
from gm.games.sparf.story.history import from_history
from gm.games.sparf.story.match_story import write_story
from gm.games.sparf.story.telling import Telling
from gm.league import Dice, MatchView


class Stories:
    """Make one before the week's first match."""

    def __init__(self, state: SparfState) -> None:
        self.state, self.competition = state, state.competition
        self.matches: list[tuple[MatchView, MatchResult, Past]] = []
        self.before = self._prospects(self.competition.round - 1)

    def _prospects(self, rounds_played: int) -> dict[str, stakes.Prospects]:
        if self.competition.phase != "regular":
            return {}
        return stakes.prospects(self.competition, rounds_played)

    def add(self, view: MatchView, result: MatchResult) -> None:
        """Note a match, before its players and records are counted."""
        self.matches.append((view, result, recall(self.state, view.fixture, result)))

    def write(self, dice: Dice) -> None:
        after = self._prospects(self.competition.round)
        for view, result, past in self.matches:
            story = Telling(view.fixture, result, self.state.now)
            angles, at_stake = list(from_history(story, self.state, past)), ""
            if view.fixture.final:
                at_stake = stakes.in_a_final(story, self.competition)
            else:
                angles += stakes.in_a_round(story, self.competition, self.before, after)
            luck = dice.stream("result", view.fixture.key)
            view.story = write_story(story, luck, angles, at_stake)
            view.leads_with_news = ". " in view.story[0]
