"""Cards and clubs as reports and the archive show them. Every rating is public."""

from msgspec import Struct

from gm.games.baseball.orders.plan import Lineup
from gm.games.baseball.players.cards import OUTFIELD, Batter, Events, Pitcher, Squad, three_places
from gm.games.baseball.state import Ballclub, BaseballState
from gm.league import Cell, OfferView, PlayerCard, Table, listing, signed, surname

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
    changes: list[str] = []
    """Where the series' lineups will differ from the plan's, and why."""
    offers: list[OfferView] = []
    listed: Table | None = None
    """The players whom other clubs have put up for offers."""


def scouted(club: Ballclub) -> Scouted:
    return Scouted(club.public_plan().lineup, club.likely_starters())


def lineup_changes(squad: Squad, planned: Lineup, games: list[Lineup]) -> list[str]:
    """A sentence for a park with no designated hitter, and one for each game that others miss."""
    told = []
    if games and len(games[0]) < len(planned):
        told.append("This park has no designated hitter, so your pitcher bats ninth.")
        planned = [(number, at) for number, at in planned if at != "DH"]
    for game, lineup in enumerate(games, 1):
        out = [surname(squad.names[n]) for n, _ in planned if n not in dict(lineup)]
        back = [surname(squad.names[n]) for n, _ in lineup if n not in dict(planned)]
        if out:
            told.append(f"Game {game}: {listing(back)} for {listing(out)}.")
    return told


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


def player_cards(state: BaseballState) -> list[PlayerCard]:
    cards = []
    for code, club in state.clubs.items():
        facts = {card.id: batter_facts(card) for card in club.squad.batters}
        facts |= {card.id: pitcher_facts(card) for card in club.squad.pitchers}
        if club.squad.customs.real_use:
            for number, use in club.squad.real.items():
                facts[number]["Starts"] = f"{use.starts:.0%}"
        cards += [
            PlayerCard(number, name, code, facts[number], state.books.tables(number))
            for number, name in club.squad.names.items()
        ]
    return cards
