"""The trial games that founding plays, to see how a real season's cards behave."""

from collections.abc import Iterator, Sequence

from gm.league import Dice

TRIAL_DICE = Dice(b"trial games")
"""The same in every league, so that the same files always give the same cards."""


def trial_pairings(clubs: Sequence[str], rounds: int) -> Iterator[tuple[str, str]]:
    """About `rounds` games for each club, spread evenly over the others."""
    for lap in range(rounds // 2):
        step = 1 + lap % (len(clubs) - 1)
        for place, club in enumerate(clubs):
            yield club, clubs[(place + step) % len(clubs)]
