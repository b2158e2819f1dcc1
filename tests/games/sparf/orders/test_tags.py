"""TAG, from the order line to the match and the report."""

from statistics import fmean

import pytest

from gm.games.sparf import GAME, preview
from gm.games.sparf.engine.record import Tag
from gm.games.sparf.views import outlook, rivals
from tests.games.sparf.engine.sides import koalas, play, series, wombats
from tests.games.sparf.league import Trial


@pytest.fixture
def trial():
    trial = Trial(preseason_weeks=0, pins=True, tags=2)
    trial.play()
    with trial.editing() as state:
        for team in state.teams.values():
            for player in team.players:
                player.no_playing = player.no_training = 0
    return trial


def rival(trial):
    return rivals.opponent_of(trial.state, "WOM")


def theirs(trial, position):
    return rivals.last_lineup(trial.state, rival(trial))[position].id


def line_of(side, player):
    return next(line for line in side.players if line.id == player.id)


def test_a_tagger_goes_to_his_man_and_both_do_less():
    home, away = wombats("skill=50"), koalas("skill=50")
    stopper, star = home.lineup["ROVER"], away.lineup["ROVER"]
    stopper.defense = 80
    before = series(home, away, 60)
    home.tags = [Tag(star.id, stopper.id)]
    after = series(home, away, 60)

    def disposals(results):
        return fmean(line_of(result.away, star).disposals for result in results)

    assert disposals(after) < disposals(before)
    home.tags = [Tag(away.lineup["FF"].id, stopper.id)]
    result = play(home, away)
    assert line_of(result.home, stopper).position == "FB"
    assert line_of(result.home, home.lineup["FB"]).position == "ROVER"
    assert result.home.tags[0].obstacle == ""


def test_a_tag_on_an_absent_man_or_on_a_tagger_changes_nothing():
    home, away = wombats(), koalas()
    away.tags = [Tag(home.lineup["FF"].id, away.lineup["FB"].id)]
    plain = play(home, away)
    home.tags = [Tag(999, home.lineup["C"].id), Tag(away.lineup["FB"].id, home.lineup["LW"].id)]
    result = play(home, away)
    assert result.events == plain.events
    assert "never on the ground" in result.home.tags[0].obstacle
    assert "a tagger himself" in result.home.tags[1].obstacle


def test_a_tag_picks_the_tagger_is_reported_and_lasts_one_week(trial):
    side = trial.book().selection("WOM").lineup.values()
    spare = next(number for number in trial.ids("WOM") if number not in [p.id for p in side])
    target = theirs(trial, "CHF")
    trial.order(rival(trial), f"CHF {target}")
    trial.order("WOM", f"tag {target} with {spare}")
    assert trial.book().selection("WOM").lineup["CHB"].id == spare
    assert trial.result("WOM", *trial.book().form("WOM")).problems == []
    trial.play()
    assert "disposal" in trial.fate("WOM", "TAG").outcome
    assert not [line for line in trial.in_force("WOM") if line.startswith("TAG")]


def test_tags_are_limited_replaced_and_cancelled(trial):
    first, second, third = (theirs(trial, position) for position in ("FF", "C", "RUCK"))
    trial.order("WOM", f"TAG {first} WITH 101", f"TAG {second} WITH 102")
    assert "may have 2 tags" in trial.refusal("WOM", f"TAG {third} WITH 103")
    trial.order("WOM", f"TAG {third} WITH 101", f"CANCEL TAG {second}")
    assert [line for line in trial.in_force("WOM") if "TAG" in line] == [f"TAG {third} WITH 101"]
    assert "your own man" in trial.refusal("WOM", f"TAG 101 WITH {first}")
    assert "who is to shadow him" in trial.refusal("WOM", f"TAG {first}")


@pytest.mark.parametrize("line", ["TAG Nobody WITH 101", "TAG 9999 WITH 101", "CANCEL TAG Nobody"])
def test_a_tag_on_a_player_of_neither_club_is_refused(trial, line):
    assert "have no" in trial.refusal("WOM", line)


def test_a_tag_needs_the_option_and_a_match():
    assert "without tags" in Trial(preseason_weeks=0).refusal("WOM", "TAG 130 WITH 101")
    assert "no match this week" in Trial(tags=2).refusal("WOM", "TAG 130 WITH 101")


def test_the_computer_the_letter_and_the_preview_all_pick_out_a_star(trial, monkeypatch):
    star = theirs(trial, "CHF")
    with trial.editing() as state:
        state.teams[rival(trial)].player(star).change((60, -10, 0, 60))
        team = state.teams[rival(trial)]
        team.scouted = [
            outlook.scouted(team.player(seen.id), seen.position) for seen in team.scouted
        ]
    book = trial.book()
    assert any(line.startswith(f"TAG {star} ") for line in GAME.advise(book, "WOM", book.dice))
    first = book.outlook("WOM").lineup.match_ups[0]
    assert first.theirs.id == star
    assert any(first.order in decision.lines for decision in GAME.decisions(book, "WOM"))
    monkeypatch.setattr(preview.preview_match, "__defaults__", (3,))
    shown = preview.preview(book, "WOM", book.state.competition.fixture_of("WOM"), book.dice)
    assert first.order in shown.tables[0].rows[0][-1]
    trial.order("WOM", first.order)
    assert trial.book().outlook("WOM").lineup.match_ups[0].tagged


def test_a_player_whom_the_opponent_has_cut_is_not_a_likely_opponent(trial):
    club = trial.state.competition.round_fixtures(3)
    club = next(match.opponent("WOM") for match in club if "WOM" in (match.home, match.away))
    gone = trial.ids(club)[0]
    trial.order(club, f"CHF {gone}", f"CUT {gone}")
    trial.play()
    lineup = trial.report("WOM").lineup
    assert [spot.position for spot in lineup.spots if spot.against is None] == ["CHB"]
    assert gone not in [match_up.theirs.id for match_up in lineup.match_ups]
