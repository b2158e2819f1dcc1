"""`gm club`: who runs a club, what it has, and the game master's corrections."""

from typing import Annotated

import typer

from gm.cli.common import AsJson, ClubCode, Reason, Slug, group, open_home, warn
from gm.cli.output import cell, show_json, show_table

app = group("Hand a club over, look at it, or correct it.")


@app.command()
def assign(
    context: typer.Context,
    slug: Slug,
    club: ClubCode,
    addresses: Annotated[list[str], typer.Argument(metavar="ADDRESS...", help="The manager's.")],
    add: Annotated[bool, typer.Option("--add", help="Keep the manager, and add these.")] = False,
    move: Annotated[bool, typer.Option("--move", help="Keep the manager, at these alone.")] = False,
) -> None:
    """Hand a club over, and welcome its manager."""
    from gm.service.admin import clashes
    from gm.service.members import managers

    home = open_home(context)
    print(managers.assign(home, slug, club, addresses, add=add, move=move))
    for warning in clashes.shared_addresses(home, slug):
        warn(warning)


@app.command()
def release(context: typer.Context, slug: Slug, club: ClubCode) -> None:
    """Take a club back, for the waiting list or the computer."""
    from gm.service.members import managers

    print(managers.release(open_home(context), slug, club))


@app.command()
def show(context: typer.Context, slug: Slug, club: ClubCode, as_json: AsJson = False) -> None:
    """A club as its own manager knows it, exact figures and all."""
    from gm.service.admin import show

    details = show.club(open_home(context), slug, club)
    if as_json:
        show_json(details)
        return
    tables = {
        key: rows
        for key, rows in details.items()
        if isinstance(rows, list) and rows and isinstance(rows[0], dict)
    }
    for key, value in details.items():
        if key not in tables and cell(value):
            print(f"{key.replace('_', ' ').capitalize()}: {cell(value)}")
    for key, rows in tables.items():
        show_table(rows, title=key.replace("_", " ").capitalize())


@app.command()
def add(
    context: typer.Context,
    slug: Slug,
    code: Annotated[str, typer.Argument(metavar="CODE", help="Such as WOM.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="Such as Wombats.")],
) -> None:
    """Add a club of median strength, from next season."""
    from gm.service.admin import edit_league

    print(edit_league.add_club(open_home(context), slug, code, name))


@app.command()
def remove(context: typer.Context, slug: Slug, club: ClubCode) -> None:
    """Remove a club at the end of the season."""
    from gm.service.admin import edit_league

    print(edit_league.remove_club(open_home(context), slug, club))


@app.command()
def fine(
    context: typer.Context,
    slug: Slug,
    club: ClubCode,
    amount: Annotated[str, typer.Argument(metavar="AMOUNT", help="Such as 10k.")],
    refund: Annotated[bool, typer.Option("--refund", help="Give it instead.")] = False,
    reason: Reason = "",
) -> None:
    """Take money from a club, on the public record."""
    from gm.league.game import Adjustment
    from gm.league.orders.arguments import dollars
    from gm.service.admin import edit_league

    owed = -dollars(amount) if refund else dollars(amount)
    print(
        edit_league.adjust(
            open_home(context), slug, Adjustment("fine", club, amount=owed, reason=reason)
        )
    )


@app.command()
def revoke(context: typer.Context, slug: Slug, club: ClubCode) -> None:
    """End a club's secrets after a leak, and send it a fresh form."""
    from gm.service.members import club_secrets

    print(club_secrets.revoke_for_club(open_home(context), slug, club))


@app.command()
def correct(
    context: typer.Context,
    slug: Slug,
    club: ClubCode,
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="His number or name.")],
    changes: Annotated[list[str], typer.Argument(metavar="KEY=VALUE...", help="Such as kick=31.")],
    reason: Reason = "",
) -> None:
    """Correct a player, on the public record."""
    from gm.league.game import Adjustment
    from gm.service.admin import edit_league

    adjustment = Adjustment(
        "player", club, player, changes=edit_league.read_pairs(changes), reason=reason
    )
    print(edit_league.adjust(open_home(context), slug, adjustment))
