"""Commands for a whole home: making one, checking it, and serving from it."""

import sys
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gm.cli.common import AsJson, Seed, open_home
from gm.cli.output import progress, show_json, show_ladder, show_table, when
from gm.errors import Refusal
from gm.league.text import the

if TYPE_CHECKING:
    from gm.league.views import PublicView
    from gm.service.demo import Demo

_RECEIPT_LINES = 24

Folder = Annotated[Path | None, typer.Argument(metavar="[DIR]", help="The folder to make.")]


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


def init(
    context: typer.Context,
    folder: Folder = None,
    provider: Annotated[
        str | None, typer.Option(help="maildir, gmail, fastmail, google, microsoft or own.")
    ] = None,
    address: Annotated[str | None, typer.Option(help="The league's mail address.")] = None,
    admin: Annotated[str | None, typer.Option(help="Your own address, for alerts.")] = None,
    host: Annotated[str | None, typer.Option(help="Your own mail server's name.")] = None,
) -> None:
    """Make a home. In a terminal, it asks about your mail provider."""
    from gm.service.config import home_file
    from gm.service.home import check_vacant, create_home

    folder = folder or context.obj
    check_vacant(folder)
    if provider is None and sys.stdin.isatty():
        print("Where does the league's mail live?\n")
        print("\n".join(f"  {name:<10} {about}" for name, about in home_file.PROVIDERS.items()))
        while provider not in home_file.PROVIDERS:
            provider = typer.prompt("\nProvider", "maildir").strip().lower()
        if provider != "maildir":
            address = address or _ask_address("The league's address")
            admin = admin or _ask_address("Your own address, for alerts")
        if provider == "own":
            host = host or typer.prompt("The server's name")
    settings = home_file.starter(
        provider or "maildir", address or home_file.DEFAULT_ADDRESS, admin, host
    )
    create_home(folder, settings).close()
    print(f"Made a home in {folder.resolve()}. Its settings are in gm.toml.")
    if provider == "microsoft":
        print("Next: put your client_id in gm.toml, and run gm login there.")
    elif provider == "google":
        print("Next: put your client_id in gm.toml and its secret in client-secret; then gm login.")
    elif provider not in (None, "maildir"):
        print("Next: set GM_IMAP_PASSWORD and GM_SMTP_PASSWORD, and run gm doctor there.")
    else:
        print("Next, in that folder or with GM_HOME set to it: gm league new south")


def _ask_address(question: str) -> str:
    from gm.mail.message.addresses import normal_address

    while True:
        try:
            return normal_address(typer.prompt(question))
        except Refusal as refusal:
            print(refusal)


def doctor(
    context: typer.Context,
    probe: Annotated[bool, typer.Option("--probe", help="Also mail the league itself.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check the configuration, the database and the mail servers."""
    from gm.service.admin import health

    findings = []
    for finding in health.doctor(open_home(context), probe=probe):
        findings.append(finding)
        if not as_json:
            verdict = "note" if finding.warning else "ok" if finding.ok else "FAILED"
            print(f"{verdict:<7}{finding.check}: {finding.detail}", flush=True)
    healthy = all(finding.ok for finding in findings)
    if as_json:
        show_json({"ok": healthy, "checks": findings})
    raise typer.Exit(not healthy)


def status(context: typer.Context, as_json: AsJson = False) -> None:
    """A health check: it exits 1 if anything needs you."""
    from gm.service.admin import health

    found = health.status(open_home(context))
    if as_json:
        show_json(found)
    else:
        daemon = "is running" if found["daemon"] else "is not running"
        calm = "Nothing has failed." if found["warnings"] else "All is well."
        verdict = calm if found["ok"] else "Something needs you."
        print(f"{verdict} The daemon {daemon}, and {found['queued']} message(s) wait to be sent.")
        for kind in ("problem", "warning"):
            for line in found[f"{kind}s"]:
                print(f"{kind.capitalize()}: {line}")
        show_table([row | {"deadline": when(row["deadline"])} for row in found["leagues"]])
    raise typer.Exit(not found["ok"])


def serve(
    context: typer.Context,
    archive: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep each league's site in DIR/SLUG.")
    ] = None,
) -> None:
    """The daemon: poll, answer, play each week on time, and send."""
    import logging

    from gm.daemon import Daemon

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("gm").setLevel(logging.INFO)
    Daemon(open_home(context), archive).serve()
