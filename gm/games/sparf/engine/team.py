"""A side during a match: who stands where, how strong he is today, and the bench."""

from functools import cache

from gm.games.sparf.engine.ground import LAST, NEAREST, TACTICS
from gm.games.sparf.engine.positions import ATHLETE, POSITIONS, freshness
from gm.games.sparf.engine.record import FAR_BELOW, NEAR, PlayerLine, Side
from gm.games.sparf.players.player import Player

RISK_PER_CONTEST = 0.00077
MOST_RISK = 0.04
COVER = 0.35
"""What is left of a player's strength in an empty place that he covers as well as his own."""
FRESH_LEGS = 0.02
"""What a reserve gains on tiring opponents for each period that he sat out."""
FOLLOWING = 1.5
"""How much more a contest takes out of a follower, who has run to reach it."""

Field = list[Player | None]
"""Who is in each of POSITIONS."""
Held = dict[int, float]
"""By player: the share of his mark, scramble and kick that a tag costs him."""

_QUARTER_DOUBLINGS = (1.0, 1.189207115002721, 1.4142135623730951, 1.681792830507429)


def injury_risk(player: Player) -> float:
    """His risk in one clash. It doubles with four points of fatigue or two seasons of age."""
    return _risk_at(player.fatigue + 2 * player.age)


@cache
def _risk_at(wear: int) -> float:
    doublings, quarters = divmod(wear, 4)
    factor = (1 << min(doublings, 16)) * _QUARTER_DOUBLINGS[quarters]
    return min(RISK_PER_CONTEST * factor, MOST_RISK)


class FieldPlayer:
    """One of a side's 18 places, and the strength of whoever is playing it.

    Every contest is between a man and his `foe`, and is counted by one of the two: `flies` for
    mark against mark, `scraps` for scramble against scramble, and `dodges` and `boots` for his
    scramble and his kick against the foe's defense. `knocks` counts the ruck contests and tackles,
    which, like scraps, can hurt either of them.
    """

    __slots__ = (
        *("place", "team", "foe", "player", "line", "risk"),
        *("mark", "scramble", "defense", "kick", "flies", "scraps", "dodges", "boots", "knocks"),
    )
    foe: "FieldPlayer"

    def __init__(self, team: "Team", place: int) -> None:
        self.team = team
        self.place = place
        self.flies = self.scraps = self.dodges = self.boots = self.knocks = 0

    def take_up(self, player: Player, line: PlayerLine, edge: float, held: float) -> None:
        self.player = player
        self.line = line
        self.risk = injury_risk(player)
        edge *= freshness(player.fatigue)
        mark, scramble, defense, kick = player.mark, player.scramble, player.defense, player.kick
        if held:
            kept = 1 - held
            mark, scramble, kick = round(kept * mark), round(kept * scramble), round(kept * kick)
        self.mark = edge * (ATHLETE + mark if mark > 0 else ATHLETE)
        self.scramble = edge * (ATHLETE + scramble if scramble > 0 else ATHLETE)
        self.defense = edge * (ATHLETE + defense if defense > 0 else ATHLETE)
        self.kick = edge * (ATHLETE + kick if kick > 0 else ATHLETE)

    def credit_contests(self) -> None:
        """Write his contests into his line, by skill and by how well matched he was."""
        foe, line = self.foe, self.line
        own, other = self.player, foe.player
        contests, near, easy = line.contests, line.near, line.easy
        total = 0
        for skill, count, gap in (
            (0, self.flies + foe.flies, own.mark - other.mark),
            (1, self.scraps + foe.scraps, own.scramble - other.scramble),
            (1, self.dodges, own.scramble - other.defense),
            (2, foe.dodges, own.defense - other.scramble),
            (2, foe.boots, own.defense - other.kick),
            (3, self.boots, own.kick - other.defense),
        ):
            total += count
            contests[skill] += count
            if gap >= FAR_BELOW:
                easy[skill] += count
            elif -NEAR <= gap <= NEAR:
                near[skill] += count
        line.exposure += self.risk * (self.scraps + foe.scraps + self.knocks + foe.knocks)
        self.team.work[own.id] += total * FOLLOWING if self.place > LAST else total

    def close_duel(self) -> None:
        """Settle up with his foe, because one of them is leaving or the match is over."""
        if self.team.fielded and self.foe.team.fielded:
            self.credit_contests()
            self.foe.credit_contests()
            for man in (self, self.foe):
                man.flies = man.scraps = man.dodges = man.boots = man.knocks = 0


class Team:
    """A side in play. `edge` multiplies every strength: the day's form and the home crowd."""

    other: "Team"

    def __init__(self, side: Side, index: int, edge: float, field: Field, held: Held) -> None:
        self.index = index
        self.edge = edge
        self.style = TACTICS["balanced"]
        self.goals = self.behinds = 0
        self.field = field
        self.bench = list(side.reserves)
        self.lines: dict[int, PlayerLine] = {}
        self.work: dict[int, float] = {}
        self.legs: dict[int, float] = {}
        self.held = held
        self.changed = False
        """Whether anyone has moved since the taggers last looked."""
        self.men = [FieldPlayer(self, place) for place in range(len(POSITIONS))]
        for position, player in zip(POSITIONS, self.field, strict=True):
            if player:
                self.lines[player.id] = PlayerLine(player.id, player.name, position, True)
                self.work[player.id] = 0
        self.fielded = self.present = bool(self.lines)
        """Whether it had anyone at the first bounce, and whether it has now."""
        self._fill(self.men)

    def line_up_against(self, other: "Team") -> None:
        self.other = other
        for man in self.men:
            man.foe = other.men[LAST - man.place if man.place <= LAST else man.place]

    @property
    def score(self) -> int:
        return 6 * self.goals + self.behinds

    def place_of(self, number: int) -> int | None:
        return next((n for n, p in enumerate(self.field) if p and p.id == number), None)

    def adopt(self, style: str) -> None:
        before, self.style = self.style, TACTICS[style]
        if self.style.lines != before.lines:
            self._fill(self.men)

    def regroup(self, field: Field, held: Held) -> None:
        """Take up the places that the taggers have left, and what the tags now cost."""
        if field != self.field or held != self.held:
            touched = {*held, *self.held}
            places = [
                place
                for place, player in enumerate(field)
                if player is not self.field[place] or (player and player.id in touched)
            ]
            self.field, self.held = field, held
            self._reshuffle(*places)
        self.changed = False

    def swap(self, one: int, other: int) -> None:
        self.field[one], self.field[other] = self.field[other], self.field[one]
        self._reshuffle(one, other)

    def replace(self, place: int, reserve: Player | None, period: int) -> None:
        """Take off whoever is in that place, and bring on a reserve if there is one."""
        if reserve:
            self.bench.remove(reserve)
            if reserve.id not in self.lines:
                self.lines[reserve.id] = PlayerLine(
                    reserve.id, reserve.name, POSITIONS[place], False
                )
                self.work[reserve.id] = 0
                self.legs[reserve.id] = 1 + FRESH_LEGS * min(period - 1, 4)
        self.field[place] = reserve
        self.present = any(self.field)
        self._reshuffle(place)

    def _reshuffle(self, *places: int) -> None:
        """Refill these places after a change, and any empty place, whose cover may have moved."""
        men = [man for man in self.men if man.place in places or not self.field[man.place]]
        for man in men:
            man.close_duel()
        self.changed = True
        self._fill(men)

    def _fill(self, men: list[FieldPlayer]) -> None:
        if not self.present:
            return
        field, lines, legs, numbers = self.field, self.lines, self.legs, self.style.lines
        held = self.held
        for man in men:
            edge = self.edge * numbers[man.place // 3]
            player = field[man.place]
            if player is None:
                player = next(filter(None, (field[place] for place in NEAREST[man.place])))
                edge *= COVER
            number = player.id
            man.take_up(player, lines[number], edge * legs.get(number, 1.0), held.get(number, 0.0))
