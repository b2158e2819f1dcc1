"""Changes that must reach a league's sites at once, whether or not a daemon is running."""

from pathlib import Path

from gm.errors import Refusal
from gm.reports.archive.take_down import take_down
from gm.service.admin.archive import write_archive, write_index
from gm.service.admin.site_folders import site_folders
from gm.service.home import Home
from gm.store import queries


def refresh_sites(home: Home, slug: str) -> list[str]:
    """Write the league's sites again. Says which could not be."""
    with home.read() as tx:
        league = queries.league_named(tx.db, slug)
        first = tx.db.scalars(queries.turns_of(league.id).limit(1)).one()
    problems = []
    for folder in site_folders(home, league.slug):
        try:
            if first.edits:  # A site cannot tell that week 0 has changed.
                take_down(folder, league.slug, first.digest)
            write_archive(home, league.slug, folder)
            _list_leagues_beside(home, league.slug, folder)
        except Refusal as refusal:
            problems.append(f"The site in {folder}, which was not written again. {refusal}")
    return problems


def take_down_sites(home: Home, slug: str, first_digest: str) -> list[str]:
    """Remove a deleted league's sites, calendar and feed included. Says which could not be."""
    problems = []
    with home.database.claim(f"archive-{slug}", wait=True):
        for folder in site_folders(home, slug):
            try:
                take_down(folder, slug, first_digest)
                _list_leagues_beside(home, slug, folder)
            except Refusal as refusal:
                problems.append(f"The site in {folder} was left as it is. {refusal}")
    return problems


def _list_leagues_beside(home: Home, slug: str, folder: Path) -> None:
    if folder.name == slug and folder.parent.is_dir():
        write_index(home, folder.parent)
