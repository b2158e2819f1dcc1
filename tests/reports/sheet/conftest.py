import shutil

import pytest

from tests.reports.sheet.links import ON_THE_WEB
from tests.support import Office


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "home", ON_THE_WEB)
    yield office
    office.home.close()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def phone(browser, office):
    """The test fails on any script error, or any request to another host."""
    from tests.reports.sheet.phone import Phone

    phone = Phone(browser, office)
    yield phone
    phone.context.close()
    assert phone.faults == []
