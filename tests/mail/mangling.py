"""Random ways to quote a mail of ours, and to damage a message, for property tests and fuzzing."""

import html
import textwrap

import msgspec

from gm.mail.message.fingerprint import fingerprint
from gm.mail.message.parse import parse
from gm.mail.reply.reader import original_from, read_reply
from tests.mail import markup
from tests.mail.samples import REPORT, is_order, letter

_REPORT = original_from(REPORT, ours=True)

OUTLOOK = [
    "From: Game Master <league@example.org>",
    "Sent: Friday, 7 March 2031 18:05",
    "To: Pat",
    "Subject: Report",
    "",
]
ATTRIBUTION = ["On 7 Mar 2031, at 18:05, Game Master <league@example.org> wrote:", ""]
_SPLINTERS = [
    *(b"\0", b"\xff\xfe", b"\r", b"\n", b"\n\n", b"\n ", b"=", b"=?x?b?", b"?=", b'"', b"(", b";"),
    *(b"<", b">", b"<!--", b"<pre>", b"<blockquote>", b"</div>", b"&#xD800;", b"&#0;", b"\n> "),
    *(b"\nORDERS k7m2x9qp4tdw3\n", b"\nEND\n", b",\n", b"\nIF ", b"\n-- \n", b"\xed\xa0\x80"),
    *(b"Content-Type: multipart/mixed; boundary=b\n", b"\n--b\n", b"; name*0*=x''%ff; name*=y"),
    *(b"Content-Transfer-Encoding: base64\n", b"; charset=utf-7", b"+2AA-", b"; charset=rot13"),
    *(
        b"From: MAILER-DAEMON\n",
        b"Content-Type: message/delivery-status\n",
        b"\xc4\xb0",
        b"\xc2\xb2",
    ),
]


def _paragraphs(lines):
    return [paragraph.split("\n") for paragraph in "\n".join(lines).split("\n\n")]


def _rewrapped(lines, dice):
    width = dice.randint(20, 90)
    match dice.choice(["kept", "wrapped", "refilled", "joined", "run together", "doubled"]):
        case "wrapped":
            return markup.wrapped(lines, width)
        case "refilled":
            whole = (" ".join(paragraph) for paragraph in _paragraphs(lines))
            options = {"break_long_words": False, "break_on_hyphens": False}
            return [line for text in whole for line in [*textwrap.wrap(text, width, **options), ""]]
        case "joined":
            return [" ".join(paragraph) for paragraph in _paragraphs(lines)]
        case "run together":
            return ["".join(paragraph) for paragraph in _paragraphs(lines)]
        case "doubled":
            return [piece for line in lines for piece in (line, "")]
    return lines


def _cut_short(lines, dice):
    match dice.choice(["kept", "kept", "clipped", "trimmed"]):
        case "clipped":
            text = "\n".join(lines)
            return text[: dice.randint(len(text) // 4, len(text))].split("\n")
        case "trimmed":
            # A cut that starts at a mark of our own cannot be told from a quote with typing below.
            start = dice.choice([i for i, line in enumerate(lines) if not line.startswith(">")])
            return lines[start : dice.randint(start + 1, len(lines))]
    return lines


def quoted(raw, dice, typed=()):
    """`typed` lines above a quote of `raw`: converted, wrapped, cut and marked at random."""
    known = original_from(raw, ours=True)
    lines = known.text.split("\n")
    if known.html and dice.random() < 0.5:
        lines = markup.as_text(known.html, dice.choice(["\t", " ", " | ", "\n"]))
    lines = _cut_short(_rewrapped(lines, dice), dice)
    mark = dice.choice(["", "", "> ", ">", ">> ", " > > ", "| "])
    lines = [mark + line for line in lines]
    if mark and dice.random() < 0.2:
        lines = markup.wrapped(lines, dice.randint(60, 76))
    lines = [*typed, "", *dice.choice([OUTLOOK, ATTRIBUTION, *[[]] * bool(mark)]), *lines]
    space = dice.choice([" ", " ", "\xa0"])
    if dice.random() < 0.3:
        page = "<br>".join(html.escape(line) for line in lines).replace(" ", space)
        return letter(page, "text/html; charset=utf-8")
    text = dice.choice(["\n", "\r\n"]).join(lines).replace(" ", space)
    charset = dice.choice(["utf-8", "cp1252"])
    return letter(text.encode(charset, "replace"), f"text/plain; charset={charset}")


def damaged(raw, dice):
    data = bytearray(raw)
    for _ in range(dice.randint(1, 12)):
        at = dice.randint(0, dice.choice([len(data), min(len(data), 600)]))
        source = dice.randint(0, len(data))
        repeated = data[source : source + dice.randint(0, 300)]
        new = dice.choice([dice.choice(_SPLINTERS), dice.randbytes(3), repeated, b""])
        data[at : at + dice.choice([0, 0, 1, 40])] = new
    return bytes(data)


def take_in(raw):
    """All that intake does with a message, which is then also quoted as the manager's own."""
    mail = parse(raw)
    known = [_REPORT, original_from(raw, ours=False)]
    readings = [read_reply(mail, known[:count], is_order) for count in (1, 2)]
    # Encoding raises on a lone surrogate, and writes a NUL as an escape.
    stored = msgspec.json.encode([fingerprint(raw), mail, readings])
    assert b"\\u0000" not in stored.replace(b"\\\\", b"")
    return readings[0]
