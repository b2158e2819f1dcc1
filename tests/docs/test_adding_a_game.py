"""The tutorial shows the example game's real code, and the framework's real steps."""

import re
from pathlib import Path

from gm.league import Week

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "adding-a-game.md").read_text()


def words(code):
    """Code without its spacing, which the formatter changes when a method has no class."""
    return " ".join(code.split())


def test_the_code_shown_is_the_example_games():
    source = "".join(path.read_text() for path in (ROOT / "examples" / "shootout").glob("*.py"))
    shown = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert shown
    assert [code for code in shown if words(code) not in words(source)] == []


def test_every_step_of_a_week_is_described():
    steps = {name for name in vars(Week) if not name.startswith("_")}
    steps -= {"play", "open_league", "club_view"}
    assert [step for step in steps if f"`{step}`" not in PAGE] == []
