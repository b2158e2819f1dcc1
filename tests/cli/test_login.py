"""`gm login` as its user meets it, against a provider on loopback."""

import http.client
import subprocess
from urllib.parse import urlsplit

import pytest

from tests.servers.daemon import GM
from tests.servers.loopback import USER
from tests.servers.oauth import oauth_provider
from tests.servers.smtp import smtp_server


@pytest.fixture
def provider(gm, tmp_path):
    with oauth_provider() as provider, smtp_server(login=True) as sink:
        sink.access_tokens = provider.access_tokens
        gm("init . --provider maildir")
        (tmp_path / "gm.toml").write_text(
            f'address = "{USER}"\n[smtp]\nhost = "127.0.0.1"\nport = {sink.server.port}\n'
            f'security = "none"\nuser = "{USER}"\n[smtp.oauth]\nclient_id = "gm"\n'
            f'token_url = "{provider.url}/token"\nscope = "offline_access mail"\n'
        )
        yield provider


def browse(url):
    """The address to which the provider sends the browser, which is not followed."""
    page = urlsplit(url)
    connection = http.client.HTTPConnection(page.netloc)
    connection.request("GET", f"{page.path}?{page.query}")
    address = connection.getresponse().headers["Location"]
    connection.close()
    return address


@pytest.mark.system
def test_signing_in_by_pasting_an_address_lets_the_league_send(gm, provider, tmp_path):
    assert "Run gm login" in gm("doctor", code=1).out
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*GM, "login"], **pipes) as login:
        url = next(line for line in login.stdout if line.startswith("http"))
        said, _ = login.communicate(browse(url.strip()) + "\n", 60)
    assert (login.returncode, provider.refresh_token in said) == (0, False)
    [kept] = (tmp_path / "oauth").iterdir()
    assert (kept.read_text(), kept.stat().st_mode & 0o777) == (provider.refresh_token, 0o600)
    gm("doctor")
    gm("doctor")


@pytest.mark.system
@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        (b"http://localhost/?code=abc&state=other\n", "not the address from this sign-in"),
        (b"http://localhost/?error=access_denied\n", "access_denied"),
        (b"", "No address was given"),
    ],
)
def test_a_wrong_address_is_explained_and_stores_nothing(gm, provider, tmp_path, pasted, words):
    assert words in gm("login", pasted, code=1).err
    assert (provider.requests, (tmp_path / "oauth").exists()) == ([], False)


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("microsoft", ["/oauth2/v2.0/authorize?", "IMAP.AccessAsUser.All", "SMTP.Send"]),
        ("google", ["https://accounts.google.com/", "access_type=offline", "mail.google.com"]),
    ],
)
def test_the_settings_that_init_writes_lead_to_the_providers_page(gm, tmp_path, name, parts):
    """No address is pasted, so nothing is asked of the provider."""
    gm(f"init . --provider {name} --address {USER}")
    assert "client_id" in gm("login", code=1).err
    settings = tmp_path / "gm.toml"
    settings.write_text(settings.read_text().replace("your application ID", "1234"))
    (tmp_path / "client-secret").write_text("hush")
    said = gm("login", code=1).out
    assert all(part in said for part in [*parts, "code_challenge="])


def test_a_home_with_passwords_has_nothing_to_sign_in_to(gm):
    gm("init . --provider fastmail")
    assert "nothing to sign in to" in gm("login", code=1).err
