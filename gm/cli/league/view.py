"""`gm league list`, `show` and `roll`."""

from typing import Any

import typer

from gm.cli.common import AsJson, Slug, open_home
from gm.cli.output import print_settings, show_json, show_ladder, show_table, when


def list_leagues(context: typer.Context, as_json: AsJson = False) -> None:
    """List this home's leagues."""
    from gm.service.admin import show

    leagues = show.leagues(open_home(context))
    if as_json:
        show_json(leagues)
    elif leagues:
        show_table([league | {"deadline": when(league["deadline"])} for league in leagues])
    else:
        print("No leagues yet. Found one with: gm league new south")


def show(context: typer.Context, slug: Slug, as_json: AsJson = False) -> None:
    """The open week, the clubs, the ladder and the market."""
    from gm.service.admin import show

    league = show.league(open_home(context), slug)
    if as_json:
        show_json(league)
        return
    print(
        f"{league['name']}: season {league['season']}, "
        f"week {league['week']} of {league['weeks']} ({league['label']})"
    )
    if league["clock"] == "ended":
        print("The league has ended.")
    else:
        print(f"The clock is {league['clock']}. Deadline: {when(league['deadline'])}.")
    print(schedule_of(league))
    print_settings(league)
    show_clubs(league, "Clubs")
    show_ladder(league["ladder"], {club["code"]: club["name"] for club in league["clubs"]})
    show_table(league["fixtures"], ("home", "away"), "This week")
    show_table(league["free_agents"], title="Free agents")
    show_table(league["premiers"], ("season", "club"), "Premiers")
    show_table([{"address": address} for address in league["waiting_list"]], title="Waiting list")


def show_clubs(league: dict[str, Any], title: str = "") -> None:
    grouping = ["conference"] if league["clubs"][0]["conference"] else []
    show_table(league["clubs"], ("code", "name", *grouping, "run_by", "addresses"), title)


def schedule_of(league: dict[str, Any]) -> str:
    settings = league["settings"]
    return f"Deadlines: {settings['deadline']}, {settings['timezone']} time (see gm league set)."


def roll(context: typer.Context, slug: Slug, as_json: AsJson = False) -> None:
    """Who has sent orders, is ready or away, and was last heard from. It shows no order."""
    from msgspec import to_builtins

    from gm.service.master.roll import roll_of

    called = roll_of(open_home(context), slug)
    if as_json:
        show_json(called)
        return
    print(f"{called.name}: {called.label}. Deadline: {when(called.deadline)}.")
    rows = [
        to_builtins(club) | {"last_heard": when(club.last_heard) if club.last_heard else "never"}
        for club in called.clubs
    ]
    show_table(rows, ("code", "name", "sent_orders", "ready", "away", "held", "last_heard"))
    missing = ", ".join(called.missing) or "nobody"
    print(
        f"\nWith a match to play and no orders: {missing}."
        if rows
        else "No club has a manager yet."
    )
