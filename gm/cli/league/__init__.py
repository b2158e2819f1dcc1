"""`gm league`: found a league, look at it and steer it."""

from collections.abc import Callable

from gm.cli.common import group
from gm.cli.league import changes, clock, found, people, view

app = group("Found a league, look at it, and steer it.")
_COMMANDS: dict[str, Callable[..., None]] = {
    "new": found.new,
    "presets": found.presets,
    "list": view.list_leagues,
    "show": view.show,
    "roll": view.roll,
    "start": clock.start,
    "pause": clock.pause,
    "resume": clock.resume,
    "deadline": clock.deadline,
    "extend": clock.extend,
    "set": changes.change,
    "adopt": changes.adopt,
    "announce": changes.announce,
    "veto": changes.veto,
    "approve": changes.approve,
    "invite": people.invite,
    "people": people.people,
    "press": people.press,
    "end": found.end,
    "delete": found.delete,
}
for name, command in _COMMANDS.items():
    app.command(name)(command)
