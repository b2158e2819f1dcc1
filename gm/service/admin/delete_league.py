"""Deleting a league. An export of it is kept, so that it can be brought back."""

from pathlib import Path

from gm.service.admin.export import export
from gm.service.admin.site_upkeep import take_down_sites
from gm.service.home import Home, Transaction
from gm.service.open_week import OpenWeek
from gm.service.outbound.alerts import note_trouble
from gm.service.outbound.followers import all_followers
from gm.service.outbound.outbox import Outbox
from gm.store import copying, queries


def delete_league(home: Home, slug: str, *, tell: bool = True) -> tuple[Path, list[str]]:
    """Remove a league with its mail and its site. Gives the export, and any trouble with a site."""
    with home.read() as tx:
        league = queries.league_named(tx.db, slug)
        first = tx.db.scalar(queries.turns_of(league.id).limit(1))
    kept = home.backup_file(f"deleted-league-{league.slug}")
    export(home, slug, kept, referee=False)
    with home.write() as tx:
        if tell and league.ended is None:
            _tell_people(tx, OpenWeek.named(tx, slug))
        copying.empty(tx.db.connection(), copying.whole_league(league.id))
    problems = take_down_sites(home, league.slug, first.digest) if first else []
    note_trouble(home, f"The archive of {league.slug}", None)
    return kept, problems


def _tell_people(tx: Transaction, week: OpenWeek) -> None:
    """These letters belong to no league, and so outlive this one."""
    outbox, name = Outbox.within(tx), week.settings.name
    letter = outbox.plain_message(
        f"{name} has closed",
        f"The game master has deleted {name}. There are no more deadlines or reports. If you "
        "follow its site or its calendar, they have gone too.",
        "Thank you for being part of it.",
    )
    addresses = [address for manager in week.managers.values() for address in manager.emails]
    addresses += [follower.address for follower in all_followers(tx, week)]
    for address in dict.fromkeys(addresses):
        outbox.send(address, "farewell", letter)
