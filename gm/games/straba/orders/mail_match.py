"""A game by mail: a match, with each manager's conditional moves, delegation and time-outs."""

from collections.abc import Mapping

from gm.games.straba.ai import choose_move
from gm.games.straba.engine.board import SIDES
from gm.games.straba.engine.match import Match, Mover, Play
from gm.games.straba.engine.moves import Move, check_move
from gm.games.straba.options import StrabaOptions
from gm.games.straba.orders.parse import Conditional
from gm.games.straba.state import Auto
from gm.league import Control, Fate, Fixture, OrderError

TIME_OUTS_TO_TAKE_OVER = 2
POSITIONS_A_MAIL = 60_000
"""Searched in answer to one mail before the rest is left to the clock, which then runs at once."""


class Manager:
    """One manager's side of a game by mail."""

    def __init__(self, club: str, auto: Auto) -> None:
        self.club = club
        self.auto = auto
        self.time_outs = 0
        self.conditionals: list[Conditional] = []
        self.due: Move | None = None
        """The conditional reply that the opponent's last move has called for."""
        self.remark = ""
        """Why the last conditionals came to nothing. For this manager alone."""
        self.fates: list[Fate] = []

    @property
    def taken_over(self) -> bool:
        return self.time_outs >= TIME_OUTS_TO_TAKE_OVER

    def expect(self, conditionals: list[Conditional]) -> None:
        self.conditionals, self.remark = conditionals, ""

    def answer(self, play: Play, match: Match) -> None:
        """Find the topmost conditional for the opponent's move, and keep its sequels."""
        waiting, self.conditionals = self.conditionals, []
        if not waiting or match.over:
            return
        matching = [steps for steps in waiting if _answers(steps[0].trigger, play)]
        if play.event == "steal" or not matching:
            cause = "took the ball" if play.event == "steal" else "was not among them"
            self.remark = f"Your conditionals lapsed: move {play.number}, {play.move}, {cause}."
            return
        step = matching[0][0]
        try:
            self.due = check_move(match.position, step.reply)
        except OrderError as error:
            self.remark = f'Your conditionals were cancelled at "{step}": {error}'
            self.fates.append(Fate(str(step), f"illegal at move {match.number}: {error}", False))
            return
        self.fates.append(Fate(str(step), f"played as move {match.number}"))
        self.conditionals = [
            steps[1:] for steps in matching if len(steps) > 1 and steps[0].reply == step.reply
        ]


def _answers(trigger: Move | None, play: Play) -> bool:
    """Whether a conditional's trigger fits a play. A fouled pass also fits its stopped shot."""
    if play.event == "foul" and trigger:
        trigger = trigger.without_shot
    return trigger in (None, play.move)


class MailMatch:
    def __init__(
        self,
        number: int,
        fixture: Fixture,
        match: Match,
        managers: list[Manager],
        options: StrabaOptions,
        control: Mapping[str, Control],
    ) -> None:
        self.number = number
        self.fixture = fixture
        self.match = match
        self.managers = managers
        self.options = options
        self.control = control

    def side(self, club: str) -> int:
        return int(club == self.fixture.away)

    @property
    def heading(self) -> str:
        """The start of the line for the move now due."""
        return f"GAME {self.number} MOVE {self.match.number}"

    def attends(self, side: int, writer: int | None = None) -> bool:
        """Whether a person is playing this side. The `writer` of a mail is one, whoever runs it."""
        manager = self.managers[side]
        person = side == writer or self.control[manager.club] == "manager"
        return person and manager.auto != "all" and not manager.taken_over

    def waits_for_person(self, writer: int | None = None) -> bool:
        position = self.match.position
        delegated = self.managers[position.turn].auto == "defence" and not position.attackers_turn
        return self.attends(position.turn, writer) and not delegated

    def play(self, move: Move, by: Mover) -> Play:
        """Make one move and settle all that hangs on it. Replaying the log comes through here."""
        manager, other = self.managers[self.match.turn], self.managers[1 - self.match.turn]
        play = self.match.play(move, by)
        manager.due = None
        if by != "conditional" or play.event == "steal" or self.match.over:
            manager.conditionals = []
        if by == "manager":
            manager.time_outs, manager.remark = 0, ""
        manager.time_outs += by == "time-out"
        other.answer(play, self.match)
        return play

    def resign(self, side: int) -> None:
        self.match.resigned = side
        for manager in self.managers:
            manager.expect([])

    def run_on(self, writer: int | None = None) -> list[Play]:
        """Make the moves that need no person: conditional replies, the computer's, the stand-in's.

        A game that no person attends waits for the deadline, so a manager can still return to it.
        """
        match, plays, searched = self.match, [], 0
        attended = any(self.attends(side, writer) for side in SIDES)
        while not match.over:
            manager = self.managers[match.turn]
            if manager.due:
                plays.append(self.play(manager.due, "conditional"))
                continue
            if not attended or self.waits_for_person(writer) or searched > POSITIONS_A_MAIL:
                break
            by = self._machine()
            strength = self.options.computer if by == "computer" else self.options.stand_in
            move, positions = choose_move(match, strength)
            searched += positions
            plays.append(self.play(move, by))
        return plays

    def time_out(self) -> list[Play]:
        """The clock has run out on the move now due."""
        if not self.waits_for_person():
            return self.run_on()
        move, _ = choose_move(self.match, self.options.stand_in)
        return [self.play(move, "time-out"), *self.run_on()]

    def finish(self) -> None:
        """Play the game out at the deadline. Conditionals that are called for still count."""
        while not self.match.over:
            if due := self.managers[self.match.turn].due:
                self.play(due, "conditional")
            else:
                self.play(choose_move(self.match, self.options.stand_in)[0], self._machine())

    def _machine(self) -> Mover:
        club = self.managers[self.match.turn].club
        return "computer" if self.control[club] == "computer" else "stand-in"
