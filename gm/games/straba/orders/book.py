"""The open week's games, rebuilt from the log and moved on as each mail arrives."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, cast, get_args

import msgspec

from gm.games.straba.engine.board import HOME, SIDES
from gm.games.straba.engine.formations import KINDS, Kind, read_formation
from gm.games.straba.engine.match import Match, Mover
from gm.games.straba.engine.moves import Position, read_move
from gm.games.straba.orders.apply import Taking, logged
from gm.games.straba.orders.mail_match import Seat, Tie
from gm.games.straba.orders.parse import Message, conditional_lines, read_conditional
from gm.games.straba.state import Auto, StandingOrders, StrabaState
from gm.games.straba.views.outlook import Outlook, outlook
from gm.games.straba.views.story import verdict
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
        self.ties: list[Tie] = []
        for number, fixture in enumerate(state.competition.fixtures(), state.games_played + 1):
            clubs = (fixture.home, fixture.away)
            formations = [self.orders[club].formations for club in clubs]
            match = Match(state.options.target, formations, dice.part("game", fixture.key))
            seats = [Seat(club, self.orders[club].auto) for club in clubs]
            self.ties.append(Tie(number, fixture, match, seats, state.options, control))

    def tie_of(self, club: str) -> Tie | None:
        return next((tie for tie in self.ties if club in (s.club for s in tie.seats)), None)

    def names(self, tie: Tie) -> list[str]:
        return [self.state.competition.club(seat.club).name for seat in tie.seats]

    def submit(self, club: str, lines: Sequence[Line]) -> SubmitResult:
        check = SubmitResult()
        message = Message(lines, check)
        if tie := self.tie_of(club):
            self._take_in_game(club, tie, message)
        else:
            self._take_standing_orders(club, message)
            self._refuse_play(message)
        check.accepted = [line.upper() for line in check.accepted]
        if message.wants_board:
            check.accepted.append("BOARD")
        return check

    def _take_in_game(self, club: str, tie: Tie, message: Message) -> None:
        side, match, check = tie.side(club), tie.match, message.check
        before, was_over, made = match.position, match.over, len(match.plays)
        if tie.seats[side].taken_over and not match.over:
            tie.seats[side].time_outs = 0
            check.record.append(BACK)
            check.changes.append("You are back, so the stand-in has stopped moving for you")
        self._take_standing_orders(club, message)
        taking = Taking(tie, side, message, self.names(tie))
        sound = taking.moves()
        taking.conditionals(moved=len(match.plays) > made, sound=sound)
        taking.resignation(first_week=not self.state.competition.weeks_played)
        if check.record or message.wants_board:
            check.record += [logged(tie, play) for play in tie.run_on(writer=side)]
        if not was_over:
            check.notices += self._notices(tie, [1 - side], before, made)

    def _take_standing_orders(self, club: str, message: Message) -> None:
        check = message.check
        was = self._standing_lines(club)
        for kind, (_, names) in message.formations.items():
            self._reform(club, kind, names)
        if message.auto:
            self._delegate(club, message.auto[1])
        given = [*(kind in message.formations for kind in KINDS), message.auto is not None]
        for old, new, sent in zip(was, self._standing_lines(club), given, strict=True):
            if sent:
                check.accepted.append(new)
            if new != old:
                check.record.append(new)
                check.changes.append(f"{new} (was {old})")

    def _refuse_play(self, message: Message) -> None:
        lines = [turn.line for turn in message.turns if turn.move]
        lines += [line for line, _ in (*message.bare, *message.conditionals) if not line.echo]
        if message.resignation:
            lines.append(message.resignation[0])
        for line in lines:
            message.check.reject(line, _NO_GAME)

    def _reform(self, club: str, kind: Kind, names: tuple[str, ...]) -> None:
        orders = self.orders[club]
        self.orders[club] = StandingOrders(orders.formations.changed(kind, names), orders.auto)
        if tie := self.tie_of(club):
            tie.match.reform(tie.side(club), kind, names)

    def _delegate(self, club: str, auto: Auto) -> None:
        self.orders[club] = StandingOrders(self.orders[club].formations, auto)
        if tie := self.tie_of(club):
            tie.seats[tie.side(club)].auto = auto

    def _notices(self, tie: Tie, sides: Sequence[int], before: Position, made: int) -> list[Notice]:
        """The board, for each of these sides whose manager has something to learn from it."""
        match, notices = tie.match, []
        plays = match.plays[made:]
        if not (plays or match.over or match.position != before):
            return []
        for side in sides:
            seat = tie.seats[side]
            own = {play.by for play in plays if play.side == side}
            on_move = match.turn == side and tie.waits_for_person()
            if match.over:
                subject = verdict(match, self.names(tie))
            elif "time-out" in own:
                subject = "Your time ran out, and the stand-in moved"
            elif on_move:
                subject = f"Your move {match.number} against {the(self.names(tie)[1 - side])}"
            elif "conditional" in own:
                subject = "Your conditional move was played"
            else:
                continue
            if self.control[seat.club] == "manager":
                detail = {"reformed": not plays and not match.over}
                notices.append(Notice(seat.club, f"{subject} (game {tie.number})", detail))
        return notices

    def replay(self, club: str, record: Sequence[str]) -> SubmitResult:
        check = SubmitResult()
        for line in number_lines(record):
            try:
                self._replay(club, line.text)
            except OrderError as error:
                check.reject(line, str(error))
            else:
                check.record.append(line.text)
        self.lapsed[club] += check.problems
        return check

    def _replay(self, club: str, text: str) -> None:
        keyword, _, rest = text.partition(" ")
        tie = self.tie_of(club)
        if keyword == "FORMATION":
            self._reform(club, *read_formation(rest))
        elif keyword == "AUTO":
            self._delegate(club, cast(Auto, rest.lower()))
        elif tie is None:
            raise OrderError(_NO_GAME)
        elif keyword == "IF":
            tie.seats[tie.side(club)].conditionals.append(read_conditional(rest))
        elif keyword == "CANCEL":
            tie.seats[tie.side(club)].expect([])
        elif keyword == BACK:
            tie.seats[tie.side(club)].time_outs = 0
        elif text == f"RESIGN GAME {tie.number}" and not tie.match.over:
            tie.resign(tie.side(club))
        elif (move := _LOGGED_MOVE.fullmatch(text)) and text.startswith(f"{tie.heading} "):
            tie.play(read_move(move[3]), cast(Mover, move[4]))
        else:
            raise OrderError("it does not fit the game as it now stands.")

    def clocks(self) -> list[MoveDue]:
        clocks = []
        for tie in self.ties:
            if tie.match.over or not any(map(tie.attends, SIDES)):
                continue
            club = tie.seats[tie.match.turn].club
            if tie.waits_for_person():
                clocks.append(MoveDue(club, tie.heading, self.state.options.move_hours))
            else:
                clocks.append(MoveDue(club, f"{tie.heading} AUTO", 0))
        return clocks

    def time_out(self, club: str) -> SubmitResult:
        tie = self.tie_of(club)
        if tie is None or club not in (clock.club for clock in self.clocks()):
            return SubmitResult()
        before, made = tie.match.position, len(tie.match.plays)
        record = [logged(tie, play) for play in tie.time_out()]
        return SubmitResult(record=record, notices=self._notices(tie, SIDES, before, made))

    def _standing_lines(self, club: str) -> list[str]:
        tie, orders = self.tie_of(club), self.orders[club]
        side = tie.side(club) if tie else HOME
        return [*(orders.formations.line(kind, side) for kind in KINDS), f"AUTO {orders.auto}"]

    def _conditionals(self, club: str) -> list[list[str]]:
        tie = self.tie_of(club)
        return list(map(conditional_lines, tie.seats[tie.side(club)].conditionals)) if tie else []

    def in_force(self, club: str) -> list[str]:
        lines = [*map(" ".join, self._conditionals(club)), *self._standing_lines(club)]
        return [line.upper() for line in lines]

    def form(self, club: str) -> list[str]:
        tie = self.tie_of(club)
        heading = [tie.heading] if tie and not tie.match.over else []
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
        tie = self.tie_of(club)
        return outlook(tie, tie.side(club), self.names(tie)) if tie else None

    def to_json(self, club: str) -> dict[str, Any]:
        game = msgspec.to_builtins(self.outlook(club))
        if game:
            del game["squares"]
        return {"balance": 0, "players": [], "farm": [], "game": game}
