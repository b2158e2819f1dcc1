"""`gm mail send`, `requeue` and `drop`: the commands that work the outbox."""

from typing import Annotated

import typer

from gm.cli.common import AsJson, open_home
from gm.cli.output import show_json
from gm.errors import Refusal
from gm.league.text import plural

Numbers = Annotated[
    list[str] | None, typer.Argument(metavar="[NUMBER...]", help="As in gm mail log.")
]
To = Annotated[str | None, typer.Option("--address", help="Only the mail to this address.")]


def send(
    context: typer.Context,
    now: Annotated[
        bool, typer.Option("--now", help="Try every message, however many the server refuses.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Send everything in the outbox."""
    from gm.service.outbound import delivery

    done = delivery.deliver(open_home(context), at_once=True, insist=now)
    if as_json:
        show_json(done)
    else:
        print(f"Sent {plural(done.sent, 'message')}.")
        if done.failed or done.queued:
            print(
                f"{done.failed} were refused and {done.queued} are still queued: see gm mail log."
            )


def requeue(
    context: typer.Context,
    numbers: Numbers = None,
    address: To = None,
    everything: Annotated[
        bool, typer.Option("--all", help="All that failed in the last week, as with no number.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Put failed mail back in the queue."""
    from gm.service.outbound import queue

    done = queue.requeue(open_home(context), _read(numbers, address, everything), address)
    if as_json:
        show_json({"requeued": done})
    elif done:
        print(f"Queued {plural(len(done), 'message')} again. To send at once: gm mail send --now")
    else:
        print("No mail has failed in the last week. Name older mail by its number in gm mail log.")


def drop(
    context: typer.Context,
    numbers: Numbers = None,
    address: To = None,
    everything: Annotated[bool, typer.Option("--all", help="All that waits.")] = False,
    as_json: AsJson = False,
) -> None:
    """Take queued mail out, unsent."""
    from gm.service.outbound import queue

    if not (numbers or address or everything):
        raise Refusal("Say what to drop: numbers from gm mail log, --address ADDRESS or --all.")
    done = queue.drop(open_home(context), _read(numbers, address, everything), address)
    if as_json:
        show_json({"dropped": done})
    elif done:
        print(f"Dropped {plural(len(done), 'message')}. gm mail requeue NUMBER brings one back.")
    else:
        print("No such mail is waiting.")


def _read(words: list[str] | None, address: str | None, everything: bool) -> list[int]:
    """Numbers as the log prints them: 17, or out:17."""
    if words and (address or everything):
        raise typer.BadParameter("Give numbers, or else --address or --all.")
    digits = [word.removeprefix("out:") for word in words or []]
    for word in digits:
        if not word.isdecimal() or len(word) > 9:
            raise typer.BadParameter(f"{word} is not the number of a message that was sent out.")
    return [int(word) for word in digits]
