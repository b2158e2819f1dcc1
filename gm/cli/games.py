"""Commands about a game itself, which need no home."""

import json
from collections import Counter
from typing import Annotated, Any

import typer

from gm.cli.common import Seed
from gm.cli.output import progress, show_table

GameName = Annotated[str, typer.Argument(metavar="GAME", help="Such as sparf.")]
Team = Annotated[str, typer.Option(metavar="SPEC", help="Such as skill=25,kick=40,age=2.")]


def lab(
    game: GameName,
    matches: Annotated[int, typer.Option(min=1, help="How many to play.")] = 100,
    seed: Seed = None,
    home_team: Team = "",
    away_team: Team = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a match.")] = False,
) -> None:
    """Play matches outside any league."""
    import secrets

    from gm.games import game_named
    from gm.league.dice import Dice

    dice = Dice(secrets.token_bytes(32)) if seed is None else Dice.from_seed(seed)
    totals: dict[str, Counter[str]] = {"home": Counter(), "away": Counter()}
    with progress("Playing") as report:
        for done, match in enumerate(
            game_named(game).simulate(matches, home_team, away_team, dice), 1
        ):
            if as_json:
                print(json.dumps(match))
            _add(totals, match)
            report(done, matches)
    if not as_json:
        wins = {side: totals[side].pop("wins") for side in totals}
        print(
            f"In {matches} matches the home side won {wins['home'] / matches:.1%}, the visitors "
            f"{wins['away'] / matches:.1%}, and {1 - sum(wins.values()) / matches:.1%} were drawn."
        )
        show_table(
            [
                {"a match": key} | {side: round(totals[side][key] / matches, 2) for side in totals}
                for key in totals["home"]
            ]
        )


def _add(totals: dict[str, Counter[str]], match: dict[str, Any]) -> None:
    for side, other in (("home", "away"), ("away", "home")):
        totals[side].update({k: v for k, v in match[side].items() if type(v) in (int, float)})
        totals[side]["wins"] += match[side]["score"] > match[other]["score"]


def rules(game: GameName) -> None:
    """Print a game's rulebook, in Markdown, with the default options."""
    from gm.games import game_named
    from gm.reports.rulebook import rules_of

    chosen = game_named(game)
    print(rules_of(chosen, chosen.options_type()), end="")
