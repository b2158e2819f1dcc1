"""Cards as people read them: on a player's page, and as a row of a squad."""

from msgspec import Struct

from gm.games._basketball.stat_lines import POSITIONS, line_table
from gm.games.replay.players.cards import (
    BLUE_SECTIONS,
    SHADED,
    SPLIT,
    Card,
    TeamCard,
    roll_text,
    shooting_text,
    tired_boards,
)
from gm.games.replay.state import ReplayState
from gm.league import Cell, OfferView, PlayerCard, Table, plural, signed

_FACES = [str(face) for face in range(1, 7)]


class ClubCard(Struct):
    """What anyone may know of a club, for its own report and for its opponents'."""

    team: dict[str, Cell]
    five: list[int]
    """Its likely starters."""
    injured: dict[str, int]
    """Games yet to be missed, by name."""
    resting: list[str] = []
    """Those who miss its next game to keep to their real playing time."""


class Starter(Struct):
    position: str
    id: int
    name: str
    go_to: int
    rest: int
    rests_at: list[str]
    """When his rest starts in each half."""


class Outlook(Struct):
    """What the orders in force will do, for a receipt."""

    starters: list[Starter]
    offers: list[OfferView] = []
    listed: Table | None = None
    """The players whom other clubs have put up for offers."""


def games_text(games: int) -> str:
    return plural(games, "game")


def _cell(card: Card, place: int) -> str:
    split = f"/{card.split}" if place == SPLIT and card.split else ""
    return card.grid[place] + split + ("~" if place in SHADED else "")


def _grid_table(card: Card) -> Table:
    rows: list[list[Cell]] = [
        [f"White {row + 1}", *(_cell(card, 6 * column + row) for column in range(6))]
        for row in range(6)
    ]
    rows.append(["DEF", *map(str, card.defence)])
    rows.append(["B grades", *(str(grade.tired) for grade in card.defence)])
    rows.append(["Blue", *(POSITIONS[n] for n in BLUE_SECTIONS[card.positions[0]])])
    return Table("His card", ["Red", *_FACES], rows)


def _boards(card: Card) -> str:
    raised = f"^{card.fouled_above}" if card.fouled_above else ""
    return f"{card.offensive_boards}{raised}/{card.defensive_boards}"


def _ratings_table(card: Card) -> Table:
    tired = f"{tired_boards(card.offensive_boards)}/{tired_boards(card.defensive_boards)}"
    ratings: dict[str, Cell] = {
        "FB shooting": shooting_text(card.fastbreak),
        "Fastbreak, run/defend": f"{card.run}/{card.chase}",
        "Rebounds when fatigued": tired,
        "Ball handling (BH)": roll_text(card.handling),
        "Call 3": card.call_three,
        "Technicals (TF)": f"{card.technical}{'*' if card.ejectable else ''}",
        "Flagrants (FF)": card.flagrant,
        "Games missed": card.games_missed,
    }
    return Table("His other ratings", ["Rating", "Value"], [list(row) for row in ratings.items()])


def facts(card: Card) -> dict[str, Cell]:
    return {
        "Position": "/".join(POSITIONS[position] for position in card.positions),
        "Go-To": card.go_to,
        "2PT": shooting_text(card.two),
        "3PT": shooting_text(card.three) + "*" * card.three_fouls,
        "FT": shooting_text(card.free_throw),
        "Rebounds": _boards(card),
        "Assist": card.assist,
        "DEF": " ".join(map(str, card.defence)),
        "Rest": card.rest,
    }


def player_cards(state: ReplayState) -> list[PlayerCard]:
    players = []
    for code, franchise in state.clubs.items():
        absent = franchise.absent()
        for card, line in zip(franchise.cards, franchise.lines, strict=True):
            why = "Injured" if card.id in franchise.injured else "Resting"
            injury = {why: games_text(absent[card.id])} if card.id in absent else {}
            tables = [_grid_table(card), _ratings_table(card), line_table(line)]
            tables += state.books.averages_table(card.id)
            players.append(PlayerCard(card.id, card.name, code, facts(card) | injury, tables))
    return players


def _team_facts(team: TeamCard) -> dict[str, Cell]:
    return {
        "Prevent 3A?": team.prevent,
        "3PT D": signed(team.three_defence),
        "Pace": str(team.pace),
        "Breaks, run/defend": f"{team.run}/{team.chase}",
        "Coach's TF": team.coach_technical,
    }


def club_card(state: ReplayState, code: str) -> ClubCard:
    franchise = state.clubs[code]
    names, team, absent = franchise.names, franchise.team_card, franchise.absent()
    ratings = _team_facts(team)
    if state.real_season:
        ratings["Team OFF/DEF"] = f"{team.offence:+}/{team.defence:+}"
    if state.options.team_home_court:
        ratings["Home court"] = f"{state.home_court(code):+}"
    return ClubCard(
        ratings,
        [card.id for card in franchise.likely_five()],
        {names[number]: games for number, games in absent.items() if number in franchise.injured},
        [names[number] for number in absent if number not in franchise.injured],
    )
