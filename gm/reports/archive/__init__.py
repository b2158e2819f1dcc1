"""The public archive: a static site made from a league's public views, and from nothing else."""

from gm.reports.archive.history import History, WeekRef
from gm.reports.archive.site import write_site

__all__ = ["History", "WeekRef", "write_site"]
