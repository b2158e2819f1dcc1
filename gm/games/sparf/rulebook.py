"""The order lines and the tables that the rulebook prints, from the figures that the code uses."""

from itertools import pairwise

from gm.games.sparf.ai.characters import CHARACTERS
from gm.games.sparf.economy import facilities, finance, market
from gm.games.sparf.engine.positions import FACES, NAMES, POSITIONS, WEIGHTS
from gm.games.sparf.options import MAX_ROSTER, SparfOptions
from gm.games.sparf.orders.plan import STYLES
from gm.games.sparf.players import injuries
from gm.games.sparf.players.ageing import OFF_SEASON, OLDEST_COLUMN, RETIREMENT
from gm.games.sparf.players.development import LESSON
from gm.games.sparf.players.player import BRACKETS, SKILLS, bracket_range
from gm.games.sparf.players.training import COACHING, EFFORTS
from gm.league import Cell, Table, Usage, money, signed, trade_usage

_STANDS = "until changed"
USAGE = (
    Usage("FF Harding", "Put him in that position, and out of his old one", _STANDS),
    Usage("RESERVES Ames, Bell", "Who replaces the injured, in order", _STANDS),
    Usage("GROUP 1 Cole, Dunn", "Who trains with coach 1", _STANDS),
    Usage("GROUP 8 others", "Everyone in no other group trains with coach 8", _STANDS),
    Usage("TRAIN 1 +4 MARK 3 KICK 4", "That group's effort, and where its points go", _STANDS),
    Usage("TRAIN 1 CYCLE MARK 4 KICK 3", "Hard weeks while it is fresh, rest when not", _STANDS),
    Usage("REST Hale 2", "Out of the side, and on the lightest training", "one week, or as given"),
    Usage("UNPIN Harding", "Hand his position back to the assistant", "at once"),
    Usage("LINEUP AUTO", "Hand the lineup back to the assistant", _STANDS),
    Usage("TRAIN AUTO", "Hand all training back to the assistant", _STANDS),
    Usage("SWAP Ames, Bell IF trail>=18", "Match plan: two players change places", _STANDS),
    Usage("SUB Ames FOR Bell IF quarter>=4", "Match plan: bring on a reserve", _STANDS),
    Usage("STYLE long", "Match plan: balanced, long, short or flood", _STANDS),
    Usage("TAG Moss WITH Bell", "Your man shadows theirs, at a cost to his own game", "this week"),
    Usage("BID 412 55k", "The most that you will pay for a listed player", "this week"),
    Usage("FARM 530", "Sign a player from your farm club", "this week"),
    Usage("CUT Hale", "Release a player", "this week"),
    *trade_usage(has_money=True),
    Usage("DRAFT 612, 608, Ortiz", "Whom you want in the draft, best first", "until the draft"),
    Usage("BUILD academy", "Add a level of coaching, medical, academy or ground", "this week"),
    Usage("DEMOLISH academy", "Give up a level, to save its upkeep", "this week"),
    Usage("CANCEL BID 412", "Withdraw any order; CANCEL PLAN withdraws the match plan", "at once"),
    Usage("CANCEL ALL", "Go back to the orders that began the week", "at once"),
)


def _span(low: int, high: int) -> str:
    return f"{low}-{high}" if high > low else str(low)


def _brackets() -> Table:
    rows: list[list[Cell]] = [
        [name, _span(*bracket_range(name)), money(market.asking_price((name, name, name, name)))]
        for name in BRACKETS
    ]
    return Table("Skill brackets", ["Bracket", "Skill", "Asking price, with all four there"], rows)


def _coaching() -> Table:
    sizes = [_span(low, high - 1) for low, high in pairwise(COACHING)] + [f"{max(COACHING)}+"]
    rows: list[list[Cell]] = [
        [size, *map(signed, row)] for size, row in zip(sizes, COACHING.values(), strict=True)
    ]
    return Table("Points for each player", ["Group size", *map(signed, EFFORTS)], rows)


def _off_season() -> Table:
    ages = [*(f"Age {age}" for age in range(OLDEST_COLUMN)), f"Age {OLDEST_COLUMN}+"]
    rows: list[list[Cell]] = [[skill, *OFF_SEASON[skill]] for skill in reversed(OFF_SEASON)]
    return Table("Skill left after the off-season", ["Skill", *ages], rows)


def _retirement() -> Table:
    youngest, *middle, oldest = RETIREMENT
    ages = [f"0-{youngest}", *map(str, middle), f"{oldest}+"]
    rows: list[list[Cell]] = [
        [age, *least] for age, least in zip(ages, RETIREMENT.values(), strict=True)
    ]
    return Table("The least that keeps him playing", ["Age", "Total", "Worst", "Best"], rows)


def _positions() -> Table:
    rows: list[list[Cell]] = []
    for position in POSITIONS:
        skills = [skill for _, skill in sorted(zip(WEIGHTS[position], SKILLS, strict=True))]
        rows.append([position, NAMES[position], FACES[position], f"{skills[-1]}, {skills[-2]}"])
    return Table("Positions", ["Code", "Position", "Faces", "Needs most"], rows)


def _injuries() -> Table:
    idle, out = injuries.WEEKS_WITHOUT_TRAINING, injuries.WEEKS_WITHOUT_PLAYING
    rows: list[list[Cell]] = [[n, f"{idle[n]}%", f"{out.get(n, 0)}%"] for n in idle]
    return Table(
        "How long an injury lasts", ["Weeks", "Without training", "Then without playing"], rows
    )


def _divisions(options: SparfOptions) -> Table:
    rows: list[list[Cell]] = [
        [n, options.coaches_in(n), money(options.gate_in(n)), money(options.overhead_in(n))]
        for n in range(1, options.divisions + 1)
    ]
    return Table("Divisions", ["Division", "Coaches", "Average gate", "Overhead"], rows)


def _facilities() -> Table:
    rows: list[list[Cell]] = [[name, one.effect] for name, one in facilities.FACILITIES.items()]
    return Table("Facilities", ["Facility", "Each level gives"], rows)


def _facility_costs(options: SparfOptions) -> Table:
    costs, names = facilities.Costs(options.gate), list(facilities.FACILITIES)
    rows: list[list[Cell]] = [
        [level, money(costs.price(level)), *(money(costs.upkeep({n: level})) for n in names)]
        for level in range(1, facilities.TOP_LEVEL + 1)
    ]
    return Table("Price, and upkeep for each match", ["Level", "Price", *names], rows)


def _limits() -> Table:
    rows: list[list[Cell]] = [
        ["Largest roster, arrivals counted", MAX_ROSTER],
        ["Fee for a signing, a cut or each side of a trade", money(finance.FEE)],
        ["Price of a farm player", money(market.FARM_PRICE)],
        ["Farm strength lost to each draw, of 100", market.FARM_DRAIN],
        ["Farm strength regained in a week with no draw", market.FARM_RECOVERY],
        ["Weeks that an unwanted player stays listed", market.WEEKS_LISTED],
        ["Close contests that teach a point of a skill", LESSON],
    ]
    return Table("Figures", ["What", "Figure"], rows)


def rule_tables(options: SparfOptions) -> dict[str, Table]:
    return {
        "brackets": _brackets(),
        "coaching": _coaching(),
        "off_season": _off_season(),
        "retirement": _retirement(),
        "positions": _positions(),
        "injuries": _injuries(),
        "divisions": _divisions(options),
        "facilities": _facilities(),
        "facility_costs": _facility_costs(options),
        "figures": _limits(),
        "styles": Table("Styles", ["Style", "How it plays"], [[*s] for s in STYLES.items()]),
        "characters": Table(
            "Computer managers", ["Character", "Habit"], [[c.name, c.habit] for c in CHARACTERS]
        ),
    }
