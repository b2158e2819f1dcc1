"""Field goals: made, missed, assisted and fouled."""

from gm.games.replay.engine.court import Court
from gm.games.replay.engine.fouls import free_throws, goes_in, shooting_foul, team_foul
from gm.games.replay.engine.side import STREAK, Player
from gm.games.replay.players.cards import COLUMN_2

COAST_FROM, COAST_CHANCES = 3, 1.9
"""Each point of a lead beyond the first figure is worth so many chances in 216 to those behind."""
CONTESTED_ROWS = 2
"""Up to this gray die, the defender's Column 2 grade settles a Column 2 shot."""


def _overturned(court: Court, made: bool) -> bool:
    """Whether the teams' OFF and DEF, and any coasting, reverse a two-point shot."""
    edge: float = court.offence.edge
    if court.rules.coasting:
        lead = court.offence.score - court.defence.score
        edge -= COAST_CHANCES * (lead - min(max(lead, -COAST_FROM), COAST_FROM))
    chances = -edge if made else edge
    if chances < 1:
        return False
    court.flip()
    if court.face.roll * 6 + court.back.blue > chances:
        return False
    court.seen["team stop" if made else "team basket"] += 1
    return True


def _incidental_assist(court: Court, scorer: Player) -> Player | None:
    first, second, needed = court.back.assist
    passer = court.offence.five[second if first == scorer.position else first]
    if passer.card.assist < needed:
        return None
    court.seen["incidental assist"] += 1
    return passer


def score(
    court: Court, man: Player, kind: str = "basket", points: int = 2, passer: Player | None = None
) -> None:
    """Count a field goal, leaving the ball where it is."""
    side = court.offence
    side.score += points
    man.points += points
    man.made += 1
    man.shots += 1
    if points == 3:
        man.threes_made += 1
        man.threes += 1
    if passer := passer or _incidental_assist(court, man):
        passer.assists += 1
    court.note(side, kind, man, points, passer)
    if not court.rules.advanced:
        return
    man.streak = man.streak + 1 if man.streak > 0 else 1
    if man.streak == STREAK:
        court.note(side, "hot", man)


def basket(court: Court, man: Player, kind: str = "basket", passer: Player | None = None) -> None:
    """A two-point shot that the cards say is good."""
    if _overturned(court, made=True):
        count_miss(court, man)
    else:
        score(court, man, kind, 2, passer)
        court.change_ends(inbound=True)


def miss(court: Court, man: Player) -> None:
    """A two-point shot that the cards say is missed."""
    if _overturned(court, made=False):
        score(court, man)
        court.change_ends(inbound=True)
    else:
        count_miss(court, man)


def count_miss(court: Court, man: Player) -> None:
    man.shots += 1
    if court.rules.advanced:
        man.streak = man.streak - 1 if man.streak < 0 else -1
    court.sequel = "rebound"


def and_one(court: Court, man: Player, defender: Player, points: int = 2) -> None:
    score(court, man, "three and one" if points == 3 else "and one", points)
    team_foul(court, defender)
    free_throws(court, man, 1)


def shoot_two(
    court: Court, man: Player, steps: int = 0, kind: str = "basket", passer: Player | None = None
) -> None:
    if goes_in(court, court.offence, man, man.card.two, steps):
        basket(court, man, kind, passer)
    else:
        miss(court, man)


def shoot_three(court: Court, man: Player, steps: int = 0, kind: str = "three") -> None:
    """Shoot a three. A starred shooter is fouled on the highest rolls, and the lowest score."""
    side, card = court.offence, man.card
    if defended := court.defence.card.three_defence:
        court.seen["team 3PT defence"] += 1
    good = goes_in(court, side, man, card.three, steps + defended)
    roll, stars = court.face.roll, card.three_fouls if court.rules.advanced else 0
    if roll < stars:
        and_one(court, man, side.marks[man.position], 3)
    elif roll > 35 - stars:
        court.seen["foul on a three"] += 1
        shooting_foul(court, man, side.marks[man.position], 3)
    elif good:
        score(court, man, kind, 3)
        court.change_ends(inbound=True)
    else:
        man.threes += 1
        count_miss(court, man)


def column_2_shot(court: Court, man: Player, kind: str) -> None:
    """Shoot from Column 2 of his grid: the gray die picks the row, with no raised numbers.

    A row that holds a pass or a three is settled on his 2PT rating.
    """
    court.seen["Column 2 shot"] += 1
    row = court.gray()
    cell = man.grid[COLUMN_2 + row - 1].partition("^")[0]
    if court.rules.column_2_defence and row <= CONTESTED_ROWS:
        court.seen["Column 2 defence"] += 1
        grade, blue = court.offence.marks[man.position].grade(1), court.blue()
        raised = blue == grade.number and grade.raised and court.gray() > grade.raised
        cell = "-" if raised or blue > grade.number else "2"
    if cell == "2" or (cell == "2H" and man.streak >= STREAK):
        basket(court, man, kind)
    elif cell in ("-", "2H"):
        miss(court, man)
    else:
        shoot_two(court, man, kind=kind)
