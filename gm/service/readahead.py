"""A second process that reads ahead through a long queue of mail, while the daemon answers it.

Finding a manager's lines among the quotes is half the cost of a message, and changes nothing. The
daemon uses a reading only if it rests on what it would itself have used, and needs none of them.
"""

import pickle
import subprocess
import sys
from collections.abc import Generator
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile

from sqlalchemy.orm import undefer

from gm.mail.incoming import parse
from gm.service.home import Home
from gm.service.message import Message, ReadAhead
from gm.store.tables import Received

LONG_QUEUE = 100
"""A shorter one is answered before a second process has repaid its start."""


def read_ahead(
    home: Home, numbers: list[int]
) -> Generator[tuple[int, ReadAhead | None], None, None]:
    """Each of these messages in order, with its reading if there is one."""
    done = 0
    if len(numbers) >= LONG_QUEUE:
        with suppress(OSError, EOFError, pickle.UnpicklingError), ExitStack() as stack:
            listing = stack.enter_context(TemporaryFile())
            pickle.dump(numbers, listing)
            listing.seek(0)
            command = [sys.executable, "-P", "-m", __name__, str(home.folder)]
            reader = subprocess.Popen(
                command, stdin=listing, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
            stack.enter_context(reader)
            stack.callback(reader.kill)
            while reader.stdout and done < len(numbers):
                yield numbers[done], pickle.load(reader.stdout)
                done += 1
    for number in numbers[done:]:
        yield number, None


def _read(home: Home, number: int) -> ReadAhead | None:
    try:
        with home.read() as tx:
            row = tx.db.get_one(Received, number, options=[undefer(Received.raw)])
            message = Message(tx, parse(row.raw, oversize=row.oversize))
            if message.mail.kind != "person" or message.mail.refusal:
                return None
            return ReadAhead(row.fingerprint, message.basis, message.reading)
    except Exception:  # The daemon will meet the same fault, and deal with it.
        return None


def _main() -> None:
    """The pipe holds it back when it is far ahead, and ends it if the daemon has died."""
    home = Home(Path(sys.argv[1]))
    for number in pickle.load(sys.stdin.buffer):
        pickle.dump(_read(home, number), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _main()
