from itertools import product

import pytest

from gm.league.phrasing.blanks import COMMON_BLANKS, one_of
from gm.league.phrasing.patterns import Phrase, Scanner
from gm.league.phrasing.words import split_words

BLANKS = {**COMMON_BLANKS, "style": one_of({"long kicks": "LONG"})}
WORDS = ("go", "play", "long kicks", "longkicks", "4", "the")


def scanned(text):
    return Scanner(split_words(text), BLANKS)


@pytest.mark.parametrize(
    "pattern",
    [
        "go [play] <style>",
        "<style> <number> | <number> <style>",
        "[go | play] (<number> | play <style>)",
        "[go] [<style>]",
        "go (play | [<number>]) | <style> play",
    ],
)
def test_a_phrase_that_fits_a_line_is_never_ruled_out(pattern):
    phrase = Phrase(pattern, "")
    lines = [scanned(" ".join(words)) for n in (1, 2, 3) for words in product(WORDS, repeat=n)]
    fitting = [line for line in lines if any(line.read(phrase, 0))]
    assert fitting
    assert all(line.may_hold([phrase]) for line in fitting)


def test_a_phrase_is_ruled_out_by_a_word_that_the_line_lacks():
    phrases = [Phrase("go <style>", ""), Phrase("play <number>", ""), Phrase("go <number>", "")]
    assert scanned("go 4").may_hold(phrases) == phrases[2:]
