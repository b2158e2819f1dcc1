"""`gm mail log` and `gm mail release`: finding out why orders did not count, and mending it."""

import sys
from typing import Annotated, Any

import typer

from gm.cli.common import AsJson, open_home, warn
from gm.cli.output import cell, show_json, show_table


def log(
    context: typer.Context,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many messages.")] = 50,
    league: Annotated[
        str | None, typer.Option(metavar="SLUG", help="Only this league's mail.")
    ] = None,
    club: Annotated[
        str | None, typer.Option("--club", metavar="CLUB", help="Only this club's mail.")
    ] = None,
    address: Annotated[
        str | None, typer.Option("--address", metavar="ADDRESS", help="Only mail from or to it.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Give each message's cause and remedy.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """What came and went, and why."""
    from gm.service.moderation.mail_log import mail_log

    home = open_home(context)
    rows = mail_log(home, limit, league=league, club=club, address=address, explain=explain)
    if as_json:
        show_json(rows)
        return
    for row in rows:
        row["utc"], row["mail"] = row["time"][5:16], f"{row['direction']}:{row['id']}"
    if explain:
        _print_explained(rows)
    else:
        subject = () if sys.stdout.isatty() else ("subject",)
        show_table(rows, ("utc", "mail", "league", "club", "address", "status", "why", *subject))
    if (club or address) and not any(row["direction"] == "in" for row in rows):
        print(
            "\nNothing here came from there. The mail may have come from another address, be in "
            "the account's spam folder, or be waiting for gm mail poll."
        )
    elif not rows:
        print("No mail has come or gone yet.")


def _print_explained(rows: list[dict[str, Any]]) -> None:
    for row in rows:
        heading = (row[key] for key in ("utc", "mail", "league", "club", "address"))
        print(cell(f"{'  '.join(filter(None, heading))}  {row['status']}: {row['why']}"))
        for sentence in row["explanation"]:
            print(f"    {cell(sentence)}")


def release(
    context: typer.Context,
    number: Annotated[
        int, typer.Argument(metavar="NUMBER", min=1, max=2**31 - 1, help="As in gm mail log.")
    ],
    league: Annotated[
        str | None, typer.Option(metavar="SLUG", help="Its league, if that is unclear.")
    ] = None,
    club: Annotated[
        str | None, typer.Option("--club", metavar="CLUB", help="Its club, if that is unclear.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Apply a held or ignored message, on the public record."""
    from gm.service.jobs import run_once
    from gm.service.moderation.release_mail import release_mail

    home = open_home(context)
    done = release_mail(home, number, league, club)
    result = done.result
    if as_json:
        place = {"league": done.league, "club": done.club, "week": done.week, "late": done.late}
        lines = {"accepted": result.accepted, "problems": result.problems}
        show_json(place | lines | {"warnings": result.warnings})
    else:
        print(f"Released for {done.club}, in week {done.week} of {done.league}:")
        for line in (*result.accepted, *(f"Refused {problem}" for problem in result.problems)):
            print(f"  {cell(line)}")
        print("The manager gets a receipt, and the next report says that you released it.")
        for warning in result.warnings:
            warn(cell(warning))
        if done.late:
            warn("it was written for a week that has been played, and counts for the open one.")
    run_once.follow_up(home)
