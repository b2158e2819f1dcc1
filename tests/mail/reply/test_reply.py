"""What managers do with a reply, case by case. test_clients.py covers each program's shapes."""

import pytest

from gm.league.orders.lines import MAX_LINES
from gm.mail.message.compose import compose
from gm.mail.reply.reader import original_from
from tests.mail.clients import reply
from tests.mail.mangling import ATTRIBUTION, OUTLOOK
from tests.mail.samples import (
    FORM,
    HOLD,
    RECEIPT,
    REPORT,
    SENT_AT,
    TOKEN,
    letter,
    orders_in,
    orders_of,
    ours,
    reading,
)

TEXT = original_from(REPORT, ours=True).text
HEADING = f"ORDERS {TOKEN}"
FLOWED = "text/plain; charset=utf-8; format=flowed"


def marked(text):
    return "".join(f"> {line}\n" for line in text.split("\n"))


def outlook(text):
    return "\n".join([*OUTLOOK, text])


def outcome(text, *sent, content_type="text/plain"):
    found = reading(letter(text, content_type), *sent)
    return orders_of(found), " ".join(found.warnings)


def lines(*rows):
    return "\n".join(rows) + "\n"


def test_lines_are_numbered_as_their_sender_sees_them():
    for raw in (letter("Hi\n\nFF Bell"), letter("<p>Hi</p><div><br></div>FF Bell", "text/html")):
        assert [(line.number, line.text) for line in reading(raw).lines] == [
            (1, "Hi"),
            (3, "FF Bell"),
        ]


@pytest.mark.parametrize("quote", ["", marked(TEXT), outlook(TEXT)], ids=["alone", "marks", "none"])
def test_a_few_lines_between_orders_and_end_all_count(quote):
    typed = lines(HEADING.upper(), "C Ames", "CUT Hale", "end")
    for text in (typed + quote, f"{quote}\n{typed}"):
        assert outcome(text) == (["C Ames", "CUT Hale"], "")
    assert [line.text for line in reading(letter(typed)).lines] == ["C Ames", "CUT Hale"]


def test_a_form_pasted_into_a_new_mail_is_compared_with_the_one_sent():
    assert outcome(lines(HEADING, "FF Bell", *FORM[1:], "END")) == (["FF Bell"], "")
    assert outcome(lines(HEADING, "FF Bell", *FORM[1:], "", "Pat")) == (["FF Bell"], "")


def test_an_unchanged_copy_of_an_old_form_overwrites_nothing_and_says_so():
    orders, warning = outcome(lines(HEADING, *FORM, "END") + marked(TEXT))
    assert orders == []
    assert "no changed line" in warning


def test_an_unedited_form_gives_no_lines_at_all():
    assert reading(letter(marked(TEXT))).lines == []


@pytest.mark.parametrize("quote", [marked, outlook])
class TestInsideTheQuote:
    def test_deleting_a_line_cancels_nothing_and_says_so(self, quote):
        orders, warning = outcome(quote(TEXT.replace("BID 530 20k\n", "")))
        assert orders == []
        assert 'deleted "BID 530 20k"' in warning

    def test_changing_the_second_line_of_a_long_order_gives_all_of_it(self, quote):
        assert outcome(quote(TEXT.replace("Ingram, Jovanovic", "Ingram"))) == (
            [f"{FORM[5]} Ingram"],
            "",
        )

    def test_deleting_a_condition_changes_its_order(self, quote):
        assert outcome(quote(TEXT.replace(FORM[10] + "\n", ""))) == ([FORM[9]], "")

    def test_adding_a_condition_changes_the_order_above(self, quote):
        edited = TEXT.replace(FORM[11], FORM[11] + "\nIF lead>6")
        assert outcome(quote(edited)) == ([FORM[11] + " IF lead>6"], "")

    def test_moving_a_line_of_the_plan_is_a_change(self, quote):
        moved = TEXT.replace(FORM[8] + "\n", "").replace(FORM[11], f"{FORM[11]}\n{FORM[8]}")
        assert outcome(quote(moved)) == ([FORM[8]], "")

    def test_a_line_given_twice_in_the_form_counts(self, quote):
        assert outcome(quote(TEXT.replace("C Ames", "C Ames\nC Ames"))) == (["C Ames"], "")

    def test_a_spoiled_keyword_is_pointed_out(self, quote):
        orders, warning = outcome(quote(TEXT.replace("RUCK Cole", "RUK Bell")))
        assert orders == []
        assert '"RUK Bell"' in warning

    def test_a_line_typed_into_the_quote_counts(self, quote):
        for above in (
            "on the eve of the match. If the Emus bid 412 55k they will regret it.",
            "END",
        ):
            assert outcome(quote(TEXT.replace(above, f"{above}\nFF Harding"))) == (
                ["FF Harding"],
                "",
            )

    def test_a_form_that_lost_its_heading_can_still_be_edited(self, quote):
        assert outcome(quote(lines("FF Bell", *FORM[1:], "END"))) == (["FF Bell"], "")

    def test_a_form_clipped_in_mid_line_gives_no_shorter_order(self, quote):
        orders, warning = outcome(quote(TEXT[: TEXT.index("SCRAMBLE 3")]))
        assert orders == []
        assert "cut short" in warning

    @pytest.mark.parametrize("separator", [" ", ""])
    def test_edits_are_found_in_a_form_that_was_run_together(self, quote, separator):
        form = [HEADING, "FF Bell", "CHF Dunn", *FORM[2:-1], "BID 530 20k0", "END"]
        orders, warning = outcome(quote(separator.join(form)))
        assert orders == ["FF Bell", "CHF Dunn", "BID 530 20k0"]
        assert "ran the lines of the form together" in warning

    def test_an_older_form_further_down_the_thread_stays_an_echo(self, quote):
        receipt = original_from(RECEIPT, ours=True).text.replace("C Ames", "C Dunn")
        assert outcome(quote(f"{receipt}\n{quote(TEXT)}"), RECEIPT, REPORT) == (["C Dunn"], "")


def test_lines_typed_between_the_lines_of_a_trimmed_form_count():
    text = lines("> FF Harding", "FF Bell", "> CHF O'Sullivan", "> C Ames", "C Ames")
    assert outcome(text) == (["FF Bell", "C Ames"], "")


def test_an_edit_outside_the_form_is_typing_unless_it_is_marked_as_quoted():
    edited = TEXT.replace("  BID 412 55k", "  BID 412 56k")
    assert outcome(outlook(edited)) == (["BID 412 56k"], "")
    orders, warning = outcome(marked(edited))
    assert orders == []
    assert '"BID 412 56k"' in warning


def test_taking_the_marks_off_a_line_gives_it_again():
    assert outcome(marked(TEXT).replace("> RUCK Cole", "RUCK Cole")) == (["RUCK Cole"], "")


def test_the_code_typed_under_the_line_that_asks_for_it_confirms():
    asking = marked("These orders are held. To release them, reply with this line:")
    assert outcome(asking + "CONFIRM 7k2m9q", HOLD) == (["CONFIRM 7k2m9q"], "")


def test_orders_typed_right_under_the_attribution_count():
    assert outcome(lines(*ATTRIBUTION, "C Ames") + marked(TEXT)) == (["C Ames"], "")


def test_orders_below_a_trimmed_quote_without_marks_count():
    text = outlook(lines("Wombats 14.12 (96) beat Koalas 12.15 (87).", "", "FF Harding", "C Dunn"))
    assert outcome(text) == (["FF Harding", "C Dunn"], "")


def test_a_quoted_order_from_nowhere_is_not_taken_and_not_hushed():
    orders, warning = outcome("FF Bell\n> CUT Dunne\n")
    assert orders == ["FF Bell"]
    assert warning.startswith('"CUT Dunne": this is')


def test_a_wrapped_subject_in_the_header_block_is_no_order():
    sent = ours("The Koalas have said they will cut Hale", ("prose", "That is all for this week."))
    header = lines(*OUTLOOK[:3], "Subject: The Koalas have said they will", "cut Hale")
    assert outcome(header + "\nThat is all for this week.", sent)[0] == []


def test_a_table_whose_cells_were_shuffled_gives_no_order():
    sent = ours(
        "Help",
        ("prose", "Type lines like these at the top."),
        ("table", "CUT Hale Ames|Release him now"),
        ("prose", "That is all for this week."),
    )
    text = lines("Type lines like these at the top.", "CUT Hale  Release", "Ames  him now")
    for quote in (marked, outlook):
        assert outcome(quote(text + "That is all for this week."), sent)[0] == []


def test_a_signature_gives_no_order_but_a_line_typed_under_it_does():
    orders, warning = outcome(lines("FF Bell", "-- ", "C Bell", "Name: Pat", "CHF Hale"))
    assert orders == ["FF Bell", "CHF Hale"]
    assert '"C Bell": this is in your signature' in warning


def test_a_line_under_a_signature_that_would_lose_a_player_is_not_taken():
    found = reading(letter(lines("FF Bell", "-- ", "Name: Pat", "CUT Hale")))
    assert orders_of(found) == ["FF Bell"]
    assert "CUT Hale" in [line.text for line in found.unread]


def test_a_business_signature_is_no_header_block():
    signature = lines("Tél: 01.23.45.67.89", "Fax: 01.23.45.67.80", "Mail: pat@example.org")
    assert outcome(f"{signature}\nFF Bell") == (["FF Bell"], "")


def test_a_quote_with_neither_marks_nor_attribution_is_still_known():
    for sent in (REPORT, RECEIPT, HOLD):
        text = original_from(sent, ours=True).text
        assert outcome(f"C Dunn\n\n{text}\nFF Harding", sent) == (["C Dunn", "FF Harding"], "")


def test_a_sentence_wrapped_before_cut_hale_cuts_nobody():
    text = lines("If he plays like that again next week against the Koalas I may well", "cut Hale")
    orders, warning = outcome(text)
    assert orders == []
    assert '"cut Hale"' in warning


def test_a_long_order_does_not_swallow_the_sign_off_or_the_next_order():
    long = "GROUP 1 Cole, Dunn, Eze, Fairweather, Gillespie, Hale, Ingram, Jovanovic"
    assert outcome(lines(long, "bid 412 5k", long, "Thanks, Pat")) == (
        [long, "bid 412 5k", long],
        "",
    )


def test_flowed_text_is_joined_but_a_stray_space_joins_no_two_orders():
    text = lines("PRESS: well ", "played", "FF Bell ", "CUT Hale")
    assert outcome(text, content_type=FLOWED)[0] == ["PRESS: well played", "FF Bell", "CUT Hale"]
    assert outcome("FF Hard \ning", content_type=f"{FLOWED}; delsp=yes")[0] == ["FF Harding"]


def with_file(name, content):
    return compose(
        sender="pat@example.org",
        sender_name="",
        recipient="league@example.org",
        subject="Orders",
        message_id="<1@client.test>",
        date=SENT_AT,
        text="FF Bell",
        attachments=[(name, "text/plain", content.encode())],
    )


def test_our_own_attachments_and_a_saved_report_are_not_orders():
    [(name, scouting)] = original_from(REPORT, ours=True).files
    for file in ((name, scouting), ("renamed.txt", scouting), ("report.txt", TEXT)):
        found = reading(with_file(*file))
        assert (orders_of(found), found.warnings) == (["FF Bell"], [])
    assert orders_in(with_file("club.json", "CUT Cole")) == ["FF Bell"]
    assert orders_in(with_file("scouting (2).txt", "CUT Cole"), RECEIPT) == ["FF Bell"]


def test_a_form_saved_edited_and_attached_gives_its_changes():
    file = TEXT.replace("C Ames", "C Dunn")
    assert orders_in(with_file("week5.txt", file)) == ["FF Bell", "C Dunn"]


def test_sending_the_same_orders_again_counts():
    first = reply(REPORT, "gmail", "above", ["FF Bell"])
    assert orders_in(reply(REPORT, "outlook-web", "above", ["FF Bell"]), own=[first]) == ["FF Bell"]
    first = letter("Hello, here are my orders for the week.\nFF Bell\n")
    assert orders_in(first, own=[first]) == ["FF Bell"]


def test_an_order_deep_in_a_very_long_message_is_found():
    padding = "la\n" * 5100
    assert orders_in(letter(f"{padding}GROUP 1 Cole,\nEze\n{padding}{marked(TEXT)}")) == [
        "GROUP 1 Cole, Eze"
    ]
    assert reading(letter("FF Bell\n" * 10_001)).refusal


def test_five_hundred_orders_are_read_and_one_more_is_refused():
    assert len(orders_in(letter("Hi\n" + "FF Bell\n" * MAX_LINES + marked(TEXT)))) == MAX_LINES
    found = reading(letter("FF Bell\n" * (MAX_LINES + 1)))
    assert found.lines == []
    assert "more than 500 order lines" in found.refusal


def test_a_signature_just_below_the_quote_gives_no_order():
    raw = reply(REPORT, "mutt", "edited", edits={"FF Harding": "FF Bell"})
    assert orders_in(raw.rstrip() + b"\r\n--=20\r\nC Bell\r\n") == ["FF Bell"]


def test_an_edited_form_counts_when_the_quote_is_trimmed_to_begin_at_its_heading():
    lines = "<br>".join([f"ORDERS {TOKEN}", "FF Bell", *FORM[1:], "END"])
    assert orders_in(letter(f'<div class="yahoo_quoted">{lines}</div>', "text/html")) == ["FF Bell"]
