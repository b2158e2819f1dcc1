"""Rest, fatigue and substitutions: the coach's work at a dead ball."""

from gm.games.replay.engine.side import Man, Side
from gm.games.replay.plan import NEVER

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


def allowance(man: Man) -> int:
    """The seconds that he can play in a half without tiring."""
    return HALF - 60 * man.card.rest


def owed(man: Man, now: int) -> int:
    """The rest that he has yet to take in this half. Overtime asks for none."""
    if now >= REGULATION:
        return 0
    played = man.half_seconds + (now - man.since if man.on_floor else 0)
    return 60 * man.card.rest - (now % HALF - played)


def start_half(side: Side, now: int) -> None:
    """Everyone recovers, and each starter's rest is set: as ordered, or across the break."""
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


def forced_rest(man: Man, now: int, period: int) -> int:
    """The seconds of rest that a shaded cell orders, by the Rest Chart; 0 if it is ignored."""
    if man.half_seconds + now - man.since <= FRESH_FOR or owed(man, now) <= 0:
        return 0
    if period in (2, 4):
        return 60 * man.card.rest + LATE_REST
    return 0 if man.card.rest <= IRON_MAN else 60 * man.card.rest


def tires_at(man: Man) -> int:
    """When a man on the floor will have used up his allowance."""
    return man.since + allowance(man) - man.half_seconds


def latest_rest(man: Man) -> int:
    """When a man on the floor is taken off for fear of fatigue, whatever the plan says."""
    return tires_at(man) - MARGIN


def _leaves_at(man: Man, now: int) -> int:
    """When the coach next wants a man on the floor to sit, for want of rest."""
    if man.plays_through or owed(man, now) <= 0:
        return NEVER
    return min(man.rest_at, latest_rest(man))


def send_to_rest(side: Side, now: int) -> None:
    """Start the rests that have fallen due, forced or planned."""
    for man in side.five:
        man.clock_in(now)
        if man.forced:
            man.must_sit_until, man.forced = now + man.forced, 0
            man.sits_until = max(man.sits_until, man.must_sit_until)
        if _leaves_at(man, now) <= now:
            man.sits_until, man.rest_at = max(man.sits_until, now + owed(man, now)), NEVER


def _ready(man: Man, now: int) -> bool:
    if man.gone or man.sits_until > now:
        return False
    if man.plays_through:
        return True
    spent = man.half_seconds + MARGIN >= allowance(man) and owed(man, now) > 0
    return not (man.fatigued or spent)


def _from_bench(bench: list[Man], position: int, now: int) -> Man:
    """Whoever is furthest short of his usual minutes, allowing for how well he fits."""
    share = min(now + QUARTER, REGULATION) / 48
    return max(
        bench,
        key=lambda man: man.card.minutes * share - man.seconds - 420 * man.card.misfit(position),
    )


def _stand_in(side: Side, position: int, taken: list[Man], now: int) -> Man:
    """Who plays in place of a starter who cannot."""
    holder, starter = side.five[position], side.starters[position]
    for number in side.plan.subs.get(starter.card.id, ()):
        man = side.men.get(number)
        if man and _ready(man, now) and (man is holder or man not in taken):
            return man
    if holder is not starter and _ready(holder, now):
        return holder
    bench = [man for man in side.men.values() if man not in taken and not man.gone]
    if ready := [man for man in bench if _ready(man, now)]:
        return _from_bench(ready, position, now)
    # With nobody fresh, the least unfit plays: and if only five are left, they all stay on.
    return min(
        [holder, starter, *bench], key=lambda man: (bool(man.gone), man.must_sit_until > now)
    )


def changes(side: Side, now: int) -> list[tuple[int, Man]]:
    """The substitutions that the coach would make now, as positions and who comes on."""
    rout = ROUT_FROM <= now < REGULATION and abs(side.score - side.rival.score) >= ROUT
    taken = side.five + side.starters
    wanted = []
    for position, starter in enumerate(side.starters):
        starts = _ready(starter, now) and not rout
        man = starter if starts else _stand_in(side, position, taken, now)
        if not man.on_floor:
            wanted.append((position, man))
            taken.append(man)
    return wanted


def review(side: Side, now: int) -> bool:
    """Make the substitutions, and note when to look again. Says whether there were any."""
    send_to_rest(side, now)
    wanted = changes(side, now)
    for position, man in wanted:
        side.substitute(position, man, now)
        replaced = side.starters[position].card.id
        if man.card.id in side.plan.subs.get(replaced, ()):
            side.used[f"SUB FOR {replaced}"] += 1
    times = [ROUT_FROM if now < ROUT_FROM else NEVER]
    for man, starter in zip(side.five, side.starters, strict=True):
        times.append(now if man.sits_until > now else _leaves_at(man, now))
        if starter.sits_until > now:
            times.append(starter.sits_until)
    side.review_at = min(times)
    return bool(wanted)
