"""The folders in which a home has written each league's site."""

from pathlib import Path

from sqlalchemy import select

from gm.reports.archive.take_down import holds_a_site
from gm.service.home import Home
from gm.store import queries
from gm.store.tables import KeyValue

_SITE = "site:"


def remember_site(home: Home, slug: str, folder: Path) -> None:
    """Note the folder with this home's own path, so that a restored copy leaves it alone."""
    name = f"{_SITE}{slug}:{folder.resolve()}"
    with home.read() as tx:
        noted = tx.db.get(KeyValue, name)
    if noted is None or noted.value != str(home.folder):
        with home.write() as tx:
            queries.set_value(tx.db, name, str(home.folder), tx.now)


def site_folders(home: Home, slug: str) -> list[Path]:
    """Those that still hold a site, and the one that gm.toml names."""
    prefix = f"{_SITE}{slug}:"
    query = select(KeyValue.name).where(KeyValue.name.startswith(prefix, autoescape=True))
    with home.read() as tx:
        names = tx.db.scalars(query.filter_by(value=str(home.folder))).all()
    folders = [Path(name.removeprefix(prefix)) for name in names]
    folders = [folder for folder in folders if holds_a_site(folder)]
    if home.config.archive:
        folders.append((home.folder / home.config.archive / slug).resolve())
    return list(dict.fromkeys(folders))
