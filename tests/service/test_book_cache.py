"""An order book is kept from one mail to the next, and must never say other than the log does."""

from gm.league.dice import Dice
from gm.league.orders.lines import number_lines
from gm.service import open_week
from gm.service.book_cache import cache_book, week_for_mail
from gm.service.open_week import OpenWeek
from gm.store import queries
from tests.support import PAT, SAM


def form_from_the_log(office, club):
    with office.home.read() as tx:
        return OpenWeek.named(tx, "south").book.form(club)


def test_a_run_of_mails_replays_the_log_once_and_gets_the_same_forms(office, monkeypatch):
    welcomes = office.found(clubs=2)
    with office.home.read() as tx:
        week = OpenWeek.named(tx, "south")
    opened, open_book = [], open_week.open_book
    monkeypatch.setattr(
        open_week, "open_book", lambda *given: opened.append(1) or open_book(*given)
    )
    for address, club in ((PAT, "WOM"), (SAM, "KOA")):
        advice = week.game.advise(week.book, club, Dice(b"advice"))
        for lines in (advice, ["TRAIN 1 -2"], ["CANCEL TRAIN 1"]):
            before = len(opened)
            receipt = office.reply(welcomes[address], "\n".join(lines))
            assert len(opened) - before == (lines is advice and address == PAT)
            assert receipt.form == form_from_the_log(office, club)


def test_orders_that_came_another_way_between_two_mails_are_seen(office):
    welcome = office.found(clubs=2)[PAT]
    office.reply(welcome, "TRAIN 1 +2")
    office.submit("TRAIN 2 -2")
    assert {"TRAIN 1 +2", "TRAIN 2 -2"} <= set(office.reply(welcome, "TRAIN 3 +1").form)


def test_a_turn_between_two_mails_is_seen(office):
    welcome = office.found(clubs=2)[PAT]
    office.reply(welcome, "HELP")
    report = office.play()[PAT]
    assert "week 2" in office.reply(report, "TRAIN 1 +2")


def test_a_mails_week_follows_who_runs_each_club_however_that_changes(office):
    office.reply(office.found(clubs=2)[PAT], "TRAIN 1 +2")
    with office.home.write() as tx:
        OpenWeek.named(tx, "south").managers["KOA"].away = 1
    with office.home.write() as tx:
        week = week_for_mail(tx, queries.league_named(tx.db, "south"))
        assert week.book.control == {"KOA": "caretaker", "WOM": "manager"}
        queries.managers_at(tx.db, PAT)[0].silent = 2
        tx.db.flush()
        assert week.book.control == {"KOA": "caretaker", "WOM": "caretaker"}
        week.managers.pop("KOA")
        assert week.book.control == {"KOA": "computer", "WOM": "caretaker"}


def test_orders_that_were_rolled_back_are_not_in_the_next_mails_book(office):
    welcome = office.found(clubs=2)[PAT]
    with office.home.write() as tx:
        week = week_for_mail(tx, queries.league_named(tx.db, "south"))
        assert week.submit(tx, "WOM", number_lines("TRAIN 1 +2"), tx.now, "mail").accepted
        cache_book(week)
        tx.db.rollback()
    office.submit("TRAIN 2 -2")
    form = office.reply(welcome, "TRAIN 3 +1").form
    assert "TRAIN 2 -2" in form
    assert "TRAIN 1 +2" not in form
