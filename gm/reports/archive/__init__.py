"""The public archive: a static site made from a league's public views, and from nothing else."""

from gm.reports.archive.build import write_site
from gm.reports.archive.source import History, WeekRef

__all__ = ["History", "WeekRef", "write_site"]
