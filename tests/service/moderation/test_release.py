"""`gm mail log` and `gm mail release`: a manager says that his orders were ignored."""

import pytest
from sqlalchemy import update

from gm.store.tables import PendingConfirmation, Received
from tests.support import PAT, SAM

ORDER = "TRAIN 1 +2"


def incoming(run, flags=""):
    return [row for row in run(f"mail log --json {flags}").json() if row["direction"] == "in"]


def test_the_log_names_league_and_club_and_filters_by_them(office, run):
    south = office.found(clubs=2)
    north = office.found("north", clubs=2, managers={"WOM": ["jo.b@gmail.com"]})
    office.reply(south[PAT], f"{ORDER}\nTRAIN 999 +2")
    office.write(SAM, ORDER, answering=south[SAM], Auto_Submitted="auto-replied")
    office.reply(north["jo.b@gmail.com"], ORDER)
    office.write("nobody@example.org", "HELP")

    def whose(flags):
        return [(row["league"], row["club"]) for row in incoming(run, flags)]

    assert whose("") == [("south", "WOM"), ("south", "KOA"), ("north", "WOM"), (None, None)]
    assert whose("--league south") == [("south", "WOM"), ("south", "KOA")]
    assert whose("--club wombats") == [("south", "WOM"), ("north", "WOM")]
    assert whose("--address JoB+x@googlemail.com") == [("north", "WOM")]
    assert whose("--league south --club KOA --limit 1") == [("south", "KOA")]
    explained = run("mail log --league south --explain").out
    assert 'Refused "TRAIN 999 +2"' in explained
    assert "taken for week 1 of season 1" in explained
    assert "a program sent it" in explained
    assert "gm mail release 2" in explained
    assert "spam folder" in run("mail log --address x@example.org").out
    assert "No league here has a club" in run("mail log --club ZZZ", code=1).err


def test_held_orders_whose_week_has_passed_are_released_once(office, run):
    office.found(clubs=2)
    office.write(PAT, ORDER)
    office.play()
    assert "lapsed unconfirmed" in run("mail log --club WOM --explain").out
    assert "has been played" in run("mail release 1").err
    assert ORDER in office.orders()
    (receipt,) = office.sent()
    assert "The game master released this message" in receipt
    assert "already been applied" in run("mail release 1", code=1).err
    assert "released orders for the Wombats" in office.play()[SAM]
    run("verify south")


def test_a_release_ends_the_code_and_a_later_mail_still_wins(office, run):
    welcome = office.found(clubs=2)[PAT]
    (asking,) = office.write(PAT, f"{ORDER}\nTRAIN 2 +1\nQUIT")
    office.reply(welcome, "TRAIN 1 +3")
    assert "works only by mail" in run("mail release 1").out
    assert {"TRAIN 1 +3", "TRAIN 2 +1"} <= set(office.orders())
    office.sent()
    assert "nothing is waiting for that code" in office.reply(asking, f"CONFIRM {asking.code}")


@pytest.mark.parametrize("stored_by_1_0", [False, True])
def test_what_the_manager_confirmed_is_not_released(office, run, stored_by_1_0):
    office.found(clubs=2)
    (asking,) = office.write(PAT, ORDER)
    if stored_by_1_0:
        with office.home.write() as tx:
            tx.db.execute(update(PendingConfirmation).values(held_mail=None))
            tx.db.execute(update(Received).values(remarks=None))
    office.reply(asking, f"CONFIRM {asking.code}")
    office.play()
    for number in (1, 2):
        assert "already been applied" in run(f"mail release {number}", code=1).err


def test_ignored_mail_is_released_only_if_it_gives_orders(office, run):
    welcome = office.found(clubs=2)[PAT]
    office.write(PAT, "I am away until May.", answering=welcome, Auto_Submitted="auto-replied")
    office.write(PAT, ORDER, answering=welcome, Auto_Submitted="auto-generated")
    assert "no order that can be taken" in run("mail release 1", code=1).err
    assert office.sent() == []
    assert run("mail release 2 --json").json()["accepted"] == [ORDER]
    assert "There is no message 9" in run("mail release 9", code=1).err


def test_mail_from_another_address_goes_to_the_club_that_is_shown_or_named(office, run):
    welcome = office.found(clubs=2)[PAT]
    office.write("pat@work.example.org", ORDER, answering=welcome)
    office.write("sam@work.example.org", "TRAIN 2 +1")
    assert "Released for WOM" in run("mail release 1").out
    assert "--league and --club" in run("mail release 2", code=1).err
    run("mail release 2 --league south --club KOA")
    assert "TRAIN 2 +1" in office.orders("KOA")
