"""Plans by mail."""

import pytest

from gm.games.replay import GAME
from gm.games.replay.orders.plan import computer_calls
from gm.league.orders.lines import Line
from gm.league.text import surname
from tests.games.replay.league import book_of, send


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        (
            "line-up: PG 101 SG 102 SF 103 PF 104 C 105",
            "LINEUP PG 101, SG 102, SF 103, PF 104, C 105",
        ),
        ("lineup auto", "LINEUP AUTO"),
        ("Sub 106 and 107 for 101", "SUB 106, 107 FOR 101"),
        ("rest 101 q2", "REST 101 Q2 12:00"),
        ("Rest 101 in Q3 at 4:30.", "REST 101 Q3 4:30"),
        ("REST 101 H2 none", "REST 101 H2 NONE"),
        ("guard 103 on 113", "GUARD 103 ON 113"),
        ("guard 103 on point guard", "GUARD 103 ON PG"),
        ("feed hot, 102, #103", "FEED HOT, 102, 103"),
        ("fast break: yes", "FASTBREAK YES"),
        ("SAFE 105 IF fouls>=5", "SAFE 105 IF FOULS>=5"),
        ("REBOUND crash IF trail>=6", "REBOUND CRASH IF TRAIL>=6"),
        ("full-court press if quarter>=4 and trail >= 8", "FULLCOURT IF QUARTER>=4 TRAIL>=8"),
        ("STALL\nIF quarter>=4 lead>=6 clock<=3:00", "STALL IF QUARTER>=4 LEAD>=6 CLOCK<=3:00"),
        ("hurry up never", "HURRY NO"),
        ("Call 3 if clock<=0:24", "CALL3 IF CLOCK<=0:24"),
        ("time-out if fatigued", "TIMEOUT IF FATIGUED"),
        ("stall auto", "STALL AUTO"),
    ],
)
def test_orders_are_read_as_people_type_them_and_the_form_reads_back(typed, standard):
    book, fresh = book_of(), book_of()
    result = send(book, typed)
    assert (result.accepted, result.problems) == ([standard], [])
    assert all(line.isascii() and len(line) < 60 for line in book.form("WOM"))
    assert not send(fresh, book.form("WOM")).problems
    assert fresh.in_force("WOM") == book.in_force("WOM")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("LINEUP PG 113", "the Wombats have no player 113"),
        ("SUB 106", "FOR is missing"),
        ("SUB 101 FOR 101", "cannot replace himself"),
        ("SUB 106 FOR 101 IF fouls>=3", "takes no condition"),
        ("REST 101", "like REST Ames Q2 12:00"),
        ("REST 101 Q5 3:00", "Q1 to Q4"),
        ("REST 101 Q1 13:00", "from 12:00"),
        ("GUARD 103 ON 104", "no other club has player 104"),
        ("FEED", "a player is missing"),
        ("Hurry", "say yes, no, or when"),
        ("REBOUND hard", "crash, safe, sag or normal"),
        ("STALL IF lead>=5 trail>=5", "can never hold"),
        ("STALL IF winning", "cannot read the condition"),
        ("CANCEL REBOUND crash", "are one list"),
    ],
)
def test_a_bad_line_is_explained_and_costs_only_itself(typed, advice):
    result = send(book_of(), f"{typed}\nFEED 102")
    assert advice in result.problems[0].message
    assert result.accepted == ["FEED 102"]


def test_a_lineup_may_change_one_place_and_a_man_who_moves_leaves_his_old_one():
    book = book_of()
    before = book.plan("WOM").lineup
    send(book, f"LINEUP C {surname(book.state.clubs['WOM'].names[112])}")
    assert book.plan("WOM").lineup == before | {4: 112}
    send(book, f"LINEUP SG {before[0]}")
    assert book.plan("WOM").lineup == {1: before[0], 2: before[2], 3: before[3], 4: 112}


def test_a_later_rest_replaces_the_one_in_the_same_half():
    book = book_of()
    guard = book.plan("WOM").lineup[0]
    send(book, f"REST {guard} Q2 12:00\nREST {guard} H2 none")
    send(book, f"REST {guard} Q1 3:00")
    assert book.outlook("WOM").starters[0].rests_at == ["Q1 3:00", "none"]
    assert send(book, f"CANCEL REST {guard} Q4").accepted == [f"CANCEL REST {guard} H2"]


def test_every_cancellation_replays_from_the_log():
    book, again = book_of(), book_of()
    given = send(book, "SUB 106 FOR 101\nREST 101 Q2\nGUARD 101 ON best")
    gone = send(book, "CANCEL SUB 106 FOR 101\nCANCEL REST 101\nCANCEL GUARD\nCANCEL STALL")
    assert len(gone.accepted) == 4
    assert (
        not again.replay("WOM", given.record).problems + again.replay("WOM", gone.record).problems
    )
    assert again.in_force("WOM") == book.in_force("WOM")
    assert again.plan("WOM").calls(4)["STALL"] == list(computer_calls("STALL"))


def test_editing_one_line_of_a_tactic_in_the_form_keeps_its_others():
    book = book_of()
    lines = [
        Line(n, text.replace("TRAIL>=4", "TRAIL>=2"), echo="CRASH" not in text, in_form=True)
        for n, text in enumerate(book.form("WOM"), 1)
    ]
    assert [line.split()[1] for line in book.submit("WOM", lines).accepted] == [
        "CRASH",
        "SAFE",
        "SAG",
    ]


def test_unwise_orders_draw_warnings():
    book = book_of()
    assert book.warnings("WOM") == []
    five = book.plan("WOM").lineup
    send(book, f"LINEUP PG {five[4]} C {five[0]}\nSUB {five[1]} FOR 112\nSTALL no\nSTALL IF lead>5")
    warnings = " ".join(book.warnings("WOM"))
    for words in ("B grades", "does not start", "cannot come on", "always applies"):
        assert words in warnings


def test_the_computers_advice_is_accepted_as_it_stands():
    book = book_of()
    for club in book.state.clubs:
        lines = GAME.advise(book, club, book.dice)
        assert len(send(book, lines, club).accepted) == len(lines)
