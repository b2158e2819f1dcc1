"""The page that lists a home's leagues, in the folder that holds their sites."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gm.errors import Refusal
from gm.reports.archive.output_dir import INDEX
from gm.reports.archive.source import FrontDoor
from gm.reports.environment import new_environment
from gm.reports.overrides import Templates

_OURS = b"<!-- sparf-gm keeps this list of leagues. Remove this line to keep it yourself. -->\n"


class Listing(NamedTuple):
    slug: str
    name: str
    game_title: str
    season: int
    door: FrontDoor


def write_league_index(
    folder: Path, leagues: Sequence[Listing], overrides: Path | None = None
) -> list[str]:
    """List those of the leagues whose sites are in `folder`, each under its slug.

    The page is first written when there are two, and goes with the last. An `index.html` of the
    game master's own is left alone. Returns what is wrong with the templates in `overrides`.
    """
    here = [league for league in leagues if (folder / league.slug / INDEX).is_dir()]
    page = folder / "index.html"
    overrides = overrides and overrides.absolute()
    templates = Templates(overrides, partial(new_environment, overrides, html=True))
    try:
        before = page.read_bytes() if page.exists() else None
        wanted = len(here) > 1 if before is None else _OURS.strip() in before
        if wanted and not here:
            page.unlink()
        elif wanted:
            html = templates.render("archive/leagues.j2", {"leagues": here}).encode() + _OURS
            if html != before:
                draft = folder / ".index.html.draft"
                draft.write_bytes(html)
                draft.replace(page)
    except OSError as error:
        raise Refusal(f"{page} cannot be written: {error}. Put that right and try again.") from None
    return templates.take_problems()
