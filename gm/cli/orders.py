"""`gm orders`: a club's orders, without mail."""

from pathlib import Path
from typing import Annotated

import typer

from gm.cli.common import AsJson, ClubCode, Slug, group, open_home, read_input
from gm.cli.output import cell, show_json
from gm.league.text import plural

app = group("See, check and enter a club's orders without mail.")

OrderFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="Order lines; - is standard input.")
]


@app.command()
def form(context: typer.Context, slug: Slug, club: ClubCode, as_json: AsJson = False) -> None:
    """Print a form, filled in with the orders in force."""
    from gm.service.orders import by_hand

    issued = by_hand.issue_form(open_home(context), slug, club).form
    if as_json:
        show_json(issued)
    else:
        print("\n".join([f"ORDERS {issued.token}", *issued.lines, "END"]))


@app.command()
def sheet(
    context: typer.Context,
    slug: Slug,
    club: ClubCode,
    site: Annotated[
        Path | None, typer.Option(help="Link to the archive in this folder, not to archive_url.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print the link to a club's team sheet. It holds the club's secret."""
    from gm.service.orders import by_hand

    link = by_hand.issue_sheet(open_home(context), slug, club, site)
    if as_json:
        show_json({"link": link})
    else:
        print(link)


@app.command()
def show(context: typer.Context, slug: Slug, club: ClubCode, as_json: AsJson = False) -> None:
    """Print the orders in force, in standard form."""
    from gm.service.admin import show

    found = show.orders(open_home(context), slug, club)
    if as_json:
        show_json(found)
    else:
        print("\n".join(found["orders"]) or "No orders are in force.")


@app.command()
def check(
    context: typer.Context, slug: Slug, club: ClubCode, file: OrderFile, as_json: AsJson = False
) -> None:
    """Say what these orders would do, and change nothing."""
    _take(context, slug, club, file, as_json, keep=False)


@app.command()
def submit(
    context: typer.Context, slug: Slug, club: ClubCode, file: OrderFile, as_json: AsJson = False
) -> None:
    """Put orders in force. The public record says that you did."""
    _take(context, slug, club, file, as_json, keep=True)


def _take(
    context: typer.Context, slug: str, club: str, file: Path, as_json: bool, *, keep: bool
) -> None:
    from gm.service.jobs import run_once
    from gm.service.orders import by_hand

    home = open_home(context)
    text = by_hand.read_order_file(read_input(file))
    submission = by_hand.enter_orders(home, slug, club, text, keep=keep)
    found = submission.result
    if as_json:
        show_json(
            {
                "accepted": found.accepted,
                "suggested": [suggestion.standard for suggestion in found.suggestions],
                "problems": found.problems,
                "warnings": found.warnings,
            }
        )
    else:
        verb = "accepted" if keep else "would be accepted"
        print(f"{plural(len(found.accepted), 'order')} {verb}, {len(found.problems)} refused.")
        for line in (
            *(f"  {change}" for change in (*found.changes, *submission.answers)),
            *(f"Line {problem.line}, {problem}" for problem in found.problems),
            *(f"Suggestion {one.number}: {one.order}. {one.reason}" for one in found.suggestions),
            *(f"Warning: {warning}" for warning in found.warnings),
        ):
            print(cell(line))
        for section in submission.sections:
            print(home.renderer.block_renderer(None).text(section), end="")
    if keep:
        run_once.follow_up(home)
    raise typer.Exit(bool(found.problems))


@app.command()
def preview(context: typer.Context, slug: Slug, club: ClubCode, as_json: AsJson = False) -> None:
    """Play the coming match 300 times with the orders in force."""
    from gm.service.jobs import previews

    figures, text = previews.preview(open_home(context), slug, club)
    if as_json:
        show_json(figures)
    else:
        print(text, end="")
