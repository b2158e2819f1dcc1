"""The `gm` command. Each command imports what it needs, so that `gm --help` is quick."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from gm.cli import club, data, demo, forget, games, home, league, login, mail, orders, play, turn
from gm.cli.common import group, in_words
from gm.errors import Refusal

app = group("Run sports leagues by email.")
_COMMANDS: tuple[Callable[..., None], ...] = (
    *(demo.demo, home.init, home.doctor, home.status, home.serve, turn.report),
    *(data.verify, data.archive, data.backup, data.restore, data.export, data.import_league),
    *(games.lab, games.rules, play.play, login.login, forget.forget),
)
for command in _COMMANDS:
    app.command(command.__name__.removesuffix("_league"))(command)
for noun in (league, club, orders, turn, mail):
    app.add_typer(noun.app, name=noun.__name__.rpartition(".")[2])


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"sparf-gm {version('sparf-gm')}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    home: Annotated[
        Path, typer.Option(envvar="GM_HOME", help="The folder that holds gm.toml.")
    ] = Path(),
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version."),
    ] = False,
) -> None:
    context.obj = home


def _home_first(words: list[str]) -> list[str]:
    """Let --home stand anywhere on the line."""
    for place, word in enumerate(words):
        if word == "--":
            break
        if word.startswith("--home=") or (word == "--home" and words[place + 1 :]):
            end = place + (2 if word == "--home" else 1)
            return words[place:end] + words[:place] + words[end:]
    return words


def main(words: list[str] | None = None) -> None:
    """Run a command, and turn any failure into plain lines. GM_DEBUG=1 shows the traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(_home_first(sys.argv[1:] if words is None else words), prog_name="gm")
    except Exception as error:
        if os.environ.get("GM_DEBUG") and not isinstance(error, Refusal):
            raise
        print(in_words(error), file=sys.stderr)
        sys.exit(1)
