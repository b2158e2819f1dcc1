"""The rulebook's tables, from the figures that the engine uses."""

from collections import Counter

from gm.games._basketball.stat_lines import POSITIONS
from gm.games.replay.engine.deck import COACHS_CHOICE, GO_TO_CARDS, MODES, NAMED_CARDS, deck
from gm.games.replay.engine.rare import RARE_PLAY_BOOK, RARE_PLAYS
from gm.games.replay.engine.rebounds import BLOCKED_SHOTS, BLOCKER, RELEASE, SHOOTER
from gm.games.replay.orders.plan import computer_lines
from gm.games.replay.players.cards import SHADED
from gm.games.replay.players.grids import STARTING_GRID
from gm.league import Cell, Table

_READINGS = {
    "defender": "A named defender",
    "attacker": "A named attacker",
    "battle": "A battle between opponents",
    "defenders": "A battle between defenders",
    "foul": "A foul by the defence",
    "push": "A foul by the offence",
    "out": "Out of bounds, to the defence",
    "kept": "Out of bounds, to the offence",
}
_RARE = {
    "technical": "A technical foul, if a blue die beats his TF",
    "coach technical": "A technical foul on his coach, if a blue die beats the coach's TF",
    "flagrant": "A flagrant foul by the defender of the two, if a gray die beats his FF",
    "injury": "If a gray die is odd, he rolls on the Injury Chart at once",
    "fatigue": "He is fatigued",
    "jump ball": "The two jump for the ball",
    "goaltending": "His shot counts for two",
    "scuffle": "Both men are checked for a technical foul",
    "grab": "A common foul by the defender of the two",
    "lane": "A lane violation gives him another free throw",
    "violation": "He turns the ball over",
    "charge": "He commits an offensive foul",
    "long pass": "His team has a fastbreak",
    "pickpocket": "His man steals the ball",
    "back door": "He cuts behind his man for a basket",
}
_BLOCKED = {
    "defender": "The defence's {first} has it",
    "attacker": "The offence's {first} has it",
    "battle": "The {first}, with a gray die, battles the {second}",
    "defenders": "The defence's {first} and {second} go for it",
    "foul": "A loose-ball foul by the {first}",
}


def _blocked_shots() -> Table:
    men = dict(enumerate(POSITIONS)) | {SHOOTER: "shooter", BLOCKER: "blocker"}
    rows: list[list[Cell]] = []
    for total, reading in BLOCKED_SHOTS.items():
        words = (_READINGS | _BLOCKED)[reading.kind]
        words = words.format(first=men[reading.first], second=men[reading.second])
        if reading.outlet:
            words += ", and may start a fastbreak"
        if reading.putback:
            words += ", and takes a Column 2 shot"
        rows.append([total, words])
    return Table("Blocked Shot Rebound Chart", ["Red plus white", "Result"], rows)


def _possession() -> Table:
    rows: list[list[Cell]] = [[f"Each of {', '.join(POSITIONS)}", NAMED_CARDS]]
    for rating, count in GO_TO_CARDS.items():
        name = f"Go-To {rating} ({rating + 1}, {rating + 2})"
        rows.append(["Coach's Choice" if rating == COACHS_CHOICE else name, count])
    return Table("Possession readings", ["Who has the ball", "Cards"], rows)


def _rebounds() -> Table:
    readings = [[card.rebounds[mode] for card in deck()] for mode in MODES]
    counts = [Counter[str](reading.kind for reading in mode) for mode in readings]
    rows: list[list[Cell]] = [
        [words, *(count[kind] for count in counts)] for kind, words in _READINGS.items()
    ]
    rows.append(["Marked ! for a fastbreak", *(sum(r.outlet for r in mode) for mode in readings)])
    return Table("Rebound readings", ["Reading", *(mode.title() for mode in MODES)], rows)


def _grid() -> Table:
    cells = [f"`{cell}~`" if n in SHADED else f"`{cell}`" for n, cell in enumerate(STARTING_GRID)]
    rows: list[list[Cell]] = [[f"White {row + 1}", *cells[row::6]] for row in range(6)]
    return Table("A grid", ["Red", *"123456"], rows)


def rule_tables() -> dict[str, Table]:
    return {
        "possession": _possession(),
        "rebounds": _rebounds(),
        "grid": _grid(),
        "fastbreak": Table(
            "Fastbreak Chart",
            ["Game rating", "Red plus white that frees a runner"],
            [[rating, f"{RELEASE + rating} to 11"] for rating in range(1, 6)],
        ),
        "rare": Table(
            "Rare Play Chart",
            ["Gray die", "Play"],
            [[face, _RARE[play]] for face, play in enumerate(RARE_PLAYS, 1)],
        ),
        "rare_book": Table(
            "Rare Play Book",
            ["After", *"123456"],
            [[cause.capitalize(), *chart] for cause, chart in RARE_PLAY_BOOK.items()],
        ),
        "rare_plays": Table("Rare plays", ["Play", "Result"], [[*row] for row in _RARE.items()]),
        "blocked": _blocked_shots(),
        "tactics": Table(
            "The computer's tactics", ["Line"], [[f"`{line}`"] for line in computer_lines()]
        ),
    }
