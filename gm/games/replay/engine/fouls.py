"""Free throws, and every kind of foul."""

from gm.games.replay.engine.court import Court
from gm.games.replay.engine.rotation import QUARTER
from gm.games.replay.engine.side import Player, Side
from gm.games.replay.players.cards import TEN, modify_rating

FOUL_LIMIT = 6
PENALTY, OVERTIME_PENALTY, LATE_PENALTY = 5, 4, 2
LAST_MINUTES = 120
LAST_READING = 8


def goes_in(court: Court, side: Side, man: Player, rating: int, steps: int = 0) -> bool:
    """Flip for a shooting rating, with the home court and fatigue allowed for."""
    steps += side.boost - TEN * man.fatigued
    court.back, court.face = back, face = next(court.pairs)
    return face.roll * 6 + back.blue <= (modify_rating(rating, steps) if steps else rating)


def free_throw(court: Court, side: Side, man: Player) -> bool:
    good = goes_in(court, side, man, man.card.free_throw)
    man.free_throws += 1
    if good:
        man.free_throws_made += 1
        man.points += 1
        side.score += 1
        court.note(side, "free throw", man, 1)
    if (court.face.roll, court.back.blue) == ((0, 1) if good else (35, 6)):
        court.call_rare_play(man, "made free throw" if good else "missed free throw")
    return good


def free_throws(court: Court, man: Player, count: int) -> None:
    """A trip to the line. The last shot is live, and is missed on purpose if only that can help."""
    side = court.offence
    for _ in range(count - 1):
        free_throw(court, side, man)
    if court.period >= 4 and court.clock <= LAST_READING and court.defence.score - side.score == 2:
        man.free_throws += 1
        court.note(side, "deliberate miss", man)
        court.flip()
        court.sequel = "free throw rebound"
    elif free_throw(court, side, man):
        court.change_ends(inbound=True)
    else:
        court.sequel = "free throw rebound"


def dismiss(court: Court, side: Side, man: Player, why: str) -> None:
    """Put a player out of the game, unless his side would be left with four."""
    if not man.gone and sum(not mate.gone for mate in side.men.values()) > 5:
        man.gone = why
        side.review_at = 0
        court.dead = True
        court.note(side, why, man)


def personal_foul(court: Court, side: Side, man: Player) -> None:
    """Charge a foul. In early trouble he sits out the quarter, unless he is to play safe."""
    man.fouls += 1
    court.dead = True
    if man.fouls >= FOUL_LIMIT:
        dismiss(court, side, man, "fouled out")
    elif court.period < 4 and man.fouls >= court.period + 2 and not court.plays_safe(side, man):
        man.sits_until = max(man.sits_until, court.period * QUARTER)
        side.review_at = 0


def team_foul(court: Court, man: Player) -> bool:
    """Charge a defender and his team. Says whether the team is in the penalty."""
    side = court.defence
    personal_foul(court, side, man)
    side.fouls += 1
    side.late_fouls += court.clock <= LAST_MINUTES
    limit = PENALTY if court.period <= 4 else OVERTIME_PENALTY
    return side.fouls >= limit or side.late_fouls >= LATE_PENALTY


def shooting_foul(court: Court, shooter: Player, defender: Player, shots: int = 2) -> None:
    court.seen["shooting foul"] += 1
    team_foul(court, defender)
    free_throws(court, shooter, shots)


def common_foul(court: Court, fouled: Player, defender: Player) -> None:
    """A foul without a shot: two free throws in the penalty, or else a new possession."""
    court.seen["common foul"] += 1
    if team_foul(court, defender):
        court.seen["penalty"] += 1
        free_throws(court, fouled, 2)
    else:
        court.passes = 0


def turnover(court: Court, man: Player) -> None:
    court.seen["turnover"] += 1
    man.turnovers += 1
    court.dead = True
    court.change_ends(inbound=True)


def lose_ball(court: Court, man: Player) -> None:
    """A turnover in open play, which a running team may pick up and break from."""
    rules = court.rules
    if rules.turnover_breaks and rules.advanced and court.gray() > court.defence.break_rating + 1:
        court.seen["break off a turnover"] += 1
        man.turnovers += 1
        court.change_ends()
        court.sequel = "fastbreak"
    else:
        turnover(court, man)


def offensive_foul(court: Court, man: Player) -> None:
    """Charge a personal foul but no team foul. One who is playing safe only loses the ball."""
    if not court.plays_safe(court.offence, man):
        court.seen["offensive foul"] += 1
        personal_foul(court, court.offence, man)
    turnover(court, man)


def _technical_shot(court: Court, offender: Side) -> None:
    """Take a technical's free throw: the best shooter does, and possession is unchanged."""
    side = offender.rival
    court.dead = True
    free_throw(court, side, max(side.five, key=lambda man: man.card.free_throw))


def check_technical(court: Court, side: Side, man: Player) -> None:
    if court.blue() <= man.card.technical:
        return
    argues_on = man.card.ejectable and not man.technicals and court.blue() == 6
    for _ in range(1 + argues_on):
        man.technicals += 1
        court.note(side, "technical", man)
        _technical_shot(court, side)
    if man.technicals >= 2:
        dismiss(court, side, man, "ejected")


def check_coach_technical(court: Court, side: Side) -> None:
    if court.blue() > side.card.coach_technical:
        court.note(side, "coach technical", None)
        _technical_shot(court, side)


def check_flagrant(court: Court, fouled: Player, defender: Player) -> None:
    """See whether a foul was flagrant, which gives two shots and the ball."""
    if court.gray() <= defender.card.flagrant:
        return
    defender.flagrants += 1
    court.note(court.defence, "flagrant", defender)
    team_foul(court, defender)
    if defender.flagrants >= 2:
        dismiss(court, court.defence, defender, "ejected")
    for _ in range(2):
        free_throw(court, court.offence, fouled)
    court.passes = 0
