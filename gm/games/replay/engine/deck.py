"""The deck of 144 two-sided play cards, which stands in for dice and for the clock."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, repeat
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gm.games.replay.players.cards import PF, PG, SF, SG, C
from gm.league import Dice, Stream

SIZE = 144
COACHS_CHOICE = 0
GO_TO_CARDS = {1: 18, 2: 14, 3: 10, COACHS_CHOICE: 12}
NAMED_CARDS = 18
"""For each position. Two of them carry one pace star, and one carries two."""
RUNNERS = (36, 36, 32, 23, 17)
"""Cards that name each position as the man ahead on a fastbreak."""
TIP = -1
"""A rebound bonus of `+`: the gray die of a new card."""
MODES = ("NORMAL", "SAG", "CRASH", "SAFE")

Kind = Literal["defender", "attacker", "battle", "defenders", "foul", "push", "out", "kept"]


class Rebound(Struct, frozen=True):
    """One rebound reading.

    defender, attacker: the man at position `first` has it.
    battle: attacker `first`, with `bonus`, against defender `second`.
    defenders: two teammates go for it.
    foul, push: a loose-ball foul by the defender, or the attacker, at `first`.
    out, kept: out of bounds, to the defence or back to the offence.
    """

    kind: Kind
    first: int = PG
    second: int = PG
    bonus: int = 0
    outlet: bool = False
    """The `!` that starts a fastbreak."""
    putback: bool = False
    """An attacker's Column 2 shot."""


class PlayCard(Struct, frozen=True, kw_only=True):
    """The face shows possession, runner and the red and white dice. The rest is on the back."""

    position: int | None
    """Who has the ball, or None for a Go-To card or Coach's Choice."""
    go_to: int = COACHS_CHOICE
    stars: int = 0
    runner: int
    roll: int
    blue: int
    gray: int
    rebounds: dict[str, Rebound]
    """By rebounding mode."""
    free_throw_rebound: Rebound
    assist: tuple[int, int, int]
    """Two positions, and the assist rating needed."""


Pair = tuple[PlayCard, PlayCard]
"""The back of one card and the face of another, which are read together."""


def _spread(*counts: int) -> list[int]:
    """Positions from PG to C, so many of each."""
    return [position for position, count in enumerate(counts) for _ in range(count)]


def _battles(luck: Stream) -> list[Rebound]:
    bonuses = [TIP] * 28 + [2] * 8 + [0] * 6
    attackers = luck.shuffled(_spread(3, 5, 7, 12, 15))
    defenders = luck.shuffled(_spread(7, 8, 9, 9, 9))
    rivals = [
        Rebound("battle", attacker, defender, bonus)
        for attacker, defender, bonus in zip(attackers, defenders, bonuses, strict=True)
    ]
    pairs = [(PF, C), (C, PF), (SF, PF), (SF, C), (PF, SF), (PG, SG), (SG, PG), (PF, C)]
    mates = [Rebound("defenders", *pair, bonus) for pair in pairs for bonus in (0, 2)]
    return [*rivals, *mates, Rebound("defenders", PG, SF, TIP), Rebound("defenders", SG, PF, TIP)]


def _normal_rebounds(luck: Stream) -> list[Rebound]:
    defenders = luck.shuffled(_spread(7, 6, 8, 11, 15))
    attackers = luck.shuffled(_spread(2, 2, 2, 5, 7))
    return [
        *(Rebound("defender", who, outlet=n < 24) for n, who in enumerate(defenders)),
        *(Rebound("attacker", who, putback=n < 9) for n, who in enumerate(attackers)),
        *_battles(luck),
        *(Rebound("foul", who) for who in (SF, PF, C, C)),
        *(Rebound("push", who) for who in (PF, C)),
        *(Rebound("out") for _ in range(9)),
        *(Rebound("kept") for _ in range(4)),
    ]


def _by_mode(normal: Sequence[Rebound]) -> dict[str, list[Rebound]]:
    """Each strategy changes a few readings, and leaves the others as they are."""

    def places(kind: Kind, outlet: bool = False) -> list[int]:
        return [n for n, one in enumerate(normal) if (one.kind, one.outlet) == (kind, outlet)]

    sag, crash, safe = list(normal), list(normal), list(normal)
    for n in places("attacker")[4:14]:
        sag[n] = Rebound("defender", normal[n].first)
    for n in places("attacker")[7:11]:
        safe[n] = sag[n]
    for n in places("defender", outlet=True)[:4]:
        sag[n] = replace(normal[n], outlet=False)
    for n in places("defender", outlet=True)[:12]:
        safe[n] = replace(normal[n], outlet=False)
    safe[places("push")[0]] = Rebound("defender", PF)
    quiet = places("defender") + places("defenders")
    for n in quiet[:6]:
        crash[n] = Rebound("attacker", normal[n].first)
    for n in quiet[6:8]:
        crash[n] = Rebound("push", normal[n].first)
    for n in quiet[8:32]:
        crash[n] = replace(normal[n], outlet=True)
    return dict(zip(MODES, (list(normal), sag, crash, safe), strict=True))


@cache
def deck() -> tuple[PlayCard, ...]:
    """The play cards: the same in every league, with every roll of the dice equally often."""
    luck = Dice(b"play cards").stream("deck")
    possession: list[tuple[int | None, int, int]] = [
        *((who, 0, stars) for who in range(5) for stars in (2, 1, 1, *[0] * (NAMED_CARDS - 3))),
        *((None, rating, 0) for rating, count in GO_TO_CARDS.items() for _ in range(count)),
    ]
    rolls = luck.shuffled(n % 36 for n in range(SIZE))
    runners = luck.shuffled(_spread(*RUNNERS))
    modes = _by_mode(_normal_rebounds(luck))
    after_free_throws = luck.shuffled(
        [Rebound("defender", who) for who in _spread(6, 10, 22, 40, 44)]
        + [Rebound("attacker", who) for who in _spread(0, 0, 4, 8, 10)]
    )
    assists = luck.shuffled((n % 5, (n + 1 + n // 40) % 5, n // 5 % 8 + 1) for n in range(SIZE))
    return tuple(
        PlayCard(
            position=position,
            go_to=go_to,
            stars=stars,
            runner=runners[n],
            roll=rolls[n],
            blue=n % 6 + 1,
            gray=n // 6 % 6 + 1,
            rebounds={mode: readings[n] for mode, readings in modes.items()},
            free_throw_rebound=after_free_throws[n],
            assist=assists[n],
        )
        for n, (position, go_to, stars) in enumerate(possession)
    )


def deal_pairs(luck: Stream) -> Iterator[Pair]:
    """Pairs from a freshly shuffled deck, which is shuffled again whenever it runs out.

    Backs are read half a deck away from faces. Read from the card just turned, each follow-up
    die would be one of the four that are printed behind the roll before it.
    """
    shuffles = map(luck.shuffled, repeat(deck()))
    return chain.from_iterable(
        zip(cards[SIZE // 2 :] + cards[: SIZE // 2], cards, strict=True) for cards in shuffles
    )
