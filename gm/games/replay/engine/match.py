"""A whole game: periods, the clock, dead balls and time-outs."""

from gm.games.replay.engine import rotation
from gm.games.replay.engine.court import Court
from gm.games.replay.engine.deck import deal_pairs
from gm.games.replay.engine.possession import follow_up, last_gasp, press, reading
from gm.games.replay.engine.rare import tip_off, tire, trainers_room
from gm.games.replay.engine.rotation import HALF, QUARTER, REGULATION, REST_DEADLINE
from gm.games.replay.engine.rules import BASIC_TACTICS, PLAIN_RULES, Rules
from gm.games.replay.engine.side import Side, Team, match_up
from gm.games.replay.orders.plan import NEVER
from gm.league import Stream

OVERTIME = 300
READING = 8
"""Seconds off the clock for each possession card: 90 to a quarter, and 38 to an overtime."""


def _set_alarm(court: Court) -> None:
    """Find the next moment at which anyone can tire, so that no reading has to look."""
    times = [man.tires_at + 1 for man in court.home.five + court.away.five if not man.fatigued]
    times.append(REST_DEADLINE if court.now < REST_DEADLINE else NEVER)
    court.tire_at = min(times) if court.rules.advanced else NEVER


def check_fatigue(court: Court) -> None:
    now = court.now
    for side in (court.home, court.away):
        for man in side.five:
            if man.tires_at < now:
                tire(court, side, man)
        if now == REST_DEADLINE:
            for man in side.men.values():
                if man.on_notice and not man.gone and rotation.owed(man, now) > 0:
                    court.seen["rest deadline missed"] += 1
                    tire(court, side, man)
    _set_alarm(court)


def dead_ball(court: Court) -> None:
    court.dead = changed = False
    for side in (court.away, court.home):
        if side.review_at <= court.now and rotation.review(side, court.now):
            changed = True
    if changed:
        court.seen["substitution"] += 1
        if match_up(court.home, court.away):
            court.seen["matchup request"] += 1
        _set_alarm(court)


def consider_timeout(court: Court, side: Side) -> None:
    """Call a time-out if the plan allows one and a substitution is waiting for a dead ball."""
    if side.timeouts and court.choice(side, "TIMEOUT") == "YES":
        rotation.send_to_rest(side, court.now)
        if rotation.changes(side, court.now):
            side.timeouts -= 1
            court.note(side, "timeout", None)
            court.dead = True


def _bring_up(court: Court) -> bool:
    """Stop for substitutions and meet any press, until a possession card is needed.

    Says whether the side that then has the ball was pressed, and so cannot stall.
    """
    pressed = None
    while True:
        side = court.offence
        if side.review_at <= court.now and not court.dead:
            consider_timeout(court, side)
        if court.dead:
            dead_ball(court)
        inbound, court.inbound = court.inbound, False
        if not (inbound and court.choice(court.defence, "FULLCOURT") == "YES"):
            return pressed is side
        pressed = side
        press(court)
        follow_up(court)


def start_period(court: Court, period: int, luck: Stream) -> None:
    court.period, court.clock = period, QUARTER if period <= 4 else OVERTIME
    court.pairs = deal_pairs(luck)
    for side in (court.home, court.away):
        side.fouls = side.late_fouls = side.review_at = 0
        side.calls = side.plan.calls(period)
        if not court.rules.advanced:
            side.calls = {name: own for name, own in side.calls.items() if name in BASIC_TACTICS}
        side.timeouts += period > 4
        if court.now in (0, HALF):
            rotation.start_half(side, court.now)
        elif court.now == REGULATION:
            rotation.start_overtime(side)
    dead_ball(court)
    _set_alarm(court)


def play_period(court: Court, opener: Side) -> None:
    court.offence, court.defence = opener.rival, opener
    court.change_ends()
    end = court.now + court.clock
    for clock in range(court.clock, 0, -READING):
        court.clock = clock
        pressed = False
        if court.dead or court.offence.review_at <= court.now or "FULLCOURT" in court.defence.calls:
            pressed = _bring_up(court)
        court.inbound = False
        court.now = end - clock + READING if clock > READING else end
        reading(court, pressed)
        if court.now >= court.tire_at:
            check_fatigue(court)
    if court.period >= 4:
        court.clock = 0
        last_gasp(court)
    for side in (court.home, court.away):
        side.periods.append(side.score - sum(side.periods))
        for man in side.five:
            man.clock_in(end)


def play_match(
    home: Team, away: Team, luck: Stream, home_court: int = 1, rules: Rules = PLAIN_RULES
) -> Court:
    """Play a game out. Whoever loses the opening tip starts the second and third quarters."""
    court = Court(home, away, home_court, rules)
    tip_winner = court.home
    period = 0
    while period < 4 or court.home.score == court.away.score:
        period += 1
        start_period(court, period, luck)
        if period == 1 or period > 4:
            tip_winner = tip_off(court)
        if period > 4:
            court.seen["overtime"] += 1
        play_period(court, tip_winner.rival if period in (2, 3) else tip_winner)
    trainers_room(court)
    return court
