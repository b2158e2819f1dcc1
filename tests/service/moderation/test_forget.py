"""`gm forget`, proved by a search that shares no code with it."""

import re
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest
from sqlalchemy import MetaData, select
from zstandard import FRAME_HEADER

from gm.service.jobs import run_once
from gm.service.moderation.redaction import Redactor
from gm.store.compression import DamagedValue, decompress
from gm.store.tables import Turn
from tests.service.moderation.sites import site_text
from tests.support import LEAGUE, PAT, SAM, message

ZED = "zed.quorn@gmail.com"
ANY_SPELLING = re.compile(r"z\.?e\.?d\.?q\.?u\.?o\.?r\.?n|private remark", re.IGNORECASE)


def stored_texts(office):
    """Every value of every table, as it is stored, decompressed, and decoded as mail."""
    with office.home.database.connect(write=False) as connection:
        tables = MetaData()
        tables.reflect(connection)
        rows = [row for table in tables.sorted_tables for row in connection.execute(select(table))]
    for value in (value for row in rows for value in row):
        yield str(value)
        if isinstance(value, bytes):
            yield from inflated(value)


def inflated(blob):
    with suppress(DamagedValue):
        raw = decompress(blob)
        yield raw.decode(errors="replace")
        if not raw.startswith((b"{", b"[")):
            for part in message_from_bytes(raw, policy=policy.default).walk():
                yield " ".join(map(str, part.values()))
                yield (part.get_payload(decode=True) or b"").decode(errors="replace")


def file_texts(office):
    """SQLite's files whole, free pages and log included, with any compressed run inflated."""
    for file in office.folder.glob("gm.sqlite*"):
        content = file.read_bytes()
        yield content.decode("latin-1")
        for start in re.finditer(re.escape(FRAME_HEADER), content):
            yield from inflated(content[start.start() : start.start() + 4096])


def traces(texts):
    return [found[0] for text in texts if (found := ANY_SPELLING.search(text))]


def encoded_mention():
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Cc"] = SAM, LEAGUE, "Z <ZedQuorn@googlemail.com>"
    mail["Subject"] = "Café with zedquorn@gmail.com"
    mail.set_content("Ask zed.quorn+footy@gmail.com", cte="base64")
    mail.add_alternative('<a href="mailto:zedquorn%40gmail.com">Zed</a>', subtype="html")
    mail.add_attachment(b"EMAIL:zedquorn@gmail.com", "application", "octet-stream")
    return bytes(mail)


@pytest.mark.slow
def test_no_spelling_of_the_address_is_left_anywhere(office, run):
    mails = office.found(clubs=3, managers={"WOM": [ZED], "KOA": [SAM]})
    office.found("north", clubs=2, managers={"WOM": [PAT, "zedquorn@gmail.com"], "KOA": [SAM]})
    office.found("west", clubs=2)
    run("league people west --wait ZEDQUORN+w@gmail.com")
    run(f"league invite west {ZED}")
    office.reply(mails[ZED], f"PRESS: Write to {ZED}\n\nTELL KOA: a private remark")
    office.reply(mails[ZED], "TELL GM: a private remark")
    office.reply(mails[ZED], f"NAME: {ZED}")
    office.write("Z.e.d.Quorn@googlemail.com", "TRAIN 1 +2\nA private remark")
    office.receive(encoded_mention())
    run(f"club fine south WOM 10k --reason 'Asked by {ZED}'")
    run(f"league announce south 'Thanks to {ZED}.'")
    office.play()
    office.play()
    office.reply(mails[SAM], f"PRESS: Farewell, {ZED}")
    list(run_once.play_weeks(office.home, "south", 1))
    office.arrive(message(ZED, "A private remark, not read yet"))
    run("mail ingest", message(ZED, "A private remark", Auto_Submitted="auto-replied"))
    run(f"archive south {office.folder / 'site'}")
    digest = run("verify south --json").json()["digest"]
    assert len(traces(stored_texts(office))) > 30
    assert office.home.database.file is None or traces(file_texts(office))

    assert "--yes" in run(f"forget {ZED}", code=1).err
    done = run("forget Zed.Quorn+any@googlemail.com --yes --json").json()
    assert done["clubs"] == ["south WOM", "north WOM"]
    assert any("backups" in line for line in done["remains"])
    assert traces(stored_texts(office)) == []
    assert traces(file_texts(office)) == []
    assert traces([site_text(office.folder / "site")]) == []
    verdict = run("verify south --json").json()
    assert (verdict["digest"], verdict["redacted"] > 0) == (digest, True)
    assert "cannot vouch" in run("verify south").out
    assert office.club(slug="north")["addresses"] == [PAT]
    report = next(mail for mail in office.sent() if mail.to == SAM and "Farewell" in mail)
    assert "Farewell, [forgotten]" in report
    assert "TRAIN 1 +3" in office.reply(report, "TRAIN 1 +3").form


def test_an_ordinary_manager_changes_no_digest_and_a_second_run_finds_nothing(office, run):
    office.reply(office.found(clubs=2)[PAT], f"TRAIN 1 +2\nPRESS: Ring {PAT}")
    office.play()
    run(f"forget {PAT} --yes")
    assert run("verify south --json").json()["redacted"] == 0
    assert "holds nothing of that address" in run(f"forget {PAT} --yes").out
    assert PAT not in office.play()
    assert "league's own address" in run(f"forget {LEAGUE} --yes", code=1).err


def test_a_redacted_week_still_shows_later_damage(office, run):
    office.found(clubs=2)
    run(f"club fine south WOM 10k --reason 'Asked by {PAT}'")
    office.play()
    run(f"forget {PAT} --yes")
    assert "erased a person's address" in office.play()[SAM]
    with office.home.write() as tx:
        tx.db.scalar(select(Turn).filter_by(week=1)).club_views += b" "
    assert "week 1 differs" in run("verify south", code=1).err


@pytest.mark.parametrize(
    "other",
    ["spat@example.org", "jo.pat@example.org", "pat@example.org.uk", "pat+x@example.org"],
)
def test_a_neighbouring_address_is_left_alone(other):
    text = f"Ask <{other}>, or...PAT@example.org."
    assert Redactor(PAT).text(text) == f"Ask <{other}>, or...[forgotten]."
