"""The mail log: each message in and out, with the league and club that it concerns."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import select

from gm.errors import Refusal
from gm.mail.message.addresses import mailbox_of, normal_address
from gm.service.home import Home, Transaction
from gm.service.moderation.causes import explain_incoming, explain_outgoing
from gm.service.open_week import OpenWeek
from gm.store import queries
from gm.store.tables import League, Manager, Outgoing, Received

Message = TypeVar("Message", Received, Outgoing)

_CLUB_IN_OUTCOME = re.compile(r"\b([A-Z][A-Z0-9]{1,3})(?=: |, from another address)")
_STREAM: dict[str, Any] = {"yield_per": 200}


class _Concern(NamedTuple):
    league: str | None
    club: str | None


@dataclass
class _Filter:
    league: str | None
    clubs: set[_Concern] | None
    mailbox: str | None

    def keeps(self, address: str | None, concerns: list[_Concern]) -> list[_Concern]:
        """The concerns that were asked for. None of them if the message is to be left out."""
        if self.mailbox and mailbox_of(address or "") != self.mailbox:
            return []
        return [
            concern
            for concern in concerns
            if self.league in (None, concern.league)
            if self.clubs is None or concern in self.clubs
        ]


class _Directory:
    """Whose mail is whose. It goes by addresses too, as ignored mail is never read for a club."""

    def __init__(self, tx: Transaction) -> None:
        self.slugs: dict[int | None, str] = {
            league.id: league.slug for league in queries.all_leagues(tx.db)
        }
        self.managers: dict[int | None, Manager] = {
            manager.id: manager for manager in tx.db.scalars(select(Manager))
        }
        self._by_mailbox: defaultdict[str, list[Manager]] = defaultdict(list)
        for manager in self.managers.values():
            for address in manager.emails:
                self._by_mailbox[mailbox_of(address)].append(manager)

    def _clubs_of(self, address: str | None, moment: datetime) -> list[_Concern]:
        return [
            _Concern(self.slugs[manager.league_id], manager.club)
            for manager in self._by_mailbox.get(mailbox_of(address or ""), [])
            if manager.ended is None or manager.ended >= moment
        ]

    def of_incoming(self, row: Received) -> list[_Concern]:
        slug, own = self.slugs.get(row.league_id), self._clubs_of(row.sender, row.arrived)
        named = _CLUB_IN_OUTCOME.findall(row.outcome)
        if len(named) > 1 and (several := [one for one in own if one.club in named]):
            return several
        if named and slug:
            return [_Concern(slug, named[-1])]
        return [one for one in own if slug in (None, one.league)] or [_Concern(slug, None)]

    def of_outgoing(self, row: Outgoing) -> list[_Concern]:
        slug = self.slugs.get(row.league_id)
        if manager := self.managers.get(row.manager_id):
            return [_Concern(slug, manager.club)]
        own = self._clubs_of(row.recipient, row.created) if row.answers and not row.token else []
        return [one for one in own if slug in (None, one.league)] or [_Concern(slug, None)]


def mail_log(
    home: Home,
    limit: int,
    *,
    league: str | None = None,
    club: str | None = None,
    address: str | None = None,
    explain: bool = False,
) -> list[dict[str, Any]]:
    """The latest messages that pass the filters, oldest first. No secret is in it."""
    with home.read() as tx:
        directory = _Directory(tx)
        slug = queries.league_named(tx.db, league).slug if league else None
        wanted = _Filter(
            slug,
            _clubs_called(tx, directory, slug, club) if club else None,
            mailbox_of(normal_address(address)) if address else None,
        )
        rows = [
            *islice(_incoming(tx, directory, wanted, explain), limit),
            *islice(_outgoing(tx, directory, wanted, explain), limit),
        ]
    rows.sort(key=lambda row: (row["time"], row["direction"], row["id"]))
    return [row | {"time": row["time"].isoformat(timespec="seconds")} for row in rows[-limit:]]


def stored_message(tx: Transaction, table: type[Message], number: int) -> Message:
    row = tx.db.get(table, number)
    if row is None:
        raise Refusal(f"There is no message {number}. gm mail log lists their numbers.")
    return row


def raw_message(home: Home, number: int, *, outgoing: bool) -> bytes:
    with home.read() as tx:
        if outgoing:
            return stored_message(tx, Outgoing, number).raw
        return stored_message(tx, Received, number).raw


def sender_in_league(tx: Transaction, league: League, number: int) -> str | None:
    """Who sent this message, if it is one that the league's own log has."""
    row = tx.db.get(Received, number)
    concerns = _Directory(tx).of_incoming(row) if row else []
    return row.sender if row and any(one.league == league.slug for one in concerns) else None


def _clubs_called(
    tx: Transaction, directory: _Directory, slug: str | None, name: str
) -> set[_Concern]:
    """By code or name, in one league or in all. A club that has left is known by its code."""
    found = {
        _Concern(directory.slugs[manager.league_id], manager.club)
        for manager in directory.managers.values()
        if manager.club == name.upper() and slug in (None, directory.slugs[manager.league_id])
    }
    if found:
        return found
    for one in [slug] if slug else directory.slugs.values():
        try:
            found.add(_Concern(one, OpenWeek.named(tx, one).club(name).code))
        except Refusal:
            if slug:
                raise
    if not found:
        raise Refusal(f'No league here has a club "{name}". gm league show lists the clubs.')
    return found


def _named(concerns: list[_Concern]) -> dict[str, str | None]:
    leagues = dict.fromkeys(one.league for one in concerns if one.league)
    clubs = dict.fromkeys(one.club for one in concerns if one.club)
    return {"league": ", ".join(leagues) or None, "club": ", ".join(clubs) or None}


def _incoming(
    tx: Transaction, directory: _Directory, wanted: _Filter, explain: bool
) -> Iterator[dict[str, Any]]:
    newest_first = select(Received).order_by(Received.id.desc())
    with tx.db.scalars(newest_first, execution_options=_STREAM) as rows:
        for row in rows:
            if concerns := wanted.keeps(row.sender, directory.of_incoming(row)):
                yield {
                    "time": row.arrived,
                    "direction": "in",
                    "id": row.id,
                    "address": row.sender,
                    "subject": row.subject,
                    "status": row.status,
                    "why": row.outcome,
                    **_named(concerns),
                    **({"explanation": explain_incoming(tx, row)} if explain else {}),
                }


def _outgoing(
    tx: Transaction, directory: _Directory, wanted: _Filter, explain: bool
) -> Iterator[dict[str, Any]]:
    newest_first = select(Outgoing).order_by(Outgoing.id.desc())
    with tx.db.scalars(newest_first, execution_options=_STREAM) as rows:
        for row in rows:
            if concerns := wanted.keeps(row.recipient, directory.of_outgoing(row)):
                yield {
                    "time": row.created,
                    "direction": "out",
                    "id": row.id,
                    "address": row.recipient,
                    "subject": row.subject,
                    "status": row.status,
                    "why": row.error or row.kind,
                    **_named(concerns),
                    **({"explanation": explain_outgoing(row)} if explain else {}),
                }
