"""STRABA as a league: each fixture is one game, played by mail through the week."""

from collections.abc import Iterable, Iterator
from typing import Any

from gm.games.straba import decisions, rulebook, season, sheet
from gm.games.straba.ai import LEVELS, Search
from gm.games.straba.engine.moves import Move, Position, after, restarts
from gm.games.straba.interactive import StrabaSession
from gm.games.straba.options import StrabaOptions
from gm.games.straba.orders.book import StrabaOrderBook
from gm.games.straba.orders.parse import KEYWORDS, USAGE, Step
from gm.games.straba.orders.phrases import phrasebook
from gm.games.straba.simulate import simulate
from gm.games.straba.state import StrabaState
from gm.games.straba.views.archive import ARCHIVE_HINTS
from gm.league import (
    Decision,
    Dice,
    InteractiveSession,
    LeagueSetup,
    MoveByMoveGame,
    Phrasebook,
    Table,
)


class Straba(MoveByMoveGame[StrabaState, StrabaOrderBook]):
    name = "straba"
    title = "STRABA"
    credit = "STRABA (Strategy Basketball) is a board game by HR Deml, 2005."
    options_type = StrabaOptions
    archive_hints = ARCHIVE_HINTS
    state_type = StrabaState
    keywords = KEYWORDS
    usage = USAGE
    sheet_name = "board"
    book_type = StrabaOrderBook
    week_type = season.StrabaWeek

    def new_state(self, setup: LeagueSetup, dice: Dice) -> StrabaState:
        return season.new_state(setup, dice)

    def phrasebook(self, book: StrabaOrderBook, club: str) -> Phrasebook:
        return phrasebook(book, club)

    def advise(self, book: StrabaOrderBook, club: str, dice: Dice) -> list[str]:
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

    def decisions(self, book: StrabaOrderBook, club: str) -> Iterable[Decision]:
        return decisions.decisions(book, club)

    def sheet(self, book: StrabaOrderBook, club: str) -> dict[str, Any] | None:
        return sheet.club_view(book, club)

    def sheet_tables(self) -> dict[str, Any]:
        return sheet.tables()

    def rule_tables(self, options: Any) -> dict[str, Table]:
        return rulebook.rule_tables()

    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        return simulate(matches, home, away, dice)

    def new_session(
        self, strength: str | None, target: int | None, dice: Dice
    ) -> InteractiveSession:
        return StrabaSession(strength, target, dice)
