"""Replay leagues, driven as the service drives them."""

from functools import cache

from gm.games.replay import GAME
from gm.games.replay.options import ReplayOptions
from gm.league import week
from gm.league.game import LeagueSetup
from gm.league.orders.lines import number_lines
from gm.league.rosters.fictional_names import with_generated

KEY = b"replay tests"


@cache
def new_league(clubs=4, **options):
    return week.setup(GAME, LeagueSetup(ReplayOptions(**options), with_generated([], clubs)), KEY)


def book_of(played=None, **inputs):
    inputs = week.Inputs(**{"control": {"WOM": "manager"}} | inputs)
    return week.open_book(GAME, (played or new_league()).snapshot, inputs, KEY)


def send(book, text, club="WOM"):
    return book.submit(club, number_lines(text))


def play(played=None, orders="", control="manager", **inputs):
    """Play the open week, with these orders from the Wombats."""
    played = played or new_league()
    entries = [week.LoggedOrders(1, "WOM", send(book_of(played), orders).record)] if orders else []
    return week.play(GAME, played.snapshot, week.Inputs({"WOM": control}, entries, **inputs), KEY)


def state_of(played):
    return week.load(GAME, played.snapshot)


def wombats(played):
    """The Wombats' side of their first game in a week."""
    sides = (side for match in played.views.public.matches for side in (match.home, match.away))
    return next(side for side in sides if side.club == "WOM")
