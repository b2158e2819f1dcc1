"""Time and memory against size, for awkward mail: python -m benchmarks.mail_growth

Each shape is read at one size and at four times that. In step means a ratio of 4; quadratic is 16.
With --full, each is also timed at the 10 MB limit. Name shapes to run only those.
"""

import sys
import tracemalloc

from benchmarks.measure import Figures, cpu_seconds
from gm.mail.message.fingerprint import fingerprint
from gm.mail.message.limits import MAX_BYTES
from gm.mail.message.parse import parse
from gm.mail.reply.reader import original_from, read_reply
from tests.mail.mangling import OUTLOOK
from tests.mail.samples import FORM, REPORT, TOKEN, is_order, letter

SMALL = 50_000
KNOWN = original_from(REPORT, ours=True)
HEADING = f"ORDERS {TOKEN}\n"
HTML = "text/html"
CITED = "\n".join(OUTLOOK) + "Wombats 14.12 (96) beat Koalas 12.15 (87).\n"

# What opens the body, what is repeated to fill it, what closes it, and its type.
SHAPES = {
    "prose": ("", "A line of small talk about the match on Friday.\n", "", "text/plain"),
    "one line": ("PRESS: ", "word ", "", "text/plain"),
    "short lines": ("", "a\n", "", "text/plain"),
    "orders": ("", "FF Bell\n", "", "text/plain"),
    "quoted orders": ("", "> FF Bell\n", "", "text/plain"),
    "quote marks": ("", "> ", "x", "text/plain"),
    "flowed": ("", "on and on \n", "", "text/plain; format=flowed"),
    "reports": ("", KNOWN.text, "", "text/plain"),
    "forms": ("", HEADING + "\n".join(FORM) + "\nEND\n", "", "text/plain"),
    "headings": ("", HEADING, "", "text/plain"),
    "long form": (HEADING, "C Ames\n", "END", "text/plain"),
    "run-together form": (HEADING, "FF HardingCHF O'Sullivan", "END", "text/plain"),
    "long order": (HEADING + "GROUP 1 Cole,\n", "Dunn,\n", "END", "text/plain"),
    "header blocks": ("", CITED + "CUT Eze\n", "", "text/plain"),
    "labels": ("", "Note: 7/3/2031 18:05 a@b:\n", "", "text/plain"),
    "inside a quote": (CITED, "CUT Dunne, again\n", "", "text/plain"),
    "tables": ("<table>", '<tr><td style="color:red">12</td><td>Ames</td></tr>', "", HTML),
    "nested divs": ("", "<div>a", "", HTML),
    "nested quotes": ("", "<blockquote>a", "", HTML),
    "stray end tags": ("<div>" * 900, "</b>a", "", HTML),
    "open tags": ("", '<a b="', "", HTML),
    "open comments": ("", "<!-- <style ", "", HTML),
    "entities": ("", "&#38;&amp&", "", HTML),
    "bad UTF-8": ("", "a\udcff", "", "text/plain"),
    "near boundaries": ("--b\n\n", "--bx\n", "", "multipart/mixed; boundary=b"),
    "bounce": ("--b\n\n", "<a@b.test>: failed\n", "", "multipart/report; boundary=b"),
}


def message(shape, size):
    opening, unit, closing, content_type = SHAPES[shape]
    body = opening + unit * (size // len(unit.encode(errors="surrogateescape"))) + closing
    return letter(body.encode(errors="surrogateescape"), content_type)


def take_in(raw):
    """Also as a follow-up to itself, so that what may be quoted grows too."""
    fingerprint(raw)
    mail = parse(raw)
    read_reply(mail, [KNOWN], is_order)
    read_reply(mail, [KNOWN, original_from(raw, ours=False)], is_order)


def seconds(raw):
    """Quick readings are repeated, so that noise does not make the ratio."""
    times = [cpu_seconds(lambda: take_in(raw))]
    while sum(times) < 0.3:
        times.append(cpu_seconds(lambda: take_in(raw)))
    return min(times)


def peak_bytes(raw):
    tracemalloc.start()
    read_reply(parse(raw), [KNOWN], is_order)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main(arguments):
    figures = Figures()
    for shape in [word for word in arguments if word != "--full"] or SHAPES:
        if "--full" in arguments:
            raw = message(shape, MAX_BYTES - 1000)
            time = cpu_seconds(lambda r=raw: read_reply(parse(r), [KNOWN], is_order))
            figures.add(f"{shape}: seconds for 10 MB", time)
        small, large = message(shape, SMALL), message(shape, 4 * SMALL)
        time = seconds(large)
        figures.add(f"{shape}: seconds for 200 KB", time)
        figures.add(f"{shape}: time, 200 KB to 50 KB", time / seconds(small), high=7)
        figures.add(
            f"{shape}: memory, 200 KB to 50 KB", peak_bytes(large) / peak_bytes(small), high=5
        )
    too_big = message("prose", MAX_BYTES + 100)
    too_many = letter("--b\n\nx\n" * 1_400_000, "multipart/mixed; boundary=b")
    opening = "".join(
        f"--{level}x\nContent-Type: multipart/mixed; boundary={level + 1}x\n\n"
        for level in range(150_000)
    )
    too_deep = letter(opening, "multipart/mixed; boundary=0x")
    for name, raw in (
        ("10 MB", too_big),
        ("200 parts", too_many),
        ("20 levels of parts", too_deep),
        ("1000 levels of HTML", message("nested divs", MAX_BYTES - 1000)),
    ):
        assert parse(raw).refusal
        figures.add(
            f"Refusal past {name}, ms", cpu_seconds(lambda r=raw: parse(r)) * 1000, high=100
        )
    figures.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
