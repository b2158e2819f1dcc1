"""The computer manager's football: its lineup, its training and its match plan.

It is given a briefing of what its own club may know, and answers with the lines that a person
would mail.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from msgspec import Struct

from gm.games.sparf.ai.characters import Character
from gm.games.sparf.economy.facilities import Costs
from gm.games.sparf.economy.finance import reputation
from gm.games.sparf.engine.match_ups import best_style, best_tags
from gm.games.sparf.engine.positions import FACES, POSITIONS, WEIGHTS, Weights
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.orders.lineup import best_fits, fitness
from gm.games.sparf.orders.parse import drill_order
from gm.games.sparf.orders.training_groups import FRAIL, Talents, effort_for, ranked_split, spread
from gm.games.sparf.players.player import Player, estimate, estimated_skill
from gm.games.sparf.players.talent import USUAL_POTENTIAL
from gm.games.sparf.players.training import points
from gm.games.sparf.state import Drill
from gm.games.sparf.views.details import MarketEntry, Scouted

Namer = Callable[[int], str]
"""How a line names one of the club's own players."""

SAFE_SQUAD = 22
"""Enough to field a side through ordinary injuries."""
_STYLE_GAP = 6
_STRENGTH_BONUS = 1.25
"""How much more it wants to train a skill that is a player's natural strength."""
_UPSIDE = 0.15
"""Points of worth for each point of potential."""
_TRAINING_ORDER = (
    *("ROVER", "RUCKROVER", "RUCK", "FF", "CHF", "LFP", "RFP", "LHF", "RHF"),
    *("C", "LW", "RW", "CHB", "FB", "LHB", "RHB", "LBP", "RBP"),
)
"""Neighbours here need like skills, so they train together. The first get the smallest groups."""
_TRAINING_RANK = {position: rank for rank, position in enumerate(_TRAINING_ORDER)}
_FEWEST_TO_FAVOUR = 4
"""With fewer coaches than this, none can be spared for the fringe players alone."""


class Briefing(Struct, kw_only=True):
    """The club's own report and the public one. Nothing in it is another club's secret."""

    character: Character
    options: SparfOptions
    players: list[Player]
    arrivals: list[Scouted]
    promised: set[int]
    """Players who are already being cut or traded."""
    resting: set[int]
    coaches: int
    balance: int
    farm: list[Player]
    lots: list[MarketEntry]
    """Those for which the club may bid."""
    trading: bool
    """It has agreed a trade this week."""
    opponent: dict[str, Scouted] | None
    """The next opponent's last published lineup; None in a week without a match."""
    rivals: dict[str, Player]
    """Those of them who are expected to play, as guessed at. Empty in a league without tags."""
    talents: Talents
    """What the scouts say of each player. Empty in a league without talent."""
    facilities: Mapping[str, int]
    costs: Costs


def worth(player: Player, character: Character) -> float:
    """A player's worth as an average skill, less what age and injury are about to take."""
    lay_off = 5 * player.no_training + 0.5 * player.no_playing
    return player.total / 4 - age_cost(player.age, character) - lay_off


@lru_cache(maxsize=512)
def scouted_worth(known: Scouted, character: Character) -> float:
    """The same for one of whom only the brackets and the age are known."""
    return estimated_skill(known.brackets) - age_cost(known.age, character)


def upside(talents: Talents, number: int) -> float:
    """What a player's potential adds to his worth, or takes from it."""
    known = talents.get(number)
    return _UPSIDE * (known.potential - USUAL_POTENTIAL) if known else 0


def age_cost(age: int, character: Character) -> float:
    return character.ageism * age + (2 * (age - 3) if age > 3 else 0)


def _demands(opponent: Mapping[str, Scouted]) -> dict[str, Weights]:
    """What each position needs: defense against a dangerous rival, and mark against a tall one."""
    if not opponent:
        return WEIGHTS
    usual = reputation(list(opponent.values()))
    demands = dict(WEIGHTS)
    for position in POSITIONS:
        if rival := opponent.get(FACES[position]):
            mark, scramble, defense, kick = WEIGHTS[position]
            height = estimate(rival.mark) / usual
            danger = (estimate(rival.scramble) + estimate(rival.kick)) / (2 * usual)
            demands[position] = (
                mark * (3 + height) / 4,
                scramble,
                defense * (3 + danger) / 4,
                kick,
            )
    return demands


def pick_lineup(briefing: Briefing) -> dict[str, Player]:
    """The best player for each position, then any exchange of places that suits both."""
    fit = [p for p in briefing.players if not p.no_playing and p.id not in briefing.resting]
    value = fitness(fit, _demands(briefing.opponent or {}))
    chosen = best_fits(value, len(fit))
    for here, there in combinations(chosen, 2):
        one, other, at_here, at_there = chosen[here], chosen[there], value[here], value[there]
        if at_here[other] + at_there[one] > at_here[one] + at_there[other]:
            chosen[here], chosen[there] = other, one
    return {position: fit[chosen[position]] for position in POSITIONS if position in chosen}


def lineup_lines(lineup: Mapping[str, Player], name: Namer) -> list[str]:
    return [f"{position} {name(player.id)}" for position, player in lineup.items()]


def _drill(
    group: Sequence[Player], places: Mapping[int, str], fresh: int, talents: Talents
) -> Drill:
    """A group's drill. Points go where its positions need them, while there is room for them."""
    needs = [0.0, 0.0, 0.0, 0.0]
    for player in group:
        weights = list(WEIGHTS[places.get(player.id, "C")])
        if player.id in talents:
            weights[talents[player.id].strength] *= _STRENGTH_BONUS
        for skill, level in enumerate(player.skills):
            urgency = 5 * (FRAIL - level) if level < FRAIL else 0
            needs[skill] += weights[skill] * (100 - level) + urgency
    effort = effort_for(group, fresh)
    figure = points(len(group), effort)
    return Drill(effort, ranked_split(needs, figure, (4, 3, 1, 0) if figure > 0 else (3, 2, 1, 1)))


def training_lines(briefing: Briefing, lineup: Mapping[str, Player], name: Namer) -> Iterator[str]:
    """Its training: small groups for its best, by turns hard and light, and one for the rest."""
    character, coaches = briefing.character, briefing.coaches
    places = {player.id: position for position, player in lineup.items()}
    able = [player for player in briefing.players if not player.no_training]
    able.sort(key=lambda player: -worth(player, character))
    favoured = character.favoured if coaches >= _FEWEST_TO_FAVOUR else len(able)
    core, fringe = able[:favoured], able[favoured:]
    core.sort(key=lambda player: _TRAINING_RANK[places.get(player.id, "C")])
    groups = spread(core, coaches - 1 if fringe else coaches, character.fresh)
    if fringe:
        groups.append(fringe)
    for coach, group in enumerate(groups, 1):
        yield f"GROUP {coach} {', '.join([name(player.id) for player in group])}"
        yield drill_order(coach, _drill(group, places, character.fresh, briefing.talents)).text


def plan_lines(briefing: Briefing, side: Sequence[Player]) -> Iterator[str]:
    if not (briefing.options.match_plans and side):
        return
    height = sum(p.mark - (p.scramble + p.kick) / 2 for p in side) / len(side)
    if briefing.character.protects_lead:
        yield "STYLE flood IF quarter>=4 lead>=12"
    style = "long" if height > _STYLE_GAP else "short" if height < -_STYLE_GAP else "balanced"
    if briefing.rivals:
        style = best_style(dict(zip(POSITIONS, side, strict=False)), briefing.rivals)
    if style != "balanced":
        yield f"STYLE {style}"


def tag_lines(briefing: Briefing, lineup: Mapping[str, Player], name: Namer) -> Iterator[str]:
    if briefing.rivals:
        for choice in best_tags(lineup, briefing.rivals, briefing.options.tags):
            yield f"TAG {choice.theirs.id} WITH {name(choice.ours.id)}"
