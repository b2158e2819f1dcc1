"""No link of ours reaches another reader, whole or in part."""

import pytest

from gm.service.master.secrecy import without_secrets

PACKED = "eNq1Vd" * 20


@pytest.mark.parametrize(
    "link",
    [
        f"https://example.org/south/sheet.html#{PACKED}.gm1",
        f"https://example.org/south/sheet#{PACKED}.gm1",
        f"{PACKED[:30]}.gm1",
        "<mailto:league@example.org?subject=Orders&body=FF%20Bell>",
        "Bell%0D%0A",
        f"<{'0a' * 16}@example.org>",
    ],
)
def test_a_link_is_removed_and_another_page_is_kept(office, link):
    page = "https://example.org/south/rules.html#signings-and-cuts"
    with office.home.read() as tx:
        assert without_secrets(tx, [f"See {link} and {page}"]) == [f"See [removed] and {page}"]
