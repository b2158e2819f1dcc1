import io
import json
import shlex
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _shared_work():
    from tests.shared_work import shared_work

    with shared_work():
        yield


@pytest.fixture(autouse=True, scope="session")
def _no_real_dns():
    """`gm doctor`, in this process or another, asks only a DNS server on loopback."""
    from tests.servers.dns import dns_server

    with dns_server() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("GM_DNS_SERVER", server.address)
        yield


@pytest.fixture
def office(tmp_path):
    from tests.support import Office

    office = Office(tmp_path / "home")
    yield office
    office.home.close()


@pytest.fixture
def gm(tmp_path, monkeypatch, capsys):
    """Runs a command line in this process, in a scratch folder. Gives code, out, err and json()."""
    from gm.cli import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GM_HOME", raising=False)

    def run(line, stdin=b"", code=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(line))
        out, err = capsys.readouterr()
        assert ended.value.code == code, f"gm {line}: {out}{err}"
        return SimpleNamespace(out=out, err=err, json=lambda: json.loads(out))

    return run
