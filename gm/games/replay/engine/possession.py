"""One reading of the possession card: the coaches' calls, who gets the ball, and what follows."""

from gm.games.replay.engine.court import Court
from gm.games.replay.engine.deck import COACHS_CHOICE
from gm.games.replay.engine.fouls import common_foul, goes_in, lose_ball, turnover
from gm.games.replay.engine.rare import rare_play
from gm.games.replay.engine.rebounds import blocked_shot_reading, fastbreak, rebound, steal
from gm.games.replay.engine.shots import score, shoot_three
from gm.games.replay.engine.side import STREAK, Player
from gm.games.replay.engine.touches import pass_on, touch
from gm.games.replay.orders.plan import HOT
from gm.games.replay.players.cards import PG, TEN, d66

FIRST_OPTIONS = (0, 0, 0, 1, 1, 2)
"""Left to himself, a coach shares his choices like this among his three best Go-To men."""
FOUL_FROM, FOUL_WITHIN = 32, 6
HEAVE = d66(1, 2)
PRESS_BROKEN, PRESS_FOUL = d66(1, 4), d66(1, 6)
LOWEST, HIGHEST = d66(1, 1), d66(6, 6)


def _chosen(court: Court, men: list[Player], for_three: bool) -> Player:
    """The best shooter for a called three, else the first that FEED names, else any in turn."""
    if for_three:
        return min(men, key=lambda man: (man.card.call_three, -man.card.three))
    for wanted in court.offence.plan.feed or (HOT,):
        for man in men:
            if man.streak >= STREAK if wanted == HOT else man.card.id == wanted:
                court.offence.used["FEED"] += 1
                return man
    if court.face.go_to == COACHS_CHOICE:
        return men[FIRST_OPTIONS[court.back.gray - 1]]
    return men[(6 * court.back.blue + court.back.gray) % len(men)]


def go_to_man(court: Court, for_three: bool = False) -> Player | None:
    """Who takes a card that names no position. Nobody, if no Go-To rating on it is playing."""
    face = court.face
    men = court.offence.candidates(face.go_to)
    if face.go_to == COACHS_CHOICE:
        court.seen["Coach's Choice"] += 1
    elif men:
        court.seen["Go-To" if men[0].card.go_to == face.go_to else "Go-To fallback"] += 1
    else:
        court.seen["no Go-To"] += 1
        return None
    return _chosen(court, men, for_three) if len(men) > 1 else men[0]


def press(court: Court) -> None:
    """The point guard brings the ball up against his man. It takes no time."""
    court.seen["press"] += 1
    guard, defender = court.offence.five[PG], court.offence.marks[PG]
    court.flip()
    roll = court.face.roll
    if roll == HIGHEST:
        court.call_rare_play(guard, "press")
    elif roll > guard.card.handling:
        steal(court, guard, defender)
    elif roll <= PRESS_BROKEN:
        court.sequel = "fastbreak"
    elif roll <= PRESS_FOUL:
        common_foul(court, guard, defender)


def stall(court: Court, man: Player) -> None:
    court.seen["stall"] += 1
    court.flip()
    if court.face.roll in (LOWEST, HIGHEST):
        court.call_rare_play(man, "stall")
    elif court.face.roll > man.card.handling:
        lose_ball(court, man)
    else:
        court.passes += 1


def follow_up(court: Court) -> None:
    """Play out all that takes no time, until the next possession card is needed."""
    while court.sequel or court.rare:
        sequel, court.sequel = court.sequel, ""
        if court.block:
            block, court.block = court.block, None
            rebound(court, blocked_shot_reading(court, *block))
        elif sequel == "rebound":
            rebound(court, court.back.rebounds[court.mode])
        elif sequel == "fastbreak":
            fastbreak(court)
        elif sequel:
            court.seen[sequel] += 1
            rebound(court, court.back.free_throw_rebound)
        elif man := court.rare:
            court.rare = None
            rare_play(court, man)


def _rebounding_mode(court: Court) -> str:
    """The possession's rebounding mode. The defence's Sag overrides the offence's call."""
    sags = court.choice(court.defence, "SAG") == "SAG"
    mode = "SAG" if sags else court.choice(court.offence, "REBOUND") or "NORMAL"
    court.seen[mode.title() + " rebounding"] += 1
    return mode


def reading(court: Court, pressed: bool = False) -> None:
    """Turn a possession card, and play it."""
    side, calls = court.offence, court.offence.calls
    stalling = False
    if court.fresh:
        court.fresh = False
        if "REBOUND" in calls or "SAG" in court.defence.calls:
            court.mode = _rebounding_mode(court)
        stalling = "STALL" in calls and not pressed and court.choice(side, "STALL") == "YES"
    for_three = "CALL3" in calls and court.choice(side, "CALL3") == "YES"
    court.back, court.face = _, face = next(court.pairs)
    man = go_to_man(court, for_three) if face.position is None else side.five[face.position]
    if man is None:
        turnover(court, side.five[PG])
    elif court.clock <= FOUL_FROM and _must_foul(court):
        court.seen["intentional foul"] += 1
        common_foul(court, man, side.marks[man.position])
    elif stalling:
        stall(court, man)
    elif 0 < face.stars <= side.card.pace:
        court.seen["Team Pace"] += 1
        pass_on(court, man)
    elif for_three and court.gray() > man.card.call_three:
        court.seen["Call 3"] += 1
        shoot_three(court, man, -TEN)
    else:
        touch(court, man)
    if court.sequel or court.rare:
        follow_up(court)


def _must_foul(court: Court) -> bool:
    return court.period >= 4 and 1 <= court.offence.score - court.defence.score <= FOUL_WITHIN


def last_gasp(court: Court) -> None:
    """Give a side that ends the game with the ball, 1 to 3 behind, a last try at a three."""
    side = court.offence
    if not court.rules.three_point_line or not 1 <= court.defence.score - side.score <= 3:
        return
    man = min(side.five, key=lambda man: (man.card.call_three, -man.card.three))
    if side.timeouts:
        side.timeouts -= 1
        court.note(side, "timeout", None)
        court.seen["last shot from a timeout"] += 1
        good = goes_in(court, side, man, man.card.three, court.defence.card.three_defence - TEN)
    else:
        court.seen["heave"] += 1
        court.flip()
        good = court.face.roll <= HEAVE
    if good:
        score(court, man, "buzzer three", 3)
    else:
        man.shots += 1
        man.threes += 1
        court.note(side, "buzzer miss", man)
