"""The archive's folder: which files are ours, which are up to date, and safe writing.

Files are written in batches. Each batch has a stamp that stands for everything it was made from,
and is made again only when the stamp changes. A file's name goes into a journal before the file is
touched, so a run that is killed leaves the next one a list of what to distrust.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import BinaryIO

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from gm.errors import Refusal

INDEX = ".index"
DRAFT = "draft"
"""In the index: where each file is written before it is moved into place."""
LOCK_WAIT = 600
"""Seconds: longer than another process needs to write a whole archive."""
_FILES_AT_ONCE = 100
"""Making many and then writing them is quicker than doing each in turn."""

File = tuple[str, str | bytes]
"""A path within the site, and what goes in it."""


class Owner(Struct):
    """The league whose archive a folder holds."""

    slug: str
    first_digest: str = msgspec.field(name="founding")
    """The digest of its week 0, which tells apart two leagues of one name."""


class Batch(Struct, array_like=True, gc=False):
    stamp: str
    paths: tuple[str, ...]
    problems: tuple[str, ...] = ()


def _paths_of(batches: dict[str, Batch]) -> set[str]:
    return set(chain.from_iterable([batch.paths for batch in batches.values()]))


class OutputDir:
    """The site's folder during one run."""

    def __init__(self, root: Path, journal: BinaryIO) -> None:
        self.root = root
        self.index = root / INDEX
        self._draft = self.index / DRAFT
        self._journal = journal
        self._manifest = self.index / "manifest.json"
        self._before = self._read_manifest()
        self._batches: dict[str, Batch] = {}
        self._waiting: dict[str, bytes] = {}
        listed = _paths_of(self._before)
        touched = self._read_journal()
        self._ours = listed | touched
        self._suspect = touched | self._missing(listed)

    def _read_manifest(self) -> dict[str, Batch]:
        if not self._manifest.exists():
            return {}
        try:
            return msgspec.json.decode(self._manifest.read_bytes(), type=dict[str, Batch])
        except msgspec.DecodeError:
            raise Refusal(
                f"{self._manifest} is damaged, so the archive cannot tell its files from yours. "
                "Move the folder away, and write the archive again."
            ) from None

    def _read_journal(self) -> set[str]:
        self._journal.seek(0)
        lines = self._journal.read().decode("utf-8", "replace").splitlines()
        # The mark at the end shows that a line was written whole.
        return {line.removesuffix(" .") for line in lines if line.endswith(" .")}

    def _missing(self, paths: set[str]) -> set[str]:
        """Listing the few folders is far quicker than asking after each file."""
        missing = set(paths)
        for folder in {path[: path.rfind("/") + 1] for path in paths}:
            with suppress(FileNotFoundError):
                names = os.listdir(self.root / folder)  # noqa: PTH208, as a Path each is slow
                missing.difference_update([folder + name for name in names])
        return missing

    def keeps(self, name: str, stamp: str) -> bool:
        """Whether the batch is up to date. If so, its files stay."""
        batch = self._before.get(name)
        if batch is None or batch.stamp != stamp or not self._suspect.isdisjoint(batch.paths):
            return False
        self._batches[name] = batch
        return True

    def write(self, name: str, stamp: str, files: Iterable[File]) -> Batch:
        paths = []
        for path, content in files:
            self._waiting[path] = content.encode() if isinstance(content, str) else content
            paths.append(path)
        batch = self._batches[name] = Batch(stamp, tuple(paths))
        if len(self._waiting) >= _FILES_AT_ONCE:
            self._flush()
        return batch

    def _flush(self) -> None:
        changed = [
            (path, target, content)
            for path, content in self._waiting.items()
            if self._needs_writing(path, target := self.root / path, content)
        ]
        self._waiting.clear()
        self._journal.write("".join(f"\n{path} ." for path, _, _ in changed).encode())
        self._journal.flush()
        for path, target, content in changed:
            self._ours.add(path)
            write_atomically(self._draft, target, content)

    def _needs_writing(self, path: str, target: Path, content: bytes) -> bool:
        """An unchanged file keeps its time, so that rsync and browsers pass over it."""
        if path not in self._ours and os.path.lexists(target):
            raise Refusal(
                f"The archive needs to write {target}, but a file that it did not write is there. "
                "Move that file away. To change a page, override its template."
            )
        try:
            return target.stat().st_size != len(content) or target.read_bytes() != content
        except FileNotFoundError:
            target.parent.mkdir(parents=True, exist_ok=True)
            return True

    def finish(self) -> list[str]:
        """Remove our files that no batch has any more. Returns the problems of every batch."""
        self._flush()
        for path in self._ours - _paths_of(self._batches):
            self._remove(PurePosixPath(path))
        write_atomically(
            self._draft, self._manifest, msgspec.json.encode(self._batches), durable=True
        )
        self._journal.truncate(0)
        problems = (problem for batch in self._batches.values() for problem in batch.problems)
        return list(dict.fromkeys(problems))

    def _remove(self, path: PurePosixPath) -> None:
        if path.is_absolute() or ".." in path.parts:
            return
        (self.root / path).unlink(missing_ok=True)
        with suppress(OSError):  # A folder that still holds something stays.
            for parent in path.parents[:-1]:
                (self.root / parent).rmdir()


def write_atomically(draft: Path, target: Path, content: bytes, *, durable: bool = False) -> None:
    """Replace a file in one step, so that a reader never meets half of it."""
    with draft.open("wb") as file:
        file.write(content)
        if durable:
            file.flush()
            os.fsync(file.fileno())
    draft.replace(target)


def _check_owner(root: Path, owner: Owner) -> None:
    record = root / INDEX / "league.json"
    remedy = "Give a new or empty folder."
    if not record.exists():
        if any(entry.name != INDEX for entry in root.iterdir()):
            raise Refusal(f"{root} is not empty, and is not this league's archive. {remedy}")
        return
    try:
        found = msgspec.json.decode(record.read_bytes(), type=Owner)
    except msgspec.DecodeError:
        raise Refusal(f"{record} is damaged, so this may not be the archive. {remedy}") from None
    if found.first_digest != owner.first_digest:
        other = "another league called" if found.slug == owner.slug else "the league"
        raise Refusal(f"{root} holds the archive of {other} {found.slug}. {remedy}")


@contextmanager
def claim_folder(root: Path, owner: Owner) -> Iterator[OutputDir]:
    """The league's own folder, made if need be, with no other writer in it."""
    if root.exists() and not root.is_dir():
        raise Refusal(f"{root} is a file. Give a folder for the archive.")
    index = root / INDEX
    try:
        root.mkdir(parents=True, exist_ok=True)
        if not index.exists():
            _check_owner(root, owner)  # Before anything is left in a stranger's folder.
        index.mkdir(exist_ok=True)
        with FileLock(index / "lock", timeout=LOCK_WAIT):
            _check_owner(root, owner)
            write_atomically(
                index / DRAFT, index / "league.json", msgspec.json.encode(owner), durable=True
            )
            with (index / "journal.txt").open("a+b") as journal:
                yield OutputDir(root, journal)
    except Timeout:
        raise Refusal(f"Another process is still writing {root}. Try again later.") from None
    except OSError as error:
        raise Refusal(
            f"The archive cannot be written in {root}: {error}. Put that right and run it again."
        ) from error
