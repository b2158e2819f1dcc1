"""Removing a league's site from its folder, and nothing else that is there."""

import shutil
from contextlib import suppress
from pathlib import Path

from gm.reports.archive.output_dir import INDEX, Owner, claim_folder


def holds_a_site(folder: Path) -> bool:
    return (folder / INDEX).is_dir()


def take_down(folder: Path, slug: str, first_digest: str) -> None:
    """Refuses a folder that holds another league's site. Files that are not ours stay."""
    if not holds_a_site(folder):
        return
    with claim_folder(folder, Owner(slug, first_digest)) as claim:
        claim.finish()
    shutil.rmtree(folder / INDEX)
    with suppress(OSError):
        folder.rmdir()
