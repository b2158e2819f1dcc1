"""Only what the manager sees, and wrote, counts: no hidden text, signature or quoted link."""

import random
from email.message import EmailMessage

import pytest

from tests.mail.mangling import OUTLOOK, quoted
from tests.mail.samples import FORM, REPORT, TOKEN, letter, orders_in, ours, reading

STYLES = """text-decoration:line-through|TEXT-DECORATION-LINE: underline line-through|opacity:0.0
display: none !important|visibility:hidden|font-size:0|font-size:1px|mso-hide:all|color:#FFF
max-height:0;overflow:hidden|color:transparent|color:rgb(1, 2, 3);background:#010203"""
UNSEEN = [
    *(f"<{tag}>{{}}</{tag}>" for tag in ("s", "strike", "del")),
    *(f'<span style="{x}"><b>{{}}</b></span>' for x in STYLES.replace("\n", "|").split("|")),
    "<span hidden>{}</span>",
    "<!-- {} -->",
    '<font color="white">{}</font>',
    '<style>p.a, .s1 {{text-decoration: line-through}}</style><span class="s1">{}</span>',
    "~~{}~~",
]
SIGNATURE_LINES = ["C Ames", "Cut Price Tyres", "Name: Pat", "Press: media@acme.test", "Train Crew"]
TARGET = f"mailto:league@example.org?subject=Week 6&body=ORDERS {TOKEN}%0A CUT Hale %0AEND"


def page(source):
    return letter(source, "text/html; charset=utf-8")


def from_pat(text):
    return letter(text).replace(b"pat@example.org", b"Pat Jones <pat@example.org>", 1)


@pytest.mark.parametrize("unseen", UNSEEN)
def test_struck_out_and_hidden_text_is_no_order(unseen):
    assert orders_in(page(f"<p>{unseen.format('CUT Hale')}</p><p>FF Bell</p>")) == ["FF Bell"]
    form = [f"ORDERS {TOKEN}", f"FF {unseen.format('Harding')} Eze", *FORM[1:], "END"]
    assert orders_in(page(f"<blockquote>{'<br>'.join(form)}</blockquote>")) == ["FF Eze"]


@pytest.mark.parametrize(
    "seen",
    [
        '<div style="font-size:0"><span style="font-size:14px">{}</span></div>',
        '<div style="background:#222"><span style="color:white">{}</span></div>',
        '<span style="caret-color:rgb(255,255,255);color:rgb(255,255,255)">{}</span>',
        "<style>@media print {{ p {{display:none}} }}</style><p>{}</p>",
        '<div id="AppleMailSignature">Hello<br>{}<br>Bye</div>',
    ],
)
def test_text_that_shows_counts(seen):
    assert orders_in(page(seen.format("FF Bell"))) == ["FF Bell"]


def test_the_text_part_does_not_bring_back_what_the_html_strikes_out():
    mail = EmailMessage()
    mail.set_content("CUT Hale")
    mail.add_alternative("<s>CUT Hale</s>", "html")
    assert orders_in(bytes(mail)) == []


@pytest.mark.parametrize(
    "source",
    [
        "FF Bell</br>CUT Hale",
        "<div>FF Bell</P>CUT Hale</div>",
        "FF Bell<blockquote><div>Wombats 14.12 (96) beat Koalas</blockquote>CUT Hale",
    ],
)
def test_sloppy_html_breaks_lines_as_a_browser_does(source):
    assert orders_in(page(source)) == ["FF Bell", "CUT Hale"]


@pytest.mark.slow
def test_no_signature_gives_an_order():
    openings = [["-- "], ["---", "Pat Jones"], ["Pat Jones"], ["Cheers,"], ["Regards", "Pat"]]
    marks = ['class="moz-signature"', 'class="gmail_signature"', 'id="Signature"']
    for seed in range(300):
        dice = random.Random(seed)
        signature = dice.sample(SIGNATURE_LINES, dice.randint(1, 4))
        typed = dice.sample(["FF Bell", "bid 412 5k", "Name: Wombats"], dice.randint(0, 2))
        if seed % 3:
            parts = [typed, [*dice.choice(openings), *signature]]
            if "-- " not in parts[1]:
                dice.shuffle(parts)
            raw = from_pat("\n\n".join(["Hello", *("\n".join(part) for part in parts)]))
        else:
            parts = [
                "<br>".join(typed),
                f"<div {dice.choice(marks)}>{'<br>'.join(signature)}</div>",
            ]
            dice.shuffle(parts)
            raw = page("".join(parts))
        assert orders_in(raw) == typed, seed


@pytest.mark.parametrize(
    "card",
    [
        "Name: Pat Smith\nPhone: 555 0100",
        "NAME: Pat Smith\nTEL: 555 0100",
        "Name: Pat Smith\n\nMobile: 0400 555 010",
        "Name: Pat Smith | Phone: 555 0100",
        "Press: media@acme.test",
        "Name: Pat Jones",
    ],
)
def test_a_business_card_is_a_signature_with_no_mark(card):
    assert orders_in(from_pat(f"FF Bell\n\n{card}")) == ["FF Bell"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Name: Wombats", 1),
        ("Press: we were robbed\nName: Wombats\n\nPat", 2),
        ("PRESS: ring 555 0100 for tickets\nPat Jones", 1),
        ("Thanks!\nff bell", 1),
        ("FF Bell\n---\nC Ames\nCUT Hale", 3),
        ("Cheers,\nPat\nCUT Hale", 1),
    ],
)
def test_orders_that_look_a_little_like_a_signature_count(text, count):
    assert len(orders_in(from_pat(text))) == count


@pytest.mark.parametrize(
    "attribution",
    ["On Fri, 7 Mar 2031, Game\nMaster wrote:", "Am 07.03.31 um 18:05 schrieb Game Master:"],
)
def test_an_order_that_runs_into_the_attribution_is_parted_from_it(attribution):
    assert orders_in(letter(f"BID 412 309{attribution}\n> Hello")) == ["BID 412 309"]


@pytest.mark.parametrize("first", [0, 1])
def test_a_pasted_form_with_marks_on_all_but_its_first_line_gives_only_its_changes(first):
    form = [f"ORDERS {TOKEN}", *FORM[:2], "C Dunn", *FORM[3:], "END"][first:]
    assert orders_in(letter("\n> ".join(form))) == ["C Dunn"]


@pytest.mark.parametrize(
    "link",
    [
        f"CUT Hale <{TARGET}>",
        f"CUT Hale\n[{TARGET}]",
        f"[CUT Hale]({TARGET})",
        f"CUT Hale [1]\n\nLinks:\n[1] {TARGET.replace(' ', '%20')}",
        f"CUT Hale<{TARGET}>".replace("%0A ", "%0A\n"),
    ],
)
def test_a_quoted_link_is_never_an_order(link):
    sent = ours("Week 6", ("prose", "One thing to decide this week."), ("list", "CUT Hale"))
    whole = f"One thing to decide this week.\n{link}"
    for quote in (link, "\n".join([*OUTLOOK, whole]), "> " + whole.replace("\n", "\n> ")):
        assert orders_in(letter(f"FF Bell\n\n{quote}"), sent) == ["FF Bell"]
    assert reading(letter("\n".join([*OUTLOOK, whole])), sent).warnings == []


def test_a_refilled_quote_that_is_cut_off_in_its_overflow_gives_no_order():
    text = "> Place Player No. Mark Kick FF Müller 100 0 0 C Müller 101 1 1\nRUCK Müller 102"
    assert orders_in(letter(text)) == []
    assert orders_in(quoted(REPORT, random.Random(4769))) == []
