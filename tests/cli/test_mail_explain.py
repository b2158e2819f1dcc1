"""`gm mail show --explain`, and the page that works a reply through the reader."""

import re
from email.message import EmailMessage
from pathlib import Path

import pytest

from gm.mail.reply import labels
from tests.mail.reply.test_real_clients import unpack

PAGE = (Path(__file__).parents[2] / "docs" / "reply-reader.md").read_text("utf-8")


def block(language):
    return re.search(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)[1]


@pytest.fixture
def explain(gm, tmp_path, monkeypatch):
    """Takes a message into a home that has sent a report, and explains it."""
    monkeypatch.setenv("GM_HOME", str(unpack(tmp_path, "homes/report") / "homes" / "report"))

    def run(raw, flags=""):
        gm("mail ingest", raw)
        return gm(f"mail show 1 --explain {flags}")

    return run


def test_the_page_shows_what_the_command_prints(explain, gm):
    assert explain(block("mail").encode()).out == block("explained")
    assert "FF 126" in gm("orders show south WOM --json").json()["orders"]
    gm("mail show 1 --explain --out", code=2)
    gm("mail show 1 --json", code=2)
    assert "There is no message 2" in gm("mail show 2 --explain", code=1).err


def test_the_page_lists_every_rule_in_order():
    rules = (*labels.KNOWN_RULES, *labels.FORM_RULES, *labels.SPAN_RULES, *labels.OWN_RULES)
    listed = re.findall(r"\| `([a-z-]+)`[ *]*\| (\w+) \|", PAGE)
    assert listed == [(rule.name, rule.label) for rule in rules]


def test_a_senders_control_characters_never_reach_the_terminal(explain, gm):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "pat@example.test", "=?utf-8?q?Hi=1B[2J?="
    mail.set_content("Cheers,\nC Bell\x9b2J\n\nsee \x1b]0;title\x07 \u202ethis [bold]\n")
    mail.add_attachment("FF Drummond\x08\n", filename="orders\x1b[1m.txt")
    shown = explain(bytes(mail)).out
    assert shown.replace("\n", "").isprintable()
    assert all(part in shown for part in ("Attachment: orders", "[bold]", 'Warning: "C Bell'))
    data = gm("mail show 1 --explain --json")
    assert data.out.replace("\n", "").isprintable()
    assert [(x["file"] is None, x["line"], x["label"]) for x in data.json()["lines"]] == [
        (True, 1, "typed"),
        (True, 2, "doubtful"),
        (True, 4, "typed"),
        (False, 1, "typed"),
    ]


def test_a_refused_message_is_explained_by_its_refusal(explain):
    shown = explain(b"From: pat@example.test\n\n" + b"FF Drummond\n" * 501).out
    assert "Refused: Your message has more than 500 order lines" in shown
