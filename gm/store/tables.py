"""What the service owns. A game's state is one snapshot a turn, so a new game needs no table."""

from datetime import datetime
from typing import Any, ClassVar, Literal

from sqlalchemy import ForeignKey, Index, MetaData, Text, UniqueConstraint, false
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from gm.league.bulletin import Bulletin
from gm.league.game import Adjustment
from gm.league.orders.book import Control, Suggestion
from gm.league.orders.lines import Line
from gm.league.week_steps import NextSeason
from gm.store.columns import Compressed, JsonStruct, UtcDateTime

ClockState = Literal["waiting", "running", "paused"]
InboxStatus = Literal["new", "waiting", "deferred", "done", "ignored", "broken"]
"""Mail that is `waiting` is read once a week is open to it; if `deferred`, after a turn."""
OutboxStatus = Literal["queued", "sent", "failed", "cancelled"]
OutgoingKind = Literal[
    "address", "admitted", "alert", "announcement", "answer", "borrowed", "deadline", "digest",
    "farewell", "invitation", "notice", "preview", "probe", "receipt", "recheck", "reminder",
    "report", "request", "resend", "tell", "undone", "welcome", "enquiry", "reply", "roll",
]  # fmt: skip
OrderSource = Literal["mail", "gm", "service"]
ItemKind = Literal["announcement", "press", "record", "adjustment", "undo"]
RequestKind = Literal[
    "hold", "invitation", "join", "subscribe", "address", "move", "quit", "command", "run",
]  # fmt: skip
"""A `command` is a game master's, to be confirmed. A `run` is a week that he has confirmed."""
FollowerKind = Literal["spectator", "waiting", "withdrawn"]
"""Someone whose invitation was `withdrawn` gets no mail, and cannot use the league's code."""

NO_CLUB = "from an address with no club"
"""Marks a stranger's mail in `Received.outcome`. Stored rows are found by it: never reword it."""


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        Literal: Text,
        datetime: UtcDateTime,
        list[str]: JsonStruct(list[str]),
    }


class Numbered(Base):
    __abstract__ = True
    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)


class OfLeague(Numbered):
    __abstract__ = True
    league_id: Mapped[int] = mapped_column(ForeignKey("leagues.id"), sort_order=-1)


class OfWeek(OfLeague):
    __abstract__ = True
    season: Mapped[int] = mapped_column(sort_order=-1)
    week: Mapped[int] = mapped_column(sort_order=-1)


class League(Numbered):
    __tablename__ = "leagues"

    slug: Mapped[str] = mapped_column(unique=True)
    game: Mapped[str]
    secret: Mapped[bytes]
    """Gives each season's key. Empty in a referee's export."""
    settings: Mapped[dict[str, Any]] = mapped_column(JsonStruct(dict[str, Any]))
    invitation: Mapped[str]
    season: Mapped[int]
    week: Mapped[int]
    """The open one."""
    revision: Mapped[int] = mapped_column(default=0)
    """Raised by every change, so that work done outside the lock can tell that it is stale."""
    next_season: Mapped[NextSeason] = mapped_column(JsonStruct(NextSeason), default=NextSeason())
    clock: Mapped[ClockState] = mapped_column(default="waiting")
    deadline: Mapped[datetime | None]
    closes_at: Mapped[datetime | None]
    """Mail that arrives later waits for the next week. Usually the deadline plus the grace."""
    remind_at: Mapped[datetime | None]
    all_ready: Mapped[bool] = mapped_column(default=False)
    failure: Mapped[str | None]
    """Why the daemon could not play the open week."""
    retry_at: Mapped[datetime | None]
    last_season: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It is to end once this season has been played."""
    ended: Mapped[datetime | None]
    """Its managers' time ended at the same moment, and its clock is paused."""


class Turn(OfWeek):
    """A played week. Week 0 of season 1 is the league as it was created."""

    __tablename__ = "turns"
    __table_args__ = (UniqueConstraint("league_id", "season", "week"),)

    rules_version: Mapped[int]
    state_version: Mapped[int]
    key: Mapped[bytes]
    closed_at: Mapped[datetime]
    digest: Mapped[str]
    bulletin: Mapped[Bulletin] = mapped_column(JsonStruct(Bulletin))
    edits: Mapped[int] = mapped_column(default=0, server_default="0")
    """How often its published words have changed, which tells a site to write it again."""
    redacted_digest: Mapped[str | None]
    """The digest of what is stored now, if `gm forget` changed what `digest` covered."""
    inputs: Mapped[bytes] = mapped_column(Compressed, deferred=True)
    state: Mapped[bytes] = mapped_column(Compressed, deferred=True)
    """As the week left it."""
    public_view: Mapped[bytes] = mapped_column(Compressed, deferred=True)
    club_views: Mapped[bytes] = mapped_column(Compressed, deferred=True)


class OrderLogEntry(OfWeek):
    """One message's accepted orders. The log is only ever added to."""

    __tablename__ = "orders"
    __table_args__ = (UniqueConstraint("league_id", "season", "week", "number"),)

    number: Mapped[int]
    club: Mapped[str]
    arrived: Mapped[datetime]
    source: Mapped[OrderSource]
    record: Mapped[list[str]]


class BulletinItem(OfWeek):
    """Something for a week's public bulletin."""

    __tablename__ = "items"
    __table_args__ = (Index(None, "league_id", "season", "week"),)

    kind: Mapped[ItemKind]
    text: Mapped[str]
    club: Mapped[str | None]
    adjustment: Mapped[Adjustment | None] = mapped_column(JsonStruct(Adjustment))
    control: Mapped[dict[str, Control] | None] = mapped_column(JsonStruct(dict[str, Control]))
    """With an undo: who ran each club when the week was first played."""
    last_order: Mapped[int] = mapped_column(default=0)
    """With an undo: the number of the last order that the week then had."""
    closed_at: Mapped[datetime | None]
    """With an undo, a restore or a reopening: when the week closed before it was first played."""
    reopened_at: Mapped[datetime | None]
    """Mail that arrived between the two was written for the week after."""


class Manager(OfLeague):
    """One person's time at one club. Ending it revokes every secret that was sent to it."""

    __tablename__ = "managers"
    __table_args__ = (Index(None, "league_id"),)

    club: Mapped[str]
    started: Mapped[datetime]
    ended: Mapped[datetime | None]
    away: Mapped[int] = mapped_column(default=0)
    """Weeks, from the open one, that a caretaker was asked for."""
    silent: Mapped[int] = mapped_column(default=0)
    """Weeks running with a match and no word."""
    heard: Mapped[bool] = mapped_column(default=False)
    ready: Mapped[bool] = mapped_column(default=False)
    asked_to_stay: Mapped[bool] = mapped_column(default=False)
    full_report: Mapped[bool] = mapped_column(default=False, server_default=false())
    """He has asked for the full weekly letter."""
    reports_sent: Mapped[int] = mapped_column(default=0, server_default="0")
    last_heard: Mapped[datetime | None]
    """When his latest proven mail arrived."""
    addresses: Mapped[list["Address"]] = relationship(
        lazy="selectin", cascade="all, delete-orphan", order_by="Address.id"
    )

    @property
    def emails(self) -> list[str]:
        return [row.address for row in self.addresses]


class Address(Numbered):
    __tablename__ = "addresses"
    __table_args__ = (UniqueConstraint("manager_id", "address"),)

    manager_id: Mapped[int] = mapped_column(ForeignKey("managers.id"))
    address: Mapped[str] = mapped_column(index=True)
    bounced: Mapped[datetime | None]


class Follower(OfLeague):
    """A spectator, or someone on the waiting list."""

    __tablename__ = "followers"
    __table_args__ = (UniqueConstraint("league_id", "kind", "address"),)

    kind: Mapped[FollowerKind]
    address: Mapped[str]
    token: Mapped[str] = mapped_column(unique=True)


class IssuedForm(OfWeek):
    __tablename__ = "forms"

    token: Mapped[str] = mapped_column(unique=True)
    manager_id: Mapped[int] = mapped_column(ForeignKey("managers.id"))
    lines: Mapped[list[str]]
    message_id: Mapped[str | None]
    """Of the mail that carried it; None if it was printed at the terminal."""
    suggestions: Mapped[list[Suggestion] | None] = mapped_column(JsonStruct(list[Suggestion]))
    """Those of the receipt that carried it."""
    revoked: Mapped[bool] = mapped_column(default=False, server_default=false())


class Received(Numbered):
    """A message as it came, stored before anything reads it."""

    __tablename__ = "inbox"
    __table_args__ = (Index(None, "status", "arrived"),)

    origin: Mapped[str]
    """The mailbox and the message's place in it."""
    fingerprint: Mapped[str] = mapped_column(unique=True)
    arrived: Mapped[datetime]
    oversize: Mapped[bool]
    status: Mapped[InboxStatus] = mapped_column(default="new")
    outcome: Mapped[str] = mapped_column(default="")
    sender: Mapped[str | None]
    subject: Mapped[str] = mapped_column(default="")
    message_id: Mapped[str | None] = mapped_column(index=True)
    league_id: Mapped[int | None] = mapped_column(ForeignKey("leagues.id"))
    told_to_wait: Mapped[bool] = mapped_column(default=False)
    remarks: Mapped[list[str] | None] = mapped_column(JsonStruct(list[str]))
    """The lines that were refused, and the warnings that its receipt gave."""
    pruned: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Its body has gone with age."""
    raw: Mapped[bytes] = mapped_column(Compressed, deferred=True)


class Outgoing(Numbered):
    """A message to one address, complete, so that every attempt sends the same bytes."""

    __tablename__ = "outbox"
    __table_args__ = (Index(None, "status", "due"), Index(None, "answers", "created"))

    message_id: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[OutgoingKind]
    recipient: Mapped[str] = mapped_column(index=True)
    subject: Mapped[str]
    league_id: Mapped[int | None] = mapped_column(ForeignKey("leagues.id"))
    manager_id: Mapped[int | None] = mapped_column(ForeignKey("managers.id"), index=True)
    """Set when it goes to that club alone, which makes its Message-ID a secret."""
    season: Mapped[int | None]
    week: Mapped[int | None]
    """The week that was open when it was written."""
    answers: Mapped[str | None]
    """The address whose mail called for it, for the hourly cap."""
    created: Mapped[datetime]
    status: Mapped[OutboxStatus] = mapped_column(default="queued")
    due: Mapped[datetime]
    """When to try next; once sent, when that was."""
    attempts: Mapped[int] = mapped_column(default=0)
    error: Mapped[str] = mapped_column(default="")
    revoked: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Its Message-ID no longer proves a reply."""
    token: Mapped[str | None] = mapped_column(index=True)
    """Set when it goes to a game master. This, and its Message-ID, then prove his commands."""
    passes_on: Mapped[str | None]
    """The fingerprint of the message whose words it passes to a game master."""
    pruned: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Its body has gone with age."""
    raw: Mapped[bytes] = mapped_column(Compressed, deferred=True)


class PendingConfirmation(OfWeek):
    """Something that waits for `CONFIRM code` from one address."""

    __tablename__ = "requests"

    code: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[RequestKind]
    address: Mapped[str] = mapped_column(index=True)
    manager_id: Mapped[int | None] = mapped_column(ForeignKey("managers.id"))
    arrived: Mapped[datetime]
    message_id: Mapped[str | None]
    """Of the mail that asks for the confirmation."""
    lines: Mapped[list[Line]] = mapped_column(JsonStruct(list[Line]), default=list)
    """Held orders."""
    held_mail: Mapped[str | None]
    """The fingerprint of the message that they came in."""
    replaces: Mapped[str | None]
    """For a change of address, the old one."""
    new_address: Mapped[str | None]
    """With the request that goes to the old address: the new one."""
    partner: Mapped[str | None]
    """The code of another request that must be confirmed too, until it has been."""


class PreviewJob(OfWeek):
    __tablename__ = "previews"
    __table_args__ = (Index(None, "manager_id", "season", "week"),)

    manager_id: Mapped[int] = mapped_column(ForeignKey("managers.id"))
    done: Mapped[bool] = mapped_column(default=False, index=True)


class MoveClock(OfLeague):
    """A club that is on the move, in a game that moves when mail arrives."""

    __tablename__ = "move_clocks"
    __table_args__ = (UniqueConstraint("league_id", "club"),)

    club: Mapped[str]
    move: Mapped[str]
    started: Mapped[datetime]
    due: Mapped[datetime]


class KeyValue(Base):
    """A small fact about the home: a mailbox's cursor, a heartbeat, when an alert last went."""

    __tablename__ = "marks"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
    at: Mapped[datetime]
