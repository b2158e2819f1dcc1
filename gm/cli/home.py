"""Commands for a whole home: making one, checking it, and serving from it."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from gm.cli.common import AsJson, open_home
from gm.cli.output import show_json, show_table, when
from gm.errors import Refusal
from gm.league.text import plural

Folder = Annotated[Path | None, typer.Argument(metavar="[DIR]", help="The folder to make.")]


def init(
    context: typer.Context,
    folder: Folder = None,
    provider: Annotated[
        str | None, typer.Option(help="maildir, gmail, fastmail, google, microsoft or own.")
    ] = None,
    address: Annotated[str | None, typer.Option(help="The league's mail address.")] = None,
    admin: Annotated[str | None, typer.Option(help="Your own address, as game master.")] = None,
    host: Annotated[str | None, typer.Option(help="Your own mail server's name.")] = None,
) -> None:
    """Make a home. In a terminal, it asks about your mail provider."""
    from gm.service.config.starter_file import PROVIDERS, starter
    from gm.service.home import check_vacant, create_home

    folder = folder or context.obj
    check_vacant(folder)
    if provider is None and sys.stdin.isatty():
        print("Where does the league's mail live?\n")
        print("\n".join(f"  {name:<10} {about}" for name, about in PROVIDERS.items()))
        while provider not in PROVIDERS:
            provider = typer.prompt("\nProvider", "maildir").strip().lower()
        if provider != "maildir":
            address = address or _ask_address("The league's address")
            admin = admin or _ask_address("Your own address, as game master")
        if provider == "own":
            host = host or typer.prompt("The server's name")
    settings = starter(provider or "maildir", address, admin, host)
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
    from gm.service.doctor import examine

    findings = []
    for finding in examine(open_home(context), probe=probe):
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
        queued = plural(found["queued"], "message")
        print(f"{verdict} The daemon {daemon}, and the outbox holds {queued}.")
        print(f"The daemon's last backup: {when(found['last_backup'])}.")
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
