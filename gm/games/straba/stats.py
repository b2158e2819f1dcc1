"""The clubs that lead the season's figures, for its leaders, honours and records."""

from collections.abc import Mapping

from gm.games.straba.state import Totals
from gm.league import Board, Placing

LEADERS = {"threes": "Three-pointers", "twos": "Two-pointers", "steals": "Steals"}
HONOURS = {"score": "Most points", "threes": "Most three-pointers", "steals": "Most steals"}
RECORDS = {"wins": "Games won", "score": "Points scored"} | LEADERS
PLACINGS = 3


def boards(
    titles: Mapping[str, str], figures: Mapping[str, Totals], names: Mapping[str, str], places: int
) -> list[Board]:
    """The clubs that lead in each figure, with any that are level with the last of them."""
    found = []
    for key, title in titles.items():
        counts = {code: getattr(figures[code], key) for code in names if code in figures}
        best = sorted(filter(counts.get, counts), key=lambda code: -counts[code])
        if best:
            least = counts[best[:places][-1]]
            placings = [Placing(names[c], c, counts[c]) for c in best if counts[c] >= least]
            found.append(Board(title, placings))
    return found
