"""What the commands share: their arguments, their home, and how failures are put."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gm.errors import Refusal

if TYPE_CHECKING:
    from gm.service.home import Home

Slug = Annotated[str, typer.Argument(metavar="SLUG", help="The league's short name.")]
ClubCode = Annotated[str, typer.Argument(metavar="CLUB", help="The club's code, or its name.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Seed = Annotated[int | None, typer.Option(help="Repeatable dice, for trials.")]
Reason = Annotated[str, typer.Option(help="Why, for the public record.")]


def group(purpose: str) -> typer.Typer:
    return typer.Typer(
        help=purpose,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def open_home(context: typer.Context) -> "Home":
    """The home for this command. It is closed afterwards, and broken templates are reported."""
    from gm.service.home import Home
    from gm.service.outbound.alerts import report_broken_templates

    home = Home(context.obj)
    if kept := home.backup_before_upgrade:
        print(f"The database has been upgraded. A copy from before is in {kept}.", file=sys.stderr)

    def finish() -> None:
        try:
            for problem in report_broken_templates(home):
                warn(problem)
        finally:
            home.close()

    context.call_on_close(finish)
    return home


def refresh_sites(home: "Home", slug: str) -> None:
    from gm.service.admin import site_upkeep

    for problem in site_upkeep.refresh_sites(home, slug):
        warn(problem)


def warn(text: str) -> None:
    print(f"Warning: {text}", file=sys.stderr)


def read_input(file: Path) -> bytes:
    from gm.service.config.toml import read_bytes

    return sys.stdin.buffer.read() if str(file) == "-" else read_bytes(file)


def agreed(question: str, yes: bool) -> bool:
    return yes or (sys.stdin.isatty() and typer.confirm(question))


def in_words(error: Exception) -> str:
    """One or two plain lines, with the remedy."""
    from sqlalchemy.exc import DBAPIError

    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, UnicodeEncodeError):
        return "Some of that text is not valid UTF-8. Type it again in a UTF-8 terminal."
    if isinstance(error, DBAPIError):
        cause = str(error.orig).strip().partition("\n")[0]
        return (
            f"The database failed: {cause}\nThe step in hand was not made. Check the disk, or the "
            "server that gm.toml names. If the data is damaged, use gm restore."
        )
    if isinstance(error, OSError) and error.strerror:
        what = error.filename or "A file"
        return f"{what}: {error.strerror}. Check the path, its owner and the disk."
    return (
        f"sparf-gm met a fault of its own ({type(error).__name__}: {error}).\n"
        "The step in hand was not made. Run it again with GM_DEBUG=1 for the details to report."
    )
