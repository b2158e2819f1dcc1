import pytest

from gm.mail.message.parse import parse
from gm.mail.message.refusals import cause_of


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("550 5.1.1 <spf@dkim.test>: Recipient address rejected", "no such address"),
        ("550 5.1.10 RESOLVER.ADR.RecipientNotFound", "no such address"),
        ("553 5.3.0 <pat@example.org>... No such user here", "no such address"),
        ("550-5.2.1 The user is receiving mail at a rate that is too high", "recipient busy"),
        ("450 4.1.1 User unknown in virtual alias table", "recipient busy"),
        ("553 5.1.3 See http://www.spamhaus.org/query", "our account"),
        ("550 5.7.509 Access denied", "our account"),
        ("550 Host 10.5.1.1 is not welcome", "unclear"),
    ],
)
def test_a_servers_words_say_whose_fault_it_is(answer, cause):
    assert cause_of(answer) == cause


def test_the_headers_that_a_bounce_quotes_are_not_its_reason():
    raw = (
        b"From: MAILER-DAEMON@mx.test\nX-Failed-Recipients: pat@example.org\n\n"
        b"It did not arrive.\n\nDKIM-Signature: v=1\nAuthentication-Results: mx.test; spf=pass\n"
    )
    assert [failure.words for failure in parse(raw).failures] == ["It did not arrive."]
