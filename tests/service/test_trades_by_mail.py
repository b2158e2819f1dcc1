"""A trade in each game, from the first offer to the letters that tell of it."""

import pytest

from gm.service.turns.verify import verify
from tests.support import PAT, SAM


def counter_offer(office, letter):
    """The receipt for a first offer to the Dingoes that draws a counter-offer."""
    for ours, theirs in zip(office.players()[::-1], office.players("DIN")[::-1], strict=False):
        receipt = office.reply(letter, f"TRADE DIN GIVE {ours} GET {theirs}")
        if "They counter with offer" in receipt:
            return receipt
    raise AssertionError("The Dingoes never countered.")


@pytest.mark.parametrize("preset", ["sparf", "showdown", "replay", "baseball"])
def test_a_manager_haggles_with_the_computer_and_lists_a_player(office, preset):
    letters = office.found(preset=preset, options={"rounds": 8})
    if preset == "showdown":
        letters = office.play()
    receipt = counter_offer(office, letters[PAT])
    number = receipt.words.split("They counter with offer ")[1].split(",")[0]
    assert f"Offer {number}, from the Dingoes" in receipt
    assert "The Dingoes give" in office.reply(receipt, "I accept the offer")
    listed = office.players("KOA")[0]
    office.reply(letters[SAM], f"Put {listed} on the trade block")
    assert f"LIST {listed}" in office.orders("KOA")
    letters = office.play()
    (trade,) = [one for one in office.league()["trades"] if "WOM" in one["clubs"]]
    assert trade["terms"] in letters[PAT]
    assert "Up for offers" in letters[PAT]
    assert verify(office.home.database, "south").difference is None
