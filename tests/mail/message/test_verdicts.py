import pytest

from gm.mail.message.parse import parse
from gm.mail.message.verdicts import fails_dmarc
from tests.mail.samples import letter


@pytest.mark.parametrize(
    ("headers", "fails"),
    [
        (["mx.test; spf=pass smtp.mailfrom=a.test;\n dmarc=fail (p=NONE) header.from=b"], True),
        (["MX.test 1; DMARC = Fail"], True),
        (['"mx.test"; dmarc=fail'], True),
        (["in-07.mx.test; dkim=none", "in-07.mx.test; dmarc=fail"], True),
        (["spf=none (sender IP is 192.0.2.1); dmarc=fail action=none header.from=b.test"], True),
        (["mx.test; dmarc=fail", "mx.test; dmarc=pass"], True),
        (["other.test; dmarc=pass", "mx.test; dmarc=fail"], True),
        (['mx.test; spf=pass smtp.mailfrom="a(;dmarc=pass"@b.test; dmarc=fail'], True),
        (["mx.test; dmarc=pass", "mx.test; dmarc=fail"], False),
        (["mx.test; arc=pass (i=1 (old); dmarc=fail); dmarc=pass"], False),
        (["notmx.test; dmarc=fail"], False),
        (["mx.test; dmarc=none"], False),
        ([], False),
    ],
)
def test_the_top_result_of_the_trusted_server_counts(headers, fails):
    lines = "".join(f"Authentication-Results: {header}\n" for header in headers)
    assert fails_dmarc(parse(letter("FF Bell", headers=lines)).dmarc, "mx.test") is fails


@pytest.mark.parametrize(
    ("header", "spam"),
    [
        ("X-Spam-Flag: YES", True),
        ("X-Spam-Status: Yes, score=9.1 required=5.0", True),
        ("X-Spam: Yes", True),
        ("X-MS-Exchange-Organization-SCL: 5", True),
        ("X-MS-Exchange-Organization-SCL: -1", False),
        ("X-Spam-Status: No, score=0.1 tests=BAYES_00", False),
    ],
)
def test_spam_flags_are_read(header, spam):
    assert parse(letter("FF Bell", headers=f"{header}\n")).spam is spam
