from gm.league.text import count_of, ordinal, sentence, times


def test_the_teens_take_th():
    places = " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 112)))
    assert places == "1st 2nd 3rd 4th 11th 12th 13th 21st 112th"


def test_a_story_spells_out_numbers_below_ten():
    runs = [count_of(count, "run") for count in (0, 1, 9, 10)]
    assert runs == ["no runs", "one run", "nine runs", "10 runs"]
    assert list(map(times, (1, 2, 3))) == ["once", "twice", "3 times"]


def test_a_sentence_keeps_the_capitals_inside_it():
    assert sentence("the Wombats led") == "The Wombats led."
