"""A team and its players during a game: who is on the floor, and what each has done."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from gm.games._basketball.stat_lines import POSITIONS
from gm.games.replay.engine.deck import COACHS_CHOICE
from gm.games.replay.orders.plan import BEST, NEVER, Call, Plan
from gm.games.replay.players.cards import SPLIT, Card, Grade, TeamCard, misfits

STREAK = 4
"""Field goals in a row that make a shooter hot, or missed in a row, cold."""
COLD_CURE = 180
OUT_OF_POSITION = 2
"""So many positions from his own, a player defends with his B grades."""
TIMEOUTS = 3
_GO_TO = attrgetter("card.go_to")


class Team(Struct):
    """A side as it comes to the game. `cards` are those fit to play."""

    code: str
    card: TeamCard
    cards: Sequence[Card]
    plan: Plan


class Player(Struct, eq=False):
    """A player's game. Times are seconds since the opening tip."""

    card: Card
    grid: tuple[str, ...] = ()
    position: int = -1
    """Where he plays now, or last played."""
    on_floor: bool = False
    stray: bool = False
    """Whether he is too far from his own position to defend well."""
    since: int = 0
    """When he last came on or went off, or had his time added up."""
    seconds: int = 0
    half_seconds: int = 0
    streak: int = 0
    """Field goals made in a row; below zero, missed."""
    fatigued: bool = False
    on_notice: bool = False
    """Fatigued before half-time, so that he must have had his rest by 6:00 of the fourth."""
    rest_at: int = NEVER
    leaves_at: int = NEVER
    tires_at: int = NEVER
    """These two hold for the stint that he is playing."""
    plays_through: bool = False
    """His coach leaves him on in this half, however tired."""
    forced: int = 0
    """The forced rest that he must start at the next dead ball."""
    must_sit_until: int = 0
    sits_until: int = 0
    gone: str = ""
    """Why he can take no further part."""
    knocks: int = 0
    """Checks that await him in the trainer's room."""
    misses: int = 0
    """Games that an injury will cost him."""
    rolls: list[int] = []
    """Each roll that he has made on his grid."""
    technicals: int = 0
    flagrants: int = 0
    points: int = 0
    made: int = 0
    shots: int = 0
    threes_made: int = 0
    threes: int = 0
    free_throws_made: int = 0
    free_throws: int = 0
    offensive_boards: int = 0
    defensive_boards: int = 0
    assists: int = 0
    steals: int = 0
    blocks: int = 0
    turnovers: int = 0
    fouls: int = 0

    def grade(self, column: int) -> Grade:
        grade = self.card.defence[column]
        return grade.tired if self.fatigued or self.stray else grade

    def clock_in(self, now: int) -> None:
        """Bring the minutes of a man on the floor up to date."""
        self.seconds += now - self.since
        self.half_seconds += now - self.since
        self.since = now


def starting_five(cards: Sequence[Card], plan: Plan) -> list[Card]:
    """Those that the plan names. A gap goes to the missing man's SUB, or else to the best fit."""
    by_id = {card.id: card for card in cards}
    five = {position: by_id[n] for position, n in plan.lineup.items() if n in by_id}
    taken = {card.id for card in five.values()}
    for position, missing in plan.lineup.items():
        for number in plan.subs.get(missing, ()):
            if position not in five and number in by_id and number not in taken:
                five[position] = by_id[number]
                taken.add(number)
    claims = [
        (12 * misfit + (position != card.positions[0]) - card.minutes, n, position)
        for n, card in enumerate(cards)
        for position, misfit in enumerate(misfits(card.positions))
        if position not in five
    ]
    for _, n, position in sorted(claims):
        if position not in five and cards[n].id not in taken:
            five[position] = cards[n]
            taken.add(cards[n].id)
    return [five[position] for position in range(5)]


class Side:
    __slots__ = (
        *("bench", "boost", "break_rating", "calls", "card", "choices", "code", "five", "fouls"),
        *("home", "late_fouls", "marks", "men", "periods", "plan", "review_at", "rival", "score"),
        *("edge", "starters", "timeouts", "used"),
    )
    rival: "Side"

    def __init__(self, team: Team, *, home: bool, boost: int = 0) -> None:
        self.code, self.card, self.plan = team.code, team.card, team.plan
        self.home = home
        self.boost = boost
        """Steps that the home court adds to every shooting rating."""
        self.men = {card.id: Player(card) for card in team.cards}
        self.starters = [self.men[card.id] for card in starting_five(team.cards, team.plan)]
        self.bench = [man for man in self.men.values() if man not in self.starters]
        self.five = list(self.starters)
        self.marks = list(self.starters)
        """For each position, the opponent who guards its player and is guarded by him."""
        self.choices: dict[int, list[Player]] = {}
        """The five by Go-To rating, as worked out since the last substitution."""
        self.calls: dict[str, list[Call]] = {}
        self.used: Counter[str] = Counter()
        """How often each order has applied."""
        self.score = self.fouls = self.late_fouls = self.review_at = 0
        self.break_rating = 3
        self.edge = 0
        """Its OFF less its opponents' DEF."""
        self.timeouts = TIMEOUTS
        self.periods: list[int] = []
        for position, man in enumerate(self.starters):
            self._place(man, position)

    def _place(self, man: Player, position: int) -> None:
        card = man.card
        man.on_floor, man.position, man.grid = True, position, card.grid
        man.stray = misfits(card.positions)[position] >= OUT_OF_POSITION
        if card.split and position in card.positions[1:]:
            man.grid = (*card.grid[:SPLIT], card.split, *card.grid[SPLIT + 1 :])

    def substitute(self, position: int, man: Player, now: int) -> None:
        """Bring a player on. Going off ends a hot streak, and three minutes off a cold one."""
        leaving = self.five[position]
        leaving.clock_in(now)
        leaving.on_floor = False
        leaving.streak = min(leaving.streak, 0)
        if now - man.since >= COLD_CURE:
            man.streak = 0
        man.since = now
        self.five[position] = man
        self._place(man, position)
        self.choices.clear()

    def candidates(self, go_to: int) -> list[Player]:
        """Who may take a card that names no position: maybe nobody, and for Coach's Choice all.

        A Go-To card wants exactly its rating, else the next, else the one after.
        """
        if not self.choices:
            self.choices[COACHS_CHOICE] = sorted(self.five, key=_GO_TO)
            for man in self.five:
                self.choices.setdefault(man.card.go_to, []).append(man)
        rated = self.choices
        return rated.get(go_to) or rated.get(go_to + 1) or rated.get(go_to + 2, [])

    def target(self, wanted: int | str) -> Player | None:
        """The player on this side's floor that a GUARD line means."""
        if wanted == BEST:
            return min(self.five, key=lambda man: (man.card.go_to, -man.card.minutes))
        if isinstance(wanted, str):
            return self.five[POSITIONS.index(wanted)]
        man = self.men.get(wanted)
        return man if man and man.on_floor else None


def match_up(home: Side, away: Side) -> int:
    """Pair the fives off by position, then as the visitors ask, then as the home coach asks.

    Of one coach's requests the first is met last, so that it prevails. Returns how many applied.
    """
    home.marks, away.marks = list(away.five), list(home.five)
    met = 0
    for side in (away, home):
        for number, wanted in reversed(side.plan.guards):
            guard, target = side.target(number), side.rival.target(wanted)
            if guard and target:
                spare_target = side.marks[guard.position]
                spare_guard = side.rival.marks[target.position]
                for ours, theirs in ((spare_guard, spare_target), (guard, target)):
                    side.marks[ours.position], side.rival.marks[theirs.position] = theirs, ours
                side.used[f"GUARD {number} ON {wanted}"] += 1
                met += 1
    return met
