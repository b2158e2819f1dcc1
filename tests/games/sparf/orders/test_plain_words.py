"""Pins, rests, cycles and tags, as a manager would say them."""

import pytest

from gm.games.sparf.orders.phrases import phrasebook
from gm.games.sparf.views import rivals
from gm.league import number_lines
from gm.league.phrasing.message import Interpreter
from tests.games.sparf.league import Trial


@pytest.fixture(scope="module")
def trial():
    trial = Trial(clubs=2, preseason_weeks=0, pins=True, tags=2)
    trial.rename("WOM", "Tom Hale", "Sam Bell")
    (moss,) = trial.rename(rivals.opponent_of(trial.state, "WOM"), "Lee Moss")
    trial.order("WOM", "FF Hale", "REST 105", f"TAG {moss} WITH 106")
    return trial


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("pin Bell at full back", "FB Bell"),
        ("lift the pin on Hale", "UNPIN Hale"),
        ("unpin Hale", "CANCEL FF"),
        ("give Hale a week off", "REST Hale"),
        ("please rest Hale and Bell this week", "REST Hale, Bell"),
        ("Bell sits out for two weeks", "REST Bell 2"),
        ("stop resting 105", "CANCEL REST 105"),
        ("put group 1 on a cycle", "TRAIN 1 CYCLE"),
        ("cycle group 2 on kicking", "TRAIN 2 CYCLE KICK"),
        ("Bell to tag Moss", "TAG Moss WITH Bell"),
        ("put Bell on Moss", "TAG Moss WITH Bell"),
        ("cancel the tag on Moss", "CANCEL TAG Moss"),
    ],
)
def test_plain_words_give_the_order(trial, said, meant):
    book = trial.book()
    reading = Interpreter(phrasebook(book, "WOM")).read(number_lines([said]))
    assert book.submit("WOM", reading.lines).accepted == trial.result("WOM", meant).accepted != []
