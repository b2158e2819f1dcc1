"""A letter that someone else has seen must not hand him the club."""

import pytest

from gm.service.admin import backup, restore
from tests.support import PAT, SAM, message

NEW = "thief@example.net"
FAILS = "mx.example.org; spf=fail; dmarc=fail (p=NONE) header.from=example.org"


@pytest.fixture
def welcome(office):
    return office.found(clubs=2, silent_weeks=50)[PAT]


def test_a_letter_says_not_to_forward_it(welcome):
    assert "Do not forward" in welcome


@pytest.mark.parametrize(
    ("trusted", "header", "held"),
    [
        ("mx.example.org", FAILS, True),
        ("mx.example.org", "mx.example.org; dmarc=pass", False),
        ("mx.example.net", FAILS, False),
        (None, FAILS, False),
    ],
)
def test_orders_that_fail_dmarc_at_our_server_are_held(office, welcome, trusted, header, held):
    office.home.config.authserv_id = trusted
    (answer,) = office.write(PAT, "TRAIN 1 +2", answering=welcome, Authentication_Results=header)
    assert ("TRAIN 1 +2" not in office.orders(), "fails DMARC" in answer) == (held, held)
    if held:
        office.write(PAT, f"CONFIRM {answer.code}", answering=answer, Authentication_Results=header)
        assert "TRAIN 1 +2" in office.orders()


@pytest.mark.slow
def test_a_secret_lasts_eight_league_weeks_across_seasons_and_then_orders_are_held(office):
    options = {"preseason_weeks": 2, "rounds": 3, "finals": "none"}
    welcome = office.found(clubs=2, options=options, silent_weeks=50)[PAT]
    for _ in range(7):
        office.reply(office.play()[PAT], "STAY")
    assert office.league()["season"] > 1
    assert "TRAIN 1 +2" in office.reply(welcome, "TRAIN 1 +2").form
    office.play()
    request = office.reply(welcome, "TRAIN 2 -2")
    assert ("eight league weeks" in request, "TRAIN 2 -2" in office.orders()) == (True, False)
    assert "TRAIN 2 -2" in office.reply(request, f"CONFIRM {request.code}").form


def ask_to_move(office, welcome, line):
    sent = office.write(PAT, line, answering=welcome)
    return {mail.to: mail for mail in sent if "CONFIRM " in mail}


@pytest.mark.parametrize("order", [(PAT, NEW), (NEW, PAT)])
@pytest.mark.parametrize(("word", "after"), [("", [NEW]), ("ADD ", [PAT, NEW])])
def test_a_new_address_needs_a_code_from_both(office, welcome, order, word, after):
    requests = ask_to_move(office, welcome, f"ADDRESS {word}{NEW}")
    first, second = (requests[address] for address in order)
    assert "Nothing changes until" in office.reply(first, f"CONFIRM {first.code}")
    assert office.club()["addresses"] == [PAT]
    office.write(second.to, f"CONFIRM {second.code}", answering=second)
    assert office.club()["addresses"] == after


def test_the_new_addresss_code_does_not_serve_for_the_old(office, welcome):
    request = ask_to_move(office, welcome, f"ADDRESS {NEW}")[NEW]
    for sender in (PAT, NEW, PAT):
        office.write(sender, f"yes\nCONFIRM {request.code}", answering=request)
        office.write(PAT, f"yes\nCONFIRM {request.code}", answering=welcome)
    assert office.club()["addresses"] == [PAT]


@pytest.mark.slow
@pytest.mark.parametrize("by", ["manager", "game master"])
def test_revoking_ends_every_secret_of_that_club_alone(office, gm, by):
    welcomes = office.found(clubs=2)
    leaked = welcomes[PAT]
    requests = ask_to_move(office, leaked, f"ADDRESS {NEW}")
    if by == "manager":
        fresh = office.reply(leaked, "REVOKE")
    else:
        gm(f"club revoke south WOM --home {office.folder}")
        fresh = office.sent()[-1]
    office.write(PAT, "TRAIN 1 +2", In_Reply_To=leaked.message["Message-ID"])
    office.write(PAT, f"ORDERS {leaked.token}\nTRAIN 1 +2\nEND")
    for request in requests.values():
        office.write(request.to, f"CONFIRM {request.code}")
    assert ("TRAIN 1 +2" in office.orders(), office.club()["addresses"]) == (False, [PAT])
    for letter in (fresh, welcomes[SAM]):
        assert "TRAIN 2 -2" in office.reply(letter, "TRAIN 2 -2").form


def test_a_restore_brings_no_revoked_secret_back(office, welcome, gm, tmp_path):
    backup.backup(office.home, tmp_path / "before.zip")
    gm(f"club revoke south WOM --home {office.folder}")
    restore.restore(office.folder, tmp_path / "before.zip", overwrite=True)
    office.receive(message(PAT, "TRAIN 1 +2", welcome))
    assert "TRAIN 1 +2" not in office.orders()
