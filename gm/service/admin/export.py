"""Moving one league: its export to an SQLite file, and its import into another home."""

from pathlib import Path

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError

from gm.errors import Refusal
from gm.service.admin.backup import open_copy, refuse_referee_export, write_atomically
from gm.service.admin.create_league import valid_slug
from gm.service.home import Home, Transaction
from gm.store import copying, queries, schema
from gm.store.database import Database
from gm.store.tables import NO_CLUB, League, Received


def export(home: Home, slug: str, file: Path, *, referee: bool, replace: bool = False) -> None:
    """Write a league to a file. A referee's has only finished seasons, and no secret or mail."""
    with write_atomically(file, replace=replace) as scratch, home.read() as tx:
        league = queries.league_named(tx.db, slug)
        if referee and league.season == 1:
            raise Refusal(
                f"{slug} has not finished a season. A referee's export must wait for that."
            )
        rows = copying.whole_league(league.id)
        blanked = {}
        if referee:
            rows = copying.seasons_before(league.id, league.season)
            blanked = {"secret": b"", "invitation": ""}
        target = Database.sqlite(scratch)
        schema.migrate(target)
        with target.connect(write=True) as writing:
            copying.copy_rows(tx.db.connection(), writing, rows, replacing={"leagues": blanked})
        target.close()
        copying.seal(scratch)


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
            _read_its_mail_again(tx, queries.league_named(tx.db, slug))
    return slug


def _read_its_mail_again(tx: Transaction, league: League) -> None:
    """Read again what its managers sent before the import, which was taken for strangers' mail."""
    managers = queries.managers_of(tx.db, league.id).values()
    theirs = update(Received).where(
        Received.sender.in_([address for manager in managers for address in manager.emails]),
        Received.arrived > queries.last_turn(tx.db, league).closed_at,
        Received.status.in_(("done", "ignored")),
        Received.outcome.contains(NO_CLUB),
    )
    tx.db.execute(theirs.values(status="new"))
