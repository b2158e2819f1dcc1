"""What happens in a week, noted as it happens and published at its end."""

from collections import defaultdict

from msgspec import Struct

from gm.games.sparf.players.player import Player, Skills
from gm.games.sparf.state import SparfState, Team
from gm.games.sparf.views.details import Gate, OffSeasonChange, Scouted, Session
from gm.league import Fate, News, plural


class ClubJournal(Struct):
    """One club's private record of the week."""

    sessions: list[Session] = []
    notes: list[str] = []
    fates: list[Fate] = []
    attention: list[str] = []
    off_season: list[OffSeasonChange] = []

    def done(self, order: str, outcome: str) -> None:
        self.fates.append(Fate(order, outcome))

    def failed(self, order: str, outcome: str) -> None:
        self.fates.append(Fate(order, outcome, done=False))


class Journal:
    def __init__(self, state: SparfState) -> None:
        self.diaries: defaultdict[str, ClubJournal] = defaultdict(ClubJournal)
        self.news: list[News] = []
        self.gates: list[Gate] = []
        self.scouting: dict[str, list[Scouted]] = {}
        self.wound_up: list[Team] = []
        """Clubs that left as the season ended. They get a last report."""
        self.changes: dict[int, tuple[Skills, int]] = {}
        """By player: the week's change in his skills and his fatigue."""
        self._start = [
            (player, player.skills, player.fatigue)
            for team in state.teams.values()
            for player in team.players
        ]

    def __getitem__(self, club: str) -> ClubJournal:
        return self.diaries[club]

    def announce(self, section: str, text: str, club: str, player: Player | None = None) -> None:
        """Public news of a club, which is also a note in its own report."""
        self.news.append(News(section, text, club, player.id if player else None))
        self[club].notes.append(text)

    def measure_changes(self) -> None:
        """Note each player's change this week, before the off-season's losses are added."""
        for player, (mark, scramble, defense, kick), fatigue in self._start:
            change = (
                player.mark - mark,
                player.scramble - scramble,
                player.defense - defense,
                player.kick - kick,
            )
            self.changes[player.id] = (change, player.fatigue - fatigue)


def label(player: Player) -> str:
    return f"{player.name} ({player.id})"


def weeks(count: int) -> str:
    return plural(count, "week")
