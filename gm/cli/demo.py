"""`gm demo`: a whole season by mail, and the story of it."""

import sys
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gm.cli.common import AsJson, Seed
from gm.cli.home import Folder
from gm.cli.output import progress, show_json, show_ladder
from gm.league.text import the

if TYPE_CHECKING:
    from gm.league.views import PublicView
    from gm.service.demo import Demo

_RECEIPT_LINES = 24


def demo(
    folder: Folder = None,
    game: Annotated[str, typer.Option(help="A game, or any preset.")] = "",
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play a whole season by mail, in a new home."""
    from gm.games import DEFAULT
    from gm.service.admin.archive import write_archive
    from gm.service.demo import SLUG, Demo

    names = (Path("gm-demo" if n == 1 else f"gm-demo-{n}") for n in count(1))
    folder = folder or next(name for name in names if not name.exists())
    show = Demo(folder, game or DEFAULT, seed)
    with progress("Playing a season by mail") as report:
        for done, public in enumerate(show.season(), 1):
            report(done, show.weeks)
            if not as_json and not sys.stderr.isatty():
                print(f"Week {done} of {show.weeks}: {public.standings.label}", flush=True)
    with progress("Writing the archive") as report:
        write_archive(show.home, SLUG, folder / "site", report)
    sheet = show.sheet(folder / "site")
    show.home.close()
    site = (folder / "site" / "index.html").resolve()
    if as_json:
        made = {"home": str(folder), "slug": SLUG, "site": str(site), "sheet": sheet}
        show_json(made | {"standings": public.standings})
    else:
        _tell_the_story(show, public, SLUG)
        if sheet:
            print(f"\nTo give a club's orders by touch, open this link in a browser:\n\n{sheet}")
        print(f"\nThe season's site: {site}")


def _tell_the_story(show: "Demo", public: "PublicView", slug: str) -> None:
    import shlex

    import msgspec

    if show.exchange:
        print(f"\nOne week, {show.exchange.address} (a script) pressed Reply and typed:\n")
        print("\n".join(f"    {line}" for line in show.exchange.typed))
        print("\nThe league answered:\n")
        receipt = show.exchange.receipt.splitlines()
        shown = [*receipt[:_RECEIPT_LINES], "[...and so on, to a fresh form]"]
        print("\n".join(f"    {line}".rstrip() for line in shown))
    standings = public.standings
    names = {club.code: club.name for club in standings.clubs}
    ladder = [
        msgspec.to_builtins(row) | {"division": ladder.division}
        for ladder in standings.ladders
        for row in ladder.rows
    ]
    show_ladder(ladder, names, "Final ladder")
    club = show.free_club
    print(f"""
Premiers: {the(names[standings.premiers[0].club])}.

All the mail is in {show.folder / "mail"}: replies in in/, and what the league sent in out/.
To take over {the(names[club])} and play on:

    export GM_HOME={shlex.quote(str(show.folder.resolve()))}
    gm club assign {slug} {club} you@example.org
    gm orders form {slug} {club} > orders.txt    # then edit it
    gm orders submit {slug} {club} orders.txt
    gm turn run {slug}
    gm report {slug} --club {club}""")
