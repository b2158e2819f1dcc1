"""What the service tells the templates, besides a game's views."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from gm.league.bulletin import Bulletin
from gm.league.decisions import Decision, Market
from gm.league.game import Usage
from gm.league.orders.book import Problem, Suggestion
from gm.league.orders.lines import Keywords
from gm.league.views import PublicView

SHEET_PAGE = "sheet.html"


class SheetRules(Struct):
    """A game's page for giving orders by touch."""

    name: str
    """What the game calls it: "team sheet"."""
    tables: dict[str, Any]


class SheetLink(Struct):
    name: str
    url: str
    """It holds the club's secret."""


class LeagueInfo(Struct):
    slug: str
    name: str
    game: str
    """Also the name of its folder of templates."""
    game_title: str
    credit: str
    address: str
    """Where orders go. The archive shows it only if anyone may join."""
    timezone: str
    schedule: str
    """In words: "Friday 18:00"."""
    options: dict[str, Any]
    usage: list[Usage]
    """The game's order lines."""
    service_usage: list[Usage]
    deadline: datetime | None
    """Of the open week, in the league's time zone; None while the clock is stopped."""
    archive_url: str | None = None
    keywords: Keywords | None = None
    """The game's, so that no line of a letter outside its form starts like an order."""
    sheet: SheetRules | None = None
    leaders_stop_at_finals: bool = False
    """The game's leaders count only the home-and-away rounds."""


class WeekContext(Struct):
    """One week as everyone may see it."""

    league: LeagueInfo
    public: PublicView
    bulletin: Bulletin


class Form(Struct):
    token: str
    lines: list[str]
    suggestions: list[Suggestion] = []
    """Those of the receipt that carries it. They are kept with it, for a YES to take."""


class ClubOrders(Struct):
    """A club's orders for the open week."""

    code: str
    name: str
    season: int
    week: int
    label: str
    form: Form
    warnings: list[str]
    outlook: Any
    """Plain JSON, for the game's `outlook.j2`."""
    notes: list[str] = []
    """From the service, for the top of the mail: "A caretaker is running your club"."""
    sheet: SheetLink | None = None
    """Given when the archive is on the web, and the game has a sheet."""


class Advice(Struct):
    """What a letter suggests to a club for the open week."""

    decisions: list[Decision] = []
    """The most important few."""
    market: Market | None = None
    explain: bool = True
    """The manager is in his first weeks, so the letter explains its terms."""


class Receipt(Struct):
    late: bool
    """The mail missed its deadline, and went to the week now open."""
    changes: list[str]
    problems: list[Problem]
    warnings: list[str]
    """About this mail. Those about the orders in force are `ClubOrders.warnings`."""
    answers: list[str]
    """To the service's own lines: "Your press release will be in the next report"."""
    help: bool = False
    """List every order line."""
    taken: int = 0
    """How many orders were accepted, the service's included."""
    sections: list[str] = []
    """The answers to questions such as LADDER, each ready to print."""
    suggestions: list[Suggestion] = []
    """Orders that were offered and not taken. A reply of YES takes them."""
    passed_on: bool = False
    """Some of the manager's words went to the game master."""


class Attachment(Struct):
    filename: str
    media_type: str
    content: bytes


class Letter(Struct):
    subject: str
    text: str
    html: str | None = None
    attachments: list[Attachment] = []
