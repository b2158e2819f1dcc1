"""Rebounds, and the fastbreaks that start from them and from steals."""

from msgspec.structs import replace

from gm.games.replay.engine.court import Court
from gm.games.replay.engine.deck import TIP, Rebound
from gm.games.replay.engine.fouls import LAST_READING, common_foul, goes_in, shooting_foul, turnover
from gm.games.replay.engine.shots import basket, column_2_shot, miss
from gm.games.replay.engine.side import Player
from gm.games.replay.players.cards import PF, PG, SG, C, tired_boards

TIRED_LEGS = 3
"""Added to a fatigued player's fastbreak ratings."""
YELLOW = 3
RELEASE = 4
"""Red plus white must reach this plus the team's game rating to put a runner clear."""

SHOOTER, BLOCKER = -2, -3
"""On the Blocked Shot Rebound Chart, these stand for the two men's positions."""
BLOCKED_SHOTS = {
    2: Rebound("foul", BLOCKER),
    3: Rebound("attacker", SHOOTER, putback=True),
    4: Rebound("attacker", SHOOTER),
    5: Rebound("kept"),
    6: Rebound("battle", SHOOTER, BLOCKER, TIP),
    7: Rebound("defender", BLOCKER),
    8: Rebound("defender", PG, outlet=True),
    9: Rebound("defenders", PF, C),
    10: Rebound("attacker", C),
    11: Rebound("defender", SG, outlet=True),
    12: Rebound("out"),
}
"""By red plus white."""


def blocked_shot_reading(court: Court, shooter: Player, blocker: Player) -> Rebound:
    court.seen["blocked shot rebound"] += 1
    court.flip()
    reading = BLOCKED_SHOTS[sum(divmod(court.face.roll, 6)) + 2]
    places = {SHOOTER: shooter.position, BLOCKER: blocker.position}
    first, second = (places.get(who, who) for who in (reading.first, reading.second))
    return replace(reading, first=first, second=second)


def _reach(man: Player, rating: int) -> int:
    return tired_boards(rating) if man.fatigued else rating


def _bonus(court: Court, reading: Rebound) -> int:
    if reading.bonus:
        court.seen["rebound tip" if reading.bonus == TIP else "rebound bonus"] += 1
    return court.gray() if reading.bonus == TIP else reading.bonus


def _defensive_rebound(court: Court, man: Player, reading: Rebound) -> None:
    man.defensive_boards += 1
    court.change_ends()
    if reading.outlet:
        court.sequel = "fastbreak"


def _offensive_rebound(court: Court, man: Player, reading: Rebound) -> None:
    man.offensive_boards += 1
    court.passes, court.mode = 0, "NORMAL"
    behind = court.offence.score <= court.defence.score
    if reading.putback or (court.clock <= LAST_READING and court.period >= 4 and behind):
        column_2_shot(court, man, "putback")
    elif man.card.fouled_above and court.gray() > man.card.fouled_above:
        court.seen["fouled rebounder"] += 1
        shooting_foul(court, man, court.offence.marks[man.position])


def _battle(court: Court, reading: Rebound) -> None:
    """Settle a contested rebound. A tie goes to the defender, or to the first teammate named."""
    court.seen["rebound battle"] += 1
    second = court.defence.five[reading.second]
    to_beat = _reach(second, second.card.defensive_boards) - _bonus(court, reading)
    if reading.kind == "defenders":
        first = court.defence.five[reading.first]
        wins = _reach(first, first.card.defensive_boards) >= to_beat
        _defensive_rebound(court, first if wins else second, reading)
        return
    first = court.offence.five[reading.first]
    if _reach(first, first.card.offensive_boards) > to_beat:
        _offensive_rebound(court, first, reading)
    else:
        _defensive_rebound(court, second, reading)


def _loose_ball_foul(court: Court, reading: Rebound) -> None:
    court.seen["loose-ball foul"] += 1
    if reading.kind == "push":
        court.change_ends(inbound=True)
    offender = court.defence.five[reading.first]
    common_foul(court, court.defence.marks[offender.position], offender)


def rebound(court: Court, reading: Rebound) -> None:
    kind = reading.kind
    if kind == "defender":
        _defensive_rebound(court, court.defence.five[reading.first], reading)
    elif kind in ("battle", "defenders"):
        _battle(court, reading)
    elif kind == "attacker":
        _offensive_rebound(court, court.offence.five[reading.first], reading)
    elif kind in ("foul", "push"):
        _loose_ball_foul(court, reading)
    else:
        court.dead, court.passes = True, 0
        if kind == "out":
            court.change_ends(inbound=True)


def steal(court: Court, loser: Player, thief: Player) -> None:
    """Play a steal. A running or desperate team breaks if the blue die beats the thief."""
    court.seen["steal"] += 1
    loser.turnovers += 1
    thief.steals += 1
    court.change_ends()
    side = court.offence
    desperate = court.period >= 4 and court.clock <= 300 and side.rival.score - side.score >= 10
    quick = court.back.blue > thief.card.run + TIRED_LEGS * thief.fatigued
    if quick and (side.break_rating <= YELLOW or desperate):
        court.seen["break off a steal"] += 1
        court.sequel = "fastbreak"


def fastbreak(court: Court) -> None:
    """Play a fastbreak, in no time. One that comes to nothing leaves an ordinary possession."""
    side = court.offence
    if court.choice(side, "FASTBREAK") != "YES":
        court.seen["fastbreak declined"] += 1
        return
    court.flip()
    total = sum(divmod(court.face.roll, 6)) + 2
    runner = side.five[court.face.runner]
    chaser = side.marks[runner.position]
    if total == 2:
        turnover(court, runner)
    elif total == 12:
        shooting_foul(court, runner, chaser)
    elif total >= RELEASE + side.break_rating:
        clear = (
            court.back.blue > runner.card.run + TIRED_LEGS * runner.fatigued
            or court.back.gray <= chaser.card.chase + TIRED_LEGS * chaser.fatigued
        )
        court.seen["FB shot" if clear else "contested break"] += 1
        if goes_in(court, side, runner, runner.card.fastbreak if clear else runner.card.two):
            basket(court, runner, "fastbreak")
        else:
            miss(court, runner)
