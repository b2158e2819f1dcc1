"""A report that release 1.0 published prints as it did."""

import zipfile
from hashlib import sha256

import pytest

from tests.formats.pin import FORMATS

# How the SHA-256 of each report begins, as 1.0 itself printed it.
PRINTED_BY_1_0 = {
    "sparf": "c89eaa21e15385ea",
    "showdown": "9989f4af7f00c40d",
    "replay": "be055c8a4971eeaa",
    "baseball": "f46cc12106306046",
    "straba": "548766ce0c41157a",
}


@pytest.mark.parametrize("game", PRINTED_BY_1_0)
def test_an_old_report_prints_as_it_did(gm, game):
    with zipfile.ZipFile(FORMATS / "1.0" / f"{game}-home.zip") as home:
        home.extractall()
    printed = gm("report south --club WOM --week 1").out
    assert sha256(printed.encode()).hexdigest().startswith(PRINTED_BY_1_0[game]), (
        f"A new keyword, or new wording, has changed this report:\n{printed}"
    )
