"""The public archive: a static site made from a league's public views, and from nothing else."""

from gm.reports.archive.build import write_site
from gm.reports.archive.pages.league_index import Listing, write_league_index
from gm.reports.archive.source import FrontDoor, History, Revision, Round, WeekRef

__all__ = [
    "FrontDoor",
    "History",
    "Listing",
    "Revision",
    "Round",
    "WeekRef",
    "write_league_index",
    "write_site",
]
