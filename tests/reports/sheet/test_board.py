"""STRABA's board on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.accessibility import serious_faults
from tests.reports.sheet.links import carried_by, link_in
from tests.support import PAT

pytestmark = pytest.mark.system


def square(page, name):
    return page.get_by_role("button", name=re.compile(rf"^{name}\b"))


def test_a_piece_and_a_square_write_each_move(office, phone):
    options = {"stand_in": "beginner", "computer": "beginner"}
    mail = office.found(preset="straba", managers={"WOM": [PAT]}, options=options)[PAT]
    phone.publish()
    played = []
    while len(played) < 4:
        view = carried_by(link_in(mail))["view"]
        page = phone.open(link_in(mail))
        if view["waiting"] == "you":
            move = max(view["moves"], key=lambda move: ("!" in move, ">" in move, len(move)))
            for name in re.findall(r"[a-k]\d+", move):
                square(page, name).tap()
            if not re.search("[->]", move):
                phone.tap("Shoot from")
            assert phone.ready_mail().orders == [f"{view['heading']} {move}"]
            played.append(move)
        _, mail = phone.send()
        assert "1 order taken" in mail


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_only_legal_squares_are_offered_and_axe_finds_no_serious_fault(office, phone, scheme):
    welcomes = office.found(preset="straba")
    letters = [*welcomes.values(), *(office.reply(mail, "BOARD") for mail in welcomes.values())]
    link = next(link for link in map(link_in, letters) if carried_by(link)["view"]["moves"])
    phone.publish()
    phone.page.emulate_media(color_scheme=scheme)
    page, moves = phone.open(link), carried_by(link)["view"]["moves"]
    start = re.match(r"[a-k]\d+", moves[0])[0]
    square(page, start).press("Enter")
    ends = {move.rstrip("!") for move in moves if re.match(f"{start}[->]", move)}
    expect(page.locator(".target")).to_have_count(len(ends))
    assert serious_faults(page) == []
