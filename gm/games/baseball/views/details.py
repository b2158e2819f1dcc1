"""Cards and clubs as reports and the archive show them. Every rating is public."""

from msgspec import Struct

from gm.games.baseball.orders.plan import Lineup
from gm.games.baseball.players.cards import OUTFIELD, Batter, Events, Pitcher, three_places
from gm.games.baseball.state import Ballclub, BaseballState
from gm.league import Cell, PlayerCard

FULL_SEASON = 600


class Scouted(Struct):
    """What anyone can tell of how a club will take the field."""

    lineup: Lineup
    starters: list[int]


class Hitter(Struct):
    id: int
    name: str
    position: str
    lead: float
    """How often the dice give him a lead."""
    star: bool
    free: int
    held: int
    """His chances of stealing second with a lead, against the battery that is expected."""


class Outlook(Struct):
    """What the orders in force will do, for a receipt."""

    lineup: list[Hitter]
    starters: list[str]
    battery: str
    """The opponents' likely pitcher and catcher in the first game; empty in a week off."""


def scouted(club: Ballclub) -> Scouted:
    return Scouted(club.public_plan().lineup, club.likely_starters())


def signed(rating: int) -> str:
    return f"{rating:+}" if rating else "0"


def _slash_line(rates: Events) -> dict[str, Cell]:
    figures = {"AVG": rates.average, "OBP": rates.on_base, "SLG": rates.slugging}
    return {name: three_places(figure) for name, figure in figures.items()}


def batter_facts(card: Batter) -> dict[str, Cell]:
    facts: dict[str, Cell] = {"Position": "/".join(card.positions) or "any"}
    facts |= _slash_line(card.rates)
    facts |= {"HR in 600": round(card.rates.homer * FULL_SEASON)}
    facts |= {"Steal": str(card.steal), "Run": card.run}
    if card.plays(OUTFIELD[0]):
        facts["Outfield arm"] = signed(card.arm)
    if card.plays("C"):
        catching = card.catching
        facts |= {"Catcher's arm": signed(catching.arm), "Block": catching.rating}
        facts |= {"T": catching.throwing, "PB": catching.passed_ball}
    return facts


def pitcher_facts(card: Pitcher) -> dict[str, Cell]:
    facts: dict[str, Cell] = {"Position": "SP" if card.starter else "RP"}
    facts |= {f"{name} against": figure for name, figure in _slash_line(card.rates).items()}
    facts |= {"Strikeouts": f"{card.rates.strikeout:.0%}", "Walks": f"{card.rates.walk:.0%}"}
    return facts | {"Stamina": card.stamina, "Hold": signed(card.hold)}


def player_cards(league: BaseballState) -> list[PlayerCard]:
    cards = []
    for code, club in league.clubs.items():
        facts = {card.id: batter_facts(card) for card in club.squad.batters}
        facts |= {card.id: pitcher_facts(card) for card in club.squad.pitchers}
        cards += [
            PlayerCard(number, name, code, facts[number], league.books.tables(number))
            for number, name in club.squad.names.items()
        ]
    return cards
