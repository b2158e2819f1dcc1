"""`gm play`: a game against the computer, in the terminal."""

from typing import Annotated

import typer


def play(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A board game.")],
    strength: Annotated[
        str | None,
        typer.Option(help="beginner, advanced (the default) or expert; or 1, 2 or 3."),
    ] = None,
    target: Annotated[
        int | None, typer.Option(help="Points that win: 30 (the default), 45, 60 or any other.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="The same seed and moves give the same game.")
    ] = None,
) -> None:
    """Play against the computer, in the terminal."""
    import secrets

    from gm.errors import Refusal
    from gm.games import game_named
    from gm.league.dice import Dice
    from gm.league.move_by_move import MoveByMoveGame

    dice = Dice(secrets.token_bytes()) if seed is None else Dice.from_seed(seed)
    rules = game_named(game.lower())
    if not isinstance(rules, MoveByMoveGame):
        raise Refusal(f"{rules.title} is played only in a league. To see one, run gm demo.")
    session = rules.new_session(strength, target, dice)
    typer.echo(session.begin())
    while not session.over:
        try:
            line = input(f"{session.prompt}: ")
        except (EOFError, KeyboardInterrupt):
            line = "quit"
            typer.echo()
        if line.strip().lower() in ("quit", "exit", "q"):
            typer.echo("The game is left unfinished.")
            return
        typer.echo(session.answer(line))
