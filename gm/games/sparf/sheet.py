"""What the team sheet is told: the game's tables, and all that one club may know this week.

The scripts in `templates/sparf/sheet` read both. Every letter carries the club's part in a link, so
its players are bare columns, which `squad.js` names.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import structs

from gm.games.sparf.decisions.market import market_targets
from gm.games.sparf.economy import facilities
from gm.games.sparf.economy.finance import FEE
from gm.games.sparf.economy.market import FARM_PRICE, STEP
from gm.games.sparf.engine import positions
from gm.games.sparf.engine.team import injury_risk
from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.orders import training_groups
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.parse import LONGEST_REST
from gm.games.sparf.orders.plan import STYLES
from gm.games.sparf.orders.warnings import committed
from gm.games.sparf.players import injuries, training
from gm.games.sparf.players.player import BRACKETS, MAX_SKILL, SKILLS, Player, bracket_range
from gm.games.sparf.state import Instructions, SparfState
from gm.games.sparf.views import rivals
from gm.games.sparf.views.details import Scouted
from gm.league import FORM_WIDTH, players_in, surname

_FATIGUES = range(41)
"""Injury risk has stopped growing well before the last of these."""
_BRACKET_NUMBERS = {name: number for number, name in enumerate(BRACKETS)}


@cache
def tables() -> dict[str, Any]:
    risks = [injury_risk(Player(0, "", 0, fatigue, 0, 0, 0, 0)) for fatigue in _FATIGUES]
    return {
        "skills": SKILLS,
        "maxSkill": MAX_SKILL,
        "brackets": [(name, *bracket_range(name)) for name in BRACKETS],
        "positions": positions.POSITIONS,
        "names": positions.NAMES,
        "faces": positions.FACES,
        "weights": positions.WEIGHTS,
        "byImportance": positions.BY_IMPORTANCE,
        "athlete": positions.ATHLETE,
        "fatigueCost": positions.FATIGUE_COST,
        "efforts": training.EFFORTS,
        "coaching": list(training.COACHING.items()),
        "maxChange": training.MAX_CHANGE,
        "wornOut": training.WORN_OUT,
        "hard": training_groups.HARD,
        "fresh": training_groups.FRESH,
        "frail": training_groups.FRAIL,
        "peak": training_groups.PEAK,
        "idleLoss": injuries.IDLE_LOSS,
        "idleRest": injuries.IDLE_REST,
        "risks": [risk / risks[0] for risk in risks],
        "wearOfASeason": risks.index(injury_risk(Player(0, "", 1, 0, 0, 0, 0, 0))),
        "fee": FEE,
        "step": STEP,
        "farmPrice": FARM_PRICE,
        "maxRoster": MAX_ROSTER,
        "longestRest": LONGEST_REST,
        "styles": list(STYLES.items()),
        "formWidth": FORM_WIDTH,
    }


def club_view(book: SparfOrderBook, club: str) -> dict[str, Any]:
    state, orders, agreed = book.state, book.instructions(club), book.agreed(club)
    team, options, own = state.teams[club], state.options, book.reader(club).own
    opponent = rivals.opponent_of(state, club)
    in_trades = players_in(agreed)
    only_trades = structs.replace(orders, bids={}, farm=[], cuts=[])
    spent = committed(club, only_trades, agreed) + facilities.cost_of(state, club, orders.builds)
    lots = _market(book, club)
    shown = [*own.names, *(player.id for player in team.farm), *(lot[0] for lot in lots)]
    talents = [structs.astuple(state.talents[number]) for number in shown if state.talents]
    return {
        "pins": options.pins,
        "tags": options.tags,
        "reserves": options.reserves,
        "plans": options.match_plans,
        "fairTrades": options.fair_trades,
        "luckyGains": options.talent or bool(team.facilities),
        "coaches": state.coaches(club),
        "minRoster": options.min_roster,
        "size": team.size,
        "money": team.balance - spent,
        "opponent": opponent and state.name(opponent),
        "players": _columns([_exact(player) for player in team.players]),
        "farm": _columns([_exact(player) for player in team.farm]),
        "rivals": _columns(_rivals(state, opponent)),
        "market": _columns(lots),
        "talents": list(zip(*talents, strict=True)),
        "numbered": [number for number in own.names if own.short(number).isdigit()],
        "traded": [number for number in own.names if number in in_trades],
        "orders": _orders(orders),
    }


def _columns(rows: Sequence[Sequence[Any]]) -> list[Sequence[Any]]:
    """Rows that start with a number and a name, turned on their side, which compresses better.

    A first name is kept only where two share a surname.
    """
    if not rows:
        return []
    numbers, names, *rest = zip(*rows, strict=True)
    surnames = list(map(surname, names))
    shortened = [
        name if surnames.count(last) > 1 else last
        for name, last in zip(names, surnames, strict=True)
    ]
    return [numbers, shortened, *rest]


def _exact(player: Player) -> list[Any]:
    weeks_out = (player.no_training, player.no_playing)
    return [player.id, player.name, player.age, player.fatigue, *weeks_out, *player.skills]


def _brackets(player: Scouted) -> list[int]:
    return [_BRACKET_NUMBERS[name] for name in player.brackets]


def _rivals(state: SparfState, opponent: str | None) -> list[list[Any]]:
    """The opponent's last lineup, with the number of each position and whether he is injured."""
    if opponent is None:
        return []
    hurt = {player.id for player in state.teams[opponent].players if player.no_playing}
    return [
        [one.id, one.name, positions.POSITIONS.index(at), int(one.id in hurt), *_brackets(one)]
        for at, one in rivals.likely_lineup(state, opponent).items()
    ]


def _market(book: SparfOrderBook, club: str) -> list[list[Any]]:
    """The lots on which the club may bid, in the letter's order and with the letter's bids."""
    rows = []
    for target in market_targets(book, club):
        lot, player = target.lot, target.lot.player
        advised = target.bid if target.improves else 0
        terms = (lot.asking // STEP, advised // STEP, lot.no_playing, int(club in lot.run_off))
        rows.append([player.id, player.name, player.age, *terms, *_brackets(player)])
    return rows


def _orders(orders: Instructions) -> dict[str, Any]:
    routine = orders.routine
    return {
        "lineup": routine.lineup,
        "reserves": routine.reserves,
        "rests": routine.rests,
        "tags": {tag.theirs: (tag.ours, tag.place) for tag in routine.tags},
        "groups": routine.groups,
        "others": routine.others,
        "drills": routine.drills,
        "insisted": orders.insisted,
        "plan": [(one.verb, one.players, one.style, one.condition.suffix) for one in routine.plan],
        "bids": orders.bids,
        "farm": orders.farm,
        "cuts": orders.cuts,
    }
