"""The manual is true: its pages are current, and its examples run."""

import re
import shlex
from pathlib import Path

import pytest

from gm.games import NAMES, game_named
from gm.service.command_registry import member_commands
from gm.service.config.home_file import read_config
from gm.service.config.league_file import read_plan
from tests.docs.pages import DOCS, commands, generated

PAGES = {
    page: page.read_text("utf-8")
    for page in (DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md")))
}


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [block for text in PAGES.values() for block in pattern.findall(text)]


def test_the_generated_pages_are_current():
    stale = [file.name for file, text in generated().items() if PAGES.get(file) != text]
    assert stale == [], "run make docs"


def test_every_link_leads_somewhere():
    links = [
        (page, link)
        for page, text in PAGES.items()
        for link in re.findall(r"\]\(([^)#:]+)[)#]", text)
    ]
    assert [link for page, link in links if not (page.parent / link).exists()] == []
    assert {page for page in PAGES if page.name != "README.md"} <= {
        (p.parent / link).resolve() for p, link in links
    }


def test_every_order_line_is_documented():
    service = PAGES[DOCS / "order-lines.md"] + PAGES[DOCS / "playing.md"]
    assert [word for word in member_commands().keywords.words if f"`{word}" not in service] == []
    for name in NAMES:
        rulebook = PAGES[DOCS / "games" / f"{name}.md"]
        assert [word for word in game_named(name).keywords.words if word not in rulebook] == []


def test_every_command_shown_exists_with_its_flags():
    known = dict(commands())
    shown = [
        line for block in blocks("sh") for line in block.splitlines() if line.startswith("gm ")
    ]
    assert len(shown) > 10
    for words in (shlex.split(line, comments=True) for line in shown):
        command = known.get(" ".join(words[:3])) or known[" ".join(words[:2])]
        flags = {"--home", *(flag for param in command.params for flag in param.opts)}
        assert {word for word in words if word.startswith("--")} <= flags, words


@pytest.mark.parametrize("text", [block for block in blocks("toml") if block.startswith("game =")])
def test_each_league_file_shown_founds_a_league(gm, text):
    Path("league.toml").write_text(text)
    for roster in re.findall(r'roster = "(.*)"', text):
        rows = (f"Al Number{'abcdefghijklmnopqrstuv'[n]},1,25,25,25,25" for n in range(22))
        Path(roster).write_text("\n".join(["name,age,mark,scramble,defense,kick", *rows]))
    gm("init")
    founded = gm("league new shown --from league.toml --json").json()
    assert founded["game"] == read_plan("league.toml").game.name


@pytest.mark.parametrize(
    "text", [block for block in blocks("toml") if block.startswith("address =")]
)
def test_each_gm_toml_shown_loads(tmp_path, text):
    (tmp_path / "gm.toml").write_text(text)
    assert "@" in read_config(tmp_path).address


@pytest.mark.parametrize("text", blocks("orders"))
def test_the_orders_shown_are_accepted_by_the_league_that_seed_1_founds(gm, text):
    gm("init")
    gm("league new south --seed 1")
    checked = gm("orders check south WOM - --json", text.encode()).json()
    assert len(checked["accepted"]) >= len(text.splitlines())
