"""Debian's mutt on a terminal of its own. Run as a script, this file is its editor."""

import json
import mailbox
import os
import pty
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

_MUTTRC = """
set from="{address}" realname="{name}" signature="{folder}/signature" hostname=example.org
set smtp_url="smtp://127.0.0.1:{smtp_port}" ssl_starttls=no ssl_force_tls=no
set editor="{python} {script} {folder}/typing.json" folder="{folder}" tmpdir="{folder}"
set fast_reply include=yes copy=no abort_unmodified=no sleep_time=0 quit=yes move=no
push ryq
"""


class Mutt:
    def __init__(self, folder):
        self._folder = folder

    def reply(self, raw, place, lines, *, html):
        """Press Reply, type the lines "above", "below" or in the "form", and send."""
        assert not html, "mutt writes only plain text"
        (self._folder / "typing.json").write_text(json.dumps([place, lines]))
        inbox = mailbox.Maildir(self._folder / "inbox")
        inbox.clear()
        inbox.add(raw)
        screen, terminal = pty.openpty()
        threading.Thread(target=_discard, args=[screen], daemon=True).start()
        try:
            subprocess.run(
                ["mutt", "-n", "-F", self._folder / "muttrc", "-f", self._folder / "inbox"],
                stdin=terminal,
                stdout=terminal,
                env=os.environ | {"TERM": "vt100", "HOME": str(self._folder), "LC_ALL": "C.UTF-8"},
                timeout=60,
                check=True,
            )
        finally:
            os.close(terminal)


def _discard(screen):
    with os.fdopen(screen, "rb") as output, suppress(OSError):
        output.read()


@contextmanager
def mutt(folder, smtp_port, name, address, signature):
    (folder / "signature").write_text(signature + "\n")
    settings = _MUTTRC.format(
        folder=folder,
        smtp_port=smtp_port,
        name=name,
        address=address,
        python=f"{sys.executable} -P",
        script=__file__,
    )
    (folder / "muttrc").write_text(settings)
    yield Mutt(folder)


def _edit(typing, draft):
    place, lines = json.loads(typing.read_text())
    rows = draft.read_text(encoding="utf-8").split("\n")
    heading = next(at for at, row in enumerate(rows) if row.startswith("> ORDERS "))
    at = {"above": 0, "form": heading + 1, "below": rows.index("-- ")}[place]
    rows[at:at] = [f"> {line}" for line in lines] if place == "form" else lines
    draft.write_text("\n".join(rows), encoding="utf-8")


if __name__ == "__main__":
    _edit(*map(Path, sys.argv[1:]))
