"""A whole season by mail, with scripted managers and a calendar that ends today."""

import mailbox
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from itertools import takewhile
from pathlib import Path

from gm.errors import Refusal
from gm.league.dice import Dice
from gm.league.views import PublicView
from gm.league.week import setup
from gm.service.admin.create_league import create_league
from gm.service.config.league_file import read_plan
from gm.service.config.starter_file import starter
from gm.service.home import create_home, wall_clock
from gm.service.jobs import run_once
from gm.service.open_week import OpenWeek
from gm.service.orders import by_hand
from gm.service.outbound import delivery
from gm.service.turns import deadlines

SLUG = "demo"
_SCRIPTED = ("ash", "bo", "cam")
_IN_A_HURRY = "cam"
"""This one types only his first few changes."""
_FEW = 4


@dataclass
class Exchange:
    """One manager's reply, and the receipt that it got."""

    address: str
    typed: list[str]
    receipt: str


@dataclass
class _Calendar:
    now: datetime

    def __call__(self) -> datetime:
        return self.now


@dataclass
class Demo:
    folder: Path
    preset: str
    seed: int | None = None
    exchange: Exchange | None = None
    _seen: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        if self.folder.exists() and (not self.folder.is_dir() or any(self.folder.iterdir())):
            raise Refusal(f"{self.folder} is not empty. Name a new folder for the demo.")
        plan = read_plan(self.preset)
        coming = setup(plan.game, plan.setup, b"calendar").views.public.coming
        self.weeks = coming.last_week
        self.managers = {
            f"{name}@example.org": club.code
            for name, club in zip(_SCRIPTED, coming.clubs[1:], strict=False)
        }
        self.free_club = coming.clubs[0].code
        plan.managers = {club: [address] for address, club in self.managers.items()}
        schedule, today = plan.settings.schedule(), wall_clock()
        past = schedule.after(today - timedelta(weeks=self.weeks + 2))
        self._deadlines = list(takewhile(lambda deadline: deadline < today, past))[
            -self.weeks - 1 :
        ]
        self._calendar = _Calendar(self._deadlines.pop(0))
        settings = starter(admin="gm@example.org")
        self.home = create_home(self.folder, settings, self._calendar)
        create_league(self.home, SLUG, plan, self.seed)
        deadlines.start(self.home, SLUG)

    def season(self) -> Iterator[PublicView]:
        for deadline in self._deadlines:
            self._calendar.now += timedelta(hours=3)
            reports = self._new_mail()
            typed = {address: self._answer(report) for address, report in reports.items()}
            run_once.poll(self.home)
            self._remember(typed, self._new_mail(replies=True))
            self._calendar.now = deadline
            yield from run_once.play_weeks(self.home, SLUG, 1)
        delivery.deliver(self.home, at_once=True)

    def sheet(self, site: Path) -> str | None:
        """The link to a scripted manager's sheet in the archive at `site`, if any has one."""
        for club in self.managers.values():
            with suppress(Refusal):
                return by_hand.issue_sheet(self.home, SLUG, club, site)
        return None

    def _new_mail(self, *, replies: bool = False) -> dict[str, EmailMessage]:
        """Send the outbox, and give each scripted manager's new mail that holds a form."""
        delivery.deliver(self.home, at_once=True)
        folder = mailbox.Maildir(self.folder / "mail" / "out", create=False)
        found = {}
        for key in sorted(set(folder.keys()) - self._seen):
            self._seen.add(key)
            message = message_from_bytes(folder.get_bytes(key), EmailMessage, policy=policy.default)
            wanted = message["To"] in self.managers and ("In-Reply-To" in message) == replies
            if wanted and "\nORDERS " in _text(message):
                found[str(message["To"])] = message
        return dict(sorted(found.items()))

    def _answer(self, report: EmailMessage) -> list[str]:
        """Press Reply, type the changes that a computer manager would, and quote the report."""
        address = str(report["To"])
        with self.home.read() as tx:
            week = OpenWeek.named(tx, SLUG)
        dice = Dice(week.key).part("demo", week.league.week, address)
        typed = week.game.advise(week.book, self.managers[address], dice)
        typed = [line for line in typed if line not in _text(report).splitlines()]
        if address.startswith(_IN_A_HURRY):
            typed = typed[:_FEW]
        self._calendar.now += timedelta(minutes=1)
        reply = EmailMessage()
        reply["From"], reply["To"] = address, self.home.config.address
        reply["Subject"] = f"Re: {report['Subject']}"
        reply["Date"] = format_datetime(self._calendar.now)
        reply["Message-ID"] = make_msgid(domain="example.org")
        reply["In-Reply-To"] = reply["References"] = report["Message-ID"]
        quoted = [f"> {line}" for line in _text(report).splitlines()]
        reply.set_content(
            "\n".join([*(typed or ["No changes, thanks."]), "", "The league wrote:", *quoted])
        )
        delivered = mailbox.MaildirMessage(bytes(reply))
        delivered.set_date(self._calendar.now.timestamp())
        mailbox.Maildir(self.folder / "mail" / "in", create=False).add(delivered)
        return typed

    def _remember(self, typed: dict[str, list[str]], receipts: dict[str, EmailMessage]) -> None:
        """Keep the exchange that is best to show: one of a few orders."""
        for address, receipt in receipts.items():
            lines = typed[address]
            if lines and (
                self.exchange is None or _awkwardness(lines) < _awkwardness(self.exchange.typed)
            ):
                self.exchange = Exchange(address, lines, _text(receipt))


def _awkwardness(lines: list[str]) -> int:
    return abs(len(lines) - _FEW)


def _text(message: EmailMessage) -> str:
    body = message.get_body(("plain",))
    return str(body.get_content()) if body else ""
