"""Deleting a league. An export of it is kept, so that it can be brought back."""

from pathlib import Path

from gm.service.admin.export import export
from gm.service.home import Home
from gm.store import copying, queries


def delete_league(home: Home, slug: str) -> Path:
    """Remove a league with all its mail. Gives the export that was kept of it."""
    kept = home.backup_file("deleted-league")
    export(home, slug, kept, referee=False)
    with home.write() as tx:
        rows = copying.whole_league(queries.league_named(tx.db, slug).id)
        copying.empty(tx.db.connection(), rows)
    return kept
