"""What the stand-in advises a manager: the move that is due, and a way to need fewer mails."""

from collections.abc import Iterator

from gm.games.straba.ai import LEVELS, Search
from gm.games.straba.engine.moves import Move, Position, after, restarts
from gm.games.straba.orders.book import StrabaOrderBook
from gm.games.straba.orders.parse import Step
from gm.league import Decision, Dice, Importance

_WEEKS_OF_TIPS = 3


def decisions(book: StrabaOrderBook, club: str) -> Iterator[Decision]:
    game, shown = book.game_of(club), book.outlook(club)
    if game is None or shown is None or shown.waiting == "over":
        return
    if shown.waiting == "you":
        search = Search(LEVELS[game.options.stand_in], game.match.needed)
        move = search.best(game.match.position, Dice.from_seed(game.number).stream("letter"))
        yield Decision(
            "It is your move",
            "This is what your stand-in would play. The board is below the form.",
            [f"{game.heading} {move}"],
            Importance.URGENT,
        )
    elif shown.waiting == "computer":
        why = "The computer moves first. Ask for the board, and you can answer at once."
        yield Decision("Start your game", why, ["BOARD"], Importance.PRESSING)
    if book.orders[club].auto == "off" and book.state.competition.week <= _WEEKS_OF_TIPS:
        yield Decision(
            "Short of time?",
            "Your stand-in can make your moves in defence, which halves the mail, or all of them.",
            ["AUTO defence"],
            Importance.TIP,
            otherwise=["AUTO all"],
        )


def advice(book: StrabaOrderBook, club: str, dice: Dice) -> list[str]:
    """The move if it is the club's, and its answer to the reply that it expects."""
    game = book.game_of(club)
    if game is None or game.match.over:
        return ["BOARD"]
    luck, level = dice.stream("advice", club), LEVELS[game.options.stand_in]
    position: Position | None = game.match.position
    line: list[Move] = []
    on_move = game.match.turn == game.side(club)
    depth = 3 if on_move else 2
    while position and len(line) < depth:
        line.append(Search(level, game.match.needed).best(position, luck))
        event, moved = after(position, line[-1])
        position = None if event == "steal" or restarts(event, moved) else moved
    orders = [f"{game.heading} {line.pop(0)}"] if on_move else []
    return [*orders, str(Step(*line))] if len(line) == 2 else orders or ["BOARD"]
