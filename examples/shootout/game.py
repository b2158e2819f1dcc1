"""Shoot-out, as the service sees it."""

from collections.abc import Iterator
from typing import Any

from gm.league import Dice, Game, LeagueSetup, first_season, read_side

from .ai import advice
from .engine import goals
from .options import ShootoutOptions
from .orders import DIRECTIONS, USAGE, ShootoutOrderBook
from .season import ShootoutWeek
from .state import ShootoutState


class Shootout(Game[ShootoutState, ShootoutOrderBook]):
    name = "shootout"
    title = "Shoot-out"
    credit = "Shoot-out is the example game of sparf-gm."
    keywords = ShootoutOrderBook.keywords
    usage = USAGE
    options_type = ShootoutOptions
    state_type = ShootoutState
    book_type = ShootoutOrderBook
    week_type = ShootoutWeek

    def new_state(self, setup: LeagueSetup, dice: Dice) -> ShootoutState:
        competition = first_season(setup.clubs, setup.options, dice, win_points=3, draw_points=1)
        return ShootoutState(competition=competition, options=setup.options)

    def advise(self, book: ShootoutOrderBook, club: str, dice: Dice) -> list[str]:
        return advice(club, dice)

    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        hosts, guests = _tactics(home), _tactics(away)
        luck, kicks = dice.stream("simulate"), ShootoutOptions().kicks
        for _ in range(matches):
            yield {
                "home": {"score": goals(hosts, guests, kicks, luck)},
                "away": {"score": goals(guests, hosts, kicks, luck)},
            }


def _tactics(side: str) -> dict[str, str]:
    words = [direction.lower() for direction in DIRECTIONS]
    settings = read_side(side, {"aim": words, "dive": words}, "aim=left,dive=right")
    return {key.upper(): word.upper() for key, word in settings.items()}
