import base64

import pytest

from gm.errors import Refusal
from gm.mail.message.addresses import normal_address
from gm.mail.message.limits import MAX_BYTES, MAX_DEPTH, MAX_HTML_DEPTH, MAX_PARTS
from gm.mail.message.parse import parse
from tests.mail.samples import REPORT, TOKEN, letter, orders_in


def part(content_type, body, headers=""):
    return f"Content-Type: {content_type}\n{headers}\n{body}"


def multipart(subtype, *parts, boundary="b"):
    body = "".join(f"--{boundary}\n{one}\n" for one in parts) + f"--{boundary}--\n"
    return part(f'multipart/{subtype}; boundary="{boundary}"', body)


def file(content_type, name, body="AAAA", disposition="attachment"):
    return part(content_type, body, f'Content-Disposition: {disposition}; filename="{name}"\n')


def message(entity):
    return f"From: pat@example.org\nSubject: Orders\n{entity}".encode()


def texts(raw):
    return [row.text.strip() for row in parse(raw).body.rows]


ORDER = part("text/plain", "FF Bell")


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ("Pat <Pat@Example.ORG>", "pat@example.org"),
        ('"Example, Pat" <pat+afl@example.org>', "pat+afl@example.org"),
        ("Example, Pat <pat@example.org>", "pat@example.org"),
        ("pat@example.org (Pat)", "pat@example.org"),
        ("pat@example.org <pat@example.org>", "pat@example.org"),
        ("Zoë <o'neil@bücher.test>", "o'neil@xn--bcher-kva.test"),
        ('"alice@a.test" <bob@b.test>', "bob@b.test"),
        ("alice@a.test <bob@b.test>", None),
        ("alice@a.test, bob@b.test", None),
        ("<alice@a.test> <bob@b.test>", None),
        ("alice@a.test\nFrom: bob@b.test", None),
        ("a@", None),
        ("", None),
    ],
)
def test_the_sender_is_one_address_or_nobody(header, sender):
    assert parse(f"From: {header}\nReply-To: kim@example.org\n\nHi".encode()).sender == sender


def test_an_address_typed_by_the_game_master_is_tidied_or_refused():
    assert normal_address(" Pat <Pat@Example.org> ") == "pat@example.org"
    with pytest.raises(Refusal, match="not one email address"):
        normal_address("pat@example.org\nBcc: kim@example.org")


def test_references_run_from_the_parent_back_to_the_oldest():
    headers = "Message-ID: <[x@y]>\nIn-Reply-To: 3@x\nReferences: <1@x>\n <2\n @x>,<3@x>\n"
    mail = parse(letter("Hi", headers=headers))
    assert (mail.message_id, mail.references) == ("<[x@y]>", ["<3@x>", "<2@x>", "<1@x>"])


@pytest.mark.parametrize(
    ("header", "subject"),
    [
        ("=?utf-8?q?Z=C3=B6e?=\n =?utf-8?b?4oCZcw==?= orders", "Zöe’s orders"),
        ("Zöe =?x-unknown?q?caf=C3=A9?=", "Zöe café"),
        ("=?utf-8?q?a=0D=0ABcc:_x=00?=", "a Bcc: x"),
        ("Zöe asks =? why", "Zöe asks =? why"),
    ],
)
def test_a_subject_is_one_line_of_text(header, subject):
    assert parse(f"Subject: {header}\n\n".encode()).subject == subject


@pytest.mark.parametrize(
    ("text", "written", "label"),
    [
        ("TRAIN 1–2", "cp1252", "us-ascii"),
        ("TRAIN 1–2", "cp1252", "iso-8859-1"),
        ("FF Müller", "utf-8", "x-unknown"),
        ("FF Müller", "utf-8", "rot13"),
        ("FF Müller", "utf-8", ""),
        ("FF Müller", "utf-16", "utf-8"),
        ("FF Müller", "utf-16-be", "utf-16be"),
        ("FF Bell.", "ascii", "utf-16"),
        ("FF สมชาย", "cp874", "windows-874"),
        ("FF כהן", "iso-8859-8", "iso-8859-8-i"),
        ("FF 朱镕基", "gbk", "gb2312"),
        ("FF 朱镕基", "gbk", "x-gbk"),
        ("FF 髙橋", "cp932", "windows-31j"),
        ("FF 田中", "iso-2022-jp", "ISO-2022-JP"),
    ],
)
def test_text_is_read_in_the_charsets_that_mail_programs_name(text, written, label):
    assert texts(letter(text.encode(written), f"text/plain; charset={label}")) == [text]


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("cp1252", "utf-8"),
        ("utf-8", "iso-8859-1"),
        ("latin-1", "x-unknown"),
        ("latin-1", "rot13"),
        ("utf-16-be", "utf-16"),
    ],
)
def test_ascii_orders_survive_a_false_label(written, label):
    raw = letter("C Ames\nFF Müller\nCUT Hale".encode(written), f"text/plain; charset={label}")
    first, damaged, last = texts(raw)
    assert (first, last) == ("C Ames", "CUT Hale")
    assert damaged != "FF Mller"


def test_base64_that_lost_its_padding_is_read():
    body = base64.b64encode(b"FF Bell").rstrip(b"=")
    assert texts(letter(body, headers="Content-Transfer-Encoding: BASE64\n")) == ["FF Bell"]


@pytest.mark.parametrize(
    ("page", "rows"),
    [
        ("FF Bell<div>CUT Hale</div>C\n  Ames<br>HELP", ["FF Bell", "CUT Hale", "C Ames", "HELP"]),
        ("<b>F</b>F <span>O&#39;Neil</span> IF lead<6 &amp;", ["FF O'Neil IF lead<6 &"]),
        ("<pre>FF Bell\nCUT Hale</pre>C\nAmes", ["FF Bell", "CUT Hale", "C Ames"]),
        ('<div style="white-space: pre-wrap">FF Bell\nHELP</div>', ["FF Bell", "HELP"]),
        ("<table><tr><td><p>FF</p><td><p>Bell</p><tr><td>C<td>Ames", ["FF Bell", "C Ames"]),
        ("<title>CUT Hale</title><!-- <p>CUT Eze --><style>p{}</style>HELP", ["HELP"]),
        ('<a title="a > b">HELP</a><![if !mso]>', ["HELP"]),
    ],
)
def test_html_is_read_in_the_lines_that_its_writer_saw(page, rows):
    assert texts(letter(page, "text/html")) == rows


def test_an_indent_in_gmail_is_not_a_quote():
    page = '<blockquote style="margin:0 0 0 40px;border:none;padding:0px">FF Bell</blockquote>'
    assert orders_in(letter(page, "text/html")) == ["FF Bell"]


def test_a_signed_nested_message_with_a_logo_is_read_without_remark():
    html = part("text/html", "FF Bell<br>CUT Hale")
    related = multipart(
        "related", html, file("image/png", "logo.png", disposition="inline"), boundary="r"
    )
    body = multipart("alternative", part("text/plain", "FF BellCUT Hale"), related, boundary="a")
    raw = message(multipart("signed", body, file("application/pkcs7-signature", "smime.p7s")))
    assert (texts(raw), parse(raw).unread) == (["FF Bell", "CUT Hale"], [])


def test_parts_are_not_glued_and_an_empty_html_part_hides_nothing():
    assert texts(message(multipart("mixed", ORDER, ORDER))) == ["FF Bell", "FF Bell"]
    assert texts(message(multipart("alternative", ORDER, part("text/html", "<br>")))) == ["FF Bell"]


def test_a_missing_boundary_loses_nothing():
    assert texts(message(multipart("mixed", ORDER).removesuffix("--b--\n"))) == ["FF Bell"]
    assert orders_in(letter("FF Bell\n-- \nPat", "multipart/mixed")) == ["FF Bell"]


@pytest.mark.parametrize(
    ("content_type", "name", "words"),
    [
        ("application/ms-tnef", "winmail.dat", "Rich Text"),
        ("application/octet-stream", "Orders.DOCX", "a Word file"),
        ("text/rtf", "orders.rtf", "a Word file"),
        ("image/jpeg", "lineup.jpg", "a picture"),
        ("application/zip", "orders.zip", "not plain text"),
    ],
)
def test_what_cannot_be_read_is_named_with_what_to_send(content_type, name, words):
    beside = parse(message(multipart("mixed", ORDER, file(content_type, name))))
    [sentence] = beside.unread
    assert all(piece in sentence for piece in (name, words, ".txt file"))
    assert beside.refusal is None
    assert words in parse(message(file(content_type, name))).refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_attached_file_with_no_label_is_read_as_its_editor_saved_it(encoding):
    raw = letter("FF Müller".encode(encoding), "text/plain; name=orders.txt")
    assert [row.text for row in parse(raw).files[0].body.rows] == ["FF Müller"]


def test_an_attached_file_in_an_unknown_encoding_is_pointed_out():
    raw = letter("FF Šťastný".encode("cp1250"), "text/plain; name=orders.txt")
    assert '"orders.txt" is not saved as UTF-8' in parse(raw).refusal


def test_an_empty_file_of_orders_is_pointed_out():
    files = (file("text/plain", name, "") for name in ("orders.txt", "ATT00001.txt"))
    [sentence] = parse(message(multipart("mixed", ORDER, *files))).unread
    assert '"orders.txt" is empty' in sentence


def test_a_report_forwarded_as_an_attachment_shows_its_token_and_gives_no_order():
    raw = message(multipart("mixed", ORDER, part("message/rfc822", REPORT.decode())))
    assert (parse(raw).tokens, orders_in(raw)) == ([TOKEN], ["FF Bell"])


def test_tokens_are_found_however_they_were_quoted():
    text = f"My orders automatically\nOrders: {'A1' * 7}\n"
    text += f"> ORDERS\n> {'b2' * 7}\nORDERS {TOKEN}FF Bell"
    assert parse(letter(text)).tokens == ["a1" * 7, "b2" * 7, TOKEN]


def nested(depth):
    entity = ORDER
    for level in range(depth):
        entity = multipart("mixed", entity, boundary=f"b{level}x")
    return message(entity)


def nested_html(depth):
    """The html and body elements count, though they are not written."""
    return letter("<div>" * (depth - 2) + "FF Bell", "text/html")


def sized(size):
    return letter("FF Bell\n").ljust(size)


@pytest.mark.parametrize(
    ("build", "limit", "words"),
    [
        (nested, MAX_DEPTH, "nested more than 20 deep"),
        (lambda count: message(multipart("mixed", *[ORDER] * count)), MAX_PARTS, "200 parts"),
        (nested_html, MAX_HTML_DEPTH, "HTML nested more than 1000 deep"),
        (sized, MAX_BYTES, "larger than 10 MB"),
    ],
)
def test_a_message_at_a_limit_is_read_and_one_past_it_is_refused(build, limit, words):
    assert texts(build(limit))[0] == "FF Bell"
    past = parse(build(limit + 1))
    assert words in past.refusal
    assert (past.sender, past.body.rows) == ("pat@example.org", [])


def test_nesting_that_would_exhaust_the_stack_is_refused():
    assert "nested" in parse(nested(1500)).refusal


@pytest.mark.parametrize("below", ["C Ames", "<div>C Ames</div>", "\n<p class=x>C Ames"])
def test_a_stray_end_of_a_paragraph_ends_a_line(below):
    assert texts(message(part("text/html", f"<div>FF Bell</P>{below}"))) == ["FF Bell", "C Ames"]


def test_a_style_sheet_reaches_elements_like_those_that_came_before_it():
    page = "<body><p class=a>FF Bell</p><style>.a {display:none}</style><p class=a>CUT Hale</p>"
    assert texts(message(part("text/html", page))) == ["FF Bell"]
