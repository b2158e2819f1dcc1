"""What the archive asks of whoever keeps a league's history, and what it leaves out."""

import re
from datetime import datetime
from typing import NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from gm.league.bulletin import Bulletin
from gm.league.competition.fixtures import Fixture
from gm.league.stats import ArchiveHints
from gm.reports.context import LeagueInfo, WeekContext

WITHHELD = "[address withheld]"
_ADDRESS = re.compile(r"(?<![\w.+=%-])[\w.+=%-]+@[\w-]+(?:\.[\w-]+)+")


class WeekRef(NamedTuple):
    """A week that has been played. Week 0 of season 1 is the league's creation."""

    season: int
    week: int
    digest: str
    """Changes when the week is taken back and played again."""


class Round(Struct):
    """A home-and-away round that is still to be played."""

    week: int
    label: str
    fixtures: list[Fixture]


class FrontDoor(Struct):
    """How a visitor joins or follows. It holds the only addresses that the site may show."""

    free: list[str] = []
    """The codes of the clubs that a newcomer could have."""
    join_address: str = ""
    """The league's own address, if anyone may join without a code."""
    contact: str = ""
    ended: bool = False
    """The league is over, so nobody can join and no week is to come."""


class Revision(NamedTuple):
    """How new the league's state is. The number rises with every change."""

    number: int
    at: datetime


class History(Protocol):
    @property
    def league(self) -> LeagueInfo: ...

    @property
    def weeks(self) -> list[WeekRef]:
        """Oldest first."""

    @property
    def deadlines(self) -> list[tuple[str, datetime]]:
        """The label and time of each coming deadline, starting with the open week's."""

    @property
    def rulebook(self) -> str:
        """Markdown, with this league's options."""

    @property
    def rounds_ahead(self) -> list[Round]:
        """The rest of the open week's season, that week included."""

    @property
    def door(self) -> FrontDoor: ...

    @property
    def revision(self) -> Revision: ...

    @property
    def hints(self) -> ArchiveHints: ...

    def week_context(self, season: int, week: int) -> WeekContext:
        """A played week, as everyone may see it."""


class PublicLeagueInfo(NamedTuple):
    """All that a page may know of the league itself. Its address is not here."""

    slug: str
    name: str
    game: str
    game_title: str
    credit: str
    timezone: str

    @classmethod
    def of(cls, league: LeagueInfo) -> "PublicLeagueInfo":
        return cls(*(getattr(league, field) for field in cls._fields))


def without_addresses(bulletin: Bulletin, league: LeagueInfo) -> Bulletin:
    """Hide email addresses, which people sign with but do not expect to see on the web."""

    def hidden(text: str) -> str:
        return without_own_address(_ADDRESS.sub(WITHHELD, text), league)

    return replace(
        bulletin,
        announcements=[hidden(text) for text in bulletin.announcements],
        record=[hidden(text) for text in bulletin.record],
        press=[replace(item, text=hidden(item.text)) for item in bulletin.press],
    )


def without_own_address(text: str, league: LeagueInfo) -> str:
    if not league.address:
        return text
    return re.sub(re.escape(league.address), WITHHELD, text, flags=re.IGNORECASE)
