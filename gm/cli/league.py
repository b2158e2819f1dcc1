"""`gm league`: create a league, look at it and change it."""

import sys
from typing import Annotated, Any

import typer

from gm.cli.common import AsJson, Reason, Seed, Slug, Yes, agreed, group, open_home, warn
from gm.cli.output import print_settings, show_json, show_ladder, show_table, when
from gm.errors import Refusal

app = group("Found a league, look at it, and steer it.")


@app.command()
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
    print(_schedule(league))
    _show_notes(notes)
    _show_clubs(league)
    print(
        f"\nNext: gm club assign {slug} CLUB ADDRESS or gm league invite {slug}; "
        f"then gm league start {slug}."
    )


def _show_notes(notes: list[dict[str, str]]) -> None:
    """What founding doubted, estimated, joined or left out, under a heading for each."""
    for kind in sorted({note["kind"] for note in notes}):
        print(f"\n{kind.capitalize()}:")
        for note in notes:
            if note["kind"] == kind:
                print(f"  {note['text']}")


def _show_clubs(league: dict[str, Any], title: str = "") -> None:
    grouping = ["conference"] if league["clubs"][0]["conference"] else []
    show_table(league["clubs"], ("code", "name", *grouping, "run_by", "addresses"), title)


def _schedule(league: dict[str, Any]) -> str:
    settings = league["settings"]
    return f"Deadlines: {settings['deadline']}, {settings['timezone']} time (see gm league set)."


@app.command()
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


@app.command()
def presets(as_json: AsJson = False) -> None:
    """List the presets that a league can be founded from."""
    from gm.service.config import league_file

    rows = [{"preset": name, "about": about} for name, about in league_file.presets().items()]
    (show_json if as_json else show_table)(rows)


@app.command("list")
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


@app.command()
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
    print(_schedule(league))
    print_settings(league)
    _show_clubs(league, "Clubs")
    show_ladder(league["ladder"], {club["code"]: club["name"] for club in league["clubs"]})
    show_table(league["fixtures"], ("home", "away"), "This week")
    show_table(league["free_agents"], title="Free agents")
    show_table(league["premiers"], ("season", "club"), "Premiers")
    show_table([{"address": address} for address in league["waiting_list"]], title="Waiting list")


@app.command()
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


@app.command("resume", help="Start the clock again, with a fair deadline.")
@app.command()
def start(context: typer.Context, slug: Slug) -> None:
    """Start the clock, and tell the managers their deadline."""
    from gm.service.turns import deadlines

    print(
        f"The clock is running. The deadline is {when(deadlines.start(open_home(context), slug))}."
    )


@app.command()
def pause(context: typer.Context, slug: Slug) -> None:
    """Stop the clock. Orders are still taken."""
    from gm.service.turns import deadlines

    deadlines.pause(open_home(context), slug)
    print(f"Paused. Carry on with: gm league resume {slug}")


@app.command()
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


@app.command()
def extend(
    context: typer.Context,
    slug: Slug,
    span: Annotated[str, typer.Argument(metavar="TIME", help="Such as 90m, 36h or 2d.")],
) -> None:
    """Put the open week's deadline back."""
    from gm.service.turns import deadlines

    print(f"The deadline is now {when(deadlines.extend(open_home(context), slug, span))}.")


@app.command("set")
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


@app.command()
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


@app.command()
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
    from gm.service.members import subscriptions

    home = open_home(context)
    line = subscriptions.invite(home, slug, addresses or [], new_code=new_code)
    if as_json:
        show_json({"address": home.config.address, "line": line, "code": line.split()[-1]})
    else:
        print(f"To join, mail this line to {home.config.address}:\n\n    {line}")
        if addresses:
            print(f"\n{len(addresses)} invitation(s) are in the outbox.")


@app.command()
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


@app.command()
def veto(
    context: typer.Context,
    slug: Slug,
    trade: Annotated[int, typer.Argument(metavar="NUMBER", help="The trade's number.")],
    reason: Reason = "",
) -> None:
    """Stop an agreed trade that is being held for review."""
    from gm.league.game import Adjustment
    from gm.service.admin import edit_league

    print(
        edit_league.adjust(
            open_home(context), slug, Adjustment("veto", "", str(trade), reason=reason)
        )
    )


@app.command()
def approve(
    context: typer.Context,
    slug: Slug,
    trade: Annotated[int, typer.Argument(metavar="NUMBER", help="The trade's number.")],
    reason: Reason = "",
) -> None:
    """Let a lopsided trade, which waits for your approval, complete."""
    from gm.league.game import Adjustment
    from gm.service.admin import edit_league

    approval = Adjustment("approve", "", str(trade), reason=reason)
    print(edit_league.adjust(open_home(context), slug, approval))
