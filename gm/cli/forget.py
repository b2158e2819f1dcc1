"""`gm forget`: erasing a person."""

from typing import Annotated

import typer

from gm.cli.common import AsJson, Yes, agreed, open_home
from gm.cli.output import show_json
from gm.errors import Refusal
from gm.league.text import plural


def forget(
    context: typer.Context,
    address: Annotated[str, typer.Argument(metavar="ADDRESS", help="The person's address.")],
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Erase a person's address and mail from the database and the sites."""
    from gm.service.moderation.forget import forget

    if not agreed(f"Erase {address} and its mail for good, and free its clubs?", yes):
        raise Refusal(f"Nothing was erased. To erase {address} for good, add --yes.")
    done = forget(open_home(context), address)
    if as_json:
        show_json(done)
        return
    if done.clubs:
        print(f"It no longer manages {', '.join(done.clubs)}.")
    if done.clubs or done.places or done.messages or done.mentions:
        print(
            f"Erased {plural(done.messages, 'message')} and {done.places} other entries, and "
            f"wrote over the address in {done.mentions} more."
        )
    else:
        print("The database holds nothing of that address. Check its spelling.")
    print("\nWhat may remain:")
    for line in done.remains:
        print(f"  {line}")
