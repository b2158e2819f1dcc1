"""Replay leagues, driven as the service drives them."""

from functools import cache

from gm.games.replay import GAME
from gm.games.replay.state import Options
from gm.league import week
from gm.league.game import Founding
from gm.league.lines import numbered
from gm.league.names import with_generated

KEY = b"replay tests"


@cache
def founded(clubs=4, **options):
    return week.found(GAME, Founding(Options(**options), with_generated([], clubs)), KEY)


def desk_of(played=None, **inputs):
    inputs = week.Inputs(**{"control": {"WOM": "manager"}} | inputs)
    return week.open_desk(GAME, (played or founded()).snapshot, inputs, KEY)


def send(desk, text, club="WOM"):
    return desk.take(club, numbered(text))


def play(played=None, orders="", control="manager", **inputs):
    """Play the open week, with these orders from the Wombats."""
    played = played or founded()
    entries = [week.Entry(1, "WOM", send(desk_of(played), orders).record)] if orders else []
    return week.play(GAME, played.snapshot, week.Inputs({"WOM": control}, entries, **inputs), KEY)


def state_of(played):
    return week.load(GAME, played.snapshot)


def wombats(played):
    """The Wombats' side of their first game in a week."""
    sides = (side for match in played.views.public.matches for side in (match.home, match.away))
    return next(side for side in sides if side.club == "WOM")
