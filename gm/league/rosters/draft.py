"""A draft: clubs take turns to pick from a pool, each by its own ranked list."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar


class Numbered(Protocol):
    @property
    def id(self) -> int: ...


P = TypeVar("P", bound=Numbered)


class Pick(NamedTuple, Generic[P]):
    round: int
    turn: int
    """Its place in the first round's order, from 0."""
    club: str
    player: P


def draft_picks(
    order: Sequence[str],
    rounds: int,
    players: Iterable[P],
    wishes: Mapping[str, Sequence[int]],
    *,
    fits: Callable[[str, P], bool],
    choose: Callable[[str, list[P]], P | None],
) -> Iterator[Pick[P]]:
    """Each pick in turn. Add its player to his club before asking for the next.

    Even rounds run backwards, and a club may be in `order` more than once. A club takes its first
    wish who is left and `fits`. With none, `choose` picks from those left, or ends the club's draft
    by giving None.
    """
    pool = {player.id: player for player in players}
    turns = list(enumerate(order))
    finished: set[str] = set()
    for number in range(1, rounds + 1):
        for turn, club in turns if number % 2 else turns[::-1]:
            if club in finished:
                continue
            wanted = (pool[wish] for wish in wishes.get(club, ()) if wish in pool)
            player = next((one for one in wanted if fits(club, one)), None)
            if player is None:
                player = choose(club, list(pool.values()))
            if player is None:
                finished.add(club)
            else:
                pool.pop(player.id, None)
                yield Pick(number, turn, club, player)
