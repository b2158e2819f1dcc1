"""A touch: three dice on the grid of the player with the ball, and what each cell does."""

from collections.abc import Callable
from functools import partial

from gm.games.replay.engine.court import Court
from gm.games.replay.engine.fouls import (
    common_foul,
    lose_ball,
    offensive_foul,
    shooting_foul,
    turnover,
)
from gm.games.replay.engine.rebounds import steal
from gm.games.replay.engine.rotation import forced_rest
from gm.games.replay.engine.shots import (
    and_one,
    basket,
    column_2_shot,
    count_miss,
    miss,
    shoot_three,
    shoot_two,
)
from gm.games.replay.engine.side import STREAK, Player
from gm.games.replay.players.cards import BLUE_SECTIONS, PF, SF, SHADED, TEN, C, d66

SHOT_CLOCK = 3
"""The pass in a row that leaves no time for another."""
HURRIED_COLUMN = 4
"""Column 5, counted from 0."""
HURRIED_CELLS = ("A", "M?", "P", "P+", "P-")
RARE_ROLL = d66(6, 6)

Play = Callable[[Court, Player], None]


def _guard(court: Court, man: Player) -> Player:
    return court.offence.marks[man.position]


def _stops(court: Court, man: Player, defender: Player) -> bool:
    """Whether the defender wins a `?`. A tired attacker loses it, unless at home to a tired man."""
    if man.fatigued:
        court.seen["fatigued attacker"] += 1
        return not (defender.fatigued and court.offence.home)
    grade, blue = defender.grade(court.face.roll // 6), court.back.blue
    if blue == grade.number and grade.raised:
        court.seen["raised defence"] += 1
        return court.gray() > grade.raised
    return blue > grade.number


def _stands_off(court: Court, defender: Player) -> bool:
    safe = court.plays_safe(court.defence, defender)
    if safe:
        court.seen["playing safe"] += 1
    return safe


def pass_on(court: Court, man: Player) -> None:
    court.passes += 1
    if court.passes < SHOT_CLOCK:
        return
    if court.back.blue == 6:
        court.seen["shot clock violation"] += 1
        turnover(court, man)
    else:
        court.seen["shot clock shot"] += 1
        shoot_two(court, man, -TEN)


def _contested(court: Court, man: Player, helper: int | None = None) -> None:
    defender = _guard(court, man) if helper is None else court.defence.five[helper]
    if court.mode == "SAG" or _stands_off(court, defender):
        basket(court, man)
    elif man.streak <= -STREAK:
        court.seen["cold"] += 1
        miss(court, man)
    elif _stops(court, man, defender):
        miss(court, man)
    else:
        basket(court, man)


def _at_the_rim(court: Court, man: Player, helper: int | None = None) -> None:
    """Contest a shot at the rim. Playing safe gives up B? and CB?, but not a forward's help."""
    defender = _guard(court, man) if helper is None else court.defence.five[helper]
    conceded = court.mode == "SAG" or (helper in (None, C) and _stands_off(court, defender))
    if not conceded and _stops(court, man, defender):
        court.seen["block"] += 1
        defender.blocks += 1
        count_miss(court, man)
        if court.rules.block_rebounds:
            court.block = (man, defender)
    else:
        basket(court, man)


def _risky_pass(court: Court, man: Player) -> None:
    if _stops(court, man, _guard(court, man)):
        steal(court, man, _guard(court, man))
    else:
        pass_on(court, man)


def _one_on_one(court: Court, man: Player) -> None:
    if _stops(court, man, _guard(court, man)):
        pass_on(court, man)
    else:
        column_2_shot(court, man, "move")


def _drive(
    court: Court, man: Player, stopped: Play, fouled: Callable[[Court, Player, Player], None]
) -> None:
    defender = _guard(court, man)
    if _stands_off(court, defender):
        basket(court, man)
    elif _stops(court, man, defender):
        stopped(court, man)
    else:
        fouled(court, man, defender)


def _receiver(court: Court, passer: Player) -> Player:
    return court.offence.five[BLUE_SECTIONS[passer.position][court.back.blue - 1]]


def _feed(court: Court, man: Player, steps: int) -> None:
    court.seen["P+" if steps > 0 else "P-"] += 1
    shoot_two(court, _receiver(court, man), steps, passer=man)


def _look_for_three(court: Court, man: Player) -> None:
    if court.back.blue > court.defence.card.prevent:
        court.seen["3A? prevented"] += 1
        pass_on(court, man)
    else:
        court.seen["3A?"] += 1
        shoot_three(court, man)


def _open_three(court: Court, man: Player) -> None:
    court.seen["3A"] += 1
    shoot_three(court, man)


def _if_hot(court: Court, man: Player) -> None:
    if man.streak >= STREAK:
        basket(court, man, "hot basket")
    else:
        miss(court, man)


def _if_clutch(court: Court, man: Player) -> None:
    if court.clutch:
        basket(court, man, "clutch basket")
    else:
        miss(court, man)


def _hard_landing(court: Court, man: Player) -> None:
    man.knocks += court.back.blue % 2
    miss(court, man)


PLAYS: dict[str, Play] = {
    "2": basket,
    "-": miss,
    "+": _hard_landing,
    "2H": _if_hot,
    "2$": _if_clutch,
    "2?": _contested,
    "C2?": partial(_contested, helper=C),
    "B?": _at_the_rim,
    "CB?": partial(_at_the_rim, helper=C),
    "PB?": partial(_at_the_rim, helper=PF),
    "SB?": partial(_at_the_rim, helper=SF),
    "3A": _open_three,
    "3A?": _look_for_three,
    "P": pass_on,
    "P+": partial(_feed, steps=TEN),
    "P-": partial(_feed, steps=-TEN),
    "A": lambda court, man: basket(court, _receiver(court, man), "set-up", passer=man),
    "M?": _one_on_one,
    "S?": _risky_pass,
    "TO": lose_ball,
    "TOF": offensive_foul,
    "F1": lambda court, man: common_foul(court, man, _guard(court, man)),
    "F2": lambda court, man: shooting_foul(court, man, _guard(court, man)),
    "2F1": lambda court, man: and_one(court, man, _guard(court, man)),
    "F1?": partial(_drive, stopped=pass_on, fouled=common_foul),
    "F2?": partial(_drive, stopped=miss, fouled=shooting_foul),
    "2F1?": partial(_drive, stopped=basket, fouled=and_one),
}
_CELLS = {
    f"{result}^{raised}" if raised < 6 else result: (result, raised)
    for result in PLAYS
    for raised in range(1, 7)
}
"""Each cell's result, and the blue die above which a three is attempted instead."""


def _shaded(court: Court, man: Player) -> None:
    if rest := forced_rest(man, court.now - 1, court.period):
        court.seen["forced rest" if court.period % 2 else "late forced rest"] += 1
        man.forced = rest
        court.offence.review_at = 0


def _hurries(court: Court) -> bool:
    return court.face.roll // 6 == HURRIED_COLUMN and court.choice(court.offence, "HURRY") == "YES"


def touch(court: Court, man: Player) -> None:
    court.back, court.face = back, face = next(court.pairs)
    roll, blue = face.roll, back.blue
    if roll == RARE_ROLL and blue == 6:
        court.call_rare_play(man, "grid")
        return
    if roll in SHADED and court.rules.advanced:
        _shaded(court, man)
    man.rolls.append(roll)
    result, raised = _CELLS[man.grid[roll]]
    hurried = "HURRY" in court.offence.calls and _hurries(court)
    if blue > raised:
        court.seen["built-in three"] += 1
        shoot_three(court, man, -TEN * hurried)
    elif hurried and result in HURRIED_CELLS:
        court.seen["hurry-up"] += 1
        shoot_two(court, man, -TEN)
    else:
        PLAYS[result](court, man)
