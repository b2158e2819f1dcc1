"""How well and how quickly the STRABA computer plays: `python -m benchmarks.straba [GAMES]`.

Games go to the league's 7 points. The two players take turns to win the draw for the ball.
"""

import sys
import time
from collections import defaultdict
from itertools import count, islice
from statistics import mean

from benchmarks.measure import Figures, cpu_seconds, yardstick
from gm.games.straba import GAME
from gm.games.straba.ai import LEVELS
from gm.games.straba.engine.formations import Formations
from gm.games.straba.engine.match import Match
from gm.games.straba.options import StrabaOptions
from gm.games.straba.simulate import choice
from gm.league.competition.season import Club
from gm.league.dice import Dice
from gm.league.game import LeagueSetup
from gm.league.orders.lines import number_lines

TARGET = StrabaOptions().target
PAIRINGS = [
    ("expert", "random", 95),
    ("expert", "beginner", 70),
    ("expert", "advanced", None),
    ("advanced", "beginner", None),
    ("beginner", "random", 70),
]


def games(one, other, seconds):
    """Finished games without end, each with the side that `one` played."""
    for number in count():
        dice = Dice.from_seed(1).part(one, other, number)
        match = Match(TARGET, [Formations(), Formations()], dice)
        side = (match.turn + number) % 2
        while not match.over:
            player, start = one if match.turn == side else other, time.process_time()
            move = choice(match, player)
            seconds[player].append(time.process_time() - start)
            match.play(move, "computer")
        yield match, side


def slowest_mail():
    """The most that one mail can ask: the expert plays a whole possession for both sides."""
    options = StrabaOptions(computer="expert", stand_in="expert")
    clubs = [Club("ONE", "Ones"), Club("TWO", "Twos")]
    state = GAME.new_state(LeagueSetup(options, clubs), Dice.from_seed(1))
    seconds = []
    for seed in range(10):
        book = GAME.book_type(state, {"ONE": "computer", "TWO": "computer"}, Dice.from_seed(seed))
        defender = book.games[0].managers[1 - book.games[0].match.turn].club
        seconds.append(
            cpu_seconds(lambda d=book, c=defender: d.submit(c, number_lines("AUTO defence")))
        )
    return max(seconds)


def main(size):
    figures, seconds = Figures(), defaultdict(list)
    figures.add("Yardstick, s", yardstick())
    for one, other, least in PAIRINGS:
        won = [match.winner == side for match, side in islice(games(one, other, seconds), size)]
        figures.add(f"{one} beats {other}, % of {size} games", 100 * mean(won), low=least)
    even = [match for match, _ in islice(games("advanced", "advanced", seconds), size)]
    figures.add("advanced against itself: moves a game", mean(len(match.plays) for match in even))
    opener = mean(match.winner == match.plays[0].side for match in even)
    figures.add("advanced against itself: won by the opener, %", 100 * opener)
    for strength in LEVELS:
        figures.add(f"{strength}: mean move, s", mean(seconds[strength]))
        figures.add(f"{strength}: slowest move, s", max(seconds[strength]), high=2)
    figures.add("Slowest answer to a mail, s", slowest_mail(), high=2)
    figures.finish()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
