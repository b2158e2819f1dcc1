"""`gm doctor` on SPF and DMARC, against a DNS server on loopback."""

import pytest

from gm.service import doctor
from tests.servers.dns import dns_server
from tests.servers.smtp import smtp_server

pytestmark = pytest.mark.system

SPF, DMARC = '"v=spf1 include:_spf.mail" ".test ~all"', '"v=DMARC1; p=none"'


@pytest.fixture
def zone(office, monkeypatch):
    with dns_server() as zone, smtp_server() as sink:
        monkeypatch.setenv("GM_DNS_SERVER", zone.address)
        office.home.config.address, office.home.config.smtp = "gm@play.club.test", sink.server
        yield zone


def findings(office):
    found = {finding.check: finding for finding in doctor.examine(office.home)}
    assert all(finding.ok for finding in found.values())
    return found["SPF"], found["DMARC"]


def test_sound_records_are_shown_and_a_parents_dmarc_counts(office, zone):
    zone.records = {"play.club.test": ['"verify=1"', SPF], "_dmarc.club.test": [DMARC]}
    spf, dmarc = findings(office)
    assert (spf.warning, dmarc.warning) == (False, False)
    assert "include:_spf.mail.test ~all" in spf.detail
    assert "_dmarc.club.test" in dmarc.detail


@pytest.mark.parametrize(
    ("spf", "dmarc", "about_spf", "about_dmarc"),
    [
        ([], [], "no SPF record", "_dmarc.play.club.test"),
        ([SPF, '"v=spf1 -all"'], [DMARC, '"v=DMARC1;p=reject"'], "Keep one", "Keep one"),
        (['"v=spf1 +all"'], ['"v=DMARC1; sp=none"'], "lets anyone", "no policy"),
    ],
)
def test_a_faulty_record_is_named_with_its_remedy(office, zone, spf, dmarc, about_spf, about_dmarc):
    zone.records = {"play.club.test": spf, "_dmarc.play.club.test": dmarc}
    for finding, words in zip(findings(office), (about_spf, about_dmarc), strict=True):
        assert finding.warning
        assert words in finding.detail


def test_a_failed_look_up_is_not_taken_for_a_missing_record(office, zone):
    zone.broken = True
    assert all("could not be looked up" in finding.detail for finding in findings(office))
