"""Conferences: groups of clubs that play the whole league, and race each other for the finals."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from gm.league.competition.season import Club

MAX_CONFERENCES = 8
T = TypeVar("T")


def conferences_of(clubs: Sequence["Club"]) -> list[str]:
    """The conferences in play, by name. There are none while a league has several divisions."""
    names = sorted({club.conference for club in clubs if club.conference})
    return names if len(names) > 1 and all(club.division == 1 for club in clubs) else []


def fill_conferences(clubs: Sequence["Club"], names: Iterable[str]) -> None:
    """Put each club that has no conference into the smallest of these."""
    sizes = {name: sum(club.conference == name for club in clubs) for name in names}
    for club in clubs:
        if sizes and not club.conference:
            club.conference = min(sizes, key=sizes.__getitem__)
            sizes[club.conference] += 1


def seeded(ladder: Sequence[tuple[T, str]], places: int) -> list[T]:
    """The finalists by seed, from the whole ladder as pairs of a club and its conference.

    Conferences share the places equally, with their winners seeded first. Any places left over
    are wild cards, for the best of the other clubs.
    """
    each = places // len({conference for _, conference in ladder})
    above: Counter[str] = Counter()
    ranks = {}
    for club, conference in ladder:
        ranks[club] = min(above[conference], each)
        above[conference] += 1
    return sorted(ranks, key=ranks.__getitem__)[:places]
