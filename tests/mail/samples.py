"""Mail of ours with every kind of text that looks like an order and is none."""

import html
from datetime import UTC, datetime

from gm.league.orders.lines import Keywords, join_wrapped, tidy_order
from gm.mail.message.compose import compose
from gm.mail.message.parse import parse
from gm.mail.reply.reader import original_from, read_reply

_WORDS = (
    "FF CHF C RUCK RESERVES GROUP TRAIN SWAP SUB STYLE BID CUT CANCEL PRESS TELL NAME HELP CONFIRM"
)
KEYWORDS = Keywords({word: word for word in _WORDS.split()})
TOKEN = "k7m2x9qp4tdw3"
SENT_AT = datetime(2031, 3, 7, 7, 5, tzinfo=UTC)
FORM = [
    "FF Harding",
    "CHF O'Sullivan",
    "C Ames",
    "RUCK Cole",
    "RESERVES 101, 102",
    "GROUP 1 Cole, Dunn, Eze, Fairweather, Gillespie, Hale,",
    "Ingram, Jovanovic",
    "TRAIN 1 +4 MARK 3 SCRAMBLE 3 DEFENSE 1",
    "STYLE attack IF quarter>=4 trail>=18",
    "SWAP Fairweather, Gillespie",
    "IF quarter>=3 trail>=12 fatigue>=6",
    "SUB Dunn, Eze IF quarter>=4",
    "BID 530 20k",
]


def is_order(text):
    return KEYWORDS.split(tidy_order(text)) is not None


def _rendered(kind, lines):
    """One block as text and as HTML. As in the real reports, the two differ in wording."""
    safe = [html.escape(line) for line in lines]
    if kind == "table":
        cell = '<td style="padding:2px 6px;border-bottom:1px solid #dde3ea;text-align:right">'
        rows = "".join(f"<tr>{cell}{row.replace('|', f'</td>{cell}')}</td></tr>\n" for row in safe)
        text = ["".join(f"{cell:<12}" for cell in line.split("|")).rstrip() for line in lines]
        return text, f"<table>{rows}</table>"
    if kind == "list":
        return [f"  {line}" for line in lines], f"<ul><li>{'</li><li>'.join(safe)}</li></ul>"
    if kind == "form":
        return lines, f'<div style="font-family:monospace">{"<br>".join(safe)}</div>'
    if kind == "heading":
        return [lines[0].upper(), "-" * len(lines[0])], f"<h2>{safe[0]}</h2>"
    if kind == "quote":
        return [f"> {line}" for line in lines], f"<blockquote>{'<br>'.join(safe)}</blockquote>"
    if kind == "link":
        return [f"{lines[0]} {lines[1]}"], f'<p><a href="{safe[1]}">{safe[0]}</a></p>'
    return lines, f"<p>{' '.join(safe)}</p>"


def ours(subject, *blocks, with_html=True, attachments=()):
    texts, pages = zip(*(_rendered(kind, lines) for kind, *lines in blocks), strict=True)
    page = (
        f"<!doctype html><html><head><title>{subject}</title></head><body>"
        '<div style="display:none">News of your club</div>'
        f"<table><tr><td>{''.join(pages)}</td></tr></table></body></html>"
    )
    return compose(
        sender="league@example.org",
        sender_name="Game Master",
        recipient="pat@example.org",
        subject=subject,
        message_id=f"<{subject.encode().hex()[:40]}@example.org>",
        date=SENT_AT,
        text="\n\n".join("\n".join(lines) for lines in texts),
        html=page if with_html else None,
        attachments=attachments,
    )


def form(token=TOKEN, lines=FORM):
    return ("form", f"ORDERS {token}", *lines, "END")


def report(players=4, **options):
    squad = [
        f"{('FF', 'C', 'RUCK')[n % 3]}|Müller|{100 + n}|{n % 37}|{n % 11}" for n in range(players)
    ]
    return ours(
        "Wombats: week 5 report",
        ("prose", "Wombats 14.12 (96) beat Koalas 12.15 (87)."),
        (
            "prose",
            "A quiet week on the market, although the Koalas surprised everyone and",
            "cut Hale",
            "on the eve of the match. If the Emus bid 412 55k they will regret it.",
        ),
        ("heading", "Lineup"),
        ("table", "Place|Player|No.|Mark|Kick", *squad, "FF|Harding", "CUT|Dunn"),
        ("heading", "What became of your orders"),
        ("list", "FF Harding", "BID 412 55k", "CUT Ingram", "TRAIN 1 +2 KICK 3"),
        ("heading", "Press"),
        ("quote", "PRESS: Koalas for the flag", "CUT Cole", "TELL WOM: give up now"),
        ("list", "CANCEL ALL"),
        ("prose", "Reply by Friday 14 March 2031, 18:00, to league@example.org:"),
        form(),
        ("list", "CUT Eze", "HELP"),
        ("link", "The rules are at", "https://example.org/rules"),
        attachments=[("scouting.txt", "text/plain", b"Scouting\nFF Young 20 25\nCUT Cole\n")],
        **options,
    )


REPORT = report()
TEXT_REPORT = report(with_html=False)
RECEIPT = ours(
    "Re: Wombats: week 5 report",
    ("prose", "Your orders for week 6 have been changed."),
    ("list", "FF Bell", "CUT Hale"),
    ("prose", 'Line 4, "CHF Hardng": the Wombats have no Hardng. Did you mean Harding (101)?'),
    form("r3c31ptr3c31pt", ["FF Bell", *FORM[1:], "CUT Hale"]),
)
HELP = ours(
    "How to give orders",
    ("prose", "Type lines like these at the top of a reply."),
    ("table", "FF Harding|Put him there", "BID 412 55k|The most to pay", "CUT Hale|Release him"),
    ("list", "CANCEL ALL", "PRESS: text"),
)
HOLD = ours(
    "Please confirm your orders",
    ("list", "CUT Hale"),
    ("prose", "These orders are held. To release them, reply with this line:"),
    ("list", "CONFIRM 7k2m9q"),
)


def reading(raw, *sent, own=()):
    known = [original_from(mail, ours=True) for mail in sent or [REPORT]]
    known += [original_from(mail, ours=False) for mail in own]
    return read_reply(parse(raw), known, is_order)


def orders_of(found):
    """The orders that a game's parser would take from a Reading."""
    return [
        line.text
        for line in join_wrapped(found.lines, KEYWORDS)
        if not line.echo and is_order(line.text)
    ]


def orders_in(raw, *sent, own=()):
    return orders_of(reading(raw, *sent, own=own))


def letter(body, content_type="text/plain; charset=utf-8", headers=""):
    content = body if isinstance(body, bytes) else body.encode()
    return f"From: pat@example.org\n{headers}Content-Type: {content_type}\n\n".encode() + content
