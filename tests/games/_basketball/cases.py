"""The sample files in season_files/: invented players, in the shapes that real files have."""

from functools import cache
from pathlib import Path

import msgspec

from gm.games import game_named
from gm.league import LeagueSetup, Upload, week

FOLDER = Path(__file__).with_name("season_files")


def sample(name):
    (path,) = FOLDER.glob(f"hoops_{name}.*")
    return Upload(path.name, path.read_bytes())


@cache
def founded(*uploads, game="showdown", **options):
    """A new league's first week and state, and what founding noted, by kind."""
    rules = game_named(game)
    setup = LeagueSetup(msgspec.convert(options, rules.options_type), [], players=list(uploads))
    played = week.setup(rules, setup, b"season files")
    notes = dict.fromkeys(("estimated", "joined", "left out", "warning"), "")
    for note in setup.notes:
        notes[note.kind] += note.text
    return played, week.load(rules, played.snapshot), notes
