"""The states and arrows that docs/weeks.md draws."""

from gm.service.turns import deadlines
from gm.service.turns.undo import undo_turn


def test_a_week_passes_through_each_of_its_states(office):
    def state():
        league = office.league()
        return league["week"], league["status"]

    home = office.home
    office.found(clubs=2)
    assert state() == (1, "not started")
    deadlines.start(home, "south")
    assert state() == (1, "open")
    deadlines.pause(home, "south")
    assert state() == (1, "paused")
    deadlines.start(home, "south")
    office.pass_deadline(hours=12)
    assert state() == (1, "due")
    office.tick()
    assert state() == (2, "open")
    undo_turn(home, "south", (1, 1))
    assert state() == (1, "closed")
    deadlines.pause(home, "south")
    assert state() == (1, "closed")
    deadlines.move_deadline(home, "south", "+2d")
    assert state() == (1, "reopened")
    office.play()
    assert state() == (2, "open")
