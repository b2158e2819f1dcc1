import pytest

from gm.mail.message.fingerprint import fingerprint
from tests.mail.samples import letter


@pytest.mark.parametrize(
    ("raw", "start"),
    [
        (
            b"Message-ID: <1@x>\r\nFrom: Zo\xc3\xab <a@b.test>\r\n"
            b"Subject: a\r\n b\r\n\r\nFF Bell\r\n",
            "ecca0a60d35e3f08",
        ),
        (
            b"Date : today\nSubject: caf\xe9 \x81 \xc3\xa9\nSubject: two\n\nFF M\xfcller",
            "17277014303ce2a3",
        ),
        (
            b"\xef\xbb\xbfReceived: last\nReceived: first\nFrom: a@b.test\n\nHELP",
            "2fbe9be7afad70bd",
        ),
        (b"\nFF Bell\n\nHELP", "9548b4eeff8a0a79"),
        (b"From: a@b.test", "a73025d5aa0b1cb7"),
    ],
)
def test_a_fingerprint_is_what_release_1_0_stored(raw, start):
    assert fingerprint(raw).startswith(start)


def test_a_duplicate_has_the_same_id_and_the_same_content():
    def sent(body, header):
        return fingerprint(letter(body, headers=f"{header}\n"))

    assert sent("FF Bell", "Message-ID: <1@x>") != sent("FF Ames", "Message-ID: <1@x>")
    assert sent("FF Bell", "Message-ID: <1@x>") != sent("FF Bell", "Message-ID: <2@x>")
    assert sent("FF Bell", "Date: 1 Mar 2031 10:00") != sent("FF Bell", "Date: 8 Mar 2031 10:00")
    assert sent("FF Bell", "Date: 1 Mar 2031 10:00") == sent("FF Bell", "Date: 1 Mar 2031\n 10:00")
