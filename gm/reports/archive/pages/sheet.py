"""The team sheet's files. They hold the game's tables, and nothing of any club."""

from collections.abc import Iterator

from gm.league.views import Coming
from gm.reports.archive.output_dir import File
from gm.reports.archive.pages.render import PageRenderer
from gm.reports.context import SHEET_PAGE, LeagueInfo
from gm.resources import TEMPLATES


def sheet_files(renderer: PageRenderer, league: LeagueInfo, coming: Coming) -> Iterator[File]:
    """The page, and the shared scripts and styles joined with the game's, if it has a sheet."""
    if league.sheet is None:
        return
    folders = (TEMPLATES / "archive" / "sheet", TEMPLATES / league.game / "sheet")
    for kind in ("js", "css"):
        parts = [file for folder in folders for file in sorted(folder.glob(f"*.{kind}"))]
        yield f"assets/sheet.{kind}", b"\n".join(part.read_bytes() for part in parts)
    site = {
        "game": league.game,
        "week": (coming.season, coming.week),
        "deadline": league.deadline and int(league.deadline.timestamp()),
        "tables": league.sheet.tables,
    }
    yield renderer.page(SHEET_PAGE, "sheet/page", {}, (), name=league.sheet.name, site=site)
