import pytest

from gm.games.sparf.engine.record import PlayerLine
from gm.games.sparf.players.development import LESSON, learn
from tests.games.sparf.league import Trial, footballer


@pytest.fixture
def league():
    return Trial(2, preseason_weeks=6)


def changes(league, *numbers):
    rows = {row.id: row for row in league.report("WOM").squad}
    return [(rows[number].change, rows[number].fatigue) for number in numbers]


def lay_up(league, number, **injury):
    with league.editing() as state:
        for key, value in injury.items():
            setattr(state.teams["WOM"].player(number), key, value)


def test_three_who_train_hard_gain_exactly_their_split(league):
    league.order("WOM", "GROUP 1 101, 102, 103", "TRAIN 1 +4 MARK 3 SCRAMBLE 3 DEFENSE 1")
    promised = league.book().outlook("WOM").training
    league.play()
    assert changes(league, 101, 102, 103) == [((3, 3, 1, 0), 4)] * 3
    assert league.report("WOM").training == promised


def test_a_group_counts_only_those_who_can_train(league):
    lay_up(league, 103, no_training=1, no_playing=2, fatigue=6)
    league.order("WOM", "GROUP 1 101, 102, 103", "TRAIN 1 +4 MARK 3 SCRAMBLE 3 DEFENSE 1")
    league.play()
    assert changes(league, 101, 103) == [((4, 4, 2, 0), 4), ((-5, -5, -5, -5), 2)]


def test_an_injured_player_trains_again_before_he_plays_again(league):
    lay_up(league, 101, no_training=1, no_playing=3)
    fitness = []
    for _ in range(4):
        sheet = league.book().to_json("WOM")["players"][0]
        fitness.append((sheet["can_train"], sheet["can_play"]))
        league.play()
    assert fitness == [(False, False), (True, False), (True, False), (True, True)]


def test_a_big_group_at_rest_loses_skill_and_stops_at_no_fatigue(league):
    lay_up(league, 101, fatigue=3)
    league.order("WOM", "GROUP 1 others", "TRAIN 1 -4")
    league.play()
    assert changes(league, 101) == [((-4, -4, -4, -3), 0)]


def test_no_skill_passes_100(league):
    lay_up(league, 101, mark=98)
    league.order("WOM", "GROUP 1 101", "TRAIN 1 +4 MARK 7")
    league.play()
    assert league.player("WOM", 101).mark == 100


def test_a_standing_hard_order_rests_a_worn_out_group_unless_it_is_sent_again(league):
    league.order("WOM", "GROUP 1 101", "TRAIN 1 +4", "GROUP 2 102", "TRAIN 2 +4")
    league.play(2)
    league.order("WOM", "TRAIN 2 +4")
    assert any("group 1 will rest" in text for text in league.book().warnings("WOM"))
    league.play()
    assert [fatigue for _, fatigue in changes(league, 101, 102)] == [4, 12]
    assert not league.fate("WOM", "TRAIN 1").done
    assert "TRAIN 1 +4" in league.in_force("WOM")


def test_the_assistant_runs_the_free_coaches_and_never_adds_to_a_managers_group(league):
    league.order("WOM", "GROUP 3 101, 102", "TRAIN 3 0")
    sessions = league.book().outlook("WOM").training
    assert [(s.coach, s.ids) for s in sessions if s.by == "manager"] == [(3, [101, 102])]
    assert [s.coach for s in sessions if s.by == "assistant"] == [1, 2, 4, 5, 6, 7, 8]
    assert sorted(number for s in sessions for number in s.ids) == league.ids("WOM")


def test_with_no_coach_free_the_rest_are_uncoached_and_the_receipt_warns():
    league = Trial(2, coaches=1)
    league.order("WOM", "GROUP 1 101")
    assert any("No coach is free" in text for text in league.book().warnings("WOM"))
    league.play()
    assert changes(league, 102) == [((-2, -2, -2, -1), 0)]


def test_a_crowd_under_one_coach_is_warned_of_while_other_coaches_are_idle(league):
    league.order("WOM", "GROUP 3 rest")
    (warning,) = league.book().warnings("WOM")
    assert "Group 3 has 26 players" in warning and "7 of your coaches" in warning
    league.order("WOM", "CANCEL GROUP 3")
    assert not league.book().warnings("WOM")


def test_a_manager_who_sends_nothing_has_a_better_squad_and_all_his_money(league):
    before = sum(player.total for player in league.state.teams["WOM"].players)
    league.play(6)
    players = league.state.teams["WOM"].players
    assert sum(player.total for player in players) > before + 26 * 6
    assert max(player.fatigue for player in players) <= 4
    assert league.balance("WOM") == 100_000


def test_a_hopeless_player_quits_and_the_assistant_covers_his_place():
    league = Trial(2, preseason_weeks=0)
    lay_up(league, 101, kick=-30)
    league.order("WOM", "FF 101")
    league.play()
    assert 101 not in league.ids("WOM")
    assert "quit" in league.news("Departures")[0]
    side = league.views.public.detail.scouting["WOM"]
    assert sum(player.position != "RES" for player in side) == 18
    assert any(" at FF " in note for note in league.report("WOM").notes)


def test_only_an_injured_player_retires_in_mid_season(league):
    lay_up(league, 101, kick=7, no_training=1, no_playing=2)
    lay_up(league, 102, kick=2)
    league.order("WOM", "GROUP 1 102", "TRAIN 1 0 MARK 3")
    league.play()
    assert league.ids("WOM")[0] == 102
    assert "(101)" in league.news("Retirements")[0]


def match(**contests):
    return PlayerLine(1, "Test Player", "C", True, contests=(40, 40, 10, 10), **contests)


def test_enough_close_contests_teach_a_point():
    player = footballer()
    assert learn(player, match(near=(LESSON, LESSON - 1, 0, 0))) == (["mark"], [])
    assert learn(player, match(near=(1, 1, 0, 0))) == (["scramble"], [])
    assert player.skills == (26, 26, 25, 25)


def test_three_easy_matches_running_cost_a_point():
    player, easy = footballer(), match(easy=(20, 35, 0, 0))
    for line in (easy, easy, match(), easy, easy):
        learn(player, line)
    assert player.total == 100
    assert learn(player, easy) == ([], ["scramble"])
