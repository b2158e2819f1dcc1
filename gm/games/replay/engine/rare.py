"""Rare plays, jump balls and injuries."""

from gm.games.replay.engine.court import Court
from gm.games.replay.engine.fouls import (
    check_coach_technical,
    check_flagrant,
    check_technical,
    dismiss,
)
from gm.games.replay.engine.side import Player, Side
from gm.games.replay.players.cards import C

RARE_PLAYS = ("technical", "coach technical", "flagrant", "injury", "fatigue", "jump ball")
"""By the gray die."""
SHAKEN, HURT = 4, 6
"""From these rolls on the Injury Chart a player leaves the game, and misses games to come."""


def jump_ball(court: Court, home_man: Player, away_man: Player) -> Side:
    """Who wins a jump ball: rebound ratings plus a die each, and the home side on a tie."""
    court.seen["jump ball"] += 1
    home, away = (
        man.card.offensive_boards + man.card.defensive_boards + court.gray()
        for man in (home_man, away_man)
    )
    return court.home if home >= away else court.away


def tip_off(court: Court) -> Side:
    return jump_ball(court, court.home.five[C], court.away.five[C])


def _injury_chart(court: Court, man: Player) -> int:
    roll = court.gray()
    if roll >= HURT:
        court.seen["lasting injury"] += 1
        man.misses = 1 + man.card.games_missed // 10
    return roll


def trainers_room(court: Court) -> None:
    """After the game, look at everyone who landed badly during it."""
    for side in (court.home, court.away):
        for man in side.men.values():
            for _ in range(man.knocks):
                _injury_chart(court, man)


def tire(court: Court, side: Side, man: Player) -> None:
    if not man.fatigued:
        man.fatigued = True
        side.review_at = 0
        court.note(side, "fatigued", man)


def rare_play(court: Court, man: Player) -> None:
    """Play the rare play on the gray die: `man`'s if blue is odd, and else his opponent's."""
    court.seen["rare play"] += 1
    side = court.home if man in court.home.five else court.away
    rival = side.marks[man.position]
    play = RARE_PLAYS[court.gray() - 1]
    if court.back.blue % 2 == 0:
        side, man, rival = side.rival, rival, man
    if play == "technical":
        check_technical(court, side, man)
    elif play == "coach technical":
        check_coach_technical(court, side)
    elif play == "flagrant":
        check_flagrant(court, *((man, rival) if side is court.offence else (rival, man)))
    elif play == "injury":
        if court.gray() % 2 and _injury_chart(court, man) >= SHAKEN:
            dismiss(court, side, man, "injured")
    elif play == "fatigue":
        tire(court, side, man)
    else:
        court.dead = True
        if jump_ball(court, *((man, rival) if side.home else (rival, man))) is court.defence:
            court.change_ends()
