"""The grammar's work is bounded, whatever a mail holds."""

from gm.league.orders.lines import Keywords, number_lines
from gm.league.phrasing.message import MOST_WORDS, Interpreter
from gm.league.phrasing.patterns import Phrase
from gm.league.phrasing.phrasebook import Phrasebook, exact_lines_only


def read(lines):
    exact = exact_lines_only(Keywords({"STYLE": "STYLE"}))
    phrasebook = Phrasebook(exact.keywords, exact.try_order, [Phrase("go long", "STYLE long")])
    return Interpreter(phrasebook).read(number_lines(lines))


def test_past_the_limit_only_exact_lines_count_and_the_rest_are_counted():
    reading = read(["go long", *["some words of talk"] * (MOST_WORDS // 4), "go long", "STYLE a"])
    assert [line.text for line in reading.lines] == ["STYLE long", "STYLE a"]
    assert reading.unread == 1


def test_an_enormous_line_is_not_read_as_a_sentence():
    reading = read(["go long, " * 100_000])
    assert (reading.lines, reading.offers, len(reading.talk)) == ([], [], 1)
