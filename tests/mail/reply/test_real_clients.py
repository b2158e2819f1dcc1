"""Replies that real mail programs wrote to the league's mail, with scripted typing.

`real_clients/mail.tar.xz` holds the replies of Thunderbird (tb), Roundcube (rc), Alpine, Claws and
mutt, and the two homes whose mail they answer. `expected.json` gives the orders that each reply
means.
"""

import json
import re
import sqlite3
import tarfile
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from gm.service.admin import show
from gm.service.home import Home
from gm.service.inbound import fetch
from gm.service.moderation.mail_log import mail_log
from gm.service.orders import by_hand

CASES = Path(__file__).parent / "real_clients"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


def unpack(folder, only=""):
    with tarfile.open(CASES / "mail.tar.xz") as archive:
        for member in archive:
            if member.isfile() and member.name.startswith(only):
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    return unpack(tmp_path_factory.mktemp("real_clients"))


@pytest.fixture(scope="module")
def homes(unpacked):
    """Each home is opened once, since opening one costs more than reading a reply."""
    opened = {}
    for folder in (unpacked / "homes").iterdir():
        opened[folder.name] = Home(folder)
        copy_database(folder / "gm.sqlite", folder / "start.sqlite")
    yield opened
    for home in opened.values():
        home.close()


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def by_mail(home, raw):
    """The orders in force after this reply alone, and how many of its lines were accepted."""
    copy_database(home.folder / "start.sqlite", home.folder / "gm.sqlite")
    fetch.ingest(home, raw, "test")
    assert fetch.read_stored(home) == 1
    (row,) = (row for row in mail_log(home, 5) if row["direction"] == "in")
    assert row["status"] == "done"
    accepted = 0 if "no orders" in row["why"] else int(re.search(r"(\d+) accepted", row["why"])[1])
    return show.orders(home, "south", "WOM")["orders"], accepted


@cache
def at_the_terminal(home, text):
    """The orders in force after `gm orders submit` alone."""
    copy_database(home.folder / "start.sqlite", home.folder / "gm.sqlite")
    by_hand.enter_orders(home, "south", "WOM", text, keep=True)
    return show.orders(home, "south", "WOM")["orders"]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_reply_gives_the_orders_that_were_meant_and_no_more(unpacked, homes, name):
    home, meant = homes[EXPECTED[name]["home"]], EXPECTED[name]["orders"]
    in_force, accepted = by_mail(home, (unpacked / "replies" / f"{name}.eml").read_bytes())
    assert in_force == at_the_terminal(home, "\n".join(meant))
    assert accepted <= len(meant)
