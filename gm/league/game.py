"""What the service needs of a game. `docs/adding-a-game.md` walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, Literal, NamedTuple, final

from msgspec import Struct

from gm.errors import Refusal
from gm.league.competition.fixtures import Fixture
from gm.league.competition.season import Club, Options
from gm.league.decisions import Decision, Market
from gm.league.dice import Dice
from gm.league.orders.book import B
from gm.league.orders.lines import Keywords
from gm.league.phrasing.phrasebook import Phrasebook, exact_lines_only
from gm.league.rosters.csv_files import Upload
from gm.league.rosters.founding_notes import FoundingNote, NoteKind
from gm.league.state import S
from gm.league.stats import ArchiveHints
from gm.league.views import Preview, Table
from gm.league.week_steps import Week

PREVIEW_MATCHES = 300


class Usage(NamedTuple):
    """One kind of order line, for HELP, the welcome and the manual."""

    example: str
    meaning: str
    lasts: str


class LeagueSetup(Struct):
    """What a league file says. `options` is of the game's own type."""

    options: Any
    clubs: list[Club]
    """Those listed, then generated ones up to the number asked for."""
    listed: int = 0
    """How many of `clubs` the file itself lists."""
    count: int | None = None
    """The number of clubs, if one was asked for."""
    rosters: dict[str, Upload] = {}
    """By club code."""
    players: list[Upload] = []
    """Real stat lines, whose teams take the place of generated clubs."""
    conferences: dict[str, list[str]] = {}
    """Those that the file names, each with the codes or names of any clubs that it puts there."""
    notes: list[FoundingNote] = []
    """What the game has said with `note`, for `gm league new` to print."""

    def note(self, kind: NoteKind, text: str) -> None:
        """Tell the game master of something doubted, estimated, joined or left out."""
        self.notes.append(FoundingNote(kind, text))


class Adjustment(Struct, omit_defaults=True):
    """A change to the state at the start of the open week, from outside the rules.

    fine: take `amount` from the club, or give it when negative.
    player: set `changes` on the club's player named by `subject`.
    veto: stop the agreed trade whose number is `subject`.
    approve: let that trade complete at this week's deadline.
    vacate: the manager has gone, so end the club's open offers and run-off bids.
    name: the club is now called `subject`. The service makes this one itself.
    """

    kind: Literal["fine", "player", "veto", "approve", "vacate", "name"]
    club: str
    subject: str = ""
    amount: int = 0
    changes: dict[str, str] = {}
    reason: str = ""


class HeldTrade(Struct):
    """An agreed trade that the game master may still approve or veto."""

    number: int
    clubs: tuple[str, str]
    terms: str
    """A sentence."""
    needs_approval: bool = False
    """It is lopsided, and lapses unless he approves. Any other completes unless he vetoes it."""
    why: str = ""
    """For one that needs approval: whom it favours, and when it lapses, in a sentence or two."""


class Game(ABC, Generic[S, B]):
    """A game's rules. It keeps no state of its own, and draws on no luck but the dice given."""

    name: ClassVar[str]
    """As league files write it; also the name of its preset and its folder of templates."""
    title: ClassVar[str]
    credit: ClassVar[str]
    rules_version: ClassVar[int] = 1
    """Raise it when the same inputs would play a different week."""
    state_version: ClassVar[int] = 1
    """Raise it, and extend `upgrade`, when an older snapshot would no longer decode."""
    options_type: ClassVar[type[Options]]
    keywords: ClassVar[Keywords]
    usage: ClassVar[tuple[Usage, ...]]
    archive_hints: ClassVar[ArchiveHints] = ArchiveHints()
    sheet_name: ClassVar[str] = ""
    """What the game calls its page for giving orders by touch; empty if it has none."""
    state_type: type[S]
    book_type: type[B]
    week_type: type[Week[S, B]]

    @abstractmethod
    def new_state(self, setup: LeagueSetup, dice: Dice) -> S:
        """A new league, open for its first week."""

    @abstractmethod
    def advise(self, book: B, club: str, dice: Dice) -> list[str]:
        """What a computer manager would mail for this club now, as a person would type it."""

    @abstractmethod
    def simulate(self, matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
        """Matches outside any league, each as {"home": {"score": ...}, "away": ...}.

        `home` and `away` describe the sides, as in "skill=25,kick=40"; either may be empty.
        """

    def phrasebook(self, book: B, club: str) -> Phrasebook:
        """How this club's orders may be said in plain words. See `docs/phrasing.md`."""
        return exact_lines_only(self.keywords)

    def rule_tables(self, options: Any) -> dict[str, Table]:
        """The tables that the game's `rules.md.j2` prints, from the figures that the code uses."""
        return {}

    def decisions(self, book: B, club: str) -> Iterable[Decision]:
        """All that this club's manager might settle this week. His letter shows the top three."""
        return ()

    def market(self, book: B, club: str) -> Market | None:
        """The players whom this club could get this week; None in a game without a market."""
        return None

    def sheet(self, book: B, club: str) -> dict[str, Any] | None:
        """What that page shows this club, and only what it may know. Every letter carries it."""
        return None

    def sheet_tables(self) -> dict[str, Any]:
        """The figures that the page works with, which are public."""
        return {}

    @final
    def preview(self, book: B, club: str, dice: Dice) -> Preview:
        """The club's coming match, played many times, or a refusal if it has none."""
        competition = book.state.competition
        fixture = competition.fixture_of(club)
        if fixture is None:
            raise Refusal(
                f"{club} has no match in week {competition.week}, so there is nothing to preview."
            )
        return self.preview_fixture(book, club, fixture, dice)

    def preview_fixture(self, book: B, club: str, fixture: Fixture, dice: Dice) -> Preview:
        """Try the fixture out, knowing of the opponent only what has been published."""
        raise Refusal(f"{self.title} has no previews.")

    def adjust(self, state: S, adjustment: Adjustment) -> str:
        """Make the change in place and describe it for the public, or refuse and change nothing.

        A game overrides this for any other kinds that it knows, and leaves the rest to `super`.
        """
        if adjustment.kind == "player":
            return self.change_player(state, adjustment)
        raise Refusal(f"{self.title} has nothing that a {adjustment.kind} adjustment can change.")

    def change_player(self, state: S, adjustment: Adjustment) -> str:
        """`adjust`, for a game master's correction to a player."""
        raise Refusal(f"{self.title} has nothing that a player adjustment can change.")

    def held_trades(self, state: S) -> list[HeldTrade]:
        """The trades that wait for the game master, oldest first."""
        return []

    def vacate(self, state: S, club: str) -> None:
        """Clear what a manager who has gone left behind, so that it does not bind the next."""

    def to_json(self, state: S) -> dict[str, Any]:
        """The game's own public keys for the JSON of `gm league show`."""
        return {}

    def upgrade(self, snapshot: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn a snapshot of `version` into one of the version after."""
        return snapshot


AnyGame = Game[Any, Any]
