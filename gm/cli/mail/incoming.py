"""`gm mail ingest` and `poll`: taking messages in."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gm.cli.common import AsJson, in_words, open_home, read_input, warn
from gm.cli.output import show_json
from gm.league.text import plural

if TYPE_CHECKING:
    from gm.service.home import Home


TRY_AGAIN_LATER = 75
"""EX_TEMPFAIL: a mail server keeps the message and pipes it again."""


def ingest(
    context: typer.Context,
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE...]", help="Else standard input.")
    ] = None,
) -> None:
    """Take in messages, or one from a mail server's pipe."""
    try:
        from gm.service.inbound import fetch
        from gm.service.jobs import run_once

        if files and files != [Path("-")]:
            home = open_home(context)
            for file in files:
                fetch.ingest(home, read_input(file), str(file))
        else:
            home = _store_piped(context)
    except Exception as error:
        print(in_words(error), file=sys.stderr)
        raise typer.Exit(TRY_AGAIN_LATER) from None
    try:
        run_once.follow_up(home)
    except Exception as error:
        warn(f"the mail is stored, and will be answered later. {in_words(error)}")


def _store_piped(context: typer.Context) -> "Home":
    from gm.service.jobs import pipe

    raw = sys.stdin.buffer.read()
    try:
        home = open_home(context)
        pipe.store_piped(home, raw)
    except Exception as error:
        pipe.note_failure(context.obj, raw, in_words(error))
        raise
    return home


def poll(context: typer.Context, as_json: AsJson = False) -> None:
    """Read the mailbox once, and queue the answers."""
    from gm.service.jobs import run_once

    count = run_once.poll(open_home(context))
    if as_json:
        show_json({"read": count})
    else:
        print(f"Read {plural(count, 'message')}.")
