"""The revision, `all_ready` and the order book follow a league's rows, with nothing to remember."""

import pytest
from sqlalchemy import delete, select

from gm.league.game import Adjustment
from gm.league.orders.lines import number_lines
from gm.service.open_week import OpenWeek
from gm.service.orders import by_hand
from gm.service.turns import play
from gm.store import queries
from gm.store.tables import NO_CLUB, Follower, Turn
from tests.support import PAT


def league(office, slug="south"):
    with office.home.read() as tx:
        return queries.league_named(tx.db, slug)


def change(office, edit):
    with office.home.write() as tx:
        edit(tx, OpenWeek.named(tx, "south"))


def go_away(tx, week):
    week.managers["WOM"].away = 2


def add_spectator(tx, week):
    tx.db.add(Follower(league_id=week.league.id, kind="spectator", address=PAT, token="t"))


EDITS = {
    "the league": lambda tx, week: setattr(week.league, "invitation", "new"),
    "a manager": go_away,
    "an address": lambda tx, week: setattr(week.managers["WOM"].addresses[0], "address", "a@b.org"),
    "a new row": add_spectator,
    "a deleted row": lambda tx, week: tx.db.delete(week.managers["WOM"].addresses[0]),
}


def test_any_change_raises_the_revision_of_that_league_alone(office):
    office.found(clubs=2)
    office.found("north", clubs=2, managers={})
    north = league(office, "north").revision
    for name, edit in EDITS.items():
        before = league(office).revision
        change(office, edit)
        assert league(office).revision == before + 1, name
    assert league(office, "north").revision == north


def test_a_bulk_statement_raises_the_revision(office):
    office.found(clubs=2)
    change(office, add_spectator)
    before = league(office).revision
    change(office, lambda tx, _: tx.db.execute(delete(Follower)))
    assert league(office).revision == before + 1


def test_looking_and_checking_leave_the_revision_alone(office):
    office.found(clubs=2)
    before = league(office).revision
    by_hand.issue_form(office.home, "south", "WOM")
    by_hand.enter_orders(office.home, "south", "WOM", "TRAIN 1 +2", keep=False)
    assert league(office).revision == before


def test_a_turn_starts_again_when_a_row_changes_under_it(office, monkeypatch):
    office.found(clubs=2)
    compute, edits = play._compute, [go_away]

    def interrupted(home, turn):
        if edits:
            change(office, edits.pop())
        return compute(home, turn)

    monkeypatch.setattr(play, "_compute", interrupted)
    office.play()
    with office.home.read() as tx:
        assert b'"WOM":"caretaker"' in tx.db.scalar(select(Turn.inputs).filter_by(week=1))


def test_all_ready_follows_the_managers(office):
    office.found(clubs=2, early=True)
    change(office, lambda _, week: setattr(week.managers["KOA"], "ready", True))
    assert not league(office).all_ready
    change(office, go_away)
    assert league(office).all_ready
    change(office, lambda _, week: setattr(week.managers["KOA"], "ready", False))
    assert not league(office).all_ready


@pytest.fixture
def writing(office):
    office.found(clubs=2)
    with office.home.write() as tx:
        yield tx, OpenWeek.named(tx, "south")


def test_the_book_follows_who_runs_a_club(writing):
    tx, week = writing
    assert week.book.control["WOM"] == "manager"
    go_away(tx, week)
    assert week.book.control["WOM"] == "caretaker"


def test_the_book_holds_an_adjustment_only_while_it_is_published(writing):
    tx, week = writing
    adjustment = Adjustment("name", "WOM", "Numbats")
    text = week.adjust(adjustment)
    assert week.club("WOM").name == "Wombats"
    week.publish(tx, "adjustment", text, adjustment=adjustment)
    assert week.club("WOM").name == "Numbats"
    week.items.pop()
    assert week.club("WOM").name == "Wombats"


def test_the_book_is_replayed_only_when_orders_come_out_of_turn(writing):
    tx, week = writing
    book = week.book
    week.submit(tx, "WOM", number_lines("TRAIN 1 +2"), tx.now, "mail")
    assert week.book is book
    week.submit(tx, "WOM", number_lines("TRAIN 1 -2"), tx.now.replace(hour=8), "mail")
    assert "TRAIN 1 +2" in week.book.in_force("WOM")


def test_a_book_that_refused_a_line_is_not_kept_for_the_next_mail(writing):
    tx, week = writing
    week.submit(tx, "WOM", number_lines("TRAIN 1 +2"), tx.now, "mail")
    assert week.reusable_book() is week.book
    assert week.submit(tx, "WOM", number_lines("TRAIN 99 +2"), tx.now, "mail").problems
    assert week.reusable_book() is None


def test_the_stored_mark_of_a_strangers_mail_is_still_that_of_the_first_release():
    assert NO_CLUB == "from an address with no club"
