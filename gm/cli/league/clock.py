"""`gm league start`, `pause`, `deadline` and `extend`: a league's clock."""

from typing import Annotated

import typer

from gm.cli.common import AsJson, Slug, open_home
from gm.cli.output import show_json, when


def start(context: typer.Context, slug: Slug) -> None:
    """Start the clock, and tell the managers their deadline."""
    from gm.service.turns import deadlines

    print(
        f"The clock is running. The deadline is {when(deadlines.start(open_home(context), slug))}."
    )


def resume(context: typer.Context, slug: Slug) -> None:
    """Start the clock again, with a fair deadline."""
    start(context, slug)


def pause(context: typer.Context, slug: Slug) -> None:
    """Stop the clock. Orders are still taken."""
    from gm.service.turns import deadlines

    deadlines.pause(open_home(context), slug)
    print(f"Paused. Carry on with: gm league resume {slug}")


def deadline(
    context: typer.Context,
    slug: Slug,
    moment: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WHEN]", help='"2027-03-05 18:00", "Friday 18:00", +2d or now.'),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the open week's deadline, or move it and run the clock."""
    from gm.service.admin import show
    from gm.service.turns import deadlines

    home = open_home(context)
    if moment:
        deadlines.move_deadline(home, slug, " ".join(moment))
    league = show.league(home, slug)
    if as_json:
        show_json({key: league[key] for key in ("season", "week", "clock", "deadline")})
    else:
        print(f"The deadline of week {league['week']}: {when(league['deadline'])}.")


def extend(
    context: typer.Context,
    slug: Slug,
    span: Annotated[str, typer.Argument(metavar="TIME", help="Such as 90m, 36h or 2d.")],
) -> None:
    """Put the open week's deadline back."""
    from gm.service.turns import deadlines

    print(f"The deadline is now {when(deadlines.extend(open_home(context), slug, span))}.")
