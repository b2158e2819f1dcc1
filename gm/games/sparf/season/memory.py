"""What the league remembers for its stories: running totals, which do not grow with the seasons.

A league founded under release 1.0 kept careers, winning runs and records from its start. It knows
losing runs, last meetings and former clubs only from its upgrade, and says nothing of the rest.
"""

from collections.abc import Collection

from msgspec import Struct

from gm.games.sparf.engine.record import MatchResult, SideResult
from gm.games.sparf.state import Defeat, Feat, SparfState
from gm.league import Fixture


class Career(Struct, frozen=True, gc=False):
    games: int
    goals: int


class SidePast(Struct):
    """A side as it came into a match."""

    winning_run: int
    losing_run: int | None
    defeat: Defeat | None
    """Its last meeting with this opponent, if it lost that."""
    careers: dict[int, Career]
    """By player. One who is missing had never played."""
    reunions: list[int]
    """Players who meet the club that they last left, for the first time since."""
    records: dict[str, Feat]
    """The club's own."""


class Past(Struct):
    sides: dict[str, SidePast]
    records: dict[str, Feat]
    """The league's."""


def recall(state: SparfState, fixture: Fixture, result: MatchResult) -> Past:
    """What was known before this match, which is then remembered. Call it before any counting."""
    sides = {side.club: _side(state, side, fixture.opponent(side.club)) for side in result.sides}
    for side, other in (result.sides, result.sides[::-1]):
        team = state.teams[side.club]
        earlier = team.beaten_by.pop(other.club, None)
        if result.winner != other.club:
            team.losing_run = 0
            continue
        if team.losing_run is not None:
            team.losing_run += 1
        team.beaten_by[other.club] = Defeat(
            margin=other.score - side.score,
            season=state.competition.season,
            round=state.competition.round,
            final=fixture.final_in_a_sentence,
            running=earlier.running + 1 if earlier else 1,
        )
    return Past(sides, {title: book[0] for title, book in state.records.items() if book})


def _side(state: SparfState, side: SideResult, opponent: str) -> SidePast:
    team, careers, reunions = state.teams[side.club], {}, []
    for line in side.players:
        if tally := state.tallies.get(line.id):
            careers[line.id] = Career(tally.career_games, tally.career_goals)
            if tally.club != side.club:
                state.former_clubs[line.id] = tally.club
            if state.former_clubs.get(line.id) == opponent:
                reunions.append(line.id)
                del state.former_clubs[line.id]
    defeat = team.beaten_by.get(opponent)
    return SidePast(
        team.winning_run, team.losing_run, defeat, careers, reunions, dict(team.records)
    )


def forget(state: SparfState, leaving: Collection[str]) -> None:
    """Drop what concerns players and clubs that have left the league."""
    state.former_clubs = {
        number: club
        for number, club in state.former_clubs.items()
        if number in state.tallies and club not in leaving
    }
    for team in state.teams.values():
        for club in leaving:
            team.beaten_by.pop(club, None)
