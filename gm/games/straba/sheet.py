"""What the board's page is told. It knows no rules: the link lists every legal move."""

from functools import cache
from typing import Any

from gm.games.straba.engine.board import FILES, NAMES, SIDES
from gm.games.straba.engine.moves import legal_moves
from gm.games.straba.orders.book import StrabaOrderBook
from gm.games.straba.views import diagram


@cache
def tables() -> dict[str, Any]:
    rows = [[(NAMES[at], diagram.ground(at)) for at in row] for row in diagram.ROWS]
    return {"files": FILES, "rows": rows}


def club_view(book: StrabaOrderBook, club: str) -> dict[str, Any] | None:
    """None without a game, or once it is over."""
    game, shown = book.game_of(club), book.outlook(club)
    if game is None or shown is None or shown.waiting == "over":
        return None
    position, last = game.match.position, shown.recent[-1] if shown.recent else None
    return {
        "heading": game.heading,
        "side": shown.side,
        "names": shown.names,
        "score": shown.score,
        "target": shown.target,
        "waiting": shown.waiting,
        "basket": shown.basket,
        "movesLeft": shown.moves_left,
        "restart": shown.restart,
        "pieces": [[NAMES[at] for at in position.pieces(side)] for side in SIDES],
        "ball": NAMES[position.ball],
        "last": last and (last.side, last.move, last.text),
        "shots": shown.shots,
        "moves": [str(move) for move in legal_moves(position)] if shown.waiting == "you" else [],
    }
