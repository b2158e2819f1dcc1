import msgspec
import pytest

from gm.mail.transport.errors import MailError
from gm.mail.transport.settings import Server, secret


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
            'host = "a.test"\n[oauth]\ntoken_url = "https://a.test"\nclient_id = "c"\n'
            'refresh_token_env = "X"\nrefresh_token_file = "y"',
            "only one of refresh_token",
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
