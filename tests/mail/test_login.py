import msgspec
import pytest
from msgspec.structs import replace

from gm.mail.transport.errors import MailError
from gm.mail.transport.settings import Server, secret
from gm.mail.transport.smtp import SmtpSender
from tests.servers.oauth import oauth_provider
from tests.servers.smtp import smtp_server


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ('host = "mail.example.org"\nsecurity = "none"', "only for a server on this machine"),
        ('host = "127.0.0.1.example.org"\nsecurity = "none"', "only for a server on this machine"),
        ('host = "mail.example.org"\npassword = "x"', "unknown field `password`"),
        ('host = "mail.example.org:993"', "with no port"),
        ('host = "a.test"\nport = 0', "port must be"),
        ('host = "a.test"\ntimeout = 0', "timeout must be"),
        ('host = "a.test"\npassword_env = "X"', "set user"),
        ('host = "a.test"\nuser = "u"\npassword_env = "X"\npassword_file = "y"', "only one of"),
        ('host = "a.test"\n[oauth]\ntoken_url = "http://a.test"\nclient_id = "c"', "https://"),
        (
            'host = "a.test"\n[oauth]\ntoken_url = "https://a.test"\nclient_id = "c"',
            "refresh_token",
        ),
    ],
)
def test_an_unsafe_or_unclear_table_is_refused(table, words):
    with pytest.raises(msgspec.ValidationError, match=words):
        msgspec.toml.decode(table, type=Server)


def test_a_password_saved_by_notepad_is_read(tmp_path):
    (tmp_path / "password").write_bytes(b"\xef\xbb\xbfabcd efgh\r\n")
    assert secret("password", None, "password", tmp_path) == "abcd efgh"


def test_a_password_of_two_lines_is_not_sent(tmp_path):
    (tmp_path / "password").write_text("one\ntwo")
    with pytest.raises(MailError, match="one line"):
        secret("password", None, "password", tmp_path)


@pytest.fixture
def provider():
    with oauth_provider() as provider:
        yield provider


@pytest.fixture
def server(provider, tmp_path):
    with smtp_server("starttls", login=True) as sink:
        sink.access_tokens = provider.access_tokens
        yield replace(sink.server, password_file=None, oauth=provider.settings(tmp_path))


def test_an_access_token_serves_until_it_expires(provider, server, tmp_path):
    for _ in range(3):
        SmtpSender(server, tmp_path).check()
    [request] = provider.requests
    assert (request["grant_type"], request["scope"]) == ("refresh_token", "mail")


def test_each_new_refresh_token_is_kept_for_the_owner_alone(provider, server, tmp_path):
    provider.lifetime = 0
    for _ in range(3):
        SmtpSender(server, tmp_path).check()
    [kept] = (tmp_path / "oauth").iterdir()
    assert len(provider.requests) == 3
    assert (kept.read_text(), kept.stat().st_mode & 0o777) == (provider.refresh_token, 0o600)


def test_a_revoked_access_token_is_renewed_on_the_next_try(provider, server, tmp_path):
    SmtpSender(server, tmp_path).check()
    provider.access_tokens.clear()
    with pytest.raises(MailError, match="refused the log-in"):
        SmtpSender(server, tmp_path).check()
    SmtpSender(server, tmp_path).check()
    assert len(provider.requests) == 2


def test_a_revoked_refresh_token_is_mended_by_signing_in_again(provider, server, tmp_path):
    provider.lifetime = 0
    SmtpSender(server, tmp_path).check()
    revoked, provider.refresh_token = provider.refresh_token, "another"
    with pytest.raises(MailError, match=r"invalid_grant.*sign in") as refusal:
        SmtpSender(server, tmp_path).check()
    assert revoked not in str(refusal.value)
    provider.settings(tmp_path)
    SmtpSender(server, tmp_path).check()


def test_the_client_secret_goes_with_the_request(provider, server, tmp_path, monkeypatch):
    monkeypatch.setenv("GM_CLIENT_SECRET", "hush")
    oauth = replace(server.oauth, client_secret_env="GM_CLIENT_SECRET")
    SmtpSender(replace(server, oauth=oauth), tmp_path).check()
    assert provider.requests[0]["client_secret"] == "hush"


def test_a_wrong_token_url_is_named(provider, server, tmp_path):
    oauth = replace(server.oauth, token_url=f"{provider.url}/elsewhere")
    with pytest.raises(MailError, match="check token_url"):
        SmtpSender(replace(server, oauth=oauth), tmp_path).check()
