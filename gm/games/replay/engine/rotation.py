"""Rest, fatigue and substitutions: the coach's work at a dead ball."""

from gm.games.replay.engine.side import Player, Side
from gm.games.replay.orders.plan import NEVER
from gm.games.replay.players.cards import misfits

QUARTER, HALF, REGULATION = 720, 1440, 2880
REST_DEADLINE = REGULATION - 360
MARGIN = 80
"""A tiring player is taken off this many seconds early, as dead balls can be slow to come."""
STAGGER = (90, -150, 30, -90, -30)
"""Seconds by which the starters' rests are set apart, best Go-To rating first."""
FRESH_FOR = 360
IRON_MAN = 4
LATE_REST = 120
ROUT, ROUT_FROM = 22, REGULATION - 300
MISFIT_COST = 420
"""Seconds of play that a reserve must be owed to be preferred one position from his own."""


def owed(man: Player, now: int) -> int:
    """The rest that he has yet to take in this half. Overtime asks for none."""
    if now >= REGULATION:
        return 0
    played = man.half_seconds + (now - man.since if man.on_floor else 0)
    return 60 * man.card.rest - (now % HALF - played)


def start_stint(man: Player, now: int) -> None:
    """Work out when a man who takes the floor will tire, and when the coach will want him off."""
    man.tires_at = man.leaves_at = NEVER
    if owed(man, now) > 0:
        man.tires_at = man.since + HALF - 60 * man.card.rest - man.half_seconds
        if not man.plays_through:
            man.leaves_at = min(man.rest_at, man.tires_at - MARGIN)


def start_half(side: Side, now: int) -> None:
    """Everyone recovers, and each starter's rest is set: as ordered, or across the break."""
    for man in side.five:
        man.clock_in(now)
    for man in side.men.values():
        man.on_notice, man.fatigued = man.fatigued, False
        man.half_seconds = man.forced = man.must_sit_until = man.sits_until = 0
        man.rest_at, man.plays_through = NEVER, False
    by_go_to = sorted(side.starters, key=lambda man: man.card.go_to)
    for man, shift in zip(by_go_to, STAGGER, strict=True):
        man.rest_at = now + QUARTER - 30 * man.card.rest - 30 + shift
        if man.on_notice:
            man.rest_at = min(man.rest_at, REST_DEADLINE - 60 * man.card.rest - 2 * MARGIN)
    for (number, half), second in side.plan.rests.items():
        if half == now // HALF and number in side.men:
            man = side.men[number]
            man.rest_at, man.plays_through = now + second, second == NEVER
    for man in side.five:
        start_stint(man, now)


def start_overtime(side: Side) -> None:
    """Clear the rests for overtime. Fatigue carries over, but no more rest is owed."""
    for man in side.men.values():
        man.sits_until = man.must_sit_until = man.forced = 0
        man.tires_at = man.leaves_at = NEVER


def forced_rest(man: Player, now: int, period: int) -> int:
    """The seconds of rest that a shaded cell orders, by the Rest Chart; 0 if it is ignored."""
    if man.half_seconds + now - man.since <= FRESH_FOR or owed(man, now) <= 0:
        return 0
    if period in (2, 4):
        return 60 * man.card.rest + LATE_REST
    return 0 if man.card.rest <= IRON_MAN else 60 * man.card.rest


def send_to_rest(side: Side, now: int) -> None:
    """Start the rests that have fallen due, forced or planned."""
    for man in side.five:
        if man.forced:
            man.must_sit_until, man.forced = now + man.forced, 0
            man.sits_until = max(man.sits_until, man.must_sit_until)
        if man.leaves_at <= now:
            man.sits_until, man.rest_at = max(man.sits_until, now + owed(man, now)), NEVER


def _ready(man: Player, now: int) -> bool:
    if man.gone or man.sits_until > now:
        return False
    if man.plays_through:
        return True
    if man.fatigued:
        return False
    fresh = man.half_seconds + MARGIN < HALF - 60 * man.card.rest
    return man.on_floor or fresh or owed(man, now) <= 0


def _from_bench(side: Side, position: int, taken: list[Player], now: int) -> Player | None:
    """The fresh reserve who is furthest short of his usual minutes, allowing for his position."""
    share = min(now + QUARTER, REGULATION) / 48
    best, most = None, -float(NEVER)
    for man in side.bench:
        card = man.card
        claim = card.minutes * share - man.seconds - MISFIT_COST * misfits(card.positions)[position]
        if claim > most and not man.on_floor and man not in taken and _ready(man, now):
            best, most = man, claim
    return best


def _stand_in(side: Side, position: int, taken: list[Player], now: int) -> Player:
    """Who plays in place of a starter who cannot. `taken` are coming on elsewhere."""
    holder, starter = side.five[position], side.starters[position]
    for number in side.plan.subs.get(starter.card.id, ()):
        man = side.men.get(number)
        free = man is holder or (man in side.bench and man not in side.five + taken)
        if man and free and man is not starter and _ready(man, now):
            return man
    if holder is not starter and _ready(holder, now):
        return holder
    if reserve := _from_bench(side, position, taken, now):
        return reserve
    # With nobody fresh, the least unfit plays.
    spare = [man for man in side.bench if not man.on_floor and man not in taken]
    return min(
        [holder, starter, *spare], key=lambda man: (bool(man.gone), man.must_sit_until > now)
    )


def changes(side: Side, now: int) -> dict[int, Player]:
    """The substitutions that the coach would make now: who comes on at each position."""
    rout = ROUT_FROM <= now < REGULATION and abs(side.score - side.rival.score) >= ROUT
    wanted: dict[int, Player] = {}
    for position, man in enumerate(side.starters):
        if rout or not _ready(man, now):
            man = _stand_in(side, position, [*wanted.values()], now)
        if not man.on_floor:
            wanted[position] = man
    return wanted


def _cover_dismissed(side: Side, now: int) -> None:
    """Replace dismissed players when no reserve is spare, by recalling a resting starter."""
    while dismissed := [man for man in side.five if man.gone]:
        man = next(man for man in side.men.values() if not (man.gone or man.on_floor))
        starts = man in side.starters
        _bring_on(side, side.starters.index(man) if starts else dismissed[0].position, man, now)


def _bring_on(side: Side, position: int, man: Player, now: int) -> None:
    side.substitute(position, man, now)
    start_stint(man, now)
    replaced = side.starters[position].card.id
    if man.card.id in side.plan.subs.get(replaced, ()):
        side.used[f"SUB FOR {replaced}"] += 1


def review(side: Side, now: int) -> bool:
    """Make the substitutions, and note when to look again. Says whether there were any."""
    send_to_rest(side, now)
    wanted = changes(side, now)
    for position, man in wanted.items():
        _bring_on(side, position, man, now)
    stranded = any(man.gone for man in side.five)
    if stranded:
        _cover_dismissed(side, now)
    times = [ROUT_FROM if now < ROUT_FROM else NEVER]
    for man in side.five:
        times.append(now if man.sits_until > now else man.leaves_at)
    for man in side.starters:
        if man.sits_until > now:
            times.append(man.sits_until)
    side.review_at = min(times)
    return stranded or bool(wanted)
