"""`gm turn` and `gm report`: play a week, take one back, and read about it."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from gm.cli.common import AsJson, Reason, Slug, Yes, agreed, group, open_home, refresh_sites, warn
from gm.cli.output import show_json
from gm.errors import Refusal
from gm.league.text import the

if TYPE_CHECKING:
    from gm.league.views import PublicView
    from gm.service.home import Home

app = group("Play a week now, or take one back.")


@app.command()
def run(
    context: typer.Context,
    slug: Slug,
    weeks: Annotated[int, typer.Option(min=1, help="How many weeks to play.")] = 1,
    week: Annotated[int | None, typer.Option(help="Refuse unless this is the open week.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Try it with throwaway dice; keep nothing.")
    ] = False,
    no_poll: Annotated[
        bool, typer.Option("--no-poll", help="Do not read the mailbox first.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play the open week now, and queue its reports."""
    from gm.service.jobs import run_once
    from gm.service.turns import play

    home = open_home(context)
    if dry_run and weeks > 1:
        raise Refusal("A dry run plays only the open week. Leave out --weeks.")
    played = []
    for public in (
        [play.dry_run(home, slug, week)]
        if dry_run
        else run_once.play_weeks(home, slug, weeks, week, poll_first=not no_poll)
    ):
        played.append(_summary(public))
        if not as_json:
            _show_week(public)
        if public.standings.season_over and not dry_run and _write_final_site(home, slug):
            break
    if as_json:
        show_json({"dry_run": dry_run, "weeks": played})
    elif dry_run:
        print(
            "That was a dry run with throwaway dice. Nothing was kept, and no dealings are shown."
        )
    else:
        print("Any reports are in the outbox, for the daemon or gm mail send.")


def _write_final_site(home: "Home", slug: str) -> bool:
    """Write it if that season was the league's last, and say whether it was."""
    from gm.service.admin import show

    ended: bool = show.league(home, slug)["clock"] == "ended"
    if ended:
        refresh_sites(home, slug)
    return ended


def _summary(public: "PublicView") -> dict[str, Any]:
    return {
        "season": public.standings.season,
        "week": public.standings.week,
        "results": [
            {
                "home": m.home.club,
                "away": m.away.club,
                "home_score": m.home.score,
                "away_score": m.away.score,
            }
            for m in public.matches
        ],
    }


def _show_week(public: "PublicView") -> None:
    standings = public.standings
    names = {club.code: club.name for club in standings.clubs}
    print(f"Season {standings.season}, week {standings.week}: {standings.label}", flush=True)
    for match in public.matches:
        print(
            "  "
            + " v ".join(
                f"{names[side.club]} {side.score_text}" for side in (match.home, match.away)
            )
        )
    for won in standings.premiers:
        print(f"  Premiers: {the(names[won.club])}")


@app.command()
def undo(context: typer.Context, slug: Slug, yes: Yes = False, reason: Reason = "") -> None:
    """Take back the last week. Its dice and orders are kept."""
    from gm.service.turns.undo import last_played, undo_question, undo_turn

    home = open_home(context)
    with home.read() as tx:
        turn = last_played(tx, slug)
        question = undo_question(tx, turn, f"season {turn.season}, week {turn.week}")
    if not agreed(question, yes):
        raise Refusal(f"Nothing was taken back. To take back week {turn.week}, add --yes.")
    for warning in undo_turn(home, slug, (turn.season, turn.week), reason):
        warn(warning)
    print(f"Week {turn.week} is open again, and the clock is stopped.")
    print(f"Make your corrections, then play it with: gm turn run {slug}")


@app.command("trust-clock")
def trust_clock(context: typer.Context) -> None:
    """Let turns go on after the machine's clock has jumped."""
    from gm.service.jobs import clock_jumps

    now = clock_jumps.trust_clock(open_home(context))
    print(f"The time is taken to be {now:%Y-%m-%d %H:%M} UTC. Any week that is due will be played.")


def report(
    context: typer.Context,
    slug: Slug,
    club: Annotated[str | None, typer.Option(help="That club's private report.")] = None,
    season: Annotated[
        int | None, typer.Option(min=0, max=9999, help="By default, the latest.")
    ] = None,
    week: Annotated[
        int | None, typer.Option(min=0, max=9999, help="By default, the latest.")
    ] = None,
    html: Annotated[bool, typer.Option("--html", help="Print the HTML part.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print a league report, or a club's."""
    from gm.service.outbound import stored_reports

    letter, view = stored_reports.report(open_home(context), slug, club, season, week)
    if as_json:
        show_json(view)
    else:
        print(letter.html if html else letter.text, end="")
