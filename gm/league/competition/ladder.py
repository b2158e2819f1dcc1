"""Standings, and the order that they put clubs in."""

from collections.abc import Iterable

from msgspec import Struct, field

FORM_LENGTH = 5


class Standing(Struct):
    club: str
    played: int = 0
    won: int = 0
    lost: int = 0
    drawn: int = 0
    scored: int = field(default=0, name="for")
    conceded: int = field(default=0, name="against")
    points: int = 0
    form: str = ""
    """The last few results, oldest first, as W, L and D."""

    @property
    def percentage(self) -> float:
        """Points for over points against. Conceding nothing counts as conceding one."""
        return 100 * self.scored / max(self.conceded, 1)

    def record(self, scored: int, conceded: int, outcome: str, points: int) -> None:
        self.played += 1
        self.won += outcome == "W"
        self.lost += outcome == "L"
        self.drawn += outcome == "D"
        self.scored += scored
        self.conceded += conceded
        self.points += points
        self.form = (self.form + outcome)[-FORM_LENGTH:]


def ranked(standings: Iterable[Standing]) -> list[Standing]:
    """By points, then percentage, then points scored. Clubs level on all keep their order."""
    return sorted(standings, key=lambda row: (-row.points, -row.percentage, -row.scored))
