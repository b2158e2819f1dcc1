"""`gm league new`, `presets`, `end` and `delete`: the beginning and the end of a league."""

import sys
from typing import Annotated

import typer

from gm.cli.common import AsJson, Seed, Slug, Yes, agreed, open_home, refresh_sites, warn
from gm.cli.league.view import schedule_of, show_clubs
from gm.cli.output import show_json, show_table
from gm.errors import Refusal


def new(
    context: typer.Context,
    slug: Slug,
    source: Annotated[
        str, typer.Option("--from", metavar="PRESET|FILE", help="gm league presets lists them.")
    ] = "",
    clubs: Annotated[int | None, typer.Option(help="How many clubs, from 2 to 32.")] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Found a league. Its clock waits for start, or for a first turn."""
    from gm.games import DEFAULT
    from gm.service.admin import clashes, show
    from gm.service.admin.create_league import create_league
    from gm.service.config.league_file import presets, read_plan

    home = open_home(context)
    plan = read_plan(source or DEFAULT, clubs)
    if (source or DEFAULT) in presets():
        plan.settings.name = clashes.unused_name(home, slug, plan.settings.name)
    create_league(home, slug, plan, seed)
    for warning in (*clashes.shared_name(home, slug), *clashes.shared_addresses(home, slug)):
        warn(warning)
    for code in plan.setup.rosters:
        read = len(show.club(home, slug, code)["players"])
        print(f"{code} has {read} players from its roster file.", file=sys.stderr)
    for upload in (*plan.setup.players, *plan.setup.rosters.values()):
        if names := upload.accented_names():
            warn(
                f"{names} If that is wrong, set encoding in the league file, such as "
                f'encoding = "windows-1250", run gm league delete {slug}, and create it again.'
            )
    if seed is not None:
        warn("a seed can be guessed, and with it every roll. Leave it out for a real league.")
    league = show.league(home, slug)
    notes = [{"kind": note.kind, "text": note.text} for note in plan.setup.notes]
    if as_json:
        show_json(league | {"notes": notes})
        return
    print(f"Founded {league['name']}, with {league['weeks']} weeks in a season.")
    print(schedule_of(league))
    _show_notes(notes)
    show_clubs(league)
    print(
        f"\nNext: gm club assign {slug} CLUB ADDRESS or gm league invite {slug}; "
        f"then gm league start {slug}.\nTo run it by mail, write HELP to {home.config.address}."
    )


def _show_notes(notes: list[dict[str, str]]) -> None:
    """What founding doubted, estimated, joined or left out, under a heading for each."""
    for kind in sorted({note["kind"] for note in notes}):
        print(f"\n{kind.capitalize()}:")
        for note in notes:
            if note["kind"] == kind:
                print(f"  {note['text']}")


def presets(as_json: AsJson = False) -> None:
    """List the presets that a league can be founded from."""
    from gm.service.config import league_file

    rows = [{"preset": name, "about": about} for name, about in league_file.presets().items()]
    (show_json if as_json else show_table)(rows)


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
    refresh_sites(home, slug)


def delete(
    context: typer.Context,
    slug: Slug,
    yes: Yes = False,
    quietly: Annotated[bool, typer.Option("--quietly", help="Tell nobody.")] = False,
) -> None:
    """Remove a league with its site, and tell its people. An export of it is kept."""
    from gm.service.admin.delete_league import delete_league

    telling = "without a word to its managers" if quietly else "and tell its managers"
    if not agreed(f"Delete {slug} with its site, {telling}?", yes):
        raise Refusal(f"Nothing was deleted. To delete {slug}, add --yes.")
    kept, problems = delete_league(open_home(context), slug, tell=not quietly)
    for problem in problems:
        warn(problem)
    print(f"Deleted. To bring it back: gm import {kept}")
