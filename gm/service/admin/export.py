"""Moving one league: its export to an SQLite file, and its import into another home."""

from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from gm.errors import Refusal
from gm.service.admin.backup import (
    open_copy,
    read_back,
    refuse_referee_export,
    refusing_damage,
    write_atomically,
)
from gm.service.admin.create_league import valid_slug
from gm.service.home import Home, Transaction
from gm.service.inbound.old_mail import ANSWERED_UNTIL, last_heard
from gm.store import copying, queries, schema
from gm.store.database import Database
from gm.store.tables import NO_CLUB, KeyValue, League, Received


def export(home: Home, slug: str, file: Path, *, referee: bool, replace: bool = False) -> None:
    """Write a league to a file. A referee's has only finished seasons, and no secret or mail."""
    with write_atomically(file, replace=replace) as scratch, home.read() as tx:
        league = queries.league_named(tx.db, slug)
        if referee and league.season == 1:
            raise Refusal(
                f"{slug} has not finished a season. A referee's export must wait for that."
            )
        rows = copying.whole_league(league.id)
        blanked: dict[str, object] = {}
        if referee:
            rows = copying.seasons_before(league.id, league.season)
            blanked = {"secret": b"", "invitation": ""}
            blanked["settings"] = league.settings | {"master": None}
        target = Database.sqlite(scratch)
        schema.migrate(target)
        with refusing_damage(file), target.connect(write=True) as writing:
            copying.copy_rows(tx.db.connection(), writing, rows, replacing={"leagues": blanked})
            read = select(func.max(Received.arrived)).where(Received.status != "new")
            if not referee and (newest := tx.db.scalar(read)):
                writing.execute(insert(KeyValue).values(name=ANSWERED_UNTIL, value="", at=newest))
        target.close()
        copying.seal(scratch)
        read_back(scratch, file)


def import_league(home: Home, file: Path, slug: str | None = None) -> str:
    """Add an exported league, with its managers, secrets and history. Gives its slug."""
    with open_copy(file) as source:
        refuse_referee_export(source, file)
        with source.session(write=False) as reading, home.write() as tx:
            found = queries.all_leagues(reading)
            if len(found) != 1:
                raise Refusal(f"{file} holds {len(found)} leagues. For a backup, use gm restore.")
            slug = valid_slug(slug or found[0].slug)
            if tx.db.scalar(select(League.id).filter_by(slug=slug)):
                raise Refusal(f'There is already a league "{slug}" here. Give another with --as.')
            rows = copying.whole_league(found[0].id)
            # This home may have fetched the same mail from a mailbox that the two share.
            for fingerprint in reading.scalars(select(Received.fingerprint).where(rows["inbox"])):
                tx.db.execute(delete(Received).filter_by(fingerprint=fingerprint, league_id=None))
            try:
                copying.copy_rows(
                    reading.connection(),
                    tx.db.connection(),
                    rows,
                    replacing={"leagues": {"slug": slug}},
                )
            except IntegrityError:
                raise Refusal(
                    "This league's mail is already in this home, and a reply could be for either "
                    "copy. Import it into another home."
                ) from None
            league = queries.league_named(tx.db, slug)
            _read_its_mail_again(tx, league)
            answered = reading.get(KeyValue, ANSWERED_UNTIL)
            _pass_over_answered_mail(tx, answered.at if answered else last_heard(tx.db, league))
    return slug


def _pass_over_answered_mail(tx: Transaction, until: datetime) -> None:
    """A home that has yet to read a mailbox may be given the one that the old home answered."""
    if tx.home.config.imap and tx.db.get(KeyValue, f"cursor:{tx.home.inbox.name}"):
        return
    began, after = tx.db.get(KeyValue, queries.MAIL_FROM), until + timedelta(microseconds=1)
    queries.set_value(tx.db, queries.MAIL_FROM, "", max(began.at, after) if began else after)


def _read_its_mail_again(tx: Transaction, league: League) -> None:
    """Read again what its managers sent before the import, which was taken for strangers' mail."""
    managers = queries.managers_of(tx.db, league.id).values()
    theirs = update(Received).where(
        Received.sender.in_([address for manager in managers for address in manager.emails]),
        Received.arrived > queries.last_turn(tx.db, league).closed_at,
        Received.status.in_(("done", "ignored")),
        Received.outcome.contains(NO_CLUB),
        ~Received.pruned,
    )
    tx.db.execute(theirs.values(status="new"))
