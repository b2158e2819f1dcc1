from collections import Counter
from functools import cache

import pytest

from gm.errors import Refusal
from gm.games.baseball import GAME
from gm.league import week
from gm.league.competition.season import Club
from gm.league.game import Adjustment
from gm.league.orders.lines import number_lines
from gm.league.week_steps import NextSeason
from gm.reports.emails import MailRenderer
from tests.games.baseball.league import book_of, new_league, next_week
from tests.reports.played import Played


def wombats(played):
    sides = (side for match in played.views.public.matches for side in (match.home, match.away))
    return [side for side in sides if side.club == "WOM"]


def starters(played):
    return [side.boxes[1].lines[0].player for side in wombats(played)]


@cache
def season():
    weeks = [new_league(rounds=3)]
    changes = NextSeason(joining=[Club("NEW", "Newts")], leaving=["KOA"])
    while not weeks[-1].views.public.standings.season_over:
        orders = "ROTATION 118, 117, 116, 115, 114\nHOLD 127\nHOLD starred" * (len(weeks) == 1)
        weeks.append(next_week(weeks[-1], orders, next_season=changes))
    return weeks[1:]


def test_a_week_is_three_games_and_the_rotation_runs_on_through_the_weeks():
    assert [match.game for match in season()[0].views.public.matches] == [1, 2, 3] * 2
    assert starters(season()[0]) + starters(season()[1]) == [118, 117, 116, 115, 114, 118]
    assert {row.played for row in season()[2].views.public.standings.ladders[0].rows} == {9}


def test_a_final_is_won_with_two_games():
    for played in season()[3:]:
        wins = Counter((m.fixture.final, m.winner) for m in played.views.public.matches)
        finals = [f for f in played.views.public.standings.finals if (f.name, f.winner) in wins]
        assert finals and {wins[final.name, final.winner] for final in finals} == {2}


def test_leaders_honours_and_records_agree_with_the_box_scores():
    homers, career = Counter(), Counter()
    for match in (match for played in season() for match in played.views.public.matches):
        for box in (match.home.boxes[0], match.away.boxes[0]):
            counts = {line.player: line.values[box.columns.index("HR")] for line in box.lines}
            career.update(counts)
            homers.update({} if match.fixture.final else counts)
    public = season()[-1].views.public
    boards = {b.title: b.placings for b in public.leaders + public.honours + public.records}
    assert boards["Home runs"][0].value == max(homers.values())
    assert homers[boards["Home run champion"][0].player] == max(homers.values())
    assert boards["Career home runs"][0].value == max(career.values())
    assert boards["Most home runs in a season"][0].value == f"{max(homers.values())} (season 1)"
    assert boards["Player of the grand final"][0].club == public.standings.premiers[0].club
    assert len(boards["All-league nine"]) == 9
    eras = [float(placing.value) for placing in boards["Earned run average"]]
    assert eras == sorted(eras)


def test_orders_carry_into_the_next_season_less_those_about_a_club_that_left():
    book = book_of(season()[-1])
    assert {"ROTATION 118, 117, 116, 115, 114", "HOLD STARRED"} <= set(book.in_force("WOM"))
    assert "HOLD 127" not in book.in_force("WOM")
    assert len(book.to_json("NEW")["players"]) == 25


def test_the_report_says_what_came_of_each_order():
    played = next_week(new_league(), "STEAL any MIN 1\nCONCEDE IF lead>=50")
    fates = {fate.order: fate.outcome for fate in played.views.clubs["WOM"].fates}
    assert "got no lead" in fates["STEAL any MIN 1"]
    assert fates["CONCEDE IF lead>=50"] == "nothing came of it this week."


def test_a_caretaker_plays_his_own_plan_and_leaves_the_managers_alone():
    played = next_week(new_league(), "ROTATION 121, 122, 123, 124, 125", "caretaker")
    assert max(starters(played)) <= 118
    assert "ROTATION 121, 122, 123, 124, 125" in book_of(played).in_force("WOM")


def test_a_preview_knows_your_orders_but_not_your_opponents(monkeypatch):
    monkeypatch.setattr("gm.games.baseball.preview.PREVIEW_MATCHES", 6)
    book = book_of()
    rival = book.state.competition.fixture_of("WOM").opponent("WOM")
    before = GAME.preview(book, "WOM", book.dice)
    book.state.clubs[rival].standing = ["STEAL ANY MIN 1", "SEND MIN 1"]
    book.submit(rival, number_lines("HOLD all\nINFIELD in"))
    assert GAME.preview(book, "WOM", book.dice) == before
    book.submit("WOM", number_lines("SEND MIN 1\nSTEAL any MIN 1"))
    assert GAME.preview(book, "WOM", book.dice) != before


def test_a_week_off_has_no_preview_and_rests_the_rotation():
    played = new_league(3)
    while played.views.public.matches == [] or book_of(played).state.opponents("WOM"):
        played = next_week(played)
    book = book_of(played)
    assert book.state.clubs["WOM"].recent
    with pytest.raises(Refusal, match="has no match in week"):
        GAME.preview(book, "WOM", book.dice)
    assert week.load(GAME, next_week(played).snapshot).clubs["WOM"].recent == []


def test_the_game_master_can_rename_a_player_and_a_leavers_plan_goes_with_him():
    rename = Adjustment("player", "WOM", "114", changes={"name": "Ed Kerr"})
    book = book_of(season()[0], adjustments=[rename, Adjustment("vacate", "WOM")])
    assert book.state.clubs["WOM"].squad.names[114] == "Ed Kerr"
    assert book.in_force("WOM") == book_of(new_league(rounds=3)).in_force("WOM")
    with pytest.raises(Refusal, match="only his name"):
        book_of(adjustments=[Adjustment("player", "WOM", "114", changes={"hold": "3"})])


def test_the_weekly_mail_has_line_scores_box_scores_and_every_roll():
    league = Played("baseball", clubs=2)
    league.send("WOM", ["STEAL any MIN 5 NOLEAD 9"])
    league.play()
    letter = (
        MailRenderer()
        .week(league.week_context())
        .weekly(league.views.clubs["WOM"], league.club_orders("WOM"))
    )
    text = " ".join(letter.text.split())
    assert text.count(" R H E ") == 3 and "~" not in text
    assert "batting in the series" in text and "pitching in the series" in text
    plays = [play for m in league.views.public.matches for play in m.detail.plays if play.roll]
    assert len(plays) > 10
    assert [p for p in plays if f"eeded {p.chance}, rolled {p.roll}" not in text] == []
