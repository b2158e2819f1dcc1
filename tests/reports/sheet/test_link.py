"""The link in the mail: what it carries, and that it does no harm when it comes back."""

import json
import random
import re
from pathlib import Path

import pytest

from gm.games import game_named
from gm.mail.message.parse import parse
from gm.mail.reply.reader import original_from, read_reply
from gm.service.admin.archive import write_archive
from gm.service.command_registry import member_commands
from tests.mail.clients import CLIENTS, reply
from tests.mail.mangling import quoted
from tests.reports.sheet.links import PAGE, carried_by, link_in
from tests.support import PAT, SAM, message

IS_ORDER = member_commands().order_test([game_named("sparf").keywords])


@pytest.fixture
def letter(office):
    office.found(options={"preseason_weeks": 0})
    return office.play()[PAT]


def test_letters_and_receipts_have_a_whole_link_with_their_own_secret(office, letter):
    for mail in (letter, office.reply(letter, "READY"), office.reply(letter, "HELP")):
        link = link_in(mail)
        assert re.fullmatch(rf"{PAGE}#[A-Za-z0-9]{{500,1900}}\.gm1", link)
        assert link in mail.text.splitlines()
        assert carried_by(link)["token"] == mail.token


def test_the_link_tells_nothing_of_a_rivals_skills_or_orders(office, letter):
    before = carried_by(link_in(office.reply(letter, "READY")))["view"]
    assert before["players"][0] == office.players()
    assert all(max(column) < 13 for column in before["rivals"][-4:] + before["market"][-4:])
    for club in office.league()["clubs"]:
        if club["code"] != "WOM":
            lines = f"FF {office.players(club['code'])[0]}\nBID {before['market'][0][0]} 77k"
            assert len(office.submit(lines, club["code"]).accepted) == 2
    office.sent()
    assert carried_by(link_in(office.reply(letter, "READY")))["view"] == before


def test_the_site_has_the_page_and_nothing_of_a_club(office, letter, tmp_path):
    write_archive(office.home, "south", tmp_path / "site")
    files = [tmp_path / "site" / name for name in ("sheet.html", "assets/sheet.js")]
    text = "".join(file.read_text() for file in files)
    for private in (letter.token, "league@example.org", office.club()["players"][0]["name"]):
        assert private not in text


def test_a_game_without_a_sheet_has_no_link_and_no_page(office, tmp_path):
    office.found(preset="baseball", managers={})
    write_archive(office.home, "south", tmp_path / "site")
    assert not (tmp_path / "site" / "sheet.html").exists()


def typed_lines(raw, letter):
    reading = read_reply(parse(raw), [original_from(letter.raw, ours=True)], IS_ORDER)
    return [line.text for line in reading.lines if not line.echo], reading.warnings


def test_no_quote_of_the_link_gives_an_order(letter):
    for client in CLIENTS:
        for way in ("above", "below"):
            lines, warnings = typed_lines(reply(letter.raw, client, way, ["FF 103"]), letter)
            assert (list(filter(IS_ORDER, lines)), warnings) == (["FF 103"], []), (client, way)
    for seed in range(12):
        lines, _ = typed_lines(quoted(letter.raw, random.Random(seed)), letter)
        assert not any(map(IS_ORDER, lines)), seed


@pytest.mark.parametrize("mark", ["> ", ""])
@pytest.mark.parametrize("shape", ["{}", "<{}>", "{:.900}"])
def test_a_wrapped_link_is_dropped_and_the_orders_beside_it_are_kept(letter, mark, shape):
    link = shape.format(link_in(letter))
    for width in (30, 45, 72, 76):
        pieces = [mark + link[start : start + width] for start in range(0, len(link), width)]
        pieces = [piece for piece in pieces if len(piece) > 20 or shape != "{:.900}"]
        raw = message(PAT, "\n".join(["FF 103", *pieces, "READY"]))
        assert typed_lines(raw, letter) == (["FF 103", "READY"], []), width


def test_the_link_is_never_passed_on_to_others(office, letter):
    link = link_in(letter)
    secret = link[-120:-20]
    office.reply(letter, f"TELL KOA: look at {link}\n\nPRESS: see {link[-300:]}")
    refused = office.submit(f"PRESS: see {link}")
    assert "holds your secret" in refused.problems[0].message
    seen = [*office.others, *office.sent(), office.play()[SAM]]
    assert not any(secret in "".join(mail.text.split()) for mail in seen if mail.to == SAM)


def test_the_command_prints_a_link_whose_secret_gives_orders(office, letter, gm):
    (link,) = gm(f"--home {office.folder} orders sheet south wom").out.splitlines()
    assert link.startswith(f"{PAGE}#")
    body = f"FF {office.players()[0]}\n\n# Keep this line: ORDERS {carried_by(link)['token']}"
    assert "1 order taken" in office.write(PAT, body)[0]


def test_without_a_web_address_the_command_needs_the_archives_folder(gm):
    gm("init . --provider maildir --address league@example.org")
    gm("league new south")
    assert "Set archive_url" in gm("orders sheet south WOM", code=1).err
    assert "gm archive" in gm("orders sheet south WOM --site site", code=1).err
    gm("archive south site")
    link = json.loads(gm("orders sheet south WOM --site site --json").out)["link"]
    assert link.startswith(f"{Path('site/sheet.html').resolve().as_uri()}#")
