"""The open week's games, rebuilt from the log and moved on as each mail arrives."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, cast, get_args

import msgspec

from gm.games.straba.engine.board import HOME, SIDES
from gm.games.straba.engine.formations import KINDS, Kind, read_formation
from gm.games.straba.engine.match import Match, Mover
from gm.games.straba.engine.moves import Position, read_move
from gm.games.straba.orders.apply import Submission, log_line
from gm.games.straba.orders.mail_match import MailMatch, Manager
from gm.games.straba.orders.parse import Message, conditional_lines, read_conditional
from gm.games.straba.state import Auto, StandingOrders, StrabaState
from gm.games.straba.story import verdict
from gm.games.straba.views.details import Outlook, outlook
from gm.league import (
    Control,
    Dice,
    Line,
    MoveByMoveBook,
    MoveDue,
    Notice,
    OrderError,
    SubmitResult,
    number_lines,
    the,
)

BACK = "BACK"
"""In the log: the manager has written again, so the stand-in gives him back his game."""
_LOGGED_MOVE = re.compile(rf"GAME (\d+) MOVE (\d+) (\S+) BY ({'|'.join(get_args(Mover))})")
_NO_GAME = "you have no game this week. Formations and AUTO can be set at any time."


class StrabaOrderBook(MoveByMoveBook[StrabaState]):
    resignation_orders = ("CANCEL ALL", "AUTO off")

    def __init__(self, state: StrabaState, control: Mapping[str, Control], dice: Dice) -> None:
        super().__init__(state, control, dice)
        codes = state.competition.codes
        self.orders = {code: state.orders.get(code, StandingOrders()) for code in codes}
        self.games: list[MailMatch] = []
        for number, fixture in enumerate(state.competition.fixtures(), state.games_played + 1):
            clubs = (fixture.home, fixture.away)
            formations = [self.orders[club].formations for club in clubs]
            match = Match(state.options.target, formations, dice.part("game", fixture.key))
            managers = [Manager(club, self.orders[club].auto) for club in clubs]
            self.games.append(MailMatch(number, fixture, match, managers, state.options, control))

    def game_of(self, club: str) -> MailMatch | None:
        return next((game for game in self.games if club in (m.club for m in game.managers)), None)

    def names(self, game: MailMatch) -> list[str]:
        return [self.state.competition.club(manager.club).name for manager in game.managers]

    def submit(self, club: str, lines: Sequence[Line]) -> SubmitResult:
        result = SubmitResult()
        message = Message(lines, result)
        if game := self.game_of(club):
            self._apply_to_game(club, game, message)
        else:
            self._apply_standing_orders(club, message)
            self._refuse_play(message)
        result.accepted = [line.upper() for line in result.accepted]
        if message.wants_board:
            result.accepted.append("BOARD")
        return result

    def _apply_to_game(self, club: str, game: MailMatch, message: Message) -> None:
        side, match, result = game.side(club), game.match, message.result
        before, was_over, made = match.position, match.over, len(match.plays)
        if game.managers[side].taken_over and not match.over:
            game.managers[side].time_outs = 0
            result.record.append(BACK)
            result.changes.append("You are back, so the stand-in has stopped moving for you")
        self._apply_standing_orders(club, message)
        submission = Submission(game, side, message, self.names(game))
        sound = submission.moves()
        submission.conditionals(moved=len(match.plays) > made, sound=sound)
        submission.resignation(first_week=not self.state.competition.weeks_played)
        if result.record or message.wants_board:
            result.record += [log_line(game, play) for play in game.run_on(writer=side)]
        if not was_over:
            result.notices += self._notices(game, [1 - side], before, made)

    def _apply_standing_orders(self, club: str, message: Message) -> None:
        result = message.result
        was = self._standing_lines(club)
        for kind, (_, names) in message.formations.items():
            self._reform(club, kind, names)
        if message.auto:
            self._delegate(club, message.auto[1])
        given = [*(kind in message.formations for kind in KINDS), message.auto is not None]
        for old, new, sent in zip(was, self._standing_lines(club), given, strict=True):
            if sent:
                result.accepted.append(new)
            if new != old:
                result.record.append(new)
                result.changes.append(f"{new} (was {old})")

    def _refuse_play(self, message: Message) -> None:
        lines = [turn.line for turn in message.turns if turn.move]
        lines += [line for line, _ in (*message.bare, *message.conditionals) if not line.echo]
        if message.resignation:
            lines.append(message.resignation[0])
        for line in lines:
            message.result.reject(line, _NO_GAME)

    def _reform(self, club: str, kind: Kind, names: tuple[str, ...]) -> None:
        orders = self.orders[club]
        self.orders[club] = StandingOrders(orders.formations.changed(kind, names), orders.auto)
        if game := self.game_of(club):
            game.match.reform(game.side(club), kind, names)

    def _delegate(self, club: str, auto: Auto) -> None:
        self.orders[club] = StandingOrders(self.orders[club].formations, auto)
        if game := self.game_of(club):
            game.managers[game.side(club)].auto = auto

    def _notices(
        self, game: MailMatch, sides: Sequence[int], before: Position, made: int
    ) -> list[Notice]:
        """The board, for each of these sides whose manager has something to learn from it."""
        match, notices = game.match, []
        plays = match.plays[made:]
        if not (plays or match.over or match.position != before):
            return []
        for side in sides:
            manager = game.managers[side]
            own = {play.by for play in plays if play.side == side}
            on_move = match.turn == side and game.waits_for_person()
            if match.over:
                subject = verdict(match, self.names(game))
            elif "time-out" in own:
                subject = "Your time ran out, and the stand-in moved"
            elif on_move:
                subject = f"Your move {match.number} against {the(self.names(game)[1 - side])}"
            elif "conditional" in own:
                subject = "Your conditional move was played"
            else:
                continue
            if self.control[manager.club] == "manager":
                detail = {"reformed": not plays and not match.over}
                notices.append(Notice(manager.club, f"{subject} (game {game.number})", detail))
        return notices

    def replay(self, club: str, record: Sequence[str]) -> SubmitResult:
        result = SubmitResult()
        for line in number_lines(record):
            try:
                self._replay(club, line.text)
            except OrderError as error:
                result.reject(line, str(error))
            else:
                result.record.append(line.text)
        self.lapsed[club] += result.problems
        return result

    def _replay(self, club: str, text: str) -> None:
        keyword, _, rest = text.partition(" ")
        game = self.game_of(club)
        if keyword == "FORMATION":
            self._reform(club, *read_formation(rest))
        elif keyword == "AUTO":
            self._delegate(club, cast(Auto, rest.lower()))
        elif game is None:
            raise OrderError(_NO_GAME)
        elif keyword == "IF":
            game.managers[game.side(club)].conditionals.append(read_conditional(rest))
        elif keyword == "CANCEL":
            game.managers[game.side(club)].expect([])
        elif keyword == BACK:
            game.managers[game.side(club)].time_outs = 0
        elif text == f"RESIGN GAME {game.number}" and not game.match.over:
            game.resign(game.side(club))
        elif (move := _LOGGED_MOVE.fullmatch(text)) and text.startswith(f"{game.heading} "):
            game.play(read_move(move[3]), cast(Mover, move[4]))
        else:
            raise OrderError("it does not fit the game as it now stands.")

    def clocks(self) -> list[MoveDue]:
        clocks = []
        for game in self.games:
            if game.match.over or not any(map(game.attends, SIDES)):
                continue
            club = game.managers[game.match.turn].club
            if game.waits_for_person():
                clocks.append(MoveDue(club, game.heading, self.state.options.move_hours))
            else:
                clocks.append(MoveDue(club, f"{game.heading} AUTO", 0))
        return clocks

    def time_out(self, club: str) -> SubmitResult:
        game = self.game_of(club)
        if game is None or club not in (clock.club for clock in self.clocks()):
            return SubmitResult()
        before, made = game.match.position, len(game.match.plays)
        record = [log_line(game, play) for play in game.time_out()]
        return SubmitResult(record=record, notices=self._notices(game, SIDES, before, made))

    def _standing_lines(self, club: str) -> list[str]:
        game, orders = self.game_of(club), self.orders[club]
        side = game.side(club) if game else HOME
        return [*(orders.formations.line(kind, side) for kind in KINDS), f"AUTO {orders.auto}"]

    def _conditionals(self, club: str) -> list[list[str]]:
        game = self.game_of(club)
        return (
            list(map(conditional_lines, game.managers[game.side(club)].conditionals))
            if game
            else []
        )

    def in_force(self, club: str) -> list[str]:
        lines = [*map(" ".join, self._conditionals(club)), *self._standing_lines(club)]
        return [line.upper() for line in lines]

    def form(self, club: str) -> list[str]:
        game = self.game_of(club)
        heading = [game.heading] if game and not game.match.over else []
        conditionals = [line for lines in self._conditionals(club) for line in lines]
        return [*heading, *conditionals, *self._standing_lines(club)]

    def warnings(self, club: str) -> list[str]:
        orders, warnings = self.orders[club], []
        if not orders.formations.can_open:
            warnings.append(
                "Your attack has no pass from f10, so when you win the draw you open in the "
                "default formation. To keep yours, put a piece in line with f10."
            )
        if orders.auto == "all":
            warnings.append('The stand-in makes all your moves until you send "AUTO off".')
        return warnings

    def outlook(self, club: str) -> Outlook | None:
        game = self.game_of(club)
        return outlook(game, game.side(club), self.names(game)) if game else None

    def to_json(self, club: str) -> dict[str, Any]:
        shown = msgspec.to_builtins(self.outlook(club))
        if shown:
            del shown["squares"]
        return {"balance": 0, "players": [], "farm": [], "game": shown}
