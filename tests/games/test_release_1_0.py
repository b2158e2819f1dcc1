"""A league founded under release 1.0 plays as it did, over two seasons.

`release_1_0/` holds a four-club league of each game: every option, and for each week who ran the
clubs, the game master's changes and the managers' mail. Beside it are the order log, the scores
and the state that 1.0 gave. The state may have gained fields since, but none of 1.0's may differ.

SPARF's brackets were corrected for every league after 1.0. Its outcomes are those of 1.0's rules
with that correction alone, so they still show that every later rule is off in an old league.
"""

import json
import lzma
from pathlib import Path

import msgspec
import pytest

from gm.games import game_named
from gm.league import Club, LeagueSetup, number_lines, week

RECORDED = Path(__file__).with_name("release_1_0")


def cut_to(now, then):
    """`now`, without the fields that were added after `then` was stored."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_to(now[key], value) for key, value in then.items() if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return now


def inputs_of(game, snapshot, recorded, key):
    """The week's inputs, with its mail read afresh into the order log."""
    inputs = msgspec.convert(recorded, week.Inputs)
    book = week.open_book(game, snapshot, inputs, key)
    for number, (club, text) in enumerate(recorded["mail"], 1):
        result = book.submit(club, number_lines(text))
        inputs.entries.append(week.LoggedOrders(number, club, result.record))
    return inputs


@pytest.mark.parametrize("name", ["sparf", "showdown", "replay", "baseball", "straba"])
def test_two_seasons_play_as_they_did_in_release_1_0(name):
    game, league = game_named(name), json.loads((RECORDED / f"{name}.json").read_text())
    options = msgspec.convert(league["options"], game.options_type)
    clubs = msgspec.convert(league["clubs"], list[Club])
    played = week.setup(game, LeagueSetup(options, clubs), b"season 1")
    outcomes = json.loads(lzma.decompress((RECORDED / f"{name}-outcomes.json.xz").read_bytes()))
    for recorded, then in zip(league["weeks"], outcomes, strict=True):
        coming = played.views.public.coming
        key = f"season {coming.season}".encode()
        inputs = inputs_of(game, played.snapshot, recorded, key)
        played = week.play(game, played.snapshot, inputs, key)
        now = {
            "log": [entry.record for entry in inputs.entries],
            "scores": [[m.home.score, m.away.score] for m in played.views.public.matches],
            "state": json.loads(played.snapshot.state),
        }
        assert cut_to(now, then) == then, f"season {coming.season}, week {coming.week}"
    assert played.views.public.coming.season == 3
