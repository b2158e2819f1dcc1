"""Pins, rests and cycles: orders that a manager gives once."""

import pytest

from gm.league import Line
from tests.games.sparf.league import Trial


@pytest.fixture
def trial():
    return Trial(preseason_weeks=0, pins=True)


def side(trial):
    return {place: player.id for place, player in trial.book().selection("WOM").lineup.items()}


def pins(trial):
    return trial.book().instructions("WOM").routine.lineup


def spare(trial):
    return next(number for number in trial.ids("WOM") if number not in side(trial).values())


def session_of(sessions, number):
    (session,) = [session for session in sessions if number in session.ids]
    return session


def test_a_pin_holds_one_player_and_the_assistant_picks_a_new_star_around_him(trial):
    pinned = spare(trial)
    result = trial.order("WOM", f"FF {pinned}")
    assert "comes in at FF" in result.changes[0]
    assert "keeps picking the rest" in result.changes[1]
    assert trial.book().warnings("WOM") == []
    trial.play()
    assert trial.fate("WOM", "LINEUP").outcome == "picked as named"
    star = spare(trial)
    with trial.editing() as state:
        state.teams["WOM"].player(star).change((50, 50, 50, 50))
        state.teams["WOM"].player(star).no_playing = 0
    assert pins(trial) == {"FF": pinned}
    assert star in side(trial).values()


@pytest.mark.parametrize("in_form", [True, False])
def test_a_form_sent_back_whole_pins_only_the_line_that_was_changed(trial, in_form):
    pinned, book = spare(trial), trial.book()
    form = [f"FF {pinned}" if line.startswith("FF ") else line for line in book.form("WOM")]
    result = book.submit("WOM", [Line(n, text, in_form=in_form) for n, text in enumerate(form, 1)])
    assert result.record == [f"FF {pinned}", "TRAIN AUTO"]


def test_a_whole_lineup_of_a_managers_own_is_pinned_whole(trial):
    mine = side(trial)
    mine["FF"], mine["FB"], mine["C"] = mine["FB"], mine["C"], mine["FF"]
    trial.order("WOM", *(f"{place} {number}" for place, number in mine.items()))
    assert pins(trial) == mine


@pytest.mark.parametrize("line", ["UNPIN {}", "unpin full forward", "FF auto", "CANCEL FF"])
def test_a_pin_can_be_lifted(trial, line):
    first, second = trial.ids("WOM")[:2]
    trial.order("WOM", f"FF {first}", f"FB {second}")
    trial.order("WOM", line.format(first))
    assert pins(trial) == {"FB": second}
    assert "no pin to lift" in trial.refusal("WOM", f"UNPIN {first}")


def test_a_rested_player_misses_his_weeks_at_the_lightest_effort_and_returns_to_his_pin(trial):
    (hale,) = trial.rename("WOM", "Tom Hale")
    trial.order("WOM", "FF Hale", "GROUP 1 Hale, 102, 103", "TRAIN 1 +4", "REST Hale for 2 weeks")
    assert any("your FF, is resting" in text for text in trial.book().warnings("WOM"))
    for form in ("REST Hale 2", "REST Hale"):
        assert form in trial.book().form("WOM")
        assert hale not in [player.id for player in trial.book().selection("WOM").reserves]
        trial.play()
        assert hale not in [player.id for player in trial.state.teams["WOM"].scouted]
        own = session_of(trial.report("WOM").training, hale)
        assert (own.effort, own.coach) == (-4, 1)
        assert trial.fate("WOM", "REST Hale").done
    assert side(trial)["FF"] == hale
    assert not any("standing orders no longer" in note for note in trial.report("WOM").notes)


def test_resting_a_player_frees_no_coaching(trial):
    trial.order("WOM", "GROUP 1 101, 102, 103", "TRAIN 1 +4", "REST 101, 102")
    sessions = trial.book().sessions("WOM")
    assert sum(session_of(sessions, 103).change) == 7
    assert sum(session_of(sessions, 101).change) == -1


def test_a_rest_can_be_ended_and_has_a_limit(trial):
    trial.order("WOM", "REST 101 3")
    trial.order("WOM", "CANCEL REST 101")
    assert trial.book().instructions("WOM").routine.rests == {}
    for line in ("REST 101 0", "REST 101 21", "REST 101 300 weeks"):
        assert "from 1 to 20 weeks" in trial.refusal("WOM", line)


def test_a_cycle_works_a_fresh_group_and_rests_a_tired_one():
    trial = Trial(preseason_weeks=4)
    result = trial.order("WOM", "GROUP 1 101, 102, 103", "train 1 cycle mark 4 kick 3")
    assert result.warnings == []
    sessions = [session_of(trial.play().clubs["WOM"].detail.training, 101) for _ in range(4)]
    assert [session.effort for session in sessions] == [4, -4, 4, -4]
    assert sessions[0].change == sessions[2].change == (4, 0, 0, 3)
    assert "TRAIN 1 CYCLE MARK 4 KICK 3" in trial.book().form("WOM")


def test_a_receipt_offers_the_cycle_for_a_plan_that_will_wear_a_group_out(trial):
    result = trial.order("WOM", "GROUP 1 101, 102", "TRAIN 1 +4 KICK", "GROUP 2 103", "TRAIN 2 -2")
    (warning,) = result.warnings
    assert "wear out group 1 within about 2 weeks" in warning
    assert [suggestion.order for suggestion in result.suggestions] == ["TRAIN 1 CYCLE KICK"]
