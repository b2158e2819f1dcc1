"""The registry of mail commands: what every record must hold to, and what one record gives."""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import get_type_hints

import pytest

from gm.league.orders.lines import number_lines
from gm.service import commands
from gm.service.command_registry import (
    CommandSet,
    Sender,
    all_commands,
    commands_of,
    member_commands,
)
from gm.service.inbound.context import MailContext
from gm.service.master.commanding import MasterContext
from gm.service.orders.run_commands import CommandContext
from tests.support import PAT

CONTEXTS = {
    Sender.MANAGER: CommandContext,
    Sender.ANYONE: MailContext,
    Sender.MASTER: MasterContext,
}
MANUAL = Path(__file__).parents[2] / "docs" / "adding-a-command.md"


def test_no_two_commands_of_one_sender_share_a_keyword():
    counts = Counter((command.sender, command.keyword) for command in all_commands())
    assert [key for key, count in counts.items() if count > 1] == []


def test_each_commands_example_is_read_as_that_command():
    for command in all_commands():
        (found,) = CommandSet(commands_of(command.sender)).find_commands(
            number_lines(command.usage.example)
        )
        assert found.command is command


def test_no_managers_command_hides_one_that_anyone_may_send():
    for command in commands_of(Sender.ANYONE):
        (found,) = member_commands().find_commands(number_lines(command.keyword))
        assert found.command is command


def test_each_handler_takes_the_context_that_its_sender_gets():
    for command in all_commands():
        for handler in filter(None, (command.handler, command.cancel, command.cancel_all)):
            assert get_type_hints(handler)["context"] is CONTEXTS[command.sender], handler


def test_a_keyword_may_have_another_record_for_another_sender():
    tell = next(one for one in commands_of(Sender.MANAGER) if one.keyword == "TELL")
    other = replace(tell, sender=Sender.ANYONE)
    lines = number_lines("TELL KOA: hello")
    assert CommandSet([tell, other]).find_commands(lines)[0].command is tell
    assert CommandSet([other, tell]).find_commands(lines)[0].command is other


def test_only_a_cancellable_command_takes_cancel_from_the_game():
    found, left = member_commands().sort_lines(number_lines("cancel press\nCANCEL TELL\nCANCEL FF"))
    assert [(line.command.keyword, line.cancels) for line in found] == [("PRESS", True)]
    assert [line.text for line in left] == ["CANCEL TELL", "CANCEL FF"]


def forget_commands():
    all_commands.cache_clear()
    member_commands.cache_clear()


@pytest.fixture
def manuals_example(tmp_path, monkeypatch):
    """The module that the manual shows, as if it had been saved among the families."""
    folder = tmp_path / "families"
    folder.mkdir()
    source = MANUAL.read_text("utf-8").split("```python\n")[1].split("```")[0]
    (folder / "rivals.py").write_text(source, "utf-8")
    monkeypatch.setattr(commands, "__path__", [*commands.__path__, str(folder)])
    forget_commands()
    yield
    sys.modules.pop("gm.service.commands.rivals", None)
    forget_commands()


def test_the_manuals_one_file_gives_a_command_that_works_everywhere(manuals_example, office):
    welcome = office.found()[PAT]
    assert '"RIVALS" = List the clubs that people manage' in office.reply(welcome, "HELP")
    assert "People manage: KOA." in office.reply(welcome, "Rivals please")
    assert "RIVALS stands alone" in office.reply(welcome, "RIVALS 3")
    assert "Did you mean RIVALS?" in office.reply(welcome, "RIVLAS 3")
    (without_secret,) = office.write(PAT, "", subject="rivals")
    assert "People manage: KOA." in without_secret
    note = office.home.renderer.note("plain", "A note", paragraphs=["Rivals abound."])
    assert "~ Rivals abound." in note.text
