"""Who trains with whom this week: the manager's groups, and the assistant's for everyone else."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import structs

from gm.games.sparf.players.injuries import IDLE_LOSS, IDLE_REST
from gm.games.sparf.players.player import Player, Skills, Talent
from gm.games.sparf.players.training import FULL_REST, UNCOACHED_SIZE, WORN_OUT, allot, points
from gm.games.sparf.state import EVEN, Instructions
from gm.games.sparf.views.details import Session
from gm.league import surname

HARD = 4
FRESH = 2
"""The most fatigue at which the assistant sends a player into a hard week."""
RESTED = f"rested, as the group averages fatigue {WORN_OUT} or more"
FRAIL = 12
"""A skill so low that one injury or off-season could end the player's career."""
PEAK = 80
"""The assistant builds a strength no further, as the off-season would take nearly all of it."""

Talents = Mapping[int, Talent]
Source = Literal["manager", "assistant", "uncoached", "injured", "traded", "resting"]


def _sizes(players: int, coaches: int) -> list[int]:
    """Groups as even as can be, smallest first."""
    groups = min(players, coaches)
    return [(players + group) // groups for group in range(groups)]


@lru_cache(maxsize=4096)
def _hard_coaches(fresh: int, tired: int, coaches: int) -> int:
    """How many coaches to give the fresh players, for the most points over the whole squad."""

    def gain(hard: int) -> int:
        working = sum(size * points(size, HARD) for size in _sizes(fresh, hard))
        return working + sum(n * points(n, FULL_REST) for n in _sizes(tired, coaches - hard))

    if not (fresh and tired):
        return coaches if fresh else 0
    return max(range(1, coaches), key=gain)


def ranked_split(needs: Sequence[float], figure: int, shares: Skills) -> Skills:
    """Give the biggest share of a gain to the skill most needed, and of a loss to the least."""
    split = [0, 0, 0, 0]
    order = sorted(range(4), key=needs.__getitem__, reverse=figure > 0)
    for share, skill in zip(shares, order, strict=True):
        split[skill] = share
    return (split[0], split[1], split[2], split[3])


def effort_for(group: Sequence[Player], fresh: int = FRESH) -> int:
    """A hard week for a fresh group, and for a tired one a week light enough to mend it."""
    fatigue = sum([player.fatigue for player in group]) / len(group)
    return HARD if fatigue <= fresh else FULL_REST if fatigue > 2 else -2


def assistants_split(
    group: Sequence[Player], figure: int, talents: Talents | None = None
) -> Skills:
    """Gains go to the group's weakest skills, which the off-season takes least of.

    Where players have natural strengths, those come first, and are spared any loss.
    """
    needs = [-sum(skill) for skill in zip(*[player.skills for player in group], strict=True)]
    if not talents:
        return ranked_split(needs, figure, (3, 2, 2, 1))
    for player in group:
        strength = talents[player.id].strength
        if player.skills[strength] < PEAK or figure < 0:
            needs[strength] += PEAK * len(group)
        if min(player.skills) < FRAIL:
            needs[player.skills.index(min(player.skills))] += PEAK * len(group) // 2
    return ranked_split(needs, figure, (4, 3, 2, 1) if figure > 0 else (3, 2, 2, 0))


def spread(players: Sequence[Player], coaches: int, fresh: int = FRESH) -> list[list[Player]]:
    """Groups for up to this many coaches, fresh and tired apart. The first get the smallest."""
    if coaches == 1:
        return [list(players)] if players else []
    working = [player for player in players if player.fatigue <= fresh]
    resting = [player for player in players if player.fatigue > fresh]
    hard = _hard_coaches(len(working), len(resting), coaches)
    groups = []
    for pool, staff in ((working, hard), (resting, coaches - hard)):
        start = 0
        for size in _sizes(len(pool), staff):
            groups.append(pool[start : start + size])
            start += size
    return groups


def _session(
    coach: int, by: Source, group: Sequence[Player], effort: int, change: Skills, note: str = ""
) -> Session:
    numbers = [player.id for player in group]
    return Session(coach, by, effort, change, numbers, [surname(p.name) for p in group], note)


def _coached(
    coach: int, by: Source, group: Sequence[Player], orders: Instructions, talents: Talents | None
) -> Iterator[Session]:
    """A coach's week. A rested player keeps his place in the group, and so counts in its size."""
    rests = orders.routine.rests
    if working := [player for player in group if player.id not in rests]:
        effort, split, note = _work(coach, by, working, orders)
        figure = points(len(group), effort)
        if split is None or (figure < 0 and _cycles(coach, orders)):
            split = assistants_split(working, figure, talents)
        yield _session(coach, by, working, effort, allot(figure, split), note)
    if resting := [player for player in group if player.id in rests]:
        figure = points(len(group), FULL_REST)
        change = allot(figure, assistants_split(resting, figure, talents))
        yield _session(coach, "resting", resting, FULL_REST, change)


def _cycles(coach: int, orders: Instructions) -> bool:
    drill = orders.routine.drills.get(coach)
    return drill is not None and drill.effort is None


def _work(
    coach: int, by: Source, group: Sequence[Player], orders: Instructions
) -> tuple[int, Skills | None, str]:
    """A group's effort, its split unless that is left to the assistant, and a note on them."""
    drill = orders.routine.drills.get(coach)
    if by == "assistant":
        return effort_for(group), None, ""
    if drill is None:
        return effort_for(group), None, "the assistant set the effort"
    if drill.effort is None:
        return effort_for(group), drill.split, ""
    worn_out = sum(player.fatigue for player in group) >= WORN_OUT * len(group)
    if drill.effort > 0 and worn_out and coach not in orders.insisted:
        return FULL_REST, EVEN, RESTED
    return drill.effort, drill.split, ""


def _standing_still(
    sessions: Sequence[Session], players: Sequence[Player], traded: Collection[int]
) -> list[Session]:
    """These sessions, with the traded taken out and nobody else's week any the better for it."""
    leaving = [player for player in players if player.id in traded and player.can_train]
    gone, left = {player.id for player in leaving}, []
    for session in sessions:
        names = dict(zip(session.ids, session.names, strict=True))
        if ids := [number for number in session.ids if number not in gone]:
            left.append(structs.replace(session, ids=ids, names=[names[n] for n in ids]))
    note = "each stays as he is in the week of his trade"
    return [*left, _session(0, "traded", leaving, 0, EVEN, note)] if leaving else left


def timetable(
    players: Sequence[Player],
    orders: Instructions,
    coaches: int,
    traded: Collection[int] = (),
    talents: Talents | None = None,
    *,
    keep_places: bool = False,
) -> list[Session]:
    """The week's sessions. Every player is in exactly one.

    With `keep_places`, a traded player still counts in his group's size, and does not change.
    """
    if keep_places and any(player.id in traded for player in players):
        return _standing_still(timetable(players, orders, coaches, (), talents), players, traded)
    routine = orders.routine
    spare = {p.id: p for p in players if not p.no_training and p.id not in traded}
    groups = {
        coach: [spare.pop(number) for number in group if number in spare]
        for coach, group in routine.groups.items()
    }
    if routine.others:
        groups[routine.others], spare = list(spare.values()), {}
    sessions: list[Session] = []
    for coach, group in groups.items():
        sessions += _coached(coach, "manager", group, orders, talents)
    free = [coach for coach in range(1, coaches + 1) if coach not in groups]
    rest = sorted(spare.values(), key=lambda player: -player.total)
    if talents:
        rest.sort(key=lambda player: talents[player.id].strength)
    if rest and free:
        for coach, group in zip(free, spread(rest, len(free)), strict=False):
            sessions += _coached(coach, "assistant", group, orders, talents)
    sessions.sort(key=lambda session: session.coach)
    if rest and not free:
        for effort, resting in ((0, False), (FULL_REST, True)):
            if group := [player for player in rest if (player.id in routine.rests) == resting]:
                change = allot(points(UNCOACHED_SIZE, effort), EVEN)
                sessions.append(_session(0, "uncoached", group, effort, change))
    if leaving := [player for player in players if player.id in traded and player.can_train]:
        note = "each trains alone in the week of his trade"
        sessions.append(_session(0, "traded", leaving, 0, allot(points(1, 0), EVEN), note))
    if injured := [player for player in players if player.no_training]:
        sessions.append(_session(0, "injured", injured, -IDLE_REST, IDLE_LOSS))
    return sessions
