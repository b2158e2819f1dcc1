"""The framework calls a game's steps in order, each with the calendar that it is promised."""

import msgspec

from examples.shootout import GAME
from examples.shootout.options import ShootoutOptions
from examples.shootout.season import ShootoutWeek
from gm.league import Club, Dice, LeagueSetup, NextSeason

STEPS = (
    *("stand_in", "before_matches", "play_fixture", "after_matches"),
    *("end_season", "off_season", "new_season", "carry_over", "views"),
)


def steps_called(rounds, changes):
    """Each step of a first week, with the season, week, kicks and matches recorded that it saw."""
    dice, clubs = Dice.from_seed(1), [Club("WOM", "Wombats"), Club("KOA", "Koalas")]
    options = ShootoutOptions(preseason_weeks=0, rounds=rounds, finals="none")
    state = GAME.new_state(LeagueSetup(options, clubs), dice)
    week = ShootoutWeek(GAME.book_type(state, {"WOM": "manager", "KOA": "caretaker"}, dice))
    calls = []

    def watch(name, step):
        def watched(*arguments):
            now = state.competition
            recorded = len(now.standings["WOM"].form)
            calls.append((name, now.season, now.week, state.options.kicks, recorded))
            return step(*arguments)

        setattr(week, name, watched)

    for name in STEPS:
        watch(name, getattr(week, name))
    week.play(changes)
    return calls


def test_an_ordinary_week_skips_the_steps_between_seasons():
    assert steps_called(2, NextSeason()) == [
        ("stand_in", 1, 1, 5, 0),
        ("before_matches", 1, 1, 5, 0),
        ("play_fixture", 1, 1, 5, 0),
        ("after_matches", 1, 1, 5, 1),
        ("carry_over", 1, 2, 5, 1),
        ("views", 1, 2, 5, 1),
    ]


def test_the_off_season_has_the_old_ladder_and_the_new_options():
    changes = NextSeason(msgspec.to_builtins(ShootoutOptions(kicks=9)))
    assert steps_called(1, changes)[4:] == [
        ("end_season", 1, 1, 5, 1),
        ("off_season", 1, 1, 9, 1),
        ("new_season", 2, 1, 9, 0),
        ("carry_over", 2, 1, 9, 0),
        ("views", 2, 1, 9, 0),
    ]
