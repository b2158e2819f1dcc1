"""The same seed and orders give the same weekly digests as release 1.0, over two seasons.

Each file in `digests/` is a four-club league as 1.0 itself played it: every option, and for each
week who ran the clubs, the game master's changes, the managers' mail and the digest that followed.
Never record them again: a digest that differs means that a rule or a stored format has changed.
"""

import json
from pathlib import Path

import msgspec
import pytest

from gm.games import game_named
from gm.league import Club, LeagueSetup, number_lines, week

RECORDED = Path(__file__).with_name("digests")


def digest_after(previous, inputs, played):
    views = map(msgspec.json.encode, (played.views.public, played.views.clubs))
    return week.digest(previous, inputs, played.snapshot.state, *views)


def inputs_of(game, snapshot, recorded, key):
    """The week's inputs, with its mail read afresh into the order log."""
    inputs = msgspec.convert(recorded, week.Inputs)
    book = week.open_book(game, snapshot, inputs, key)
    for number, (club, text) in enumerate(recorded["mail"], 1):
        result = book.submit(club, number_lines(text))
        inputs.entries.append(week.LoggedOrders(number, club, result.record))
    return inputs


@pytest.mark.parametrize("name", ["sparf", "showdown", "replay", "baseball", "straba"])
def test_two_seasons_give_the_digests_of_release_1_0(name):
    game, league = game_named(name), json.loads((RECORDED / f"{name}.json").read_text())
    options = msgspec.convert(league["options"], game.options_type)
    clubs = msgspec.convert(league["clubs"], list[Club])
    played = week.setup(game, LeagueSetup(options, clubs), b"season 1")
    digest = digest_after("", b"", played)
    assert digest == league["digest"], "the new league"
    for recorded in league["weeks"]:
        coming = played.views.public.coming
        key = f"season {coming.season}".encode()
        inputs = inputs_of(game, played.snapshot, recorded, key)
        played = week.play(game, played.snapshot, inputs, key)
        digest = digest_after(digest, msgspec.json.encode(inputs), played)
        assert digest == recorded["digest"], f"season {coming.season}, week {coming.week}"
    assert played.views.public.coming.season == 3
