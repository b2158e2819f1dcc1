"""`gm mail`: take messages in, send the outbox, and see what came and went."""

import sys
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gm.cli import outbox
from gm.cli.common import AsJson, group, in_words, open_home, read_input, warn
from gm.cli.moderation import mail_log
from gm.cli.output import cell, show_json

if TYPE_CHECKING:
    from gm.service.home import Home

app = group("Take mail in, send it, and see what came and went.")

TRY_AGAIN_LATER = 75
"""EX_TEMPFAIL: a mail server keeps the message and pipes it again."""

Number = Annotated[
    int, typer.Argument(metavar="NUMBER", min=1, max=2**31 - 1, help="As in gm mail log.")
]


@app.command()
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


@app.command()
def poll(context: typer.Context, as_json: AsJson = False) -> None:
    """Read the mailbox once, and queue the answers."""
    from gm.service.jobs import run_once

    count = run_once.poll(open_home(context))
    if as_json:
        show_json({"read": count})
    else:
        print(f"Read {count} message(s).")


for command in (outbox.send, outbox.requeue, outbox.drop, mail_log.log, mail_log.release):
    app.command()(command)


@app.command()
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
    from gm.service.admin import show
    from gm.service.moderation.explain import explain_message

    if explain and out:
        raise typer.BadParameter("--explain is for mail that came in. Leave out --out.")
    if as_json and not explain:
        raise typer.BadParameter("--json needs --explain.")
    if as_json:
        show_json(explain_message(open_home(context), number))
    elif explain:
        _print_explanation(explain_message(open_home(context), number))
    else:
        sys.stdout.buffer.write(show.raw_message(open_home(context), number, outgoing=out))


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


@app.command()
def retry(context: typer.Context, number: Number) -> None:
    """Read again a message that was set aside."""
    from gm.service.inbound import fetch
    from gm.service.jobs import run_once

    home = open_home(context)
    fetch.settle(home, number, retry=True)
    run_once.follow_up(home)
    print("It has been read again. gm mail log says what came of it.")


@app.command()
def dismiss(context: typer.Context, number: Number) -> None:
    """Stop reporting a message that was set aside."""
    from gm.service.inbound import fetch

    fetch.settle(open_home(context), number, retry=False)
    print("It stays stored, and no longer counts as a problem.")
