"""A game by mail. The first club is Away and opens from f10, so the second defends f2."""

import msgspec
import pytest

from gm.games.straba import GAME
from gm.games.straba.orders import mail_match
from gm.league.dice import Dice
from gm.league.orders.lines import Line
from tests.games.straba.league import League

OPENING = "GAME 1 MOVE 1 f10>f14"


@pytest.fixture
def league():
    return League()


def against_the_computer(**options):
    league = League(**options)
    league.inputs.control[league.second] = "computer"
    return league


def complaint(result):
    assert (result.record, result.notices, result.changes) == ([], [], [])
    return " ".join(problem.message for problem in result.problems)


def test_a_move_is_played_at_once_and_the_opponent_is_sent_the_board(league):
    result = league.mail(league.first, "Hi Sam,", OPENING, "Game on!", "If you dare", "Move over")
    assert (result.accepted, result.problems, result.warnings) == ([OPENING.upper()], [], [])
    assert [(notice.club, notice.subject) for notice in result.notices] == [
        (league.second, "Your move 2 against the Koalas (game 1)")
    ]
    assert [(clock.club, clock.hours) for clock in league.book().clocks()] == [(league.second, 24)]


@pytest.mark.parametrize(
    "line",
    [
        "game 1, move 1: F10 > F14.",
        "- Move 1. f10>f14",
        "GAME #1 MOVE #1 f10>f14 # go",
        "move1 f10>f14",
    ],
)
def test_a_move_is_read_as_people_type_it(league, line):
    league.mail(league.first, line)
    assert league.moves == [("f10>f14", "manager")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (OPENING, "already been played"),
        ("GAME 1 MOVE 1 f10>c16", "is past: the Koalas played f10>f14"),
        ("GAME 1 MOVE 5 b11-b12", "at move 3, not 5"),
        ("GAME 7 MOVE 3 b11-b12", "game 1, not 7"),
        ("GAME 1 MOVE 3 b11-c13", "not in line"),
        ("GAME 1 MOVE 3 b11->b12", "is not a move"),
        ("GAME 1 b11-b12", "needs its numbers"),
        ("b11–b12", "Send GAME 1 MOVE 3 b11-b12"),
    ],
)
def test_a_repeated_stale_or_illegal_move_changes_nothing(league, line, cause):
    league.mail(league.first, OPENING)
    league.mail(league.second, "MOVE 2 d5-d6")
    assert cause in complaint(league.mail(league.first, line, "IF any THEN c16-c15"))
    assert len(league.moves) == 2


def test_nobody_can_move_for_the_other_side(league):
    assert "for the Koalas to make" in complaint(league.mail(league.second, OPENING))


def test_a_move_inside_a_sentence_is_pointed_out_but_not_played(league):
    result = league.mail(league.first, "I might try f10>f14 later")
    assert not complaint(result)
    assert "looks like chat" in result.warnings[0]


def test_a_move_on_its_own_line_takes_its_numbers_from_the_form(league):
    league.mail(league.first, Line(1, "GAME 1 MOVE 1", echo=True), Line(2, "f10>f14"))
    assert league.moves == [("f10>f14", "manager")]


@pytest.mark.parametrize("echo", [False, True])
def test_an_untouched_form_changes_nothing(league, echo):
    league.mail(league.first, OPENING, "IF d5-d6 THEN b11-b12 AND IF any THEN b12-b13")
    for club in (league.first, league.second):
        form = [Line(n, text, echo) for n, text in enumerate(league.book().form(club), 1)]
        assert not complaint(league.mail(club, *form))


def test_the_topmost_conditional_that_fits_is_played_and_its_line_goes_on(league):
    plan = ["IF d5-d6 THEN b11-b12", "AND IF any THEN b12-b13", "IF any THEN c16-c15"]
    league.mail(league.first, OPENING, *plan)
    result = league.mail(league.second, "MOVE 2 d5-d6")
    assert [notice.club for notice in result.notices] == [league.first]
    assert league.book().form(league.first)[1] == "IF any THEN b12-b13"
    league.mail(league.second, "MOVE 4 h5-h6")
    league.mail(league.second, "MOVE 6 h6-h7")
    replies = [move for move, by in league.moves if by == "conditional"]
    assert (replies, league.match.number) == (["b11-b12", "b12-b13"], 7)
    assert [fate.done for fate in league.deadline().clubs[league.first].fates] == [True, True]


def test_two_managers_conditionals_answer_each_other(league):
    league.mail(league.second, "IF any THEN d5-d6")
    league.mail(league.first, OPENING, "IF d5-d6 THEN b11-b12")
    assert [by for _, by in league.moves] == ["manager", "conditional", "conditional"]


def test_conditionals_stay_secret(league):
    sent = league.mail(league.first, OPENING, "IF d5-d4 THEN b11-b19", "IF any THEN c16-j17")
    reply, book = league.mail(league.second, "MOVE 2 d5-d6"), league.book()
    assert "c16-j17" in book.outlook(league.first).remark
    seen = [sent.notices, reply, book.to_json(league.second), book.form(league.second)]
    views = league.deadline()
    assert [fate.done for fate in views.clubs[league.first].fates] == [False]
    text = msgspec.json.encode([*seen, views.public, views.clubs[league.second]]).decode().lower()
    assert "c16-j17" not in text
    assert "then" not in text


@pytest.mark.parametrize("bad", ["IF d5-d9 THEN b11-b12", "IF d5-d6 THEN b11-c13", "IF d5-d6 b11"])
def test_one_illegal_conditional_cancels_them_all_but_not_the_move(league, bad):
    result = league.mail(league.first, OPENING, bad, "IF any THEN b11-b12")
    assert [problem.line for problem in result.problems] == [2]
    assert "cancels them all" in result.warnings[0]
    league.mail(league.second, "MOVE 2 d5-d6")
    assert len(league.moves) == 2


def test_conditionals_that_cross_with_the_opponents_move_are_refused(league):
    league.mail(league.first, OPENING, "IF any THEN b11-b12")
    league.mail(league.second, "MOVE 2 d5-d6")
    assert "is past" in complaint(league.mail(league.first, "GAME 1 MOVE 2", "IF any THEN c16-c15"))
    league.mail(league.second, "MOVE 4 d6-d7")
    assert "move 5 is yours" in complaint(league.mail(league.first, "IF any THEN c16-c15"))


def test_editing_one_conditional_in_the_form_keeps_the_others(league):
    league.mail(league.first, OPENING, "IF d5-d6 THEN b11-b12", "IF any THEN c16-c15")
    edited = Line(2, "if any then i16-i15", in_form=True)
    league.mail(league.first, Line(1, "IF d5-d6 THEN b11-b12", True), edited)
    assert league.book().form(league.first)[1:3] == ["IF d5-d6 THEN b11-b12", "IF any THEN i16-i15"]
    league.mail(league.first, "IF any THEN b11-b8", "Actually no", "CANCEL IF")
    assert league.book().form(league.first)[1].startswith("FORMATION")


def test_a_steal_and_the_extra_move_may_share_a_mail(league):
    league.mail(league.second, "FORMATION DEFENCE f9 a1 b1 c1 d1")
    league.mail(league.first, "FORMATION ATTACK f19* f11 a19 b19 c19", "MOVE 1 f10>f11")
    league.mail(league.first, "IF any THEN a19-a18")
    league.mail(league.second, "MOVE 2 f9-e10", "MOVE 3 a1-a13")
    assert [play.event for play in league.match.plays] == ["pass", "steal", "run"]
    assert "took the ball" in league.book().outlook(league.first).remark


def test_a_new_formation_changes_the_opening_board_and_lasts(league):
    result = league.mail(league.second, "formation defense: a9 b9 c9 d9 e9")
    assert [notice.detail for notice in result.notices] == [{"reformed": True}]
    assert league.book().outlook(league.first).pieces[0] == "a9 b9 c9 d9 e9"
    league.deadline()
    assert "FORMATION DEFENCE a11 b11 c11 d11 e11" in league.book().form(league.second)


def test_at_a_restart_only_the_defenders_can_still_form_again(league):
    league.mail(league.second, "FORMATION DEFENCE a1 a3 a4 a5 a6")
    league.mail(league.first, OPENING)
    league.mail(league.second, "MOVE 2 a6-a7")
    league.mail(league.first, "MOVE 3 f14>f10!", "FORMATION DEFENCE a11 b11 c11 d11 e11")
    league.mail(league.second, "FORMATION ATTACK a1* a3 a4 a5 a6")
    league.mail(league.first, "FORMATION DEFENCE a12 b12 c12 d12 e12")
    outlook = league.book().outlook(league.first)
    assert (outlook.score, outlook.pieces) == ([0, 3], ["f1* f6 c4 i4 b9", "a12 b12 c12 d12 e12"])


def test_the_board_lists_the_shots_that_are_there(league):
    league.mail(league.second, "FORMATION DEFENCE a1 a3 a4 a5 a6")
    league.mail(league.first, OPENING)
    assert league.book().outlook(league.second).shots == ["f14>f10! for 3"]


@pytest.mark.parametrize(("control", "by"), [("computer", "computer"), ("caretaker", "stand-in")])
def test_a_club_with_no_manager_answers_in_the_same_mail(league, control, by):
    league.inputs.control[league.second] = control
    assert league.mail(league.first, OPENING).notices == []
    assert [mover for _, mover in league.moves] == ["manager", by]


def test_the_log_replays_with_no_search_whoever_runs_the_clubs_by_then(monkeypatch):
    league = against_the_computer()
    league.mail(league.first, OPENING)
    moves = league.moves
    league.inputs.control = {league.second: "manager"}
    monkeypatch.delattr(mail_match, "choose_move")
    assert league.moves == moves


def test_a_computer_that_has_the_ball_opens_without_waiting(league):
    league.inputs.control[league.first] = "computer"
    assert [(clock.club, clock.hours) for clock in league.book().clocks()] == [(league.first, 0)]
    assert [notice.club for notice in league.time_out(league.first).notices] == [league.second]
    assert league.moves == [("f10>f14", "computer")]


def test_a_game_that_nobody_plays_by_hand_waits_for_the_deadline():
    league = against_the_computer()
    league.mail(league.first, "AUTO all")
    assert (league.moves, league.book().clocks()) == ([], [])
    assert league.time_out(league.first).record == []


def test_auto_defence_plays_until_the_ball_comes_back(league):
    league.inputs.control[league.first] = "computer"
    league.mail(league.second, "AUTO defense")
    assert league.match.position.side == league.match.turn == 0
    assert {by for _, by in league.moves} == {"computer", "stand-in"}


def test_a_long_run_of_computer_moves_is_handed_on_to_the_clock(league, monkeypatch):
    monkeypatch.setattr(mail_match, "POSITIONS_A_MAIL", 0)
    league.inputs.control[league.first] = "computer"
    league.mail(league.second, "AUTO defence")
    assert (len(league.moves), league.book().clocks()[0].hours) == (1, 0)


def test_after_two_time_outs_the_stand_in_plays_on_until_the_manager_writes(league):
    league.mail(league.first, OPENING)
    assert league.time_out(league.first).record == []
    assert {notice.club for notice in league.time_out(league.second).notices} == {"WOM", "KOA"}
    league.mail(league.first, "MOVE 3 b11-b12")
    league.time_out(league.second)
    league.mail(league.first, "MOVE 5 b12-b13")
    assert "You are back" in league.mail(league.second, "MOVE 2 d5-d6").changes[0]
    league.mail(league.first, "MOVE 7 b13-b14")
    assert [by for _, by in league.moves[1::2]] == ["time-out", "time-out", "stand-in"]
    assert league.book().clocks()[0].hours == 24


def test_time_outs_with_a_move_between_them_are_not_in_a_row(league):
    league.time_out(league.first)
    league.mail(league.second, "MOVE 2 d5-d6")
    league.mail(league.first, "MOVE 3 b11-b12")
    league.mail(league.second, "MOVE 4 d6-d5")
    league.time_out(league.first)
    assert not league.book().outlook(league.first).taken_over


def test_resigning_loses_whatever_the_score(league):
    assert not complaint(league.mail(league.first, "Resign? Never"))
    assert "resigned" in league.mail(league.first, "RESIGN").notices[0].subject
    assert "is over" in complaint(league.mail(league.first, OPENING))
    ladder = league.deadline().public.standings.ladders[0].rows
    assert [(row.club, row.won, row.drawn) for row in ladder] == [("WOM", 1, 0), ("KOA", 0, 0)]


def test_a_resignation_that_misses_the_deadline_does_not_cost_the_next_game(league):
    league.deadline()
    assert "RESIGN GAME 2" in complaint(league.mail(league.first, "RESIGN"))
    assert "not 1" in complaint(league.mail(league.first, "RESIGN GAME 1"))
    league.mail(league.first, "resign game 2")
    assert league.match.over


def test_a_club_with_the_bye_can_only_set_standing_orders():
    league = League(clubs=3)
    (resting,) = set(league.inputs.control) - {league.first, league.second}
    result = league.mail(resting, OPENING, "AUTO defence")
    assert (result.accepted, league.book().outlook(resting)) == (["AUTO DEFENCE"], None)
    assert "no game this week" in result.problems[0].message


def test_a_whole_game_can_be_played_on_the_advice_given():
    league, dice = League(target=4), Dice.from_seed(2)
    book = league.book()
    while clocks := book.clocks():
        club = clocks[0].club
        lines = GAME.advise(book, club, dice.part(clocks[0].move))
        assert book.submit(club, [Line(1, line) for line in lines]).problems == []
    assert max(book.games[0].match.score) >= 4
