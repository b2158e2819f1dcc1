"""The rulebook's tables, from the figures that the engine uses."""

from gm.games._basketball.stat_lines import POSITIONS, SeasonLine
from gm.games.showdown.players.cards import PENALTIES, card_from, cards_table, chart_table
from gm.league import Cell, Table, signed

_SAMPLE = SeasonLine(
    101, "Sam Ames", ("SF",), games=80, minutes=2880, fg=540, fga=1160, fg3=100, fg3a=280, ft=260,
    fta=330, orb=160, drb=560, ast=288, stl=100, blk=60, tov=170, pf=190, pts=1440,
)  # fmt: skip


def rule_tables() -> dict[str, Table]:
    card = card_from(_SAMPLE)
    rows: list[list[Cell]] = [
        [attacker, *map(signed, penalties.values())] for attacker, penalties in PENALTIES.items()
    ]
    return {
        "card": cards_table("A card", [card]),
        "chart": chart_table(card),
        "penalties": Table("Penalties", ["Attacker", *(f"by {p}" for p in POSITIONS)], rows),
    }
