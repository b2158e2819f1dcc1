import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gm.league.game import Usage
from gm.league.views import Table
from gm.reports import filters
from gm.reports.context import Form
from gm.reports.layout import ui
from gm.reports.layout.order_guard import OrderGuard
from gm.reports.layout.render import BlockRenderer
from gm.reports.layout.wrap import width
from gm.service.command_registry import member_commands

GUARD = OrderGuard(["FF", "CUT", *member_commands().keywords.words])
WORDS = ["cut", "FF", "ORDERS", "END", "-", ">", "Hale", "12", "<b>", "勝利者", "W" * 90, "\n", "’"]
texts = st.lists(
    st.sampled_from(WORDS) | st.text("ab <&#.\t\0é\u2028", max_size=9), max_size=30
).map(" ".join)


def letter(*output, club=None):
    return BlockRenderer(GUARD).letter("".join(output), "A subject", club)


def every_block(text, columns=3):
    return letter(
        ui.banner(text, text),
        ui.heading(text),
        ui.subheading(text),
        ui.para(text),
        text,
        ui.link(text, "https://example.org/"),
        ui.bullets([text, text], text),
        ui.facts([(text, text)]),
        ui.examples([(text, text)]),
        ui.table([text] * columns, [[text] * columns, [7] * columns], title=text, note=text),
        ui.field([[[text, text]] * columns]),
        ui.board([[ui.cell(text, colour="#ffffff")] * columns], [text] * columns, [text]),
        ui.pre([text]),
    )


@settings(max_examples=30)
@given(texts, st.integers(1, 9))
def test_whatever_is_said_fits_the_page_and_is_no_order(text, columns):
    for line in every_block(text, columns).text.splitlines():
        assert width(line) <= 72
        assert not GUARD.looks_like_order(line)


def test_markup_in_a_name_stays_text():
    html = every_block('<img src=x onerror="go()">&amp;').html
    assert "<img" not in html
    assert '&lt;img src=x onerror="go()"&gt;&amp;amp;' in html


def test_prose_breaks_a_word_early_rather_than_start_a_line_with_an_order():
    text = letter("word " * 13 + "and so cut Hale").text
    assert text.splitlines()[1] == "so cut Hale"


def test_a_paragraph_that_starts_like_an_order_is_marked_in_both_kinds_of_mail():
    written = letter(ui.para("ORDERS abcdefghijklm"))
    assert written.text == "~ ORDERS abcdefghijklm\n"
    assert "&rsaquo; ORDERS" in written.html


def test_plain_text_has_ascii_punctuation_but_keeps_accents():
    assert letter("Zoë’s side — “ours” – won…").text == 'Zoë\'s side - "ours" - won...\n'


def test_figures_go_to_the_right_and_names_to_the_left():
    table = ui.table(["Player", "Fee"], [["Al", "$5k"], ["Barnaby", "$1,250"]])
    assert letter(table).text.splitlines() == [
        "Player      Fee",
        "Al          $5k",
        "Barnaby  $1,250",
    ]


def test_a_table_too_wide_is_split_and_loses_no_figure():
    figures = list(range(1000, 1020))
    lines = letter(ui.table(["Player", *figures], [["Harding", *figures]])).text.splitlines()
    rows = [line.split() for line in lines if line.startswith("Harding")]
    assert len(rows) == 2
    assert [int(figure) for row in rows for figure in row[1:]] == figures


def test_a_stored_table_prints_like_a_fresh_one():
    stored = {"title": "Shots", "columns": ["From", "In"], "rows": [["Near", 0.5]]}
    assert ui.table(stored) == ui.table(Table(**stored)) != ""


def test_the_readers_own_row_is_picked_out():
    table = ui.table(["Club"], [["Emus"], ["Wombats"]], clubs=["EMU", "WOM"])
    assert re.findall(r'bold"><td[^>]*>(\w+)', letter(table, club="WOM").html) == ["Wombats"]


def test_a_board_is_coloured_in_html_and_lettered_in_text():
    piece = ui.cell("7", colour="#102040", plain="R7")
    written = letter(ui.board([[piece, ui.cell("", colour="#eeeeee")]], "ab", [1]))
    assert written.text.splitlines() == ["   a  b", "1 R7  .", "   a  b"]
    assert '<td bgcolor="#102040" style="color:#ffffff">7</td>' in written.html


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda: ui.cell("x", colour='red" onload="x'), "is not written like"),
        (lambda: ui.para("x", tone="loud"), "is not one of good"),
        (lambda: ui.table(["a", "b"], [[1]]), "2 columns, but a row has 1"),
        (lambda: ui.para(ui.para("x")), "cannot go inside"),
        (lambda: ui.board([[1, 2], [3]]), "every row"),
    ],
)
def test_a_mistake_in_a_template_is_named(mistake, complaint):
    with pytest.raises(ValueError, match=complaint):
        mistake()


def test_only_web_addresses_become_links():
    assert "href" not in letter(ui.link("Site", "javascript:go()")).html


def test_a_letter_too_long_for_gmail_keeps_its_form_and_attaches_the_rest():
    padding = [ui.para(f"Item {number}. " + "word " * 200) for number in range(150)]
    written = letter(*padding, ui.form(Form("abc", ["FF Harding"])))
    assert len(written.html.encode()) < 90_000
    assert "ORDERS abc<br>\nFF Harding<br>\nEND" in written.html
    assert b"Item 149." in written.attachments[0].content


@pytest.mark.parametrize(
    ("zone", "words"),
    [
        ("Australia/Adelaide", "Friday 5 March, 18:00 ACDT (UTC+10:30)"),
        ("America/Sao_Paulo", "Friday 5 March, 18:00 UTC-3"),
        ("UTC", "Friday 5 March, 18:00 UTC"),
    ],
)
def test_a_deadline_names_its_time_zone(zone, words):
    assert (
        filters.when(datetime(2027, 3, 5, 18, tzinfo=UTC).replace(tzinfo=ZoneInfo(zone))) == words
    )


def test_a_doubt_is_never_rounded_to_a_certainty():
    assert list(map(filters.percent, (0, 0.001, 0.5, 0.999))) == ["0%", "<1%", "50%", ">99%"]


def test_a_bar_in_an_order_line_does_not_break_the_rulebooks_table():
    source = filters.markdown([Usage("AUTO all|off", "Delegate", "until changed")])
    assert "<code>AUTO all|off</code>" in MarkdownIt().enable("table").render(source)
