import pytest

from gm.errors import OrderError
from gm.league.orders.arguments import PlayerIndex, dollars
from gm.league.orders.conditions import Fact, split_condition
from gm.league.orders.lines import (
    Keywords,
    join_wrapped,
    number_lines,
    remembering_lines,
    tidy_order,
    wrap_order,
)

KEYWORDS = Keywords(
    {"FF": "FF", "FULL FORWARD": "FF", "C": "C", "GROUP": "GROUP", "STYLE": "STYLE"}
)
PLAYERS = PlayerIndex(
    {101: "Al Harding", 102: "Bo O'Sullivan", 103: "Cy Bell", 104: "Di Bell", 105: "Ed Núñez"},
    "the Wombats have no",
)
FACTS = {
    "quarter": Fact(1, 4),
    "trail": Fact(),
    "clock": Fact(0, 720, clock=True),
    "hot": Fact(flag=True),
}


@pytest.mark.parametrize(
    "typed",
    [
        "ff: harding",
        "Full Forward - Harding",
        "- FF Harding",
        "FF\t#101.",
        "\x1b[1mFF Harding\x1b[0m",
        "\ufeffFF\u00a0Al Harding  # our best",
        "full-forward – Harding (101)",
    ],
)
def test_a_line_is_read_as_people_type_it(typed):
    keyword, rest = KEYWORDS.split(tidy_order(typed))
    assert (keyword, PLAYERS.find(rest)) == ("FF", 101)


@pytest.mark.parametrize("chat", ["C. Bell", "Cheers", "ffs"])
def test_a_signature_is_no_order(chat):
    assert KEYWORDS.split(tidy_order(chat)) is None


def test_names_are_blind_to_case_accents_and_apostrophes():
    assert PLAYERS.find_all("o’sullivan, NUNEZ and 103 104") == [102, 105, 103, 104]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("Hardng", r"the Wombats have no Hardng\. Did you mean Harding \(101\)\?"),
        ("Bell", r"Cy Bell \(103\) or Di Bell \(104\)"),
        ("Harding 102", "102 is Bo O'Sullivan"),
        ("999", "no player 999"),
        ("101, Harding", "named twice"),
    ],
)
def test_a_doubtful_name_is_never_guessed(name, answer):
    with pytest.raises(OrderError, match=answer):
        PLAYERS.find_all(name)


def test_a_form_writes_a_number_for_a_shared_or_accented_surname():
    assert [PLAYERS.short(number) for number in (102, 103, 105)] == ["O'Sullivan", "103", "105"]


@pytest.mark.parametrize("typed", ["30k", "30K", "$30,000", "30000", "$30 k", "0.03m", "30 000"])
def test_money(typed):
    assert dollars(typed) == 30_000


@pytest.mark.parametrize("typed", ["30", "30.000"])
def test_a_bare_thirty_suggests_thirty_thousand(typed):
    with pytest.raises(OrderError, match="Did you mean 30k"):
        dollars(typed)


def test_a_comma_or_an_if_carries_an_order_on_but_a_greeting_swallows_nothing():
    lines = join_wrapped(
        number_lines("Hi Sam,\nGROUP 1 Cole,\n\nDunn,\nSTYLE long\nif trail>=6"), KEYWORDS
    )
    assert [(line.number, line.text) for line in lines] == [
        (1, "Hi Sam,"),
        (2, "GROUP 1 Cole, Dunn,"),
        (5, "STYLE long if trail>=6"),
    ]


def test_a_long_order_breaks_into_lines_that_join_again():
    order = "GROUP 1 " + ", ".join(["Featherstonehaugh"] * 9) + " IF quarter>=4 trail>=18"
    assert max(map(len, wrap_order(order))) < 60
    assert [line.text for line in join_wrapped(number_lines(wrap_order(order)), KEYWORDS)] == [
        order
    ]


def test_a_condition_holds_when_all_its_parts_do():
    rest, condition = split_condition("long, if quarter >= 4 and clock=<3:00, hot", FACTS)
    assert (rest, condition.suffix) == ("long", " IF QUARTER>=4 CLOCK<=3:00 HOT")
    assert condition.holds({"quarter": 4, "clock": 180, "hot": 1})
    assert not condition.holds({"quarter": 4, "clock": 181, "hot": 1})


@pytest.mark.parametrize(
    "typed", ["IF", "IF rain>1", "IF quarter", "IF quarter=5", "IF clock<3", "IF hot=1"]
)
def test_a_bad_condition_is_refused(typed):
    with pytest.raises(OrderError):
        split_condition(f"long {typed}", FACTS)


def test_only_short_lines_are_kept_in_memory():
    asked = []
    read = remembering_lines(lambda text: asked.append(len(text)))
    for text in 2 * ["FF Bell", "x" * 5000]:
        read(text)
    assert asked == [7, 5000, 5000]
