"""`gm mail log`, and the commands for one message in it: finding out why, and mending it."""

import sys
from itertools import groupby
from typing import Annotated, Any

import typer

from gm.cli.common import AsJson, open_home, warn
from gm.cli.output import cell, show_json, show_table

Number = Annotated[
    int, typer.Argument(metavar="NUMBER", min=1, max=2**31 - 1, help="As in gm mail log.")
]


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
    number: Number,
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


def show(
    context: typer.Context,
    number: Number,
    out: Annotated[bool, typer.Option("--out", help="One that was sent.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Label each line, as the reply reader does.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print a stored message as it came, or explain how it is read."""
    from gm.service.moderation.explain import explain_message
    from gm.service.moderation.mail_log import raw_message

    if explain and out:
        raise typer.BadParameter("--explain is for mail that came in. Leave out --out.")
    if as_json and not explain:
        raise typer.BadParameter("--json needs --explain.")
    if as_json:
        show_json(explain_message(open_home(context), number))
    elif explain:
        _print_explanation(explain_message(open_home(context), number))
    else:
        sys.stdout.buffer.write(raw_message(open_home(context), number, outgoing=out))


def _print_explanation(found: dict[str, Any]) -> None:
    text = [f"From: {found['sender'] or 'nobody'}", f"Subject: {found['subject']}"]
    text.append(f"Outcome: {found['outcome'] or 'not read yet'}")
    text += [f"  {sentence}" for sentence in found["explanation"]]
    for file, lines in groupby(found["lines"], key=lambda line: line["file"]):
        text += [""] if file is None else ["", f"Attachment: {file}"]
        for line in lines:
            judgement = f"{line['line']:>4}  {line['label']:<11}  {line['rule']:<16}"
            text.append(f"{judgement}  {'> ' * line['depth']}{line['text']}")
    if found["warnings"]:
        text += ["", *(f"Warning: {warning}" for warning in found["warnings"])]
    if found["refusal"]:
        text += ["", f"Refused: {found['refusal']}"]
    print("\n".join(cell(line).rstrip() for line in text))


def retry(context: typer.Context, number: Number) -> None:
    """Read again a message that was set aside."""
    from gm.service.inbound import fetch
    from gm.service.jobs import run_once

    home = open_home(context)
    fetch.settle(home, number, retry=True)
    run_once.follow_up(home)
    print("It has been read again. gm mail log says what came of it.")


def dismiss(context: typer.Context, number: Number) -> None:
    """Stop reporting a message that was set aside."""
    from gm.service.inbound import fetch

    fetch.settle(open_home(context), number, retry=False)
    print("It stays stored, and no longer counts as a problem.")
