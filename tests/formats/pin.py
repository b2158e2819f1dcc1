"""Writes a release's data and interface as test data: `python -m tests.formats.pin 1.1`.

Run it for each release that changes a format. It never changes what an earlier one wrote.
"""

import json
import shutil
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from gm.games import NAMES, game_named
from gm.league.dice import Dice
from gm.mail.transport.settings import OAuth, Server
from gm.service.admin import backup, edit_league, export, health, show
from gm.service.admin.archive import write_archive
from gm.service.command_registry import Sender, commands_of, member_commands
from gm.service.config.home_file import Config
from gm.service.config.league_file import ClubEntry, LeagueFile, presets
from gm.service.jobs import run_once
from gm.service.open_week import OpenWeek
from gm.service.outbound import stored_reports
from gm.service.turns import deadlines
from tests.docs.pages import commands
from tests.formats import pin_dynasty
from tests.support import PAT, SAM, Office, message

FORMATS = Path(__file__).parent
SHORT = {"preseason_weeks": 1, "rounds": 3, "finals": "top2", "stand_in": "beginner"}


def advice(office):
    with office.home.read() as tx:
        week = OpenWeek.named(tx, "south")
    return "\n".join(week.game.advise(week.book, "WOM", Dice(b"pin")))


def mid_season(office, name):
    """Two weeks played and a third under way, with a little of everything in the tables."""
    known = game_named(name).options_type.__struct_fields__
    options = {option: value for option, value in SHORT.items() if option in known}
    report = office.found(preset=name, clubs=2, options=options, open=True)[PAT]
    deadlines.start(office.home, "south")
    office.reply(office.write("fan@example.org", "SUBSCRIBE south")[-1], "yes")
    if "LIST" in game_named(name).keywords.words and (players := office.players()):
        office.reply(report, f"LIST {players[-1]}")
    for _ in range(2):
        office.reply(report, advice(office))
        list(run_once.play_weeks(office.home, "south", 1))
        report = next(mail for mail in office.sent() if mail.to == PAT)
    office.reply(report, f"{advice(office)}\nPRESS: Written under the old version.")
    office.write(SAM, "AWAY 1")
    edit_league.announce(office.home, "south", "Queued under the old version.", at_once=True)
    return message(PAT, "READY", report)


def keys_of(value, path=""):
    """Every JSON key, as a dotted path."""
    if isinstance(value, dict):
        return {
            key
            for name, inner in value.items()
            for key in {path + name, *keys_of(inner, f"{path}{name}.")}
        }
    return (
        {key for inner in value for key in keys_of(inner, path)}
        if isinstance(value, list)
        else set()
    )


def holds(now, then):
    """Whether all that was shown then is shown now. Keys may have been added since."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list) and then and isinstance(then[0], dict):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def shown(home):
    """What the JSON of the commands says of a pinned league."""
    return msgspec.to_builtins(
        {
            "league": show.league(home, "south"),
            "club": show.club(home, "south", "WOM"),
            "orders": show.orders(home, "south", "WOM")["orders"],
            "status": sorted(health.status(home)),
        }
    )


def published(office, site):
    """The keys of a manager's club.json, and the archive's data files with their columns."""
    report, _ = stored_reports.report(office.home, "south", "WOM", 1, 2)
    club = next(file for file in report.attachments if file.filename == "club.json")
    write_archive(office.home, "south", site)
    sheets = {file.relative_to(site): file.read_text("utf-8-sig") for file in site.rglob("*.csv")}
    return {
        "club.json": sorted(keys_of(json.loads(club.content))),
        **{str(path): text.splitlines()[0].split(",") for path, text in sorted(sheets.items())},
    }


def interface():
    """Every name that a script, a file or a mail may rely on."""
    names = {f"preset {name}" for name in presets()}
    names |= {f"line {word}" for word in member_commands().keywords.words}
    names |= {f"game master's line {one.keyword}" for one in commands_of(Sender.MASTER)}
    for path, command in commands():
        flags = [f for p in command.params if p.param_type_name == "option" for f in p.opts]
        names |= {path, *(f"{path} {flag}" for flag in flags)}
    for shape in (Config, Server, OAuth, LeagueFile, ClubEntry):
        names |= {f"{shape.__name__} key {key}" for key in shape.__struct_fields__}
    for game in map(game_named, NAMES):
        names |= {f"{game.name} option {key}" for key in game.options_type.__struct_fields__}
        names |= {f"{game.name} line {word}" for word in game.keywords.words}
        names |= {
            f"{game.name} lab {key}"
            for key in keys_of(next(game.simulate(1, "", "", Dice(b"pin"))))
        }
    return names


def pin_every_column(folder):
    with TemporaryDirectory() as scratch:
        office = Office(Path(scratch), pin_dynasty.SETTINGS)
        replies = [(raw.decode(), words) for raw, words in pin_dynasty.every_column(office)]
        backup.backup(office.home, folder / "dynasty.zip")
        record = {"moment": office.now.isoformat(), "shown": shown(office.home), "replies": replies}
        (folder / "dynasty.json").write_text(json.dumps(record) + "\n")
        office.home.close()


def pin(release):
    project = tomllib.loads((FORMATS.parents[1] / "pyproject.toml").read_text())["project"]
    version = project["version"]
    if release != version.rpartition(".")[0]:
        sys.exit(f"This is release {version}, which cannot pin {release}.")
    folder = FORMATS / release
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "interface.txt").write_text("".join(f"{name}\n" for name in sorted(interface())))
    pin_every_column(folder)
    for name in NAMES:
        with TemporaryDirectory() as scratch:
            office = Office(Path(scratch))
            (folder / f"{name}-reply.eml").write_bytes(mid_season(office, name))
            backup.backup(office.home, folder / f"{name}-home.zip")
            export.export(office.home, "south", folder / f"{name}-export.gm", referee=False)
            (folder / f"{name}-shown.json").write_text(json.dumps(shown(office.home)) + "\n")
            names = published(office, Path(scratch) / "site")
            (folder / f"{name}-published.json").write_text(json.dumps(names) + "\n")
            office.home.close()


if __name__ == "__main__":
    pin(sys.argv[1])
