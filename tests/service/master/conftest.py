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
