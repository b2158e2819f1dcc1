"""A fixture's games: one in a round, and in the play-offs a series that is played in one week."""

from collections.abc import Callable

from gm.league import Fixture, MatchView

_HOSTS = {1: "H", 2: "HAH", 3: "HHAAH", 4: "HHAAHAH"}
"""Whose court each game is on, by the wins needed. H is the club higher on the ladder."""


def play_fixture(
    fixture: Fixture, series_wins: int, play_game: Callable[[Fixture, int], MatchView]
) -> list[MatchView]:
    """Play a fixture's games. `play_game` gets each one's fixture and number (0 if alone)."""
    if not fixture.final or series_wins == 1:
        return [play_game(fixture, 0)]
    games: list[MatchView] = []
    for number, host in enumerate(_HOSTS[series_wins], 1):
        home = fixture.home if host == "H" else fixture.away
        own = Fixture(home, fixture.opponent(home), fixture.division, fixture.final)
        games.append(play_game(own, number))
        if sum(game.winner == games[-1].winner for game in games) == series_wins:
            break
    return games
