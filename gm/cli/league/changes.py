"""`gm league set`, `adopt`, `announce`, `veto` and `approve`: changes and rulings."""

from typing import Annotated

import typer

from gm.cli.common import Reason, Slug, open_home, warn

Trade = Annotated[int, typer.Argument(metavar="NUMBER", help="The trade's number.")]


def change(
    context: typer.Context,
    slug: Slug,
    changes: Annotated[
        list[str], typer.Argument(metavar="KEY=VALUE...", help="Such as early=true.")
    ],
) -> None:
    """Change a setting now, or a game's option from next season."""
    from gm.service.admin import clashes, edit_league

    home, pairs = open_home(context), edit_league.read_pairs(changes)
    print("\n".join(edit_league.change(home, slug, pairs)))
    for warning in clashes.shared_name(home, slug) if "name" in pairs else ():
        warn(warning)


def adopt(
    context: typer.Context,
    slug: Slug,
    source: Annotated[
        str, typer.Option("--from", metavar="PRESET|FILE", help="By default, the game's own.")
    ] = "",
) -> None:
    """From next season, turn on a preset's options that are newer than the league."""
    from gm.service.admin.new_options import adopt_new_options

    print("\n".join(adopt_new_options(open_home(context), slug, source)))


def announce(
    context: typer.Context,
    slug: Slug,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What to say.")],
    now: Annotated[bool, typer.Option("--now", help="Also mail it at once.")] = False,
) -> None:
    """Put a word from the game master in the next report."""
    from gm.service.admin import edit_league

    edit_league.announce(open_home(context), slug, text, at_once=now)
    print("It will be in the next report" + (", and is in the outbox now." if now else "."))


def veto(context: typer.Context, slug: Slug, trade: Trade, reason: Reason = "") -> None:
    """Stop an agreed trade that is being held for review."""
    from gm.service.admin import edit_league

    print(edit_league.rule_on_trade(open_home(context), slug, "veto", trade, reason))


def approve(context: typer.Context, slug: Slug, trade: Trade, reason: Reason = "") -> None:
    """Let a lopsided trade, which waits for your approval, complete."""
    from gm.service.admin import edit_league

    print(edit_league.rule_on_trade(open_home(context), slug, "approve", trade, reason))
