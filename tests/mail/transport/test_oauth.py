import pytest
from msgspec.structs import replace

from gm.mail.transport.errors import MailError
from gm.mail.transport.smtp import SmtpSender
from tests.servers.oauth import oauth_provider
from tests.servers.smtp import smtp_server

pytestmark = pytest.mark.system


@pytest.fixture
def provider():
    with oauth_provider() as provider:
        yield provider


@pytest.fixture
def server(provider, tmp_path):
    with smtp_server("starttls", login=True) as sink:
        sink.access_tokens = provider.access_tokens
        yield replace(sink.server, password_file=None, oauth=provider.settings(tmp_path))


@pytest.fixture
def sender(server, tmp_path):
    return SmtpSender(server, tmp_path)


def test_an_access_token_serves_until_it_expires(provider, sender):
    for _ in range(3):
        sender.check()
    [request] = provider.requests
    assert (request["grant_type"], request["scope"]) == ("refresh_token", "mail")


def test_each_new_refresh_token_is_kept_for_the_owner_alone(provider, sender, tmp_path):
    provider.lifetime = 0
    for _ in range(3):
        sender.check()
    [kept] = (tmp_path / "oauth").iterdir()
    assert len(provider.requests) == 3
    assert (kept.read_text(), kept.stat().st_mode & 0o777) == (provider.refresh_token, 0o600)


def test_a_revoked_access_token_is_renewed_on_the_next_try(provider, sender):
    sender.check()
    provider.access_tokens.clear()
    with pytest.raises(MailError, match="refused the log-in"):
        sender.check()
    sender.check()
    assert len(provider.requests) == 2


def test_a_revoked_refresh_token_is_mended_by_signing_in_again(provider, sender, tmp_path):
    provider.lifetime = 0
    sender.check()
    revoked, provider.refresh_token = provider.refresh_token, "another"
    with pytest.raises(MailError, match=r"invalid_grant.*sign in") as refusal:
        sender.check()
    assert revoked not in str(refusal.value)
    provider.settings(tmp_path)
    sender.check()


def test_the_client_secret_goes_with_the_request(provider, server, tmp_path, monkeypatch):
    monkeypatch.setenv("GM_CLIENT_SECRET", "hush")
    oauth = replace(server.oauth, client_secret_env="GM_CLIENT_SECRET")
    SmtpSender(replace(server, oauth=oauth), tmp_path).check()
    assert provider.requests[0]["client_secret"] == "hush"


def test_a_wrong_token_url_is_named(provider, server, tmp_path):
    oauth = replace(server.oauth, token_url=f"{provider.url}/elsewhere")
    with pytest.raises(MailError, match="check token_url"):
        SmtpSender(replace(server, oauth=oauth), tmp_path).check()
