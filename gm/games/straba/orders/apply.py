"""Putting one message's move, conditionals and resignation into effect in its sender's game."""

from gm.games.straba.engine.match import Play
from gm.games.straba.engine.moves import Move, after, check_move, restarts
from gm.games.straba.orders.mail_match import MailMatch
from gm.games.straba.orders.parse import Conditional, Message, Turn, conditional_lines
from gm.games.straba.story import describe_play
from gm.league import OrderError, Suggestion, the

_WHO = {"computer": "the computer", "stand-in": "the stand-in", "time-out": "the stand-in"}


def log_line(game: MailMatch, play: Play) -> str:
    """A move as the log keeps it, so that replaying it takes no search."""
    return f"GAME {game.number} MOVE {play.number} {play.move} BY {play.by}"


class Submission:
    """Applies one message. A stale, repeated or illegal move, or its conditionals, do nothing."""

    def __init__(self, game: MailMatch, side: int, message: Message, names: list[str]) -> None:
        self.game, self.match = game, game.match
        self.side, self.manager = side, game.managers[side]
        self.message, self.result = message, message.result
        self.names = names

    def moves(self) -> bool:
        """Play the message's move, or its two after a steal. False if any could not be played."""
        played: set[tuple[int, Move | None]] = set()
        turns = [turn for turn in self.message.turns if turn.move] or self._numbered()
        sound = not self.message.garbled_move and bool(turns or not self.message.bare)
        for turn in sorted(turns, key=lambda turn: turn.number):
            if (turn.number, turn.move) in played or turn.move is None:
                continue
            try:
                self._check_due(turn)
                if self.match.turn != self.side:
                    raise OrderError(
                        f"move {turn.number} is for {the(self.names[1 - self.side])} to make. "
                        "You will be sent the board; to answer in advance, use IF ... THEN."
                    )
                play = self.game.play(turn.move, "manager")
            except OrderError as error:
                self.result.reject(turn.line, str(error))
                sound = False
                continue
            played.add((turn.number, turn.move))
            self.result.accepted.append(f"GAME {self.game.number} MOVE {play.number} {play.move}")
            self.result.changes.append(f"Move {play.number}, {play.move}: {describe_play(play)}")
            self.result.record.append(log_line(self.game, play))
        for line, move in self.message.bare:
            if turns and all(move != turn.move for turn in turns):
                self.result.reject(line, "another line of your mail holds your move.", chat=True)
        return sound

    def _numbered(self) -> list[Turn]:
        """A move typed on a line of its own takes its numbers from the form, if that came too."""
        bare, seen = self.message.bare, self.message.turns
        if len({move for _, move in bare}) == len({turn[1:3] for turn in seen}) == 1:
            return [seen[0]._replace(line=bare[0][0], move=bare[0][1])]
        for line, move in bare:
            self.result.reject(
                line,
                "a move needs its numbers, so that late mail is never played by mistake. "
                f"Send {self.game.heading} {move}.",
            )
            self.result.suggestions.append(Suggestion(f"{self.game.heading} {move}", line.text))
        return []

    def _check_due(self, turn: Turn) -> None:
        """Refuse a line that was written for any position but the present one."""
        self._check_game(turn.game)
        match = self.match
        if 1 <= turn.number < match.number:
            was = match.plays[turn.number - 1]
            now = "The game is over." if match.over else f"The game is now at move {match.number}."
            if (
                was.side == self.side
                and turn.move
                and turn.move.without_shot == was.move.without_shot
            ):
                raise OrderError(
                    f"move {turn.number} has already been played, as {was.move}. {now}"
                )
            who = _WHO.get(was.by, the(self.names[was.side]))
            raise OrderError(f"move {turn.number} is past: {who} played {was.move}. {now}")
        self._check_unfinished()
        if turn.number != match.number:
            raise OrderError(
                f"the game is at move {match.number}, not {turn.number}. Both sides' moves count."
            )

    def _check_game(self, number: int | None) -> None:
        if number not in (None, self.game.number):
            raise OrderError(
                f"your game this week is game {self.game.number}, not {number}. "
                "Answer the newest board."
            )

    def _check_unfinished(self) -> None:
        if self.match.over:
            raise OrderError("this week's game is over. The next begins after the deadline.")

    def conditionals(self, *, moved: bool, sound: bool) -> None:
        """Replace the sender's conditionals with the message's. One bad line cancels them all."""
        message = self.message
        typed = [line for line, _ in message.conditionals if not line.echo]
        if not (typed or message.garbled_conditional or message.cancels):
            return
        given = message.conditionals if typed else []
        if moved or message.cancels or not any(line.in_form for line in typed):
            given = [(line, steps) for line, steps in given if not line.echo]
        try:
            if given or message.garbled_conditional:
                self._check_in_time(moved=moved, sound=sound)
        except OrderError as error:
            for line in typed:
                self.result.reject(line, str(error))
            return
        legal = not message.garbled_conditional
        for line, steps in given:
            try:
                self._check_legal(steps)
            except OrderError as error:
                self.result.reject(line, str(error))
                legal = False
        if not legal and (
            len(given) > 1 or message.garbled_conditional or self.manager.conditionals
        ):
            self.result.warnings.append(
                "One bad conditional cancels them all, so you now have none. Send them all again."
            )
        self._expect(list(dict.fromkeys(steps for _, steps in given)) if legal else [])

    def _check_in_time(self, *, moved: bool, sound: bool) -> None:
        if not sound:
            raise OrderError("it hangs on a move that was not played. Send them again together.")
        if self.message.turns and not moved:
            self._check_due(max(self.message.turns, key=lambda turn: (turn.game or 0, turn.number)))
        self._check_unfinished()
        if self.match.turn == self.side:
            raise OrderError(
                f"move {self.match.number} is yours. Send conditionals with that move, or after it."
            )

    def _check_legal(self, steps: Conditional) -> None:
        """Try the first step, as far as it can be known in advance."""
        trigger, reply = steps[0]
        if trigger is None:
            return
        position = self.match.position
        try:
            event, position = after(position, check_move(position, trigger))
        except OrderError as error:
            raise OrderError(f"the other side cannot play {trigger}: {error}") from None
        if event == "steal":
            raise OrderError(f"{trigger} steals the ball and moves again, so it has no answer.")
        if not restarts(event, position):
            check_move(position, reply)

    def _expect(self, conditionals: list[Conditional]) -> None:
        lines = [" ".join(conditional_lines(steps)) for steps in conditionals]
        if self.message.cancels:
            self.result.accepted.append("CANCEL IF")
        self.result.accepted += lines
        if conditionals != self.manager.conditionals:
            self.manager.expect(conditionals)
            self.result.record += ["CANCEL IF", *lines]
            self.result.changes += lines or ["Your conditional moves are withdrawn"]
        for place, steps in enumerate(conditionals):
            if any(
                s[0].trigger is None and s[0].reply != steps[0].reply for s in conditionals[:place]
            ):
                self.result.warnings.append(
                    f'"{steps[0]}" will never be used: the "IF any" above it comes first.'
                )

    def resignation(self, *, first_week: bool) -> None:
        if self.message.resignation is None:
            return
        line, game_number = self.message.resignation
        games = [turn.game for turn in self.message.turns if turn.game]
        game_number = game_number or max(games, default=None)
        begun = any(play.side == self.side for play in self.match.plays)
        try:
            self._check_game(game_number)
            self._check_unfinished()
            if game_number is None and not (begun or first_week):
                raise OrderError(
                    "you have not begun this game, so this may be meant for last week's. "
                    f"To give up this one, send RESIGN GAME {self.game.number}."
                )
        except OrderError as error:
            self.result.reject(line, str(error))
            return
        self.game.resign(self.side)
        self.result.accepted.append(f"RESIGN GAME {self.game.number}")
        self.result.record.append(f"RESIGN GAME {self.game.number}")
        self.result.changes.append(f"You have resigned game {self.game.number}")
