"""What is allowed but is usually a slip: two leagues of one name, one address at two clubs."""

from collections import defaultdict

from gm.mail.message.addresses import mailbox_of
from gm.service.config.settings import settings_from
from gm.service.home import Home
from gm.store import queries


def _names(home: Home) -> dict[str, str]:
    with home.read() as tx:
        return {one.slug: settings_from(one.settings).name for one in queries.all_leagues(tx.db)}


def unused_name(home: Home, slug: str, preset_name: str) -> str:
    """A preset's name for its first league, and for later ones a name made from the slug."""
    taken = {name.casefold() for name in _names(home).values()}
    words = slug.replace("-", " ").replace("_", " ").title().removesuffix(" League")
    choices = (preset_name, f"{words} League", f"{words} League {len(taken) + 1}")
    return next((name for name in choices if name.casefold() not in taken), choices[-1])


def shared_name(home: Home, slug: str) -> list[str]:
    names, slug = _names(home), slug.lower()
    return [
        f'{other} is also called "{name}", so their letters will look alike. Rename one: '
        f'gm league set {slug} name="..."'
        for other, name in names.items()
        if other != slug and name.casefold() == names[slug].casefold()
    ]


def shared_addresses(home: Home, slug: str) -> list[str]:
    clubs: defaultdict[str, dict[str, str]] = defaultdict(dict)
    with home.read() as tx:
        serving = queries.managers_of(tx.db, queries.league_named(tx.db, slug).id)
    for club, manager in serving.items():
        for address in manager.emails:
            clubs[mailbox_of(address)][club] = address
    return [
        f"{min(own.values())} manages {len(own)} clubs in this league ({', '.join(own)}), and so "
        "sees the secrets of each. If that is a slip, use gm club release."
        for own in clubs.values()
        if len(own) > 1
    ]
