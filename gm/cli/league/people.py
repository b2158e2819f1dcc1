"""`gm league invite`, `people` and `press`."""

from typing import Annotated

import typer

from gm.cli.common import AsJson, Reason, Slug, open_home, refresh_sites
from gm.cli.output import cell, show_json, show_table, when


def invite(
    context: typer.Context,
    slug: Slug,
    addresses: Annotated[
        list[str] | None, typer.Argument(metavar="[ADDRESS...]", help="Who gets an invitation.")
    ] = None,
    new_code: Annotated[bool, typer.Option("--new-code", help="End the old code.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print the line that joins the league, and mail it to anyone named."""
    from gm.service.members import managers, subscriptions
    from gm.service.moderation import people

    home = open_home(context)
    addresses = [
        managers.usable_address(home, one) for one in addresses or []
    ]  # Before any change.
    line = subscriptions.invite(home, slug, [], new_code=new_code)
    done = people.invite(home, slug, addresses)
    if as_json:
        show_json({"address": home.config.address, "line": line, "code": line.split()[-1]})
    else:
        print(f"To join, mail this line to {home.config.address}:\n\n    {line}")
        if done:
            print("", *done, sep="\n")


def people(
    context: typer.Context,
    slug: Slug,
    resend: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Send this invitation again.")
    ] = None,
    withdraw: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Withdraw this invitation.")
    ] = None,
    wait: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Put it on the waiting list, or move it.")
    ] = None,
    place: Annotated[
        int | None, typer.Option(min=1, help="With --wait: where in the list. 1 is next.")
    ] = None,
    remove: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Remove a spectator, or one who waits.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List and change the invitations, the waiting list and the spectators."""
    from gm.service.moderation import people

    if place and not wait:
        raise typer.BadParameter("--place needs --wait and an address.")
    if len([one for one in (resend, withdraw, wait, remove) if one]) > 1:
        raise typer.BadParameter("Give one of --resend, --withdraw, --wait and --remove at a time.")
    home, done = open_home(context), None
    if resend:
        done = people.resend_invitation(home, slug, resend)
    elif withdraw:
        done = people.withdraw_invitation(home, slug, withdraw)
    elif wait:
        done = people.put_on_waiting_list(home, slug, wait, place)
    elif remove:
        done = people.remove_follower(home, slug, remove)
    found = people.people(home, slug)
    if as_json:
        show_json(found)
        return
    if done:
        print(done)
    elif not any(found.values()):
        print(f"Nobody is invited, waiting or watching. Invite with: gm league invite {slug}")
    invitations = [row | {"sent": when(row["sent"])} for row in found["invitations"]]
    show_table(invitations, title="Invited (--resend or --withdraw ADDRESS)")
    show_table(
        found["waiting_list"], title="Waiting (--wait ADDRESS --place N, or --remove ADDRESS)"
    )
    show_table(found["spectators"], title="Spectators (--remove ADDRESS)")


def press(
    context: typer.Context,
    slug: Slug,
    remove: Annotated[
        int | None,
        typer.Option(metavar="NUMBER", min=1, max=2**31 - 1, help="Remove this piece."),
    ] = None,
    reason: Reason = "",
    as_json: AsJson = False,
) -> None:
    """List the managers' press, or remove a piece, on the public record."""
    from gm.service.moderation import press

    if reason and not remove:
        raise typer.BadParameter("--reason needs --remove and a number.")
    home = open_home(context)
    if remove:
        record = press.remove_press(home, slug, remove, reason)
        refresh_sites(home, slug)
        if not as_json:
            print(f"{cell(record)}\nLetters that have already been sent cannot be called back.")
            return
    found = press.press(home, slug)
    if as_json:
        show_json(found)
    elif any(found.values()):
        show_table(found["published"], title="Published")
        show_table(found["pending"], title="Pending, for the next report")
        print(f"\nTo remove a piece: gm league press {slug} --remove NUMBER")
    else:
        print("There is no press, published or pending.")
