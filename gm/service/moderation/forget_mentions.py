"""Writing over an address wherever a row mentions it, while every league still verifies."""

from collections.abc import Collection
from typing import Any

import msgspec
from sqlalchemy import inspect, select

from gm.errors import Refusal
from gm.service.home import Transaction
from gm.service.moderation.redaction import Redactor
from gm.service.open_week import OpenWeek
from gm.service.turns.records import digest_of
from gm.service.turns.verify import verify_league
from gm.store import queries
from gm.store.columns import JsonStruct
from gm.store.tables import Base, BulletinItem, OrderLogEntry, Turn

_REPLAYED = (Turn, OrderLogEntry, BulletinItem)
"""What a replay reads, or will. It must all change together."""
_GAME_DATA = ("inputs", "state", "public_view", "club_views")


def _redact_row(row: Base, redactor: Redactor, blobs: Collection[str] = ()) -> bool:
    """Redact each column of text or JSON, and those named as JSON in bytes. True if any changed."""
    changed = False
    for column in inspect(type(row)).columns:
        deferred = column.key in ("raw", *_GAME_DATA) and column.key not in blobs
        if deferred or column.primary_key:
            continue
        old = getattr(row, column.key)
        new: Any = old
        if isinstance(old, str):
            new = redactor.text(old)
        elif column.key in blobs:
            new = redactor.text(old.decode()).encode()
        elif old is not None and isinstance(column.type, JsonStruct):
            text = msgspec.json.encode(old).decode()
            if redactor.finds(text):
                new = msgspec.json.decode(redactor.text(text), type=column.type.shape)
        if new != old:
            setattr(row, column.key, new)
            changed = True
    return changed


def redact_rows(tx: Transaction, redactor: Redactor) -> int:
    """Go through every table but the history, so that a new table needs no word here."""
    tables = [mapper.class_ for mapper in Base.registry.mappers if mapper.class_ not in _REPLAYED]
    return sum(
        _redact_row(row, redactor) for table in tables for row in tx.db.scalars(select(table)).all()
    )


def redact_history(tx: Transaction, slug: str, redactor: Redactor) -> int:
    """Redact a league's weeks, and count the rows. Raises Refusal if it would then not replay.

    A week keeps the digest that its report gave, on which all later ones rest. If that covered the
    address, the week gets a second digest, and the public record says so.
    """
    league = queries.league_named(tx.db, slug)
    count, previous, resealed = 0, "", []
    for table in (OrderLogEntry, BulletinItem):
        rows = tx.db.scalars(select(table).filter_by(league_id=league.id)).all()
        count += sum(_redact_row(row, redactor) for row in rows)
    for turn in tx.db.scalars(queries.turns_of(league.id)).all():
        before = digest_of(turn, previous)
        if _redact_row(turn, redactor, _GAME_DATA):
            count, turn.edits = count + 1, turn.edits + 1
            after = digest_of(turn, previous)
            if after != before and before == (turn.redacted_digest or turn.digest):
                turn.redacted_digest = after
                resealed.append(f"week {turn.week} of season {turn.season}")
            tx.db.flush()
        previous = turn.digest
        tx.db.expire(turn, _GAME_DATA)
    if resealed:
        _check_and_record(tx, slug, resealed)
    return count


def _check_and_record(tx: Transaction, slug: str, weeks: list[str]) -> None:
    if difference := verify_league(tx.db, slug).difference:
        raise Refusal(
            f"The address in the history of {slug}, which would not replay without it "
            f"({difference})."
        )
    span = weeks[0] if len(weeks) == 1 else f"{len(weeks)} weeks, starting with {weeks[0]}"
    text = f"The game master erased a person's address from the stored record of {span}."
    OpenWeek.named(tx, slug).publish(tx, "record", text)
