"""Rare plays, jump balls and injuries."""

from gm.games.replay.engine.court import Cause, Court
from gm.games.replay.engine.fouls import (
    check_coach_technical,
    check_flagrant,
    check_technical,
    common_foul,
    dismiss,
    free_throw,
    offensive_foul,
    turnover,
)
from gm.games.replay.engine.rebounds import steal
from gm.games.replay.engine.shots import basket
from gm.games.replay.engine.side import Player, Side
from gm.games.replay.players.cards import C

RARE_PLAYS = ("technical", "coach technical", "flagrant", "injury", "fatigue", "jump ball")
"""By the gray die."""
RARE_PLAY_BOOK: dict[Cause, tuple[str, ...]] = {
    "grid": ("technical", "coach technical", "flagrant", "injury", "goaltending", "jump ball"),
    "made free throw": ("technical", "technical", "coach technical", "scuffle", "fatigue", "grab"),
    "missed free throw": ("lane", "lane", "scuffle", "injury", "grab", "jump ball"),
    "press": ("violation", "charge", "long pass", "flagrant", "injury", "jump ball"),
    "stall": ("violation", "pickpocket", "grab", "back door", "coach technical", "jump ball"),
}
"""By the kind of play that called for it, and then the gray die."""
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
    if court.rules.advanced and not man.fatigued:
        man.fatigued = True
        side.review_at = 0
        court.note(side, "fatigued", man)


def _play_from_book(court: Court, play: str, side: Side, man: Player) -> None:
    """A play that only the Rare Play Book has. But for free throws, `man` has the ball."""
    court.seen[f"rare {play}"] += 1
    rival = side.marks[man.position]
    if play == "scuffle":
        check_technical(court, side, man)
        check_technical(court, side.rival, rival)
    elif play == "lane":
        court.dead = True
        free_throw(court, side, man)
    elif play == "grab":
        common_foul(court, *((man, rival) if side is court.offence else (rival, man)))
    elif play == "violation":
        turnover(court, man)
    elif play == "charge":
        offensive_foul(court, man)
    elif play == "pickpocket":
        steal(court, man, rival)
    elif play == "long pass":
        court.sequel = "fastbreak"
    else:
        basket(court, man)


def rare_play(court: Court, man: Player) -> None:
    """Play the rare play on the gray die: `man`'s if blue is odd, and else his opponent's."""
    court.seen["rare play"] += 1
    side = court.home if man in court.home.five else court.away
    rival = side.marks[man.position]
    chart = RARE_PLAY_BOOK[court.rare_cause] if court.rules.rare_play_book else RARE_PLAYS
    play = chart[court.gray() - 1]
    if play not in RARE_PLAYS:
        _play_from_book(court, play, side, man)
        return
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
