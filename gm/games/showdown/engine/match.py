"""One game, roll by roll."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from gm.games._basketball.periods import QUARTERS
from gm.games.showdown.engine.matchups import Defence, Player, bonuses, edge, turn_order
from gm.games.showdown.engine.side import Side, Team
from gm.games.showdown.players.cards import TURN_MINUTES
from gm.league import Stream

BUZZER_TARGET = 20
BUZZER_POINTS = 2


class Turn(Struct):
    """One player's half of a turn."""

    side: Side
    player: Player
    guard: Player
    rolls: tuple[int, int, int]
    """The naturals for points, assists and rebounds: all one roll in the basic game."""
    bonuses: tuple[int, int, int]
    points: int
    assists: int
    rebounds: int
    assisted: bool
    marker: int
    """His markers before the turn."""
    step: int
    """1 towards hot, -1 towards cold, or 0."""
    doubled: bool
    open: bool


class Shot(Struct):
    """An attempt at a buzzer beater."""

    side: Side
    shooter: Player
    defender: Player
    roll: int
    edge: int

    @property
    def turnover(self) -> bool:
        return self.roll == 1

    @property
    def made(self) -> bool:
        return not self.turnover and (self.roll == 20 or self.roll + self.edge >= BUZZER_TARGET)

    @property
    def points(self) -> int:
        return BUZZER_POINTS if self.made else 0


class Period(Struct):
    number: int
    opener: Side
    turns: list[Turn] = []
    rebounds: tuple[int, int] = (0, 0)
    """Home, then away, like the pairs below."""
    rebound_points: tuple[int, int] = (0, 0)
    shots: list[Shot] = []
    score: tuple[int, int] = (0, 0)
    """At its end."""


class Match:
    """One game: call `play`, then read the `periods` and the two sides."""

    def __init__(self, home: Team, away: Team, d20: Callable[[], int]) -> None:
        self.home, self.away = Side(home), Side(away)
        self.options = home.options
        self.d20 = d20
        self.periods: list[Period] = []

    def other(self, side: Side) -> Side:
        return self.away if side is self.home else self.home

    @property
    def level(self) -> bool:
        return self.home.score == self.away.score

    def minutes(self, side: Side) -> dict[int, int]:
        """How long each of a side's players has played."""
        turns = Counter(
            t.player.card.id for one in self.periods for t in one.turns if t.side is side
        )
        return {number: TURN_MINUTES * count for number, count in turns.items()}

    def play(self) -> "Match":
        jump = self.roll_off()
        for opener in (jump, self.other(jump), self.other(jump), jump):
            self.play_period(opener)
        while self.level:
            self.play_period(self.roll_off())
        return self

    def roll_off(self) -> Side:
        while True:
            home, away = self.d20(), self.d20()
            if home != away:
                return self.home if home > away else self.away

    def play_period(self, opener: Side) -> Period:
        period = Period(len(self.periods) + 1, opener)
        self.periods.append(period)
        second = self.other(opener)
        opener.take_floor(period.number, opener.score - second.score)
        second.take_floor(period.number, second.score - opener.score)
        against_opener = second.defend(opener, period.number)
        against_second = opener.defend(second, period.number)
        for first_man, second_man in self._pairs(opener, second):
            one = self._turn(opener, first_man, against_opener)
            two = self._turn(second, second_man, against_second)
            period.turns += (one, two)
            if self.options.assist_bonus and one.assists != two.assists:
                (opener if one.assists > two.assists else second).assisted = True
        self._count_rebounds(period)
        if period.number >= QUARTERS and self.level:
            self._buzzer_beater(period)
        period.score = (self.home.score, self.away.score)
        return period

    def _pairs(self, opener: Side, second: Side) -> list[tuple[Player, Player]]:
        """The order of turns. In the basic game each player is answered by his opposite number."""
        first = turn_order(opener.five, opener.team.plan.order)
        if self.options.advanced:
            answers = turn_order(second.five, second.team.plan.order)
        else:
            answers = [next(p for p in second.five if p.place == man.place) for man in first]
        pairs = list(zip(first, answers, strict=True))
        if opener.sixth and second.sixth:
            pairs.append((opener.sixth, second.sixth))
        return pairs

    def _turn(self, side: Side, player: Player, defence: Defence) -> Turn:
        card, advanced = player.card, self.options.advanced
        marker, assisted = side.markers[card.id], side.assisted
        scoring, passing, rebounding = bonuses(player, defence, marker, floor=not advanced)
        scoring += assisted
        side.assisted = False
        natural = self.d20()
        if advanced:
            rolls = (natural, self.d20(), self.d20())
        else:
            rolls, passing, rebounding = (natural, natural, natural), scoring, scoring
        turn = Turn(
            side,
            player,
            defence.guards[player.place],
            rolls,
            (scoring, passing, rebounding),
            points=card.row(natural + scoring).points,
            assists=card.row(rolls[1] + passing).assists,
            rebounds=card.row(rolls[2] + rebounding).rebounds,
            assisted=assisted,
            marker=marker,
            step=side.mark(card.id, natural) if self.options.markers else 0,
            doubled=player is defence.doubled,
            open=player is defence.open_man,
        )
        side.score += turn.points
        return turn

    def _count_rebounds(self, period: Period) -> None:
        home = sum(turn.rebounds for turn in period.turns if turn.side is self.home)
        away = sum(turn.rebounds for turn in period.turns) - home
        period.rebounds = (home, away)
        if self.options.rebound_bonus:
            period.rebound_points = (max(home - away, 0), max(away - home, 0))
            self.home.score += period.rebound_points[0]
            self.away.score += period.rebound_points[1]

    def _buzzer_beater(self, period: Period) -> None:
        side = self.roll_off()
        while True:
            shooter, defender = self._one_on_one(side, self.other(side))
            shot = Shot(side, shooter, defender, self.d20(), edge(shooter, defender))
            period.shots.append(shot)
            if not shot.turnover:
                side.score += shot.points
                return
            side = self.other(side)

    @staticmethod
    def _one_on_one(attack: Side, defence: Side) -> tuple[Player, Player]:
        """Those whom the plans name, if they are on the floor; otherwise the best for the job."""
        named = attack.team.plan.buzzer.shooter
        shooter = max(
            attack.five,
            key=lambda man: (man.card.id == named, min(edge(man, p) for p in defence.five)),
        )
        named = defence.team.plan.buzzer.defender
        return shooter, min(defence.five, key=lambda p: (p.card.id != named, edge(shooter, p)))


def play_match(home: Team, away: Team, luck: Stream) -> Match:
    draw = luck.random
    return Match(home, away, lambda: 1 + int(draw() * 20)).play()
