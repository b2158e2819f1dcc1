"""STRABA by mail, through the whole service."""

from gm.games.straba import GAME
from gm.league.dice import Dice
from gm.service.open_week import OpenWeek
from gm.service.turns import deadlines, undo, verify
from tests.support import PAT, SAM, message

CLUBS = {PAT: "WOM", SAM: "KOA"}
QUICK = {"target": 1, "computer": "beginner", "stand_in": "beginner"}


def game(office):
    return office.club("WOM")["game"]


def advised_move(office, address):
    with office.home.write() as tx:
        book = OpenWeek.named(tx, "south").book
        return GAME.advise(book, CLUBS[address], Dice.from_seed(1))[0]


def found(office, **more):
    """The welcomes of the manager who opens, and of the one who defends."""
    welcomes = office.found(preset="straba", clubs=2, options=QUICK, **more)
    return sorted(welcomes.values(), key=lambda mail: "It is your move" not in mail)


def test_two_managers_play_a_game_with_a_time_out_and_a_repeated_mail(office):
    opener, defender = found(office)
    deadlines.start(office.home, "south")
    office.sent()

    opening = advised_move(office, opener.to)
    raw = message(opener.to, f"Good luck!\n{opening}", answering=opener)
    sent = {mail.to: mail for mail in office.receive(raw)}
    assert "OK: Move 1" in sent[opener.to]
    board = sent[defender.to]
    assert "It is your move, in defence" in board
    assert "12  .  .  .  .  .  .  .  .  .  .  ." in board.text
    assert "#ffe066" in board.message.get_body(("html",)).get_content()

    # The same message again is dropped, and the same move in a new one is explained.
    assert office.receive(raw) == []
    assert "move 1 has already been played" in office.reply(opener, opening)
    assert (office.others, game(office)["move"]) == ([], 2)

    office.wait(hours=23)
    assert office.tick() == []
    office.wait(hours=1)
    sent = {mail.to: mail for mail in office.tick()}
    assert sent[defender.to].subject.startswith("Your time ran out")
    assert "(stand-in, on time-out)" in sent[opener.to]

    while game(office)["waiting"] != "over":
        (board,) = (mail for mail in sent.values() if "It is your move" in mail)
        office.wait(minutes=10)
        receipt = office.reply(board, advised_move(office, board.to))
        assert "OK: Move" in receipt
        sent = {mail.to: mail for mail in (receipt, *office.others)}
    result = game(office)["result"]
    assert [result in sent[address] for address in (PAT, SAM)] == [True, True]

    report = office.play()[defender.to]
    assert result in report
    assert "The stand-in made 1 of" in report
    assert report.form[0] == "GAME 2 MOVE 1"
    verdict = verify.verify(office.home.database, "south")
    assert (verdict.difference, verdict.replayed > 0) == (None, True)


def test_undo_takes_back_the_deadlines_moves_and_keeps_those_made_by_mail(office):
    (welcome,) = found(office, managers={"WOM": [PAT]})
    board = office.reply(welcome, "BOARD")
    office.reply(board, advised_move(office, PAT))
    before = game(office)
    assert before["recent"][-1]["by"] == "computer"
    office.play()
    undo.undo_turn(office.home, "south", (1, 1))
    assert game(office) == before


def test_a_move_may_be_typed_into_the_quoted_form(office):
    opener, _ = found(office)
    line = advised_move(office, opener.to)
    assert "Your orders are unchanged" in office.reply(opener, "Thanks, see you next week.")
    quoted = "\n".join(f"> {row}" for row in opener.text.splitlines())
    office.write(opener.to, quoted.replace("> GAME 1 MOVE 1\n", f"> {line}\n"))
    assert game(office)["move"] == 2
