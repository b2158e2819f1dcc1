import pytest

from gm.service.home import Home


@pytest.fixture
def run(office, gm, monkeypatch):
    """Runs a command line in the office's home, on the office's clock."""
    monkeypatch.setenv("GM_HOME", str(office.folder))
    monkeypatch.setattr(Home.__init__, "__defaults__", (lambda: office.now,))
    return gm
