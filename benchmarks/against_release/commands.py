"""Work that one command does: adding a week to an archive, and playing matches."""

import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

ARCHIVE = "A week added to the archive, CPU ms"
MATCH = "A SPARF match, CPU ms"
MATCHES = 200
ROUND_TEN = 13


def in_turns(releases, rounds):
    """Each release once a round, and each going first as often as the other."""
    for number in range(rounds):
        yield from releases if number % 2 else reversed(releases)


def _old_league(release, folder, seasons):
    """A home whose 18 computer clubs have reached round ten of their last season, and its site."""
    if not (folder / "gm.toml").exists():
        release.do("gm", "init", folder, "--provider", "maildir")
        founding = ("south", "--from", "sparf", "--clubs", "18", "--seed", "1")
        release.do("gm", "--home", folder, "league", "new", *founding)
    while (now := release.shown(folder, "south"))["season"] < seasons or now["week"] <= ROUND_TEN:
        release.do("gm", "--home", folder, "turn", "run", "south")


def archive(releases, options):
    measured = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        homes = {}
        for release, age in zip(releases, ("old", "new"), strict=True):
            kept = options.folder / f"{age}-{options.seasons}-seasons"
            _old_league(release, kept, options.seasons)
            release.do("gm", "--home", kept, "archive", "south", kept / "site")
            homes[release.name] = shutil.copytree(kept, Path(scratch) / age)
        for release in in_turns(releases, options.rounds):
            home = homes[release.name]
            release.do("gm", "--home", home, "turn", "run", "south")
            _, seconds = release.timed("gm", "--home", home, "archive", "south", home / "site")
            measured[release.name].append(seconds * 1000)
    return {ARCHIVE: measured}


def match(releases, options):
    measured = defaultdict(list)
    for release in releases:
        release.do("gm", "lab", "sparf", "--matches", "1")
    for release in in_turns(releases, options.rounds):
        _, seconds = release.timed("gm", "lab", "sparf", "--matches", str(MATCHES), "--seed", "1")
        measured[release.name].append(seconds * 1000 / MATCHES)
    return {MATCH: measured}
