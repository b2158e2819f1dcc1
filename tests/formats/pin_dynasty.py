"""A home for `pin` that uses every column, and what a dynasty league stores besides."""

import re

from gm.service.admin import housekeeping
from tests.formats.in_flight.game_master import GameMaster
from tests.support import ADMIN, PAT, SAM, message

SETTINGS = "keep_mail_days = 1\n"


def _a_season_and_a_week(office, master):
    """With a draft list, a building, and an address that is forgotten."""
    options = {"preseason_weeks": 1, "rounds": 6, "finals": "top2"}
    office.found(preset="sparf-dynasty", clubs=2, managers={}, options=options)
    master.gm("club fine south WOM 100k --refund --reason 'A gift from gone@example.org'")
    office.submit("BUILD academy")
    office.play(office.league()["weeks"] - 1)
    assert office.submit(f"DRAFT {office.league()['draft_class'][-1]['id']}").accepted
    office.play(2)
    master.gm("forget gone@example.org --yes")


def _an_ended_league(office, master):
    office.found("old", "straba", clubs=2, managers={"WOM": ["was@example.org"]})
    office.write("stranger@example.org", "HELP")
    master.gm("league end old --now")
    office.sent()
    office.wait(days=2)
    housekeeping.prune_mail(office.home)
    master.now = office.now


def every_column(office):
    """Gives replies that are still to come, each with words that its answer must have."""
    master = GameMaster(office.folder, office.now.isoformat())
    _an_ended_league(office, master)
    _a_season_and_a_week(office, master)
    master.gm(f"club assign south WOM {PAT}")
    master.gm(f"club assign south KOA {SAM}")
    master.gm("club revoke south KOA")
    master.gm("league end south")
    office.now = master.now
    office.reply(next(mail for mail in office.sent() if mail.to == PAT), "PRESS: To be removed.")
    letters = office.play()
    (piece,) = master.json("league press south")["published"]
    master.gm(f"league press south --remove {piece['number']}")
    office.now = master.now

    own, theirs = office.players(), office.players("KOA")
    receipt = office.reply(
        letters[PAT], f"TAG {theirs[0]} WITH {own[1]}\nLIST {own[-1]} 40k\nREPORT FULL\nFF 99999"
    )
    assert {"TAG", "LIST"} <= {order.split()[0] for order in office.orders()}, receipt
    name = office.club()["players"][2]["name"]
    offer = office.reply(receipt, f"Release {name}")
    office.reply(letters[SAM], "When does the season end?")
    office.reply(letters[SAM], "ADDRESS sam@example.net")
    moving = next(mail for mail in office.others if mail.to == "sam@example.net")
    (held,) = office.write(PAT, "STYLE long")
    usage = office.write(ADMIN, "HELP")[-1]
    question = office.reply(usage, "UNDO south")
    confirmation = re.search(r"CONFIRM \w+", question.words)[0]
    return [
        (message(PAT, "yes", offer), f"OK: CUT {name.split()[-1]}"),
        (message(PAT, f"CONFIRM {held.code}", held), "OK: STYLE LONG"),
        (message(moving.to, "yes", moving), "Nothing changes until"),
        (message(ADMIN, confirmation, question), "You have taken back"),
    ]
