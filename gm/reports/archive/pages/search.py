"""The index that the search box reads."""

from operator import attrgetter

import msgspec

from gm.league.text import the
from gm.reports.archive import links
from gm.reports.archive.stats.all_time import AllTime


def search_index(all_time: AllTime) -> bytes:
    """The names that the search box knows, the best known first.

    It is a script, because a page opened from a folder may not fetch. Each entry is a name, a line
    about it, its page, and anything else that it answers to.
    """
    entries = [
        (name, f"Club · {code}", links.club_path(code), code)
        for code, name in all_time.names.items()
    ]
    for season in all_time.seasons:
        entries += [
            (name, f"Now {the(all_time.names[code])}", links.club_path(code), "")
            for code, name in season.names.items()
            if name != all_time.names[code]
        ]
        title = f"Season {season.number}"
        entries.append((title, "Ladder, finals and results", links.season_path(season.number), ""))
    careers = sorted(all_time.careers.values(), key=attrgetter("matches"), reverse=True)
    careers.sort(key=lambda career: career.id not in all_time.cards)
    clubs: dict[str | None, str] = {code: f"{name} · " for code, name in all_time.names.items()}
    players = [
        (c.name, clubs.get(c.club, "") + c.span, links.player_path(c.id), str(c.id))
        for c in careers
    ]
    listed = msgspec.json.encode([*dict.fromkeys(entries), *players])
    return b"window.ARCHIVE_NAMES = %s;\n" % listed
