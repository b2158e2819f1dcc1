import pytest

from tests.support import ADMIN


@pytest.fixture
def welcomes(office):
    return office.found()


@pytest.fixture
def secret(office, welcomes):
    """The game master's first letter, which he gets by asking for help."""
    (letter,) = office.write(ADMIN, "HELP")
    return letter


@pytest.fixture
def confirmed(office):
    """Sends a command that asks first, and then its code. Gives the second answer."""

    def send(letter, command):
        question = office.reply(letter, command)
        return office.reply(question, f"CONFIRM {question.code}")

    return send
