"""`gm league people`, `press` and `end`, and `gm forget`."""

from typing import TYPE_CHECKING, Annotated

import typer

from gm.cli.common import AsJson, Reason, Slug, Yes, agreed, open_home, warn
from gm.cli.output import cell, show_json, show_table, when
from gm.errors import Refusal

if TYPE_CHECKING:
    from gm.service.home import Home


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
        _refresh_sites(home, slug)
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


def _refresh_sites(home: "Home", slug: str) -> None:
    from gm.service.admin.site_upkeep import refresh_sites

    for problem in refresh_sites(home, slug):
        warn(problem)


def end(
    context: typer.Context,
    slug: Slug,
    now: Annotated[bool, typer.Option("--now", help="End it at once.")] = False,
    cancel: Annotated[bool, typer.Option("--cancel", help="Play on after all.")] = False,
) -> None:
    """Finish after this season, with a farewell and a final site."""
    from gm.service.turns import ending

    if now and cancel:
        raise typer.BadParameter("Give --now or --cancel, but not both.")
    home = open_home(context)
    action = ending.cancel_ending if cancel else ending.end_now if now else ending.end_after_season
    print(action(home, slug))
    _refresh_sites(home, slug)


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
            f"Erased {done.messages} message(s) and {done.places} other entries, and wrote over "
            f"the address in {done.mentions} more."
        )
    else:
        print("The database holds nothing of that address. Check its spelling.")
    print("\nWhat may remain:")
    for line in done.remains:
        print(f"  {line}")
